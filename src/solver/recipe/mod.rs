//! Which gliders build it? Collisions of two and three are computed, and Life's single objects are in a [`table`].
//!
//! A collision counts if it stays within 56 x 56 cells and settles within 640 generations.

mod board;
mod collision;
mod glider;
mod table;

use super::{Answer, Effort, SolverError, confirm};
use crate::analysis::{self, Extent, clusters, list_from, oriented, turned};
use crate::engine::Stepper;
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Point, Site, Symmetry};
use crate::rule::Rule;
use crate::world::World;
use board::{Board, Lookup, MAX_SIDE};
use collision::{Collision, History};
use glider::{Glider, HEADINGS};

/// Why it gives up, if it was not cut short.
pub const NO_RECIPE: &str = "no collision of up to three gliders leaves it, and no recipe with more is known here";
/// No recipe takes longer, from its start.
const MAX_GENERATIONS: usize = 2000;

/// As few gliders as are known to leave just these cells, where they are. More gliders might always do, so it never
/// says that there are none.
pub async fn recipe(target: &World, effort: &Effort, pace: &Pace) -> Result<Answer, SolverError> {
    let rule = target.rule.unbounded();
    let [table, other] = rule.tables().ok_or_else(|| SolverError::Rule(rule.to_string()))?;
    let bounds = target.cells.bounds().ok_or(SolverError::NoCells)?;
    if table != other || !has_gliders(&Stepper::new(&rule)) {
        return Err(SolverError::NoGlider(rule.to_string()));
    }
    if bounds.size().x.max(bounds.size().y) > MAX_SIDE.into() {
        return Ok(Answer::GaveUp);
    }
    let goal = Goal::new(&rule, list_from(&target.cells, &bounds.min));
    let Some((start, generations)) = goal.search(&Lookup::new(&table), effort, pace).await else {
        return Ok(Answer::GaveUp);
    };
    let world = World::new(&Pattern::from_sites(start).translated(&bounds.min), rule, 0u8.into());
    confirm(world, generations, &target.cells, pace).await
}

fn has_gliders(stepper: &Stepper) -> bool {
    let sites = |heading: Cell, time: i64| {
        let mut sites = Glider { heading, time: 0, place: Cell::ORIGIN }.cells(time).map(Site::from);
        sites.sort_unstable();
        sites
    };
    HEADINGS
        .iter()
        .all(|&heading| (0..4).all(|time| stepper.step(&sites(heading, time), false) == sites(heading, time + 1)))
}

/// Gliders, and the generations after which they are the goal.
type Recipe = (Vec<Site>, usize);

/// The cells to be built, with their corner at the origin.
struct Goal {
    rule: Rule,
    sites: Vec<Site>,
    symmetries: Vec<Symmetry>,
    /// In each orientation.
    boards: Vec<Board>,
}

impl Goal {
    fn new(rule: &Rule, sites: Vec<Site>) -> Self {
        let symmetries = rule.symmetries();
        let boards = symmetries.iter().filter_map(|&each| Board::of(sites.iter().map(|site| each.apply(site.cell))));
        Self { rule: rule.clone(), boards: boards.collect(), symmetries, sites }
    }

    async fn search(&self, lookup: &Lookup, effort: &Effort, pace: &Pace) -> Option<Recipe> {
        let pairs = collision::pairs(&self.symmetries);
        let recipes = pairs.iter().filter_map(|pair| self.try_out(pair, lookup, effort));
        if let Some(recipe) = recipes.min_by_key(|&(_, generations)| generations) {
            return Some(recipe);
        }
        let world = World::new(&Pattern::from_sites(self.sites.iter().copied()), self.rule.clone(), 0u8.into());
        if self.rule.is_life()
            && let Some(apgcode) = single_object(&world, pace).await
        {
            let row = table::rows().find(|row| row.apgcode == apgcode);
            // The table may lack a loose flotilla.
            if row.is_some() || !apgcode.starts_with("xq") {
                return self.fitted(&row?.gliders);
            }
        }
        let mut histories = Vec::new();
        for pair in &pairs {
            histories.push(History::of(pair, lookup));
            pace.yield_if_due().await;
        }
        // The soonest first, which are the quickest to run and the tidiest to watch.
        let mut moments: Vec<(i64, &History)> =
            histories.iter().flat_map(|history| history.times().map(move |time| (time, history))).collect();
        moments.sort_by_key(|&(time, _)| time);
        for (index, (time, history)) in moments.iter().enumerate() {
            for collision in history.with_one_more(*time) {
                if let Some(recipe) = self.try_out(&collision, lookup, effort) {
                    return Some(recipe);
                }
                effort.goes_on(index as f32 / moments.len() as f32, pace).await.then_some(())?;
            }
        }
        None
    }

    fn try_out(&self, collision: &Collision, lookup: &Lookup, effort: &Effort) -> Option<Recipe> {
        let mut is_reached = false;
        collision.board.clone().run(lookup, |board| {
            is_reached |= self.boards.iter().any(|each| each.width == board.width && each.shape() == board.shape());
        });
        effort.dead_ends.update(|count| count + u64::from(!is_reached));
        is_reached.then(|| self.fitted(&collision.gliders))?
    }

    /// The gliders turned and moved so that they make the goal where it is, if they make it.
    fn fitted(&self, gliders: &[Glider]) -> Option<Recipe> {
        let start = glider::start(gliders)?;
        let stepper = Stepper::new(&self.rule);
        let mut sites = start.clone();
        for generations in 0..MAX_GENERATIONS {
            let is_goal =
                |symmetry: &&Symmetry| sites.len() == self.sites.len() && oriented(&sites, **symmetry) == self.sites;
            if let Some(&symmetry) = self.symmetries.iter().find(is_goal) {
                let corner = Extent::of(&turned(&sites, symmetry)).min;
                return Some((turned(&start, symmetry).iter().map(|site| site.moved(-corner)).collect(), generations));
            }
            sites = stepper.step(&sites, false);
        }
        None
    }
}

/// The apgcode of what soon repeats, and has its phases together in one piece. Those are what the table has.
async fn single_object(world: &World, pace: &Pace) -> Option<String> {
    let period = analysis::repetition(world, board::MAX_PERIOD as u64, pace).await.ok()?.period;
    let stepper = Stepper::new(&world.rule);
    let phases =
        std::iter::successors(Some(list_from(&world.cells, &Point::ORIGIN)), |sites| Some(stepper.step(sites, false)));
    // Two periods, so that for a ship it does not matter which phase comes first.
    let mut all: Vec<Site> = phases.take(2 * period as usize).flatten().collect();
    all.sort_unstable();
    all.dedup();
    (clusters(&all, 2, pace).await.len() == 1).then_some(())?;
    analysis::identify(world, pace).await.ok()?.apgcode
}

#[cfg(test)]
mod generator;
#[cfg(test)]
mod tests;
