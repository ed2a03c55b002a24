//! Runs a shape with its surroundings, and compares that with each alone.

use super::light_cone::{History, LightCone};
use super::verdict::{Consumption, Verdict};
use crate::analysis::cells::{Extent, has_all, joined, new_clusters, pattern_of, within, without};
use crate::analysis::collision::superposed;
use crate::analysis::growth::{GrowthKind, Product};
use crate::analysis::inventory::Inventory;
use crate::analysis::machines::{Parts, from_library};
use crate::analysis::simulator::ObjectSimulator;
use crate::analysis::species::{Limits, SpeciesCache};
use crate::job::Pace;
use crate::pattern::{Pattern, Site};

/// An outcome is reported only if it has been stable for this many generations.
const PROOF: usize = 16;
/// No stream of ships is denser, and common oscillators are no slower.
const SHORTEST_STREAM_PERIOD: usize = 6;
const GUN_RUN_UP: u64 = 512;

/// What comes of placing a shape.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub verdict: Verdict,
    /// How many generations ahead it looked.
    pub horizon: usize,
    /// The clusters that the meeting has made or changed, as they are after `outcome_time` generations.
    pub outcome: Pattern,
    pub outcome_time: usize,
}

/// Tries shapes on one light cone, and keeps what it learns.
pub struct Forecaster<'a> {
    light_cone: &'a LightCone,
    cache: SpeciesCache,
    /// Those of the world, found on first need.
    guns: Option<Vec<Extent>>,
}

/// The three runs of one trial, cut to the same length.
struct TrialRuns<'a> {
    /// The world alone, and the shape alone.
    sources: [&'a [Vec<Site>]; 2],
    /// Both, as if they passed through each other.
    apart: History,
    together: History,
    /// The first time at which that differs.
    meeting: usize,
    end: usize,
}

impl<'a> Forecaster<'a> {
    pub fn new(light_cone: &'a LightCone) -> Self {
        Self { light_cone, cache: SpeciesCache::new(ObjectSimulator::of(&light_cone.world), Limits::HASTY), guns: None }
    }

    /// `alone` is the shape's own run.
    pub async fn forecast(&mut self, alone: &History, pace: &Pace) -> Forecast {
        let world = &self.light_cone.undisturbed;
        let uneventful = |verdict, horizon| Forecast { verdict, horizon, outcome: Pattern::default(), outcome_time: 0 };
        let start = overlaid(&world[0], &alone[0]);
        if start.len() < world[0].len() + alone[0].len() {
            return uneventful(Verdict::Overlaps, 0);
        }
        let mut together = self.light_cone.run(start, pace).await;
        together.truncate(world.len().min(alone.len()));
        let end = together.len() - 1;
        let apart: History = (0..=end).map(|time| overlaid(&world[time], &alone[time])).collect();
        let Some(meeting) = (0..=end).find(|&time| together[time] != apart[time]) else {
            return uneventful(Verdict::Misses, end);
        };
        let runs = TrialRuns { sources: [&world[..=end], &alone[..=end]], apart, together, meeting, end };
        let (verdict, time) = self.forecaster(&runs, pace).await;
        let outcome = pattern_of(&joined(&self.changed(&runs, time, pace).await), &self.light_cone.origin);
        Forecast { verdict, horizon: end, outcome, outcome_time: time }
    }

    /// Also gives the time that shows the verdict best.
    async fn forecaster(&mut self, runs: &TrialRuns<'_>, pace: &Pace) -> (Verdict, usize) {
        if let Some(time) = self.time_a_gun_breaks(runs, pace).await {
            return (Verdict::GunBreaks { generation: &self.light_cone.world.generation + time }, runs.end);
        }
        if let Some(found) = runs.consumption() {
            return found;
        }
        let since = &self.light_cone.world.generation + runs.meeting;
        self.products(runs, pace).await.unwrap_or((Verdict::StillChanging { since }, runs.end))
    }

    async fn changed(&self, runs: &TrialRuns<'_>, time: usize, pace: &Pace) -> Vec<Vec<Site>> {
        new_clusters(&runs.together[time], &runs.apart[time], self.light_cone.simulator.gap(), pace).await
    }

    /// A gun has broken when a quarter of its cells are missing at the end.
    async fn time_a_gun_breaks(&mut self, runs: &TrialRuns<'_>, pace: &Pace) -> Option<usize> {
        if self.guns.is_none() {
            self.guns = Some(self.guns_in(runs.sources[0], pace).await);
        }
        let own = self.guns_in(runs.sources[1], pace).await;
        let breaks_at = |gun: &Extent| {
            let within = |cells: &[Site]| within(cells, *gun);
            let last = runs.end.saturating_sub(PROOF)..=runs.end;
            let expected: usize = last.clone().map(|time| within(&runs.apart[time]).len()).sum();
            let missing: usize = last.map(|time| without(&within(&runs.apart[time]), &runs.together[time]).len()).sum();
            let is_whole = |&time: &usize| has_all(&runs.together[time], within(&runs.apart[time]));
            (4 * missing > expected).then(|| (0..=runs.end).rev().find(is_whole).map_or(0, |time| time + 1))
        };
        self.guns.iter().flatten().chain(&own).filter_map(breaks_at).min()
    }

