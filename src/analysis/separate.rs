//! Takes a world apart into objects, and whatever is not yet an object.

use super::cells::{Extent, MAX_CLUSTER_GAP, as_cell, clusters, has_all, joined};
use super::collision::{Trajectories, is_peaceful, superposed};
use super::nearby::Nearby;
use super::simulator::ObjectSimulator;
use super::species::{Limits, Object, SpeciesCache};
use super::{AnalysisError, MAX_CELLS};
use crate::engine::small_cells;
use crate::job::Pace;
use crate::pattern::{Point, Site};
use crate::rule::Surface;
use crate::world::World;

/// A cluster that does not repeat alone is tried with all that lies within each of these multiples of the rule's reach.
const REACHES: [i64; 4] = [3, 5, 9, 16];
/// Last, all that is linked by steps of these multiples is tried as one, until that has failed so many times.
const SPREADS: [i64; 3] = [12, 24, 48];
const MAX_FAILED_SPREADS: usize = 6;
/// After this many cell updates spent on failures, the world counts as chaos and only common objects are sought.
const MAX_WASTED_WORK: usize = 1_000_000;
/// Finding an object that took this many cell updates resets that count, since the world is probably engineered.
const HARD_WORK: usize = 20_000;

/// A world as objects and leftovers, at time 0.
pub struct Separation {
    pub simulator: ObjectSimulator,
    /// What the cells' coordinates are relative to.
    pub origin: Point,
    pub objects: Vec<Object>,
    /// The clusters that are not objects.
    pub unknown: Vec<Vec<Site>>,
}

/// What a list of cells has come apart into.
pub struct Separated {
    pub objects: Vec<Object>,
    pub unknown: Vec<Vec<Site>>,
}

/// How far to go on with a world that is not all objects.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Thorough,
    /// Look only for common objects.
    Hasty,
    /// Stop at the first cluster that is not an object, leaving the result incomplete.
    UntilUnknown,
}

/// Clusters of cells that are close enough to act on each other, and what each has turned out to be.
struct Groups {
    /// Empty for one that another has absorbed.
    cells: Vec<Vec<Site>>,
    extents: Nearby,
    found: Vec<Option<Vec<Object>>>,
}

/// A world's cells in reading order.
pub struct CellList {
    pub cells: Vec<Site>,
    /// What their coordinates are relative to.
    pub origin: Point,
}

impl CellList {
    pub async fn of(world: &World, pace: &Pace) -> Result<Self, AnalysisError> {
        if world.cells.root().population() > MAX_CELLS {
            return Err(AnalysisError::TooManyCells);
        }
        let pattern = small_cells(world).map_err(|_| AnalysisError::TooWide)?;
        // A list's origin is like the plane's, for the rules that mind.
        let shift = world.rule.misalignment(pattern.centre());
        let mut cells = Vec::new();
        for site in pattern.sites() {
            cells.push(site.moved(shift));
            if cells.len().is_multiple_of(1 << 14) {
                pace.yield_if_due().await;
            }
        }
        Ok(Self { cells, origin: pattern.centre().offset(-shift.x, -shift.y) })
    }
}

/// A world's cells, ready to be separated once or several times with one cache.
pub struct Separator {
    world: World,
    pub cells: Vec<Site>,
    origin: Point,
    cache: SpeciesCache,
    effort: Effort,
}

impl Separator {
    pub async fn new(world: &World, effort: Effort, pace: &Pace) -> Result<Self, AnalysisError> {
        let world = world.without_idle_marks();
        let CellList { cells, origin } = CellList::of(&world, pace).await?;
        let limits = if effort == Effort::Hasty { Limits::HASTY } else { Limits::FULL };
        let cache = SpeciesCache::new(ObjectSimulator::of(&world), limits);
        Ok(Self { world, cells, origin, cache, effort })
    }

    pub async fn separate(&mut self, pace: &Pace) -> Separated {
        let fits = |object: &Object| keeps_clear_of_edges(object, &self.origin, &self.world);
        separate_cells(&self.cells, &mut self.cache, self.effort, fits, pace).await
    }

