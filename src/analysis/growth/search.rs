//! Finds the period of a gun, a puffer or a rake.
//!
//! After a run-up, the largest unrecognised cluster is watched until it recurs. That period is accepted if the
//! world can be proved to be steady with it.

use super::{Growth, GrowthKind, Product, wick};
use crate::analysis::cells::{Extent, as_cell, fits, joined, list_from, list_within, moved, pattern_of, without};
use crate::analysis::identity::{Repetition, on_the_plane};
use crate::analysis::run::{EngineRun, cost_of_leaf};
use crate::analysis::separate::{Effort, separate};
use crate::analysis::steady::SteadyState;
use crate::job::Pace;
use crate::pattern::{Cell, Point, Site};
use crate::world::World;

/// The run-ups that are tried in turn. After each, periods up to its own length are looked for.
const RUN_UPS: [u64; 4] = [128, 512, 2048, 8192];
/// The longest run-up, for when time matters least.
pub const LONGEST_RUN_UP: u64 = RUN_UPS[3];
const MAX_PERIOD: u64 = 4096;
const MAX_CELLS: u64 = 200_000;
/// In four times the time, a machine makes four times the cells. What makes this many times, and more than a few, is
/// exploding.
const MAX_SWELLING: u64 = 8;
const FEW_CELLS: u64 = 8000;
/// A world that costs more than this to step, counted as work is, gets no further run-up.
const MAX_COST_OF_STEP: u64 = 40_000;
const MAX_SIDE_BITS: usize = 20;
/// The work limit of one search, in cells examined for each generation of its run-up.
const WORK_A_GENERATION: u64 = 8000;
/// A search also ends after this many periods at which the active cells recurred, but the whole world did not.
const MAX_WRONG_PERIODS: usize = 48;
/// Or after this many at which the whole world recurred, but could not be proved steady.
const MAX_FAILED_PROOFS: usize = 4;
/// This many active cells are compared first, since comparing all of them is slow.
const SAMPLES: usize = 64;
/// A puffer is recognised by this many of its leading cells, since its exhaust takes long to develop.
const FRONT_CELLS: usize = 10;

/// What the cells are or become on the unbounded plane, if that is one gun, puffer or rake for ever.
pub async fn growth(world: &World, longest_run_up: u64, pace: &Pace) -> Option<Growth> {
    let start = on_the_plane(world);
    let size = start.cells.bounds()?.size();
    (size.bits() <= MAX_SIDE_BITS).then_some(())?;
    let home = Extent { min: Cell::ORIGIN, max: as_cell(&size)? };
    let mut run = EngineRun::new(start.clone());
    for run_up in RUN_UPS.into_iter().filter(|&run_up| run_up <= longest_run_up) {
        (run.world.cells.root().leaves() <= MAX_COST_OF_STEP / cost_of_leaf(&start)).then_some(())?;
        let most_cells = run.world.cells.root().population().saturating_mul(MAX_SWELLING).max(FEW_CELLS);
        // An explosion costs most at the end of a run-up, so it is looked for on the way.
        for eighths in 4..=8 {
            let world = run.go_to(run_up * eighths / 8, pace).await?;
            (world.cells.root().population() <= most_cells).then_some(())?;
        }
        if let Some(growth) = search(&run.world, run_up, home, pace).await {
            let periods = run_up.div_ceil(growth.repetition.period);
            let in_step = run.go_to(periods * growth.repetition.period, pace).await?;
            let way = growth.repetition.displacement * periods as i64;
            return Some(Growth { is_built: has_engine_of(&start, in_step, way, home, pace).await, ..growth });
        }
    }
    None
}

/// `start` is `age` generations after the pattern was within `home`.
async fn search(start: &World, age: u64, home: Extent, pace: &Pace) -> Option<Growth> {
    (start.cells.root().population() <= MAX_CELLS).then_some(())?;
    let separation = separate(start, Effort::Hasty, pace).await.ok()?;
    let core = moved(separation.unknown.iter().max_by_key(|cluster| cluster.len())?, as_cell(&separation.origin)?);
    let core = scattered(&core);
    let active = moved(&joined(&separation.unknown), as_cell(&separation.origin)?);
    let samples: Vec<Cell> = active.iter().step_by(active.len().div_ceil(SAMPLES)).map(|site| site.cell).collect();
    let active = pattern_of(&active, &Point::ORIGIN);
    let mut run = EngineRun::new(start.clone());
    let mut work = 0;
    let mut fitting = Vec::new();
    let mut failed_proofs = 0;
    for period in 1..=age.min(MAX_PERIOD) {
        let later = run.go_to(period, pace).await?;
        let sought = list_within(&later.cells, where_to_look(&core, home, period, age), &Point::ORIGIN);
        work += sought.len() as u64 + later.cells.root().leaves() * cost_of_leaf(start);
        if work > WORK_A_GENERATION * age || fitting.len() > MAX_WRONG_PERIODS || failed_proofs > MAX_FAILED_PROOFS {
            return None;
        }
        let ways = sought.iter().map(|site| site.cell - core[0].cell);
        let fastest = period as i64 * start.rule.transition().reach();
        let mut ways = ways.filter(|way| way.x.abs().max(way.y.abs()) <= fastest);
        let Some(displacement) = ways.find(|&way| {
            let matched = matching_prefix(&core, way, &sought);
            // The first cell was counted with `sought`.
            work += matched.saturating_sub(1) as u64;
            matched == core.len()
                && samples.iter().all(|cell| later.cells.state_at(&Point::new(cell.x + way.x, cell.y + way.y)) != 0)
                && fits(&active, way, &later.cells)
        }) else {
            continue;
        };
        let repetition = Repetition { period, displacement };
        fitting.push(repetition);
        if let Some(steady) = SteadyState::of(start, later, &separation, repetition, pace).await
            && !steady.made.is_empty()
        {
            if let Some(growth) = describe(start, &steady, &fitting, pace).await {
                return Some(growth);
            }
            failed_proofs += 1;
        }
    }
    None
}

