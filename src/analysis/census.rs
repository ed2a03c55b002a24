//! The objects in a world, counted, and the name of the one at a cell.

use std::collections::BTreeMap;

use super::cells::{Extent, list_of};
use super::separate::{Effort, Separation, separate};
use super::{AnalysisError, Identity, names};
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Point, Rect, Site};
use crate::world::World;

/// How far around a cell to look. Objects that reach the edge of that are unknown.
const SURROUNDINGS: i64 = 100;
const CLOSE_SURROUNDINGS: i64 = 4;

/// How many there are of each kind of object.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The commonest first.
    pub tallies: Vec<Tally>,
    /// Cells that are part of no still life, oscillator or spaceship.
    pub unknown_cells: usize,
}

/// All the objects of one kind.
#[derive(Clone, Debug)]
pub struct Tally {
    /// That of the first one found.
    pub identity: Identity,
    pub shape: Pattern,
    /// The middle of each.
    pub places: Vec<Point>,
}

impl Tally {
    /// Its name, or else its apgcode.
    pub fn label(&self) -> &str {
        self.identity.name.or(self.identity.apgcode.as_deref()).unwrap_or_default()
    }
}

impl Census {
    /// Counts the objects as they are at `time`.
    pub(super) async fn of(separation: &Separation, time: i64, pace: &Pace) -> Self {
        let mut tallies = BTreeMap::new();
        for (index, object) in separation.objects().enumerate() {
            let identity = &object.species.identity;
            let cells = object.cells_at(time);
            let shape = || Pattern::from_sites(object.species.phases[0].iter().copied());
            let tally = tallies.entry(&identity.apgcode).or_insert_with(|| Tally {
                identity: identity.clone(),
                shape: shape(),
                places: Vec::new(),
            });
            let Extent { min, max } = Extent::of(&cells);
            tally.places.push(separation.origin.offset(min.x.midpoint(max.x), min.y.midpoint(max.y)));
            if index.is_multiple_of(1024) {
                pace.yield_if_due().await;
            }
        }
        let mut tallies: Vec<Tally> = tallies.into_values().collect();
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.places.len()));
        Self { tallies, unknown_cells: separation.unknown.iter().map(Vec::len).sum() }
    }
}

/// Takes a world apart and counts its objects.
pub async fn census(world: &World, pace: &Pace) -> Result<Census, AnalysisError> {
    let separation = separate(world, Effort::Thorough, pace).await?;
    Ok(Census::of(&separation, 0, pace).await)
}

/// What the live cell is part of, in words, and that thing's bounds.
pub async fn describe_at(world: &World, cell: &Point, pace: &Pace) -> Option<(String, Rect)> {
    let local = cropped(world, &window(cell, SURROUNDINGS), cell);
    if local.rule.is_life()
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

/// The square that reaches so far from a cell on every side.
fn window(cell: &Point, reach: i64) -> Rect {
    Rect::spanning(cell, cell).grown(reach)
}

/// The world with only the cells in `window` that matter, in a tree about `centre`.
fn cropped(world: &World, window: &Rect, centre: &Point) -> World {
    World { cells: world.cells.inside(window).recentred(centre), ..world.clone() }.without_idle_marks()
}

/// An extent that is counted from `origin`, on the plane.
fn rect_of(Extent { min, max }: Extent, origin: &Point) -> Rect {
    Rect { min: origin.offset(min.x, min.y), max: origin.offset(max.x, max.y) }
}

/// The object that a cell is part of and its bounds, if it lies well within `reach` and is undisturbed.
async fn object_at(world: &World, cell: &Point, reach: i64, pace: &Pace) -> Option<(Identity, Rect)> {
    let window = window(cell, reach);
    let local = cropped(world, &window, cell);
    let separation = separate(&local, Effort::Thorough, pace).await.ok()?;
    let (x, y) = (cell - &separation.origin).small()?;
    let object =
        separation.objects().find(|object| object.cells_at(0).iter().any(|site| site.cell == Cell { x, y }))?;
    let bounds = rect_of(Extent::of(&object.cells_at(0)), &separation.origin);
    let around = bounds.grown(separation.physics.gap());
    let is_whole = window.intersection(&around).as_ref() == Some(&around);
    // Beside something restless, a block may be only a passing part of it.
    let is_near = |site: &Site| around.contains(&separation.origin.offset(site.cell.x, site.cell.y));
    let is_alone = !separation.unknown.iter().flatten().any(is_near);
    (is_whole && is_alone).then(|| (object.species.identity.clone(), bounds))
}
