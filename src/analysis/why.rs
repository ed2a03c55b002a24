//! What happens to each cell next, and the reason under the current rule.

use crate::engine::StateGrid;
use crate::pattern::{Point, Rect};
use crate::world::World;

/// Larger areas are not surveyed, since no mark could be seen at that scale.
const MAX_AREA: i64 = 250_000;
/// Nor are those whose cells have more neighbours than this, all together.
const MAX_NEIGHBOURS: i64 = 4_100_000;
const MAX_EDGE_CELLS: u64 = 100_000;

/// One cell's present state and its next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// From the surveyed area's top-left corner.
    pub place: (i64, i64),
    pub state: u8,
    pub next: u8,
    pub neighbours: i64,
}

/// Every cell in `area` that is not empty, has a live neighbour or is about to change. `None` if there are too many.
pub fn survey(world: &World, area: &Rect) -> Option<Vec<Verdict>> {
    let Some(inner) = world.rule.topology.clip(area) else { return Some(Vec::new()) };
    let transition = world.rule.transition();
    let (width, height) = inner.size().small()?;
    if width.saturating_mul(height) > MAX_AREA.min(MAX_NEIGHBOURS / (2 * transition.reach() + 1).pow(2)) {
        return None;
    }
    let grid = StateGrid::of(world, &StateGrid::ghosts(world, MAX_EDGE_CELLS)?, &inner);
    let (dx, dy) = (&inner.min - &area.min).small()?;
    let verdicts = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| {
        let around = grid.around(x, y);
        Verdict {
            place: (dx + x, dy + y),
            state: around.own(),
            next: transition.next(&around),
            neighbours: transition.count(&around),
        }
    });
    Some(verdicts.filter(|verdict| verdict.state != 0 || verdict.next != 0 || verdict.neighbours != 0).collect())
}

/// Such as "4 neighbours: dies of overcrowding".
pub fn reason(world: &World, cell: &Point) -> String {
    let Some(area) = world.rule.topology.clip(&Rect::spanning(cell, cell)) else { return "outside the world".into() };
    match StateGrid::ghosts(world, MAX_EDGE_CELLS) {
        Some(ghosts) => world.rule.transition().reason(&StateGrid::of(world, &ghosts, &area).around(0, 0)),
        None => "unknown".into(),
    }
}
