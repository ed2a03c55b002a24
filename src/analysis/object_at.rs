//! What the cell under the pointer is part of.

use super::cells::{Extent, as_cell, clusters, list_of, pattern_of};
use super::inventory::{Inventory, cells_near_edges};
use super::machines::Parts;
use super::{Identity, MAX_CELLS, templates};
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Pattern, Point, Rect, Site};
use crate::world::World;

/// The pointer means what is within this many cells.
pub const POINTER_REACH: i64 = 2;
/// How far around a cell to look. Objects that reach the edge of that are unknown.
const SURROUNDINGS: i64 = 100;
const CLOSE_SURROUNDINGS: i64 = 4;
/// All that a name can depend on lies this near.
pub const MACHINE_SURROUNDINGS: i64 = 300;
/// How long a machine may take to show itself, when it is pointed at and when it is picked up.
const RUN_UP_TO_NAME: u64 = 2048;
const RUN_UP_TO_PICK: u64 = 512;

/// Something that has been recognised.
struct FoundObject {
    description: String,
    cells: Pattern,
    /// If it repeats.
    identity: Option<Identity>,
}

/// The live cell that the pointer is on or beside.
pub fn nearest_live_cell(world: &World, pointer: &Point) -> Option<Point> {
    let around =
        (-POINTER_REACH..=POINTER_REACH).flat_map(|dy| (-POINTER_REACH..=POINTER_REACH).map(move |dx| (dx, dy)));
    let alive =
        around.filter(|&(dx, dy)| world.rule.transition().is_alive(world.cells.state_at(&pointer.offset(dx, dy))));
    alive.min_by_key(|(dx, dy)| dx * dx + dy * dy).map(|(dx, dy)| pointer.offset(dx, dy))
}

/// What the live cell is part of, in words, and that thing's bounds.
pub async fn describe_at(world: &World, cell: &Point, pace: &Pace) -> Option<(String, Rect)> {
    let FoundObject { description, cells, .. } = find_object(world, cell, RUN_UP_TO_NAME, pace).await?;
    // Of an object across a joined edge, the part on this side.
    let half_the_world = world.rule.topology.size.into_iter().filter(|&side| side > 0).min().map(|side| side / 2);
    let cells = half_the_world.map_or(cells.clone(), |reach| cells.inside(&window(cell, reach)));
    Some((description, cells.bounds()?.union(&window(cell, 0))))
}

/// The cells of the thing that a live cell is part of, or else of its cluster.
pub async fn cells_of_thing_at(world: &World, cell: &Point, pace: &Pace) -> Pattern {
    if let Some(find_object) = find_object(world, cell, RUN_UP_TO_PICK, pace).await {
        let own = world.cells.blend(Blend::And, &find_object.cells);
        if own.state_at(cell) != 0 {
            return own;
        }
    }
    let gap = 2 * world.rule.transition().reach();
    let mut cluster = Vec::new();
    for reach in [1, 16, 256].map(|times| times * SURROUNDINGS) {
        let near = world.cells.inside(&window(cell, reach));
        if near.root().population() > MAX_CELLS {
            break;
        }
        let mut all = clusters(&list_of(&near.recentred(cell)), gap, pace).await.into_iter();
        cluster = all.find(|cluster| cluster.iter().any(|site| site.cell == Cell::ORIGIN)).unwrap_or_default();
        if Extent::of(&cluster).longest_side() + gap < reach {
            break;
        }
    }
    pattern_of(&cluster, cell)
}

