//! The objects of a world, with those that lie across a joined edge.
//!
//! The world is unfolded: what is near an edge is drawn again beyond the one that it is joined to. An object there is
//! then whole at least once, and one of its copies is kept. This works on every surface, but only for objects
//! of limited size. The proof of a fate uses `Wrapping::unwrapped`, which is exact but needs a flat surface.

use rustc_hash::FxHashSet;

use super::cells::{Extent, as_cell, pattern_of};
use super::separate::Separation;
use super::species::Object;
use super::touching::separate_as_it_stands;
use super::{AnalysisError, MAX_CELLS};
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Pattern, Point, Site};
use crate::rule::{Surface, Topology};
use crate::world::World;

/// How far a world is unfolded, in multiples of the rule's reach.
const DEPTH: i64 = 32;

/// A world as objects and leftovers.
pub struct Inventory {
    /// What the cells' coordinates are relative to.
    pub origin: Point,
    /// Some of an object's cells may lie beyond a joined edge.
    pub objects: Vec<Object>,
    pub unknown: Vec<Vec<Site>>,
    topology: Topology,
}

impl Inventory {
    pub async fn of(world: &World, pace: &Pace) -> Result<Self, AnalysisError> {
        let unfolded = unfolded(world, pace).await;
        let Separation { origin, objects, unknown, .. } =
            separate_as_it_stands(unfolded.as_ref().unwrap_or(world), pace).await?;
        let mut inventory = Self { origin, objects, unknown, topology: world.rule.topology };
        if unfolded.is_some() {
            inventory.drop_copies(world.rule.transition().reach());
        }
        Ok(inventory)
    }

    /// Turns cells in the inventory's coordinates into a pattern within the world.
    pub fn place(&self, cells: &[Site]) -> Pattern {
        pattern_of(&cells.iter().filter_map(|&site| self.folded(site)).collect::<Vec<_>>(), &self.origin)
    }

    /// Wraps a cell into the world. A cell beyond a corner of a sphere or a cross-surface has no position.
    pub fn folded(&self, site: Site) -> Option<Site> {
        let Some(origin) = as_cell(&self.origin).filter(|_| self.topology.is_bounded()) else { return Some(site) };
        let cell = site.cell + origin;
        if self.topology.contains(cell.x, cell.y) {
            return Some(site);
        }
        Some(site.moved(*self.topology.images_of(cell, 0).first()? - cell))
    }

    fn drop_copies(&mut self, reach: i64) {
        let mut owned = FxHashSet::default();
        let mut leftovers = std::mem::take(&mut self.unknown);
        for object in std::mem::take(&mut self.objects) {
            let cells = object.cells_at(0);
            let folded: Vec<Site> = cells.iter().filter_map(|&site| self.folded(site)).collect();
            let Extent { min, max } = Extent::of(&cells).grown(2 * reach);
            let corners = [min, max, Cell::new(min.x, max.y), Cell::new(max.x, min.y)];
            let is_on_the_flat = corners.into_iter().all(|corner| self.folded(corner.into()).is_some());
            if is_on_the_flat && folded.iter().min().is_some_and(|first| cells.contains(first)) {
                owned.extend(folded);
                self.objects.push(object);
            } else {
                leftovers.push(cells);
            }
        }
        for cluster in &mut leftovers {
            cluster.retain(|&site| self.folded(site) == Some(site) && !owned.contains(&site));
        }
        leftovers.retain(|cluster| !cluster.is_empty());
        self.unknown = leftovers;
    }
}

/// The cells that are near enough to a joined edge to be drawn again.
pub fn cells_near_edges(world: &World) -> Pattern {
    let topology = world.rule.topology;
    let Some(bounds) = world.cells.bounds().filter(|_| topology.surface != Surface::Plane) else {
        return Pattern::default();
    };
    let depth = depth_of(world);
    let is_all_edge = topology.size.iter().any(|&side| (1..=2 * depth).contains(&side));
    let inner = Topology { size: topology.size.map(|side| (side - 2 * depth).max(0)), ..topology };
    inner.clip(&bounds).filter(|_| !is_all_edge).map_or(world.cells.clone(), |inner| world.cells.outside(&inner))
}

fn depth_of(world: &World) -> i64 {
    let sides = world.rule.topology.size.into_iter().filter(|&side| side > 0);
    sides.fold(DEPTH * world.rule.transition().reach(), i64::min)
}

/// A larger world with this one in its middle, if there is anything to unfold.
async fn unfolded(world: &World, pace: &Pace) -> Option<World> {
    let topology = world.rule.topology;
    // Beyond a twisted edge, cells follow the mirror image of the rule.
    let is_mirrored_alike = || world.rule.symmetries().len() == 8;
    let band = cells_near_edges(world);
    if band.is_empty()
        || world.cells.root().population() > MAX_CELLS
        || (topology.surface != Surface::Torus && !is_mirrored_alike())
    {
        return None;
    }
    let depth = depth_of(world);
    let mut images = Vec::new();
    for (index, site) in band.small()?.sites().enumerate() {
        images.extend(topology.images_of(site.cell, depth).into_iter().map(|cell| Site { cell, ..site }));
        if index.is_multiple_of(1024) {
            pace.yield_if_due().await;
        }
    }
    // Objects on a torus's edge are left unknown, so the fragments cut off at this world's rim are not counted.
    let size = topology.size.map(|side| if side == 0 { 0 } else { side + 2 * depth });
    let rule = world.rule.in_world(Topology { surface: Surface::Torus, size, shift: [0, 0] });
    Some(World { cells: world.cells.blend(Blend::Or, &Pattern::from_sites(images)), rule, ..world.clone() })
}
