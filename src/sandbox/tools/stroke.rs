//! The pencil, the pen and the eraser, which change cells as the pointer goes.

use super::drag::{Board, Drag, Press, Response, Shift};
use super::edit::Editing;
use super::figure::{TOO_FAR_OUT, line, painted};
use crate::pattern::Point;
use crate::sandbox::tab::{Change, StepKind, Tab};

/// On a cell that is drawn already, a click erases and a drag paints.
pub fn draw(press: &Press, board: &mut Board) -> Response {
    let is_drawn = board.tab.world().cells.state_at(&press.start) == press.state;
    begin((!is_drawn).then_some(press.state), press, board)
}

pub fn pen(press: &Press, board: &mut Board) -> Response {
    begin(Some(press.state), press, board)
}

pub fn eraser(press: &Press, board: &mut Board) -> Response {
    begin(Some(0), press, board)
}

fn begin(state: Option<u8>, press: &Press, board: &mut Board) -> Response {
    let mut stroke = Stroke { state, is_recorded: false };
    stroke.paint_to(&press.start, press, board);
    Response::Drag(Box::new(stroke))
}

struct Stroke {
    /// There is none until it is known whether the press is a click or a drag.
    state: Option<u8>,
    /// It has an undo step, which the rest of it joins.
    is_recorded: bool,
}

impl Stroke {
    fn paint_to(&mut self, cell: &Point, press: &Press, board: &mut Board) {
        let Some(state) = self.state else { return };
        let stroke = line(&press.last, cell).and_then(|line| press.brush.spread(line, board.tab.view().lattice()));
        let Some(mut stroke) = stroke else { return board.notices.tell(TOO_FAR_OUT) };
        // One that is wholly off limits is left for the restriction to refuse, in words.
        let drawable = board.tab.restriction().map(|restriction| restriction.drawable(&stroke));
        if let Some(part) = drawable.filter(|part| !part.is_empty() || self.is_recorded) {
            stroke = part;
        }
        // A stroke that strays over a wall needs no remark.
        let world = board.tab.world();
        let cells = world.rule.topology.confine(&painted(&world.cells, &stroke, state));
        let change =
            if self.is_recorded { Change::MoreDrawing(cells) } else { Change::Cells(StepKind::Drawing, cells) };
        let revision = board.tab.revision();
        board.tab.apply(change);
        self.is_recorded |= board.tab.revision() != revision;
    }
}

impl Drag for Stroke {
    fn go_to(&mut self, cell: &Point, press: &Press, board: &mut Board) {
        if self.state.is_none() && press.last != *cell {
            self.state = Some(press.state);
        }
        self.paint_to(cell, press, board);
    }

    fn release(mut self: Box<Self>, press: Press, _shift: Shift, board: &mut Board) -> Option<Editing> {
        if self.state.is_none() {
            self.state = Some(0);
            self.paint_to(&press.last, &press, board);
        }
        None
    }

    fn cancel(self: Box<Self>, tab: &mut Tab) {
        if self.is_recorded {
            tab.apply(Change::TakeBack);
        }
    }

    fn skips_panels(&self) -> bool {
        true
    }
}
