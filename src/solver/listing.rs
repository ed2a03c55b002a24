//! Lists every object in a box, once up to symmetry and phase.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::backtracking::{Backtracking, Order};
use super::network::{Network, Solution, Variable};
use super::periodic::Wanted;
use super::strategy::{Outcome, Strategy};
use super::symmetry::BoxSymmetry;
use super::task::Task;
use super::{Answer, Effort, SolverError};
use crate::analysis::oriented;
use crate::job::Pace;
use crate::pattern::Site;
use crate::world::World;

/// As many as a library holds.
const MAX_LISTED: usize = 50_000;
/// Every way to split more islands in two would take too long to try, so only single islands are then split off.
const MAX_SPLIT_ISLANDS: usize = 16;

pub struct Listing {
    /// The smallest first.
    pub worlds: Vec<World>,
    pub is_complete: bool,
}

/// The objects that have at most so many cells in some phase. What falls into parts that work alone is no one object.
pub async fn find_all(
    world: &World,
    wanted: &Wanted,
    max_cells: Option<u32>,
    effort: &Effort,
    pace: &Pace,
) -> Result<Listing, SolverError> {
    let Task { spacetime, network, .. } = wanted.task(world, pace).await?;
    // Here a cell and its mirror image are two variables, so they can be told apart.
    let whole = Wanted { symmetry: BoxSymmetry::NONE, ..wanted.clone() }.task(world, pace).await?.network;
    let symmetries = world.rule.symmetries();
    let stride = 1 + usize::from(world.rule.has_phases() && wanted.period.is_multiple_of(2));
    let mut search = Backtracking::new(Arc::new(network), Order::Outward);
    search.max_cost = max_cells.unwrap_or(u32::MAX);
    let mut seen = FxHashSet::<Vec<Site>>::default();
    let mut listing = Listing { worlds: Vec::new(), is_complete: false };
    while !listing.is_complete && listing.worlds.len() < MAX_LISTED && effort.goes_on(search.progress(), pace).await {
        let outcome = search.work();
        effort.dead_ends.set(search.dead_ends());

        listing.is_complete = matches!(outcome, Some(Outcome::Exhausted));
        let Some(Outcome::Solved(solution)) = outcome else { continue };
        let phases = (0..wanted.period).step_by(stride).map(|time| spacetime.sites(time, &solution));
        let forms = phases.flat_map(|sites| symmetries.iter().map(move |&each| oriented(&sites, each)));
        let form = forms.min().unwrap_or_default();
        let is_alive = |variable: Variable| {
            let place = whole.places[variable as usize];
            solution[spacetime.layers[place.time][&place.cell] as usize]
        };
        if seen.contains(&form)
            || falls_apart(&whole, &[false, true].into_iter().chain(whole.variables().map(is_alive)).collect())
        {
            continue;
        }
        seen.insert(form);
        if let Answer::Found { world, .. } = wanted.confirm(world, spacetime.pattern(&solution), pace).await? {
            listing.worlds.push(world);
        }
    }
    listing.worlds.sort_by_cached_key(|world| world.cells.population());
    Ok(listing)
}

/// Whether its islands can be put in two groups that each do alone what they do together.
fn falls_apart(network: &Network, solution: &Solution) -> bool {
    let islands = network.islands(solution);
    let works_alone = |is_chosen: &dyn Fn(usize) -> bool| {
        let chosen = (0..islands.len()).filter(|&index| is_chosen(index));
        let variables: Vec<Variable> = chosen.flat_map(|index| islands[index].iter().copied()).collect();
        let mut part = vec![false; solution.len()];
        variables.iter().for_each(|&variable| part[variable as usize] = true);
        network.is_lawful_around(&variables, &part)
    };
    let splits = |is_chosen: &dyn Fn(usize) -> bool| works_alone(is_chosen) && works_alone(&|index| !is_chosen(index));
    match islands.len() {
        0 => false,
        count @ ..=MAX_SPLIT_ISLANDS => {
            (1..1u32 << (count - 1)).any(|chosen| splits(&|index| chosen >> index & 1 == 1))
        }
        count => (0..count).any(|chosen| splits(&|index| index == chosen)),
    }
}