    /// An empty cache that looks only for common objects.
    pub fn hasty_cache(&self) -> SpeciesCache {
        SpeciesCache::new(self.cache.simulator.afresh(), Limits::HASTY)
    }

    pub fn fits(&self, object: &Object) -> bool {
        keeps_clear_of_edges(object, &self.origin, &self.world)
    }

    pub fn finish(self, Separated { objects, unknown }: Separated) -> Separation {
        Separation { simulator: self.cache.simulator, origin: self.origin, objects, unknown }
    }
}

/// Finds the objects that a world consists of. Those that move alike leave each other alone.
pub async fn separate(world: &World, effort: Effort, pace: &Pace) -> Result<Separation, AnalysisError> {
    let mut separator = Separator::new(world, effort, pace).await?;
    let found = separator.separate(pace).await;
    Ok(separator.finish(found))
}

/// The same for a list, with a cache that may know its shapes already. An object that does not fit is unknown.
pub async fn separate_cells(
    cells: &[Site],
    cache: &mut SpeciesCache,
    effort: Effort,
    fits: impl Fn(&Object) -> bool,
    pace: &Pace,
) -> Separated {
    let pieces = clusters(cells, cache.simulator.gap(), pace).await;
    let count = pieces.len();
    let extents = Nearby::of(&pieces, cache.simulator.rule.transition().reach(), pace).await;
    let mut groups = Groups { cells: pieces, extents, found: vec![None; count] };
    let mut wasted = 0;
    for index in 0..count {
        let work_before = cache.simulator.work();
        groups.study(index, cache, pace).await;
        let work = cache.simulator.work() - work_before;
        match groups.found[index] {
            Some(_) if work > HARD_WORK => wasted = 0,
            Some(_) => {}
            None if effort == Effort::UntilUnknown => {
                let unknown = vec![groups.cells.swap_remove(index)];
                return Separated { objects: Vec::new(), unknown };
            }
            None => wasted += work,
        }
        if wasted > MAX_WASTED_WORK {
            cache.limits = Limits::HASTY;
        }
        if index.is_multiple_of(64) {
            pace.reached(index, count).await;
        }
    }
    if effort == Effort::Thorough {
        groups.gather_scattered(cells, &cache.simulator, pace).await;
    }
    let mut objects = Vec::new();
    let mut unknown = Vec::new();
    for (cells, found) in groups.cells.into_iter().zip(groups.found) {
        match found {
            Some(found) => objects.extend(found),
            None => unknown.push(cells),
        }
    }
    // At a wall or a joined edge, an object may not behave as it does on the plane.
    let at_edge = objects.extract_if(.., |object| !fits(object));
    unknown.extend(at_edge.map(|object| object.cells_at(0)));
    // Neighbours that repeat alone but disturb each other are one object, or none. Merging them
    // can bring others into reach, so the second round only checks.
    let mut peaceful = Vec::new();
    for round in 0..2 {
        let mut merged = Vec::new();
        for convoy in Trajectories::new(&objects, &cache.simulator, None).convoys(pace).await {
            if is_peaceful(&convoy, &cache.simulator, pace).await {
                peaceful.extend(convoy);
                continue;
            }
            let cells = superposed(&convoy, 0);
            match cache.objects(&cells, pace).await {
                Some(whole) if round == 0 => merged.extend(whole),
                _ => unknown.push(cells),
            }
        }
        if merged.is_empty() {
            break;
        }
        objects = peaceful.drain(..).chain(merged).collect();
    }
    Separated { objects: peaceful, unknown }
}

impl Groups {
    async fn study(&mut self, index: usize, cache: &mut SpeciesCache, pace: &Pace) {
        if self.found[index].is_none() {
            self.found[index] = cache.objects(&self.cells[index], pace).await;
        }
        if self.found[index].is_none() && self.cells[index].len() <= cache.limits.cells {
            self.absorb_neighbours(index, cache, pace).await;
        }
        if self.found[index].is_none() && self.cells[index].len() <= Limits::HASTY.cells {
            self.absorb_restless_neighbours(index, cache, pace).await;
        }
    }

