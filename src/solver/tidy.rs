//! Makes a solution smaller, within a fixed amount of work. It asks again closer to the drawing, and again for fewer
//! cells. Then it drops the islands that nothing needs, and searches each small window for fewer cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Effort;
use super::backtracking::{Backtracking, Order};
use super::learning::Learning;
use super::network::{FIRST, Network, Solution, Variable};
use super::spacetime::cells_in;
use super::strategy::{Outcome, Strategy};
use crate::analysis::Extent;
use crate::job::Pace;
use crate::pattern::Cell;

/// How far from the drawing's cells a closer solution is sought.
const MAX_REACH: i64 = 2;
/// Slices of clause learning: for each reach, and for fewer cells.
const CLOSER_SLICES: usize = 2;
const FEWER_SLICES: usize = 6;
/// Windows are two strides wide, so that they overlap.
const STRIDE: i64 = 3;
const MAX_PASSES: usize = 3;
/// A pass shares so many steps among its windows, within these bounds for each.
const STEPS_A_PASS: usize = 25_000;
const STEPS_A_WINDOW: std::ops::RangeInclusive<usize> = 400..=10_000;

/// Once the effort is spent, it gives the solution as it stands.
pub async fn tidied(
    network: &Arc<Network>,
    solution: Solution,
    drawing: &[Cell],
    effort: &Effort,
    pace: &Pace,
) -> Solution {
    let mut best = polished(network, solution, effort, pace).await;
    for reach in (0..=MAX_REACH).filter(|_| !drawing.is_empty()) {
        let around = |&cell: &Cell| cells_in(Extent { min: cell, max: cell }.grown(reach));
        let near: FxHashSet<Cell> = drawing.iter().flat_map(around).collect();
        let is_far = |variable: &Variable| {
            network.costs[*variable as usize] > 0 && !near.contains(&network.places[*variable as usize].cell)
        };
        let mut search = Learning::sparse(network.clone());
        network.variables().filter(is_far).for_each(|variable| search.kill(variable));
        best = lessened(network, search, best, CLOSER_SLICES, effort, pace).await;
    }
    let mut search = Learning::sparse(network.clone());
    search.limit_cost(network.cost(&best).saturating_sub(1));
    lessened(network, search, best, FEWER_SLICES, effort, pace).await
}

/// The best solution so far, or a smaller one that the search finds within so many slices.
async fn lessened(
    network: &Network,
    mut search: Learning,
    best: Solution,
    slices: usize,
    effort: &Effort,
    pace: &Pace,
) -> Solution {
    let mut least = None;
    let mut slices_left = slices;
    while slices_left > 0 && effort.goes_on(1.0, pace).await {
        match search.work() {
            Some(Outcome::Solved(solution)) if network.cost(&solution) > 0 => {
                search.limit_cost(network.cost(&solution) - 1);
                least = Some(solution);
            }
            Some(_) => break,
            None => slices_left -= 1,
        }
    }
    let Some(least) = least else { return best };
    std::cmp::min_by_key(best, polished(network, least, effort, pace).await, |solution| network.cost(solution))
}

async fn polished(network: &Network, mut solution: Solution, effort: &Effort, pace: &Pace) -> Solution {
    let mut is_given = vec![false; solution.len()];
    network.givens.iter().for_each(|&(variable, _)| is_given[variable as usize] = true);
    let mut windows = BTreeMap::<Cell, Vec<Variable>>::new();
    for variable in network.variables().filter(|&variable| !is_given[variable as usize]) {
        let Cell { x, y } = network.places[variable as usize].cell;
        for [right, down] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            let window = Cell::new(x.div_euclid(STRIDE) + right, y.div_euclid(STRIDE) + down);
            windows.entry(window).or_default().push(variable);
        }
    }
    let steps = (STEPS_A_PASS / windows.len().max(1)).clamp(*STEPS_A_WINDOW.start(), *STEPS_A_WINDOW.end());
    for _ in 0..MAX_PASSES {
        let cost = network.cost(&solution);
        drop_islands(network, &mut solution, &is_given);
        for free in windows.values() {
            if !effort.goes_on(1.0, pace).await {
                return solution;
            }
            improve(network, &mut solution, free, steps);
        }
        if network.cost(&solution) == cost {
            break;
        }
    }
    drop_islands(network, &mut solution, &is_given);
    solution
}

fn drop_islands(network: &Network, solution: &mut Solution, is_given: &[bool]) {
    for island in network.islands(solution) {
        island.iter().for_each(|&variable| solution[variable as usize] = false);
        let is_needed = island.iter().any(|&variable| is_given[variable as usize])
            || !network.is_lawful_around(&island, solution)
            || !network.has_all_differences(|variable| solution[variable as usize]);
        island.iter().for_each(|&variable| solution[variable as usize] = is_needed);
    }
}

fn improve(network: &Network, solution: &mut Solution, free: &[Variable], steps: usize) {
    let alive = free.iter().filter(|&&variable| solution[variable as usize]);
    let Some(max_cost) = alive.map(|&variable| network.costs[variable as usize]).sum::<u32>().checked_sub(1) else {
        return;
    };
    let part = Arc::new(network.part(free, solution));
    let mut search = Backtracking::new(part.clone(), Order::Plain);
    search.max_cost = max_cost;
    while let Some(Outcome::Solved(better)) = search.advance(steps) {
        for (&variable, &is_alive) in free.iter().zip(&better[FIRST as usize..]) {
            solution[variable as usize] = is_alive;
        }
        let Some(max_cost) = part.cost(&better).checked_sub(1) else { return };
        search.max_cost = max_cost;
    }
}
