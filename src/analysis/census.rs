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
                pace.breathe().await;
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
    let window = Rect::spanning(cell, cell).grown(SURROUNDINGS);
    let local = World { cells: world.cells.inside(&window).recentred(cell), ..world.clone() };
    let rect = |origin: &Point, Extent { min, max }| Rect {
        min: origin.offset(min.1, min.0),
        max: origin.offset(max.1, max.0),
    };
    if world.rule.is_life()
        && let Some((description, extent)) = names::of_shape_at_origin(&list_of(&local.cells), pace).await
    {
        return Some((description, rect(cell, extent)));
    }
    let separation = separate(&local, Effort::Thorough, pace).await.ok()?;
    let (x, y) = (cell - &separation.origin).small()?;
    let object = separation.objects().find(|object| object.cells_at(0).contains(&(y, x)))?;
    let bounds = rect(&separation.origin, Extent::of(&object.cells_at(0)));
    let is_whole = window.intersection(&bounds.grown(2)) == Some(bounds.grown(2));
    // Beside something restless, a block may be only a passing part of it.
    let is_alone = !separation
        .unknown
        .iter()
        .any(|cells| cells.iter().any(|&(y, x)| bounds.grown(2).contains(&separation.origin.offset(x, y))));
    (is_whole && is_alone).then(|| (object.species.identity.to_string(), bounds))
}
