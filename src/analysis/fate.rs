//! When a world settles: the first generation from which it is only its final objects, never to meet.
//! A bounded world has also settled once it repeats.

use std::fmt;

use dashu_int::UBig;

use super::AnalysisError;
use super::cells::{as_cell, moved};
use super::census::{Census, census};
use super::encounter::{latest_collision, superposed};
use super::recurrence::period_of;
use super::separate::{CellList, Effort, Separation, separate};
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::number::{ratio, readable};
use crate::world::World;

/// Objects are not traced further back than this, so that their positions stay machine integers.
const FARTHEST_PAST: i64 = 1 << 59;

/// What a world has settled into.
#[derive(Clone, Debug)]
pub struct Fate {
    /// The world at the generation in which it settled.
    pub world: World,
    pub census: Census,
    /// Not counting marks and trails.
    live_cells: UBig,
    /// It may have settled sooner, since the run is known only from this generation on.
    pub is_at_latest: bool,
}

impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted =
            |count: String, noun: &str| format!("{} {noun}{}", readable(&count), if count == "1" { "" } else { "s" });
        let ships = || self.census.tallies.iter().filter(|tally| tally.identity.moves());
        let escaping: usize = ships().map(|tally| tally.places.len()).sum();
        let noun = if ships().all(|tally| tally.identity.name == Some("glider")) { "glider" } else { "spaceship" };
        let generation = &self.world.generation;
        let generation =
            if *generation < UBig::from(10_000u32) { generation.to_string() } else { readable(generation) };
        let cells = counted(self.live_cells.to_string(), "cell");
        write!(out, "Settled {} generation {generation}: {cells}", if self.is_at_latest { "by" } else { "at" })?;
        if escaping > 0 {
            let verb = if self.world.rule.topology.area().is_some() { "going round" } else { "escaping" };
            write!(out, ", {} {verb}", counted(escaping.to_string(), noun))?;
        }
        Ok(())
    }
}

/// Runs a world until it has settled, for `limit` generations at most. If it has not, the inner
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
        if let Some(fate) = fate_of(&history, &mut evolver, pace).await {
            return Ok(Ok(fate));
        }
        let now = history[history.len() - 1].clone();
        let done = &now.generation - &start.generation;
        if done == *limit {
            return Ok(Err(now));
        }
        let stride = (&done >> 1usize).max(UBig::from(64u8)).min(limit - &done);
        history.push(evolver.advance(&now, &stride, pace).await.finished()?);
        pace.report(ratio(&done, limit) as f32);
    }
}

/// The fate of a run, if it has settled by its last world. `history` holds moments of one unedited
/// run in order, from its start.
pub async fn fate_of(history: &[World], evolver: &mut Evolver, pace: &Pace) -> Option<Fate> {
    let start = history.first()?;
    let (world, census) = match as_objects(history, evolver, pace).await {
        None if start.rule.topology.is_bounded() => as_a_cycle(history, evolver, pace).await?,
        found => found?,
    };
    let is_at_latest = world.generation == start.generation && !start.generation.is_zero();
    let live_cells = world.without_idle_marks().cells.population();
    Some(Fate { world, census, live_cells, is_at_latest })
}

async fn as_a_cycle(history: &[World], evolver: &mut Evolver, pace: &Pace) -> Option<(World, Census)> {
    let period = UBig::from(period_of(history.last()?, evolver, pace).await?);
    let mut checker = Evolver::new(*evolver.settings());
    let is_final = async |world: &World| {
        checker.advance(world, &period, pace).await.finished().is_ok_and(|later| later.cells == world.cells)
    };
    let settled = first_final(history, is_final, evolver, pace).await?;
    let uncounted = Census { unknown_cells: settled.cells.root().population() as usize, ..Census::default() };
    let census = census(&settled, pace).await.unwrap_or(uncounted);
    Some((settled, census))
}

async fn as_objects(history: &[World], evolver: &mut Evolver, pace: &Pace) -> Option<(World, Census)> {
    let start = history.first()?;
    let now = history.last()?;
    let separation = separate(now, Effort::UntilUnknown, pace).await.ok().filter(|found| found.unknown.is_empty())?;
    if now.rule.topology.is_bounded() && separation.objects().any(|object| object.species.identity.moves()) {
        return None;
    }
    let time_of = |world: &World| {
        let ago = i64::try_from(&now.generation - &world.generation).ok()?;
        (ago < FARTHEST_PAST).then_some(-ago)
    };
    let collision = latest_collision(&separation.convoys, time_of(start)?, &separation.physics, pace).await;
    if collision >= Some(0) {
        return None;
    }
    // After the last collision, a world that once is its final objects stays so. Hence bisection.
    let is_final = async |world: &World| match time_of(world).filter(|&time| Some(time) > collision) {
        Some(time) => consists_of(world, &separation, time, pace).await,
        None => false,
    };
    let settled = first_final(history, is_final, evolver, pace).await?;
    let census = Census::of(separation.objects(), &separation.origin, time_of(&settled)?, pace).await;
    Some((settled, census))
}

/// The first generation that passes a test, which the last of `history` passes and which none after the first fails.
async fn first_final(
    history: &[World],
    mut is_final: impl AsyncFnMut(&World) -> bool,
    evolver: &mut Evolver,
    pace: &Pace,
) -> Option<World> {
    let mut settled = history.last()?.clone();
    let mut unsettled = None;
    let mut candidates = &history[..history.len() - 1];
    while let Some(middle) = candidates.get(candidates.len() / 2) {
        if is_final(middle).await {
            settled = middle.clone();
            candidates = &candidates[..candidates.len() / 2];
        } else {
            unsettled = Some(middle.clone());
            candidates = &candidates[candidates.len() / 2 + 1..];
        }
    }
    while let Some(before) = &unsettled {
        let gap = &settled.generation - &before.generation;
        if gap <= UBig::ONE {
            break;
        }
        let middle = evolver.advance(before, &(gap >> 1), pace).await;
        if middle.error.is_some() {
            return None;
        }
        if is_final(&middle.world).await {
            settled = middle.world;
        } else {
            unsettled = Some(middle.world);
        }
    }
    Some(settled)
}

/// Whether a world's cells are exactly the separation's objects as they are at `time`.
async fn consists_of(world: &World, separation: &Separation, time: i64, pace: &Pace) -> bool {
    let world = &world.without_idle_marks();
    let population = separation.objects().map(|object| object.phase_at(time).0.len() as u64);
    if population.sum::<u64>() != world.cells.root().population() {
        return false;
    }
    let Ok(CellList { cells, origin }) = CellList::of(world, pace).await else { return false };
    let Some(way) = as_cell(&(&origin - &separation.origin)) else { return false };
    moved(&cells, way) == superposed(separation.objects(), time)
}
