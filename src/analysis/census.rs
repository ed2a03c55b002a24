//! The objects in a world, counted, and the name of the one at a cell.

use std::collections::BTreeMap;

use super::cells::Extent;
use super::identity::list_of;
use super::separate::{Effort, Separation, separate};
use super::{Identity, names};
use crate::job::Pace;
use crate::pattern::{Pattern, Point, Rect};
use crate::world::World;

/// How far around a cell to look. Objects that reach the edge of that are unknown.
const SURROUNDINGS: i64 = 100;
const CLOSE_SURROUNDINGS: i64 = 4;

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The commonest first.
    pub tallies: Vec<Tally>,
    /// Cells that are part of no still life, oscillator or spaceship.
    pub unknown_cells: usize,
}

#[derive(Clone, Debug)]
pub struct Tally {
    /// That of the first one found.
    pub identity: Identity,
    pub shape: Pattern,
    /// The middle of each.
    pub places: Vec<Point>,
}

impl Tally {
    pub fn label(&self) -> &str {
        self.identity.name.or(self.identity.apgcode.as_deref()).unwrap_or_default()
    }
}

impl Census {
    /// Counts the objects as they are at `time`.
    pub(super) async fn of(separation: &Separation, time: i64, pace: &Pace) -> Self {
        let mut tallies = BTreeMap::new();
        for (index, object) in separation.objects().enumerate() {
            let (identity, cells) = (&object.species.identity, object.cells_at(time));
            let shape = || Pattern::from_cells(object.species.phases[0].iter().map(|&(y, x)| (x, y)));
            let tally = tallies.entry(&identity.apgcode).or_insert_with(|| Tally {
                identity: identity.clone(),
                shape: shape(),
                places: Vec::new(),
            });
            let Extent { min, max } = Extent::of(&cells);
            tally.places.push(separation.origin.offset(min.1.midpoint(max.1), min.0.midpoint(max.0)));
            if index.is_multiple_of(1024) {
                pace.yield_if_due().await;
            }
        }
        let mut tallies: Vec<Tally> = tallies.into_values().collect();
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.places.len()));
        Self { tallies, unknown_cells: separation.unknown.iter().map(Vec::len).sum() }
    }
}

pub async fn census(world: &World, pace: &Pace) -> Result<Census, String> {
    Ok(Census::of(&separate(world, Effort::Thorough, pace).await?, 0, pace).await)
}

/// What the live cell is part of, in words, and that thing's bounds.
pub async fn describe_at(world: &World, cell: &Point, pace: &Pace) -> Option<(String, Rect)> {
    let local = surroundings(world, cell, SURROUNDINGS).1;
    if world.rule.is_life()
        && let Some((description, extent)) = names::of_shape_at_origin(&list_of(&local.cells), pace).await
    {
        return Some((description, rect_of(extent, cell)));
    }
    let mut found = object_at(world, cell, SURROUNDINGS, pace).await;
    // A gun, its gliders and an eater are together one nameless oscillator, but a glider is still a glider.
    if found.as_ref().is_none_or(|(identity, _)| identity.name.is_none()) {
        let part = object_at(world, cell, CLOSE_SURROUNDINGS, pace).await;
        found = part.filter(|(identity, _)| identity.name.is_some() && identity.moves()).or(found);
    }
    found.map(|(identity, bounds)| (identity.to_string(), bounds))
}

fn surroundings(world: &World, cell: &Point, reach: i64) -> (Rect, World) {
    let window = Rect::spanning(cell, cell).grown(reach);
    let cells = world.cells.inside(&window).recentred(cell);
    (window, World { cells, ..world.clone() })
}

fn rect_of(Extent { min, max }: Extent, origin: &Point) -> Rect {
    Rect { min: origin.offset(min.1, min.0), max: origin.offset(max.1, max.0) }
}

async fn object_at(world: &World, cell: &Point, reach: i64, pace: &Pace) -> Option<(Identity, Rect)> {
    let (window, local) = surroundings(world, cell, reach);
    let separation = separate(&local, Effort::Thorough, pace).await.ok()?;
    let (x, y) = (cell - &separation.origin).small()?;
    let object = separation.objects().find(|object| object.cells_at(0).contains(&(y, x)))?;
    let bounds = rect_of(Extent::of(&object.cells_at(0)), &separation.origin);
    let is_whole = window.intersection(&bounds.grown(2)) == Some(bounds.grown(2));
    // Beside something restless, a block may be only a passing part of it.
    let is_near = |&(y, x): &(i64, i64)| bounds.grown(2).contains(&separation.origin.offset(x, y));
    let is_alone = !separation.unknown.iter().flatten().any(is_near);
    (is_whole && is_alone).then(|| (object.species.identity.clone(), bounds))
}