    /// The boxes of the guns in a run. Those that are not in the library are sought only if it grows.
    async fn guns_in(&self, history: &[Vec<Site>], pace: &Pace) -> Vec<Extent> {
        let origin = &self.light_cone.origin;
        let world = self.light_cone.world.with_cells(&pattern_of(&history[0], origin));
        let mut machines = from_library(&world, pace).await.unwrap_or_default();
        if machines.is_empty()
            && is_growing(history)
            && let Ok(whole) = Inventory::of(&world, pace).await
            && let Ok(parts) = Parts::of(&world, whole, GUN_RUN_UP, pace).await
        {
            machines = parts.machines;
        }
        let guns = machines.iter().filter(|machine| machine.growth.kind == GrowthKind::Gun);
        guns.filter_map(|gun| Extent::of_rect(&gun.cells.bounds()?, origin)).collect()
    }

    /// If all that is new at the end is objects: those, and the time since which nothing else has been.
    async fn products(&mut self, runs: &TrialRuns<'_>, pace: &Pace) -> Option<(Verdict, usize)> {
        // Under B0, the cache's objects are valid only in the background phase of time 0.
        let end = runs.end - usize::from(self.light_cone.world.rule.has_phases()) * (runs.end % 2);
        let mut objects = Vec::new();
        for cluster in self.changed(runs, end, pace).await {
            objects.extend(self.cache.objects(&cluster, pace).await?);
        }
        objects.retain(|object| !is_undisturbed(|time| object.cells_at(time as i64 - end as i64), &runs.apart[..=end]));
        let is_final = |&time: &usize| {
            let made = superposed(&objects, time as i64 - end as i64);
            let rest = without(&runs.together[time], &made);
            let casualties = without(&runs.apart[time], &runs.together[time]);
            rest.len() + made.len() == runs.together[time].len()
                && without(&rest, &runs.apart[time]).is_empty()
                && (!casualties.is_empty() || !made.is_empty())
        };
        let time = (runs.meeting..=end).rev().take_while(is_final).last().filter(|time| time + PROOF <= end)?;
        let generation = &self.light_cone.world.generation + time;
        let has_survivor = runs
            .sources
            .iter()
            .any(|source| !source[end].is_empty() && without(&source[end], &runs.together[end]).is_empty());
        if objects.is_empty() && has_survivor {
            return Some((Verdict::Eaten { generation }, time));
        }
        let products = Product::tally(objects.iter().map(|object| &object.species.identity));
        Some((Verdict::Makes { products, generation }, time))
    }
}

impl TrialRuns<'_> {
    /// Detects a stream being consumed: the same sparks recur for three periods while more and more cells are missing.
    fn consumption(&self) -> Option<(Verdict, usize)> {
        let end = self.end;
        let new: History =
            self.together.iter().zip(&self.apart).map(|(together, apart)| without(together, apart)).collect();
        let repeats = |period: &usize| {
            let proof = (2 * period).max((end - self.meeting) / 3);
            (end - proof..=end).all(|time| new[time] == new[time - period])
        };
        let period = (1..=(end - self.meeting) / 3).find(repeats).filter(|&period| period >= SHORTEST_STREAM_PERIOD)?;
        let before = end - 2 * period;
        let missing = |source: &[Vec<Site>], time: usize| without(&source[time], &self.together[time]).len();
        let how = match self.sources.map(|source| missing(source, end) > missing(source, before)) {
            [true, true] => Consumption::Cancelled,
            [false, false] => return None,
            _ => Consumption::Eaten,
        };
        let last_period = end - period..end;
        let debris =
            new[end].iter().filter(|&&site| last_period.clone().all(|time| has_all(&new[time], [site]))).count();
        let most_sparks = new[last_period].iter().max_by_key(|cells| cells.len())?;
        let busiest = new.iter().position(|cells| cells == most_sparks)?;
        let others_fly_on =
            is_growing(&self.together[self.meeting..]) && self.together[end].len() > self.together[before].len();
        Some((Verdict::Consumes { how, period, debris, others_fly_on }, busiest))
    }
}

/// The cells of both, and each only once.
fn overlaid(a: &Vec<Site>, b: &Vec<Site>) -> Vec<Site> {
    let mut both = joined([a, b]);
    both.dedup_by_key(|site| site.cell);
    both
}

/// Whether an object would have been there anyway, and only has a new neighbour.
fn is_undisturbed(cells_at: impl Fn(usize) -> Vec<Site>, apart: &[Vec<Site>]) -> bool {
    (0..apart.len()).rev().take(PROOF).all(|time| has_all(&apart[time], cells_at(time)))
}

/// Whether the least population of the last third is above that of the third before.
fn is_growing(history: &[Vec<Site>]) -> bool {
    let mut thirds = history.rchunks(history.len().div_ceil(3)).map(|third| third.iter().map(Vec::len).min());
    thirds.next() > thirds.next()
}
