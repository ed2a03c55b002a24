//! A world with an oscillator or a spaceship that is too large or too slow to be found as an object, such as a gun
//! with its eater. Its period is found by running the whole world.

use super::settling::{Settled, first_final, ships_along, time_of};
use crate::analysis::cells::{as_cell, fits, joined, pattern_of};
use crate::analysis::census::{Census, Tally};
use crate::analysis::collision::{Trajectories, superposed};
use crate::analysis::identity::{MAX_PERIOD, Repetition, identify};
use crate::analysis::run::{EngineRun, max_leaf_steps};
use crate::analysis::separate::Separation;
use crate::analysis::simulator::ObjectSimulator;
use crate::analysis::species::{Limits, Object, SpeciesCache};
use crate::analysis::steady::SteadyState;
use crate::engine::Evolver;
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Point};
use crate::world::World;

/// In leaves, summed over the generations.
const MAX_WORK: u64 = 2_000_000;
const MAX_CELLS: u64 = 400_000;
const MAX_FAILED_PROOFS: usize = 4;
/// No large oscillator gains or loses more than a quarter of its cells and this many, as chaos soon does.
const POPULATION_MARGIN: u64 = 400;

pub async fn settled(
    history: &[World],
    separation: &Separation,
    evolver: &mut Evolver,
    pace: &Pace,
) -> Option<Settled> {
    let now = &history.last()?.without_idle_marks();
    (now.cells.root().population() <= MAX_CELLS && !is_growing(history)).then_some(())?;
    let steady = steady_state(now, separation, pace).await?;
    let SteadyState { repetition, body, strays, footprint, .. } = &steady;

    let origin = &separation.origin;
    let trajectories = Trajectories::new(strays, &separation.simulator, None);
    let collision = trajectories.latest_collision(time_of(history.first()?, now)?, pace).await;
    let touch = strays.iter().filter_map(|stray| footprint.last_touch(stray.path())).map(|time| time as i64).max();
    let disturbance = collision.max(touch.map(|time| time.min(-1)));
    let body = World { cells: pattern_of(body, origin), ..now.clone() };
    let period = repetition.period as i64;
    let is_final = async |world: &World| {
        let Some(time) = time_of(world, now).filter(|&time| Some(time) > disturbance) else { return false };
        let way = repetition.displacement * time.div_euclid(period);
        let mut run = EngineRun::new(body.clone());
        let Some(phase) = run.go_to(time.rem_euclid(period) as u64, pace).await else { return false };
        let expected = phase.cells.translated(&Point::new(way.x, way.y));
        world.without_idle_marks().cells == expected.blend(Blend::Or, &pattern_of(&superposed(strays, time), origin))
    };
    let world = first_final(history, is_final, evolver, pace).await?;
    let time = time_of(&world, now)?;
    let (census, escaping) = count(now, &steady, time, pace).await?;
    // A ship that only came near may have done no harm.
    let is_at_latest = Some(time - 1) == touch.map(|time| time.min(-1)) && !world.generation.is_zero();
    Some(Settled { world, census, escaping, is_at_latest })
}

/// Whether the population grew by more than a tenth between each of the last four snapshots.
fn is_growing(history: &[World]) -> bool {
    let populations: Vec<u64> = history.iter().rev().take(4).map(|world| world.cells.root().population()).collect();
    populations.len() == 4 && populations.windows(2).all(|pair| pair[0] > pair[1].saturating_add(pair[1] / 10))
}

/// Runs until the unrecognised cells recur, and proves that any objects that do not recur are escaping.
async fn steady_state<'a>(now: &'a World, separation: &'a Separation, pace: &Pace) -> Option<SteadyState<'a>> {
    let active = pattern_of(&joined(&separation.unknown), &separation.origin);
    // In a loop of reflectors, every cell may belong to an object while the glider is between two of them.
    let active = if active.is_empty() { now.cells.clone() } else { active };
    let population = now.cells.root().population();
    let corner = now.cells.bounds()?.min;
    let mut run = EngineRun::new(now.clone());
    let mut work = 0;
    let mut failed_proofs = 0;
    for period in 1..=MAX_PERIOD {
        let later = run.go_to(period, pace).await?;
        let change = later.cells.root().population().abs_diff(population);
        work += later.cells.root().leaves();
        (work <= MAX_WORK.min(max_leaf_steps(now)) && change <= population / 4 + POPULATION_MARGIN).then_some(())?;
        if change > 0 {
            continue;
        }
        let ways = [Cell::ORIGIN, as_cell(&(&later.cells.bounds()?.min - &corner))?];
        let Some(displacement) = ways.into_iter().find(|&way| fits(&active, way, &later.cells)) else { continue };
        if let Some(steady) = SteadyState::of(now, later, separation, Repetition { period, displacement }, pace).await
            && steady.made.is_empty()
            && steady.products(pace).await.is_some()
        {
            return Some(steady);
        }
        failed_proofs += 1;
        (failed_proofs < MAX_FAILED_PROOFS).then_some(())?;
    }
    None
}

/// The objects as they are at `time`, large and small, and how many of them are ships.
async fn count(now: &World, steady: &SteadyState<'_>, time: i64, pace: &Pace) -> Option<(Census, usize)> {
    let origin = &steady.separation.origin;
    let mut cache = SpeciesCache::new(ObjectSimulator::of(now), Limits::FULL);
    let mut objects: Vec<Object> = steady.strays.clone();
    let mut large = Vec::new();
    for part in steady.footprint.parts(&steady.body, pace).await {
        if let Some(small) = cache.objects(&part, pace).await {
            objects.extend(small);
            continue;
        }
        let cells = pattern_of(&part, origin);
        let identity = identify(&now.with_cells(&cells), pace).await.ok()?;
        let [x, y] = steady.repetition.velocity().map(|speed| (speed * time as f64) as i64);
        large.push(Tally::of_one(identity, cells.at_origin(), cells.bounds()?.centre().offset(x, y)));
    }
    let ships = ships_along(&objects, &[0, 1]) + large.iter().filter(|tally| tally.identity.moves()).count();
    let mut census = Census::of(objects.iter(), origin, time, pace).await;
    large.into_iter().for_each(|tally| census.add(tally));
    Some((census, ships))
}
