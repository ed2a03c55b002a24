//! Whether a bounded world comes back to the very cells that it has now.

use dashu_int::UBig;

use crate::engine::Evolver;
use crate::job::Pace;
use crate::world::World;

const MAX_PERIOD: u64 = 200_000;
/// In leaves, summed over the generations.
const MAX_WORK: u64 = 20_000_000;
/// Ships can take long to come round, but their world's population repeats sooner than this. That of chaos does not.
const LONGEST_POPULATION_PERIOD: u64 = 128;

/// The generations until it does.
pub async fn period_of(start: &World, evolver: &mut Evolver, pace: &Pace) -> Option<u64> {
    let is_same = |a: &World, b: &World| a.flashed == b.flashed && a.cells == b.cells;
    let population = start.cells.root().population();
    let mut now = start.clone();
    let mut landmark = start.clone();
    let mut last_match = 0;
    let mut work = 0u64;
    for time in 1..=MAX_PERIOD {
        now = evolver.advance(&now, &UBig::ONE, pace).await.finished().ok()?;
        if is_same(&now, start) {
            return Some(time);
        }
        if now.cells.root().population() == population {
            last_match = time;
        }
        work = work.saturating_add(now.cells.root().leaves());
        // Coming back to a later world, it never comes back to this one.
        if is_same(&now, &landmark) || time - last_match > LONGEST_POPULATION_PERIOD || work > MAX_WORK {
            break;
        }
        if time.is_power_of_two() {
            landmark = now.clone();
        }
    }
    None
}