/// The cells in bit-reversed order, so that the first few come from all over the cluster. In reading order, a solid or
/// striped cluster matches a shifted copy of itself for a long way before it differs.
fn scattered(cells: &[Site]) -> Vec<Site> {
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_unstable_by_key(|index| index.reverse_bits());
    order.into_iter().map(|index| cells[index]).collect()
}

/// How many of `cells`, moved by `way`, are in the sorted list `among` before the first that is not.
fn matching_prefix(cells: &[Site], way: Cell, among: &[Site]) -> usize {
    cells.iter().take_while(|site| among.binary_search(&site.moved(way)).is_ok()).count()
}

/// Where the core may be after a period, extrapolated from its mean velocity since it left `home`.
fn where_to_look(core: &[Site], home: Extent, period: u64, age: u64) -> Extent {
    let extent = Extent::of(core);
    let scaled = |cells: i64| cells * period as i64 / age as i64;
    let come = extent.middle() - home.middle();
    let way = Cell::new(scaled(come.x), scaled(come.y));
    let doubt = (home.longest_side() + extent.longest_side() + come.x.abs().max(come.y.abs())) / 2 + 16;
    extent.moved(way).grown(scaled(doubt) + 2)
}

/// `fitting` has the periods at which the active parts came back. The first at which the output does too is the
/// machine's, even if a boat-bit or a glider in a loop takes longer.
async fn describe(start: &World, steady: &SteadyState<'_>, fitting: &[Repetition], pace: &Pace) -> Option<Growth> {
    let (repetition, products, makes_more) = match steady.products(pace).await {
        Some(objects) => {
            let repetition = *fitting.iter().find(|&&shorter| steady.has_output_period(&objects, shorter))?;
            let mut products = Product::tally(objects.iter().map(|object| &object.species.identity));
            let times = (steady.repetition.period / repetition.period) as usize;
            products.iter_mut().for_each(|product| product.count /= times);
            (repetition, products, false)
        }
        None => (steady.repetition, wick::products(start, steady, pace).await?, true),
    };
    let kind = match repetition.displacement {
        Cell::ORIGIN => GrowthKind::Gun,
        _ if makes_more || products.iter().any(|product| !product.identity.moves()) => GrowthKind::Puffer,
        _ => GrowthKind::Rake,
    };
    Some(Growth { name: None, kind, repetition, lattice: start.rule.lattice(), products, makes_more, is_built: false })
}

/// Whether `start` already has most of the active cells of `machine`, which is whole periods later and moved by `way`.
async fn has_engine_of(start: &World, machine: &World, way: Cell, home: Extent, pace: &Pace) -> bool {
    let Ok(separation) = separate(machine, Effort::Hasty, pace).await else { return false };
    let Some(origin) = as_cell(&separation.origin) else { return false };
    let mut engine = moved(&joined(&separation.unknown), origin - way);
    if way == Cell::ORIGIN {
        engine.retain(|site| home.grown(2 * separation.simulator.gap()).contains(site.cell));
    } else {
        engine.sort_by_key(|site| -(site.cell.x * way.x + site.cell.y * way.y));
        engine.truncate(FRONT_CELLS);
        engine.sort_unstable();
    }
    let now = list_from(&start.cells, &Point::ORIGIN);
    let is_mostly_among = |part: &[Site], all: &[Site]| !part.is_empty() && 4 * without(part, all).len() <= part.len();
    // A gun that has not fired yet lacks its sparks and its first ships, but nearly all that it has is there later.
    is_mostly_among(&engine, &now)
        || (way == Cell::ORIGIN && is_mostly_among(&now, &list_from(&machine.cells, &Point::ORIGIN)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solid_cluster_is_told_from_its_shifted_copies_in_a_few_comparisons_each() {
        let square: Vec<Site> = (0..100).flat_map(|y| (0..100).map(move |x| Cell { x, y }.into())).collect();
        let core = scattered(&square);
        let matched = |site: &Site| matching_prefix(&core, site.cell - core[0].cell, &square);
        assert_eq!(matched(&square[0]), square.len());
        assert!(square.iter().map(matched).sum::<usize>() < 5 * square.len());
    }
}
