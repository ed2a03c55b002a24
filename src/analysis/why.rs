//! What happens to each cell next, and the reason under the current rule.

use crate::pattern::{Point, Rect};
use crate::rule::{Arrangement, CENTRE, Surface};
use crate::world::World;

/// Larger areas are not surveyed, since no mark could be seen at that scale.
const MAX_AREA: i64 = 250_000;
const MAX_EDGE_CELLS: u64 = 100_000;

/// One cell's present state and its next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// From the surveyed area's top-left corner.
    pub place: (i64, i64),
    pub is_alive: bool,
    pub lives: bool,
    pub neighbours: u32,
}

/// Every cell in `area` that is alive or has a live neighbour, or nothing if there are too many.
pub fn survey(world: &World, area: &Rect) -> Option<Vec<Verdict>> {
    let topology = world.rule.topology;
    let Some(inner) = topology.clip(area) else { return Some(Vec::new()) };
    let (width, height) = inner.size().small()?;
    if width.saturating_mul(height) > MAX_AREA {
        return None;
    }
    let mut arrangements = vec![0 as Arrangement; (width * height) as usize];
    let mut show = |x: i64, y: i64| {
        for bit in 0..9 {
            let x = x + bit % 3 - 1;
            let y = y + bit / 3 - 1;
            if (0..width).contains(&x) && (0..height).contains(&y) {
                arrangements[(y * width + x) as usize] |= 1 << bit;
            }
        }
    };
    for (x, y) in world.cells.inside(&inner.grown(1)).recentred(&inner.min).cells() {
        show(x, y);
    }
    if topology.surface != Surface::Plane
        && let Some(extent) = world.cells.bounds().and_then(|bounds| topology.clip(&bounds.grown(2)))
    {
        let edge = world.cells.outside(&extent.grown(-1)).small()?;
        if edge.root().population() > MAX_EDGE_CELLS {
            return None;
        }
        let (left, top) = inner.min.small()?;
        for (x, y) in edge.cells() {
            topology.ghosts_of(x, y, |x, y| show(x - left, y - top));
        }
    }
    let table = world.rule.stored_table(world.flashed);
    let (dx, dy) = (&inner.min - &area.min).small()?;
    let verdicts = (0..).zip(arrangements).map(|(index, arrangement)| Verdict {
        place: (dx + index % width, dy + index / width),
        is_alive: arrangement & CENTRE != 0,
        lives: table.lives(arrangement),
        neighbours: world.rule.neighbourhood().count(arrangement),
    });
    Some(verdicts.filter(|verdict| verdict.is_alive || verdict.neighbours > 0).collect())
}

/// Such as "4 neighbours: dies of overcrowding".
pub fn reason(world: &World, cell: &Point) -> String {
    if world.rule.topology.clip(&Rect::spanning(cell, cell)).is_none() {
        return "outside the world".into();
    }
    let Some(verdicts) = survey(world, &Rect::spanning(cell, cell)) else { return "unknown".into() };
    let Some(&Verdict { is_alive, lives, neighbours, .. }) = verdicts.first() else {
        return "0 neighbours: stays empty".into();
    };
    let counts = world.rule.stored_table(world.flashed).counts(world.rule.neighbourhood());
    let survival = counts.map_or(0, |counts| counts.survival);
    let outcome = match (is_alive, lives) {
        (true, true) => "survives",
        (false, true) => "is born",
        (false, false) => "stays empty",
        _ if survival != 0 && neighbours < survival.trailing_zeros() => "dies of loneliness",
        _ if survival != 0 && neighbours > survival.ilog2() => "dies of overcrowding",
        _ => "dies under this rule",
    };
    let arranged = if counts.is_none() { " in this arrangement" } else { "" };
    format!("{neighbours} neighbour{}{arranged}: {outcome}", if neighbours == 1 { "" } else { "s" })
}
