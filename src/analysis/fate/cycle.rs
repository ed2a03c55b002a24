//! Proves that a bounded world has settled, by running it until it repeats exactly.

use dashu_int::UBig;

use super::settling::{Settled, first_final};
use crate::analysis::cells::{has_all, list_from};
use crate::analysis::census::Census;
use crate::analysis::inventory::Inventory;
use crate::analysis::run::{EngineRun, max_leaf_steps};
use crate::analysis::species::Object;
use crate::engine::Evolver;
use crate::job::Pace;
use crate::world::World;

const MAX_PERIOD: u64 = 200_000;
/// The search stops if the population has not recurred for this many generations. With only ships and oscillators it
/// recurs much sooner than the cells do.
const LONGEST_POPULATION_PERIOD: u64 = 128;
/// Cells that spread this far along an endless side are taken to be leaving.
const MAX_SPREAD: i64 = 256;

pub async fn settled(history: &[World], longest_period: u64, evolver: &mut Evolver, pace: &Pace) -> Option<Settled> {
    let period = period_of(history.last()?, longest_period, evolver, pace).await?;
    let mut checker = Evolver::new(*evolver.settings());
    let is_final = async |world: &World| {
        checker.advance(world, &period.into(), pace).await.finished().is_ok_and(|later| later.cells == world.cells)
    };
    let world = first_final(history, is_final, evolver, pace).await?;
    let uncounted = Census { unknown_cells: world.cells.root().population() as usize, ..Census::default() };
    let census = lasting_objects(&world, period, pace).await.unwrap_or(uncounted);
    Some(Settled { world, census, escaping: 0, is_at_latest: false })
}

/// Counts the objects that survive a whole period, and not the temporary parts of a larger oscillator.
async fn lasting_objects(world: &World, period: u64, pace: &Pace) -> Option<Census> {
    let world = world.without_idle_marks();
    let mut inventory = Inventory::of(&world, pace).await.ok()?;
    // Where all is objects, a ship may be on its way round a sphere, which takes it off its straight path.
    let is_all_objects = inventory.unknown.is_empty();
    let mut run = EngineRun::new(world);
    for time in 1..=period {
        let is_watched = |object: &Object| !(is_all_objects && object.species.identity.moves());
        if !inventory.objects.iter().any(is_watched) {
            break;
        }
        let cells = list_from(&run.go_to(time, pace).await?.cells, &inventory.origin);
        for object in std::mem::take(&mut inventory.objects) {
            let expected = object.cells_at(time as i64).into_iter().map(|site| inventory.folded(site).unwrap_or(site));
            if !is_watched(&object) || has_all(&cells, expected) {
                inventory.objects.push(object);
            } else {
                inventory.unknown.push(object.cells_at(0));
            }
        }
    }
    Some(Census::of_inventory(&inventory, pace).await)
}

async fn period_of(start: &World, longest_period: u64, evolver: &mut Evolver, pace: &Pace) -> Option<u64> {
    let is_same = |a: &World, b: &World| a.odd_phase == b.odd_phase && a.cells == b.cells;
    let population = start.cells.root().population();
    let mut now = start.clone();
    let mut landmark = start.clone();
    let mut last_match = 0;
    let mut work = 0u64;
    for time in 1..=longest_period.min(MAX_PERIOD) {
        now = evolver.advance(&now, &UBig::ONE, pace).await.finished().ok()?;
        if is_same(&now, start) {
            return Some(time);
        }
        if now.cells.root().population() == population {
            last_match = time;
        }
        work = work.saturating_add(now.cells.root().leaves());
        // Brent's cycle detection: a cycle that starts later than `start` never returns to `start`.
        if is_same(&now, &landmark) || time - last_match > LONGEST_POPULATION_PERIOD || work > max_leaf_steps(start) {
            break;
        }
        if time.is_power_of_two() {
            landmark = now.clone();
            let [before, after] = [start, &now].map(|world| world.cells.bounds());
            let spread = start.rule.topology.size.into_iter().fold(MAX_SPREAD, i64::max);
            before
                .zip(after)
                .filter(|(before, after)| before.grown(spread).intersection(after).as_ref() == Some(after))?;
        }
    }
    None
}