async fn find_object(world: &World, cell: &Point, longest_run_up: u64, pace: &Pace) -> Option<FoundObject> {
    let local = cropped(world, cell, SURROUNDINGS);
    if let Some(found) = library_shape_at(&local, cell, pace).await {
        return Some(found);
    }
    let found = thing_at(world, cell, SURROUNDINGS, 0, pace).await;
    if found.as_ref().is_some_and(|found| found.identity.as_ref().is_none_or(|identity| identity.name.is_some())) {
        return found;
    }
    // A gun, its gliders and an eater are together one nameless oscillator, but a glider is still a glider.
    let part = thing_at(world, cell, CLOSE_SURROUNDINGS, 0, pace).await;
    let is_named_ship = |identity: &Identity| identity.name.is_some() && identity.moves();
    match part.filter(|part| part.identity.as_ref().is_some_and(is_named_ship)).or(found) {
        None => thing_at(world, cell, MACHINE_SURROUNDINGS, longest_run_up, pace).await,
        found => found,
    }
}

/// The square that reaches so far from a cell on every side.
fn window(cell: &Point, reach: i64) -> Rect {
    Rect::spanning(cell, cell).grown(reach)
}

/// The world with only the cells that matter within `reach` of a cell, across joined edges too.
fn cropped(world: &World, cell: &Point, reach: i64) -> World {
    let window = window(cell, reach);
    let mut cells = world.cells.inside(&window).recentred(cell);
    if world.rule.topology.clip(&window).as_ref() != Some(&window) {
        cells = cells.blend(Blend::Or, &cells_near_edges(world));
    }
    World { cells, ..world.clone() }.without_idle_marks()
}

/// A methuselah, or another shape that is known only by its look.
async fn library_shape_at(local: &World, cell: &Point, pace: &Pace) -> Option<FoundObject> {
    local.rule.is_life().then_some(())?;
    let cells = list_of(&local.cells.inside(&window(cell, SURROUNDINGS)).recentred(cell));
    let mut matches = templates::matches(&cells, pace).await.into_iter();
    let found = matches.find(|found| !found.template.is_machine && found.extent.contains(Cell::ORIGIN))?;
    let cells = local.cells.inside(&found.extent.rect(cell));
    Some(FoundObject { description: found.template.description.clone(), cells, identity: None })
}

/// The machine that a cell is part of, or the object, if that lies well within `reach`.
async fn thing_at(world: &World, cell: &Point, reach: i64, longest_run_up: u64, pace: &Pace) -> Option<FoundObject> {
    let local = cropped(world, cell, reach);
    let whole = Inventory::of(&local, pace).await.ok()?;
    let Parts { machines, rest } = Parts::of(&local, whole, longest_run_up, pace).await.ok()?;
    if let Some(machine) = machines.into_iter().find(|machine| machine.cells.state_at(cell) != 0) {
        return Some(FoundObject { description: machine.growth.to_string(), cells: machine.cells, identity: None });
    }
    let pointed = as_cell(&(cell - &rest.origin))?;
    let is_the_cell = |site: Site| rest.folded(site).is_some_and(|site| site.cell == pointed);
    let is_unknown = |place: Extent| rest.unknown.iter().flatten().any(|site| place.contains(site.cell));
    let spot = Extent::of(&[pointed.into()]);
    let owner = rest.objects.iter().find(|object| object.cells_at(0).into_iter().any(is_the_cell));
    // What an eater is eating belongs to no object, nor to the leftovers.
    let eater = || {
        let eaters = rest.objects.iter().filter(|object| object.species.identity.is_eater());
        eaters.filter(|_| !is_unknown(spot)).find(|object| Extent::of(&object.cells_at(0)).is_within(6, &spot))
    };
    let object = owner.or_else(eater)?;
    let sites = object.cells_at(0);
    let around = Extent::of(&sites).grown(2 * world.rule.transition().reach());
    let crosses_edge = sites.iter().any(|&site| rest.folded(site) != Some(site));
    let is_whole = crosses_edge || [around.min, around.max].iter().all(|&corner| spot.grown(reach).contains(corner));
    is_whole.then(|| {
        let identity = object.species.identity.clone();
        FoundObject { description: identity.to_string(), cells: rest.place(&sites), identity: Some(identity) }
    })
}
