//! Lines and rectangles, which are laid on release.

use super::drag::{Drag, Press, Response, ShiftKey, ToolContext};
use super::edit::Editing;
use crate::pattern::{Blend, Pattern, Point, Rect};
use crate::sandbox::library::Library;
use crate::sandbox::tab::{Change, StepKind, Tab};

pub const TOO_FAR_OUT: &str = "Zoom in to draw.";
/// A slanted line is built cell by cell, so its length is limited.
const MAX_SLANTED_LINE: i64 = 100_000;

pub fn begin_line(_press: &Press, _context: &mut ToolContext) -> Response {
    Response::Drag(Box::new(Figure { between: line }))
}

pub fn begin_rectangle(_press: &Press, _context: &mut ToolContext) -> Response {
    Response::Drag(Box::new(Figure { between: |from, to| Some(rectangle(from, to)) }))
}

struct Figure {
    /// Its cells for the two ends of a drag, unless they are too many.
    between: fn(&Point, &Point) -> Option<Pattern>,
}

impl Drag for Figure {
    fn release(self: Box<Self>, press: Press, _shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        match self.ghost(&press, context.tab, context.library) {
            Some(figure) => {
                let cells = painted(&context.tab.world().cells, &figure, press.state);
                context.tab.apply(Change::Cells(StepKind::Drawing, cells));
            }
            None => context.notices.tell(TOO_FAR_OUT),
        }
        None
    }

    fn ghost(&self, press: &Press, tab: &Tab, _library: &Library) -> Option<Pattern> {
        let figure = (self.between)(&press.start, &press.last)?;
        Some(press.brush.spread(figure, tab.view().lattice())?.mapped(|_| press.state.max(1)))
    }
}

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
fn rectangle(from: &Point, to: &Point) -> Pattern {
    let area = Rect::spanning(from, to);
    let full = Pattern::default().filled_like(&area);
    let size = area.size();
    if size.x.min(size.y) > 2.into() { full.outside(&area.grown(-1)) } else { full }
}

/// The cells, with all those of the figure in this state.
pub fn painted(cells: &Pattern, figure: &Pattern, state: u8) -> Pattern {
    if state == 0 { cells.blend(Blend::Subtract, figure) } else { cells.blend(Blend::Or, &figure.mapped(|_| state)) }
}
