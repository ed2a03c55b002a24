//! When a world settles: the first generation from which it is only its final objects, never to meet.
//! A bounded world has also settled once it repeats.

mod cycle;
mod large;
mod objects;
mod settling;

use std::fmt;

use dashu_int::UBig;

use super::AnalysisError;
use super::census::{Census, Tally};
use super::identity::Identity;
use super::separate::Effort;
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::number::{ratio, readable};
use crate::world::World;
use settling::Settled;

/// While a run goes on, a bounded world's period is sought as far as it has run, or at least this far.
const SHORT_PERIOD: u64 = 2048;

/// What a world has settled into.
#[derive(Clone, Debug)]
pub struct Fate {
    /// The world at the generation in which it settled.
    pub world: World,
    pub census: Census,
    /// Not counting marks and trails.
    live_cells: UBig,
    /// How many of its ships fly away for good. Any others go round.
    escaping: usize,
    /// It may have settled sooner, such as when the run is known only from this generation on.
    pub is_at_latest: bool,
    is_from_the_start: bool,
}

impl Fate {
    fn new(Settled { world, census, escaping, is_at_latest }: Settled, start: &World) -> Self {
        let is_at_latest = is_at_latest || (world.generation == start.generation && !start.generation.is_zero());
        let live_cells = world.without_idle_marks().cells.population();
        Self {
            is_from_the_start: world.generation == start.generation,
            world,
            census,
            live_cells,
            escaping,
            is_at_latest,
        }
    }

    /// What the pattern turns into, such as "becomes a block at generation 1".
    pub fn outcome(&self) -> String {
        const MAX_LISTED: usize = 5;
        let generation = &self.world.generation;
        let tallies = &self.census.tallies;
        let named = |Tally { identity, places, .. }: &Tally<Identity>| {
            let name = identity.name.map_or_else(|| format!("{} {}", identity.kind(), identity.label()), String::from);
            match places.len() {
                1 if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {name}"),
                1 => format!("a {name}"),
                count => format!("{count} × {name}"),
            }
        };
        let mut parts: Vec<String> = tallies.iter().take(MAX_LISTED).map(named).collect();
        match tallies.iter().skip(MAX_LISTED).map(|tally| tally.places.len()).sum() {
            0usize => {}
            1 => parts.push(named(&tallies[MAX_LISTED])),
            others => parts.push(format!("{others} other objects")),
        }
        let unknown = self.census.unknown_cells;
        parts.extend((unknown > 0).then(|| format!("{unknown} cells that repeat")));
        let list = match parts.split_last() {
            None => return format!("dies out at generation {generation}"),
            Some((only, [])) => only.clone(),
            Some((last, others)) => format!("{} and {last}", others.join(", ")),
        };
        if self.is_from_the_start { format!("is {list}") } else { format!("becomes {list} at generation {generation}") }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted =
            |count: String, noun: &str| format!("{} {noun}{}", readable(&count), if count == "1" { "" } else { "s" });
        let ships = || self.census.tallies.iter().filter(|tally| tally.identity.moves());
        // Beside cells that are no object, a ship may be only a passing part of those.
        let lasting = ships().filter(|_| self.census.unknown_cells == 0).map(|tally| tally.places.len());
        let going_round = lasting.sum::<usize>().saturating_sub(self.escaping);
        let noun = if ships().all(|tally| tally.identity.name == Some("glider")) { "glider" } else { "spaceship" };
        let generation = &self.world.generation;
        let generation =
            if *generation < UBig::from(10_000u32) { generation.to_string() } else { readable(generation) };
        let cells = counted(self.live_cells.to_string(), "cell");
        write!(out, "Settled {} generation {generation}: {cells}", if self.is_at_latest { "by" } else { "at" })?;
        for (count, verb) in [(self.escaping, "escaping"), (going_round, "going round")] {
            if count > 0 {
                write!(out, ", {} {verb}", counted(count.to_string(), noun))?;
            }
        }
        Ok(())
    }
}

/// Runs a world until it has settled, for `limit` generations at most. If it is not seen to, the inner
/// error holds the world at the limit.
pub async fn run_to_fate(
    start: &World,
    limit: &UBig,
    settings: Settings,
    pace: &Pace,
) -> Result<Result<Fate, World>, AnalysisError> {
    let mut evolver = Evolver::new(settings);
    let mut history = vec![start.clone()];
    loop {
        let now = history[history.len() - 1].clone();
        let done = &now.generation - &start.generation;
        if done == *limit {
            return Ok(last_look(&history, &mut evolver, pace).await.map(|found| Fate::new(found, start)).ok_or(now));
        }
        if let Some(fate) = fate_of(&history, &mut evolver, pace).await {
            return Ok(Ok(fate));
        }
        let stride = (&done >> 1usize).max(UBig::from(64u8)).min(limit - &done);
        history.push(evolver.advance(&now, &stride, pace).await.finished()?);
        pace.report(ratio(&done, limit) as f32);
    }
}

/// The fate of a run, if it is seen to have settled by its last world. `history` holds moments of one unedited
/// run in order, from its start.
pub async fn fate_of(history: &[World], evolver: &mut Evolver, pace: &Pace) -> Option<Fate> {
    let start = history.first()?;
    let now = history.last()?;
    let length = u64::try_from(&now.generation - &start.generation).unwrap_or(u64::MAX);
    let mut settled = match objects::separate_across_edges(now, Effort::UntilUnknown, pace).await {
        Some(separation) => objects::settled(history, &separation, evolver, pace).await,
        None => None,
    };
    if settled.is_none() && start.rule.topology.is_bounded() {
        settled = cycle::settled(history, length.max(SHORT_PERIOD), evolver, pace).await;
    }
    Some(Fate::new(settled?, start))
}

/// The proofs that are too slow to try at every snapshot, for use once before giving up.
async fn last_look(history: &[World], evolver: &mut Evolver, pace: &Pace) -> Option<Settled> {
    let separation = objects::separate_across_edges(history.last()?, Effort::Thorough, pace).await;
    if let Some(separation) = &separation
        && let Some(settled) = objects::settled(history, separation, evolver, pace).await
    {
        return Some(settled);
    }
    if history[0].rule.topology.is_bounded() {
        cycle::settled(history, u64::MAX, evolver, pace).await
    } else {
        large::settled(history, &separation?, evolver, pace).await
    }
}

#[cfg(test)]
mod tests;
