//! The cells of lines and rectangles.

use crate::pattern::{Blend, Pattern, Point, Rect};

/// A slanted line is built cell by cell, so its length is limited.
const MAX_SLANTED_LINE: i64 = 100_000;

/// The cells from one to another, without gaps.
pub fn line(from: &Point, to: &Point) -> Option<Pattern> {
    if from.x == to.x || from.y == to.y {
        return Some(Pattern::default().filled_like(&Rect::spanning(from, to)));
    }
    let (dx, dy) = (to - from).small()?;
    let length = dx.saturating_abs().max(dy.saturating_abs());
    if length > MAX_SLANTED_LINE {
        return None;
    }
    let along = |total: i64, step: i64| (2 * total * step + length).div_euclid(2 * length);
    Some(Pattern::from_cells((0..=length).map(|step| (along(dx, step), along(dy, step)))).translated(from))
}

/// The outline of the rectangle with these corners.
pub fn rectangle(from: &Point, to: &Point) -> Pattern {
    let area = Rect::spanning(from, to);
    let full = Pattern::default().filled_like(&area);
    let size = area.size();
    if size.x.min(size.y) > 2.into() { full.outside(&area.grown(-1)) } else { full }
}

/// The cells, with all those of the figure in this state.
pub fn painted(cells: &Pattern, figure: &Pattern, state: u8) -> Pattern {
    if state == 0 { cells.blend(Blend::Subtract, figure) } else { cells.blend(Blend::Or, &figure.mapped(|_| state)) }
}
