//! The pencil, the pen and the eraser, which change cells as the pointer goes.

use super::drag::{Drag, Press, Response, ShiftKey, ToolContext};
use super::edit::Editing;
use super::figure::{TOO_FAR_OUT, line, painted};
use crate::pattern::Point;
use crate::sandbox::tab::{Change, StepKind, Tab};

/// On a cell that is drawn already, a click erases and a drag paints.
pub fn draw(press: &Press, context: &mut ToolContext) -> Response {
    let is_drawn = context.tab.world().cells.state_at(&press.start) == press.state;
    begin((!is_drawn).then_some(press.state), press, context)
}

pub fn pen(press: &Press, context: &mut ToolContext) -> Response {
    begin(Some(press.state), press, context)
}

pub fn eraser(press: &Press, context: &mut ToolContext) -> Response {
    begin(Some(0), press, context)
}

fn begin(state: Option<u8>, press: &Press, context: &mut ToolContext) -> Response {
    let mut stroke = Stroke { state, is_recorded: false };
    stroke.paint_to(&press.start, press, context);
    Response::Drag(Box::new(stroke))
}

struct Stroke {
    /// There is none until it is known whether the press is a click or a drag.
    state: Option<u8>,
    /// It has an undo step, which the rest of it joins.
    is_recorded: bool,
}

impl Stroke {
    fn paint_to(&mut self, cell: &Point, press: &Press, context: &mut ToolContext) {
        let Some(state) = self.state else { return };
        let stroke = line(&press.last, cell).and_then(|line| press.brush.spread(line, context.tab.view().lattice()));
        let Some(mut stroke) = stroke else { return context.notices.tell(TOO_FAR_OUT) };
        // One that is wholly off limits is left for the restriction to refuse, in words.
        let drawable = context.tab.restriction().map(|restriction| restriction.drawable(&stroke));
        if let Some(part) = drawable.filter(|part| !part.is_empty() || self.is_recorded) {
            stroke = part;
        }
        // A stroke that strays over a wall needs no remark.
        let world = context.tab.world();
        let cells = world.rule.topology.confine(&painted(&world.cells, &stroke, state));
        let change =
            if self.is_recorded { Change::MoreDrawing(cells) } else { Change::Cells(StepKind::Drawing, cells) };
        let revision = context.tab.revision();
        context.tab.apply(change);
        self.is_recorded |= context.tab.revision() != revision;
    }
}

impl Drag for Stroke {
    fn go_to(&mut self, cell: &Point, press: &Press, context: &mut ToolContext) {
        if self.state.is_none() && press.last != *cell {
            self.state = Some(press.state);
        }
        self.paint_to(cell, press, context);
    }

    fn release(mut self: Box<Self>, press: Press, _shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        if self.state.is_none() {
            self.state = Some(0);
            self.paint_to(&press.last, &press, context);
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