    /// Some objects have parts that stand apart, such as a shuttle and its blocks.
    async fn absorb_neighbours(&mut self, index: usize, cache: &mut SpeciesCache, pace: &Pace) {
        let mut members = vec![index];
        let mut cells = self.cells[index].clone();
        for reach in REACHES.map(|times| times * cache.simulator.rule.transition().reach()) {
            let mut near = self.extents.touching(Extent::of(&cells).grown(reach));
            near.retain(|other| !self.cells[*other].is_empty() && !members.contains(other));
            pace.yield_if_due().await;
            if cells.len() + near.iter().map(|&other| self.cells[other].len()).sum::<usize>() > cache.limits.cells {
                return;
            }
            cells.extend(near.iter().flat_map(|&other| &self.cells[other]));
            cells.sort_unstable();
            members.extend(near);
            if self.merge(&members, &cells, cache, pace).await {
                return;
            }
        }
    }

    /// Merges only the neighbours that do not repeat alone, since a passing ship would stop the whole group repeating.
    async fn absorb_restless_neighbours(&mut self, index: usize, cache: &mut SpeciesCache, pace: &Pace) {
        let reach = REACHES[REACHES.len() - 1] * cache.simulator.rule.transition().reach();
        let mut members = vec![index];
        let mut cells = self.cells[index].clone();
        for other in self.extents.touching(Extent::of(&cells).grown(reach)) {
            let is_open = other != index && self.found[other].is_none();
            if is_open && cache.objects(&self.cells[other], pace).await.is_none() {
                members.push(other);
                cells = joined([&cells, &self.cells[other]]);
            }
            if cells.len() > Limits::HASTY.cells {
                return;
            }
        }
        self.merge(&members, &cells, cache, pace).await;
    }

    /// Merges widely spaced clusters, such as the engines of a Cordership, none of which repeats alone.
    async fn gather_scattered(&mut self, all: &[Site], simulator: &ObjectSimulator, pace: &Pace) {
        let mut cache = SpeciesCache::new(simulator.afresh(), Limits::FULL);
        let mut failures = 0;
        for spread in SPREADS.map(|times| (times * simulator.rule.transition().reach()).min(MAX_CLUSTER_GAP)) {
            if self.found.iter().all(Option::is_some) {
                return;
            }
            for group in clusters(all, spread, pace).await.iter().filter(|group| group.len() <= Limits::FULL.cells) {
                let mut members = self.extents.touching(Extent::of(group));
                members.retain(|&member| self.cells[member].first().is_some_and(|&site| has_all(group, [site])));
                let unknown = members.iter().filter(|&&member| self.found[member].is_none());
                // Much of such a ship is unrecognised. One spark among oscillators does not justify running them all.
                if 3 * unknown.map(|&member| self.cells[member].len()).sum::<usize>() > group.len() {
                    let cells = joined(members.iter().map(|&member| &self.cells[member]));
                    failures += usize::from(!self.merge(&members, &cells, &mut cache, pace).await);
                }
                if failures >= MAX_FAILED_SPREADS {
                    return;
                }
            }
        }
    }

    /// Merges groups into the first of them, if their cells repeat together.
    async fn merge(&mut self, members: &[usize], cells: &[Site], cache: &mut SpeciesCache, pace: &Pace) -> bool {
        let Some(objects) = cache.objects(cells, pace).await else { return false };
        for &member in members {
            self.cells[member] = Vec::new();
            self.found[member] = Some(Vec::new());
        }
        self.extents.enlarge(members[0], Extent::of(cells));
        self.cells[members[0]] = cells.to_vec();
        self.found[members[0]] = Some(objects);
        true
    }
}

/// Whether all its phases lie in the world, and off any edge that is joined to another.
fn keeps_clear_of_edges(object: &Object, origin: &Point, world: &World) -> bool {
    let topology = &world.rule.topology;
    let margin = i64::from(topology.surface != Surface::Plane) * world.rule.transition().reach();
    // A bounded world is near the origin.
    let origin = as_cell(origin).filter(|_| topology.is_bounded()).unwrap_or_default();
    let Extent { min, max } = object.path().extent().moved(origin).grown(margin);
    topology.contains(min.x, min.y) && topology.contains(max.x, max.y)
}
