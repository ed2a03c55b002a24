//! Takes a world apart into objects, and whatever is not yet an object.

use super::cells::{Extent, clusters};
use super::encounter::{Convoy, convoys, superposed};
use super::species::{Catalogue, MAX_OBJECT_CELLS, Object, Physics};
use crate::engine::{Cell, small_cells};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::Point;
use crate::world::World;

const MAX_CELLS: u64 = 2_000_000;
/// A cluster that does not repeat alone is tried with all that lies within each of these distances.
const REACHES: [i64; 4] = [3, 5, 9, 16];

pub struct Separation {
    pub physics: Physics,
    /// What the cells' coordinates are relative to.
    pub origin: Point,
    pub convoys: Vec<Convoy>,
    pub unknown: Vec<Vec<Cell>>,
}

impl Separation {
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.convoys.iter().flat_map(|convoy| &convoy.members)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Thorough,
    /// Stop at the first cluster that is not an object, leaving the result incomplete.
    UntilUnknown,
}

struct Group {
    cells: Vec<Cell>,
    extent: Extent,
}

pub async fn cell_list(world: &World, pace: &Pace) -> Result<(Vec<Cell>, Point), String> {
    if world.cells.root().population() > MAX_CELLS {
        return Err(format!("there are more than {} cells, which is too many to take apart", readable(MAX_CELLS)));
    }
    let (pattern, mut cells) = (small_cells(world).map_err(|error| error.to_string())?, Vec::new());
    for (x, y) in pattern.cells() {
        cells.push((y, x));
        if cells.len().is_multiple_of(1 << 14) {
            pace.yield_if_due().await;
        }
    }
    Ok((cells, pattern.centre().clone()))
}

pub async fn separate(world: &World, effort: Effort, pace: &Pace) -> Result<Separation, String> {
    let (cells, origin) = cell_list(world, pace).await?;
    let mut catalogue = Catalogue::new(Physics::of(world));
    let mut groups = Vec::new();
    for cells in clusters(&cells, pace).await {
        groups.push(Group { extent: Extent::of(&cells), cells });
        if groups.len().is_multiple_of(4096) {
            pace.yield_if_due().await;
        }
    }
    let mut found: Vec<Option<Vec<Object>>> = Vec::new();
    found.resize_with(groups.len(), || None);
    let is_hopeless = |found: &Option<_>| effort == Effort::UntilUnknown && found.is_none();
    for index in 0..groups.len() {
        if found[index].is_none() {
            found[index] = catalogue.objects(&groups[index].cells, pace).await;
        }
        if found[index].is_none() {
            absorb_neighbours(index, &mut groups, &mut found, &mut catalogue, pace).await;
        }
        if is_hopeless(&found[index]) {
            let unknown = vec![groups.swap_remove(index).cells];
            return Ok(Separation { physics: catalogue.physics, origin, convoys: Vec::new(), unknown });
        }
        if index.is_multiple_of(64) {
            pace.reached(index, groups.len()).await;
        }
    }
    let mut unknown: Vec<_> =
        groups.into_iter().zip(&found).filter(|(_, found)| found.is_none()).map(|(group, _)| group.cells).collect();
    let mut objects: Vec<Object> = found.into_iter().flatten().flatten().collect();
    // Against a wall or a joined edge, the plane's answer need not hold.
    let at_edge = objects.extract_if(.., |object| !keeps_clear_of_edges(object, world));
    unknown.extend(at_edge.map(|object| object.cells_at(0)));
    // Neighbours that repeat alone but disturb each other are one object, or none. Merging them
    // can bring others into reach, so the second round only checks.
    let mut peaceful = Vec::new();
    for may_merge in [true, false] {
        let mut merged = Vec::new();
        for convoy in convoys(objects, pace).await {
            if convoy.is_peaceful(&catalogue.physics, pace).await {
                peaceful.push(convoy);
                continue;
            }
            let cells = superposed(&convoy.members, 0);
            match catalogue.objects(&cells, pace).await.filter(|_| may_merge) {
                Some(whole) => merged.extend(whole),
                None => unknown.push(cells),
            }
        }
        if merged.is_empty() {
            break;
        }
        objects = peaceful.drain(..).flat_map(|convoy| convoy.members).chain(merged).collect();
    }
    Ok(Separation { physics: catalogue.physics, origin, convoys: peaceful, unknown })
}

/// Some objects have parts that stand apart, such as a shuttle and its blocks.
async fn absorb_neighbours(
    index: usize,
    groups: &mut [Group],
    found: &mut [Option<Vec<Object>>],
    catalogue: &mut Catalogue,
    pace: &Pace,
) {
    let (mut members, mut cells) = (vec![index], groups[index].cells.clone());
    for reach in REACHES {
        let extent = Extent::of(&cells);
        let is_near = |other: &usize| {
            !groups[*other].cells.is_empty()
                && groups[*other].extent.is_within(reach, &extent)
                && !members.contains(other)
        };
        let near: Vec<usize> = (0..groups.len()).filter(is_near).take(MAX_OBJECT_CELLS).collect();
        pace.yield_if_due().await;
        if cells.len() + near.iter().map(|&other| groups[other].cells.len()).sum::<usize>() > MAX_OBJECT_CELLS {
            return;
        }
        cells.extend(near.iter().flat_map(|&other| &groups[other].cells));
        cells.sort_unstable();
        members.extend(near);
        if let Some(objects) = catalogue.objects(&cells, pace).await {
            for &member in &members {
                (groups[member].cells, found[member]) = (Vec::new(), Some(Vec::new()));
            }
            (groups[index], found[index]) = (Group { extent: Extent::of(&cells), cells }, Some(objects));
            return;
        }
    }
}

fn keeps_clear_of_edges(Object { species, place }: &Object, world: &World) -> bool {
    let topology = &world.rule.topology;
    let margin = i64::from(topology.surface != crate::rule::Surface::Plane);
    let [rows, columns] =
        species.envelope.map(|[low, high]| [low.floor() as i64 - margin, high.ceil() as i64 + margin]);
    (0..2).all(|end| topology.contains(place.1 + columns[end], place.0 + rows[end]))
}
