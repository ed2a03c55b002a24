//! The select tool and the lasso. Either drags the selection if it is pressed inside that.

use super::drag::{Drag, Press, Response, ShiftKey, ToolContext};
use super::edit::Editing;
use super::{handling, picking};
use crate::engine::Settings;
use crate::pattern::{Pattern, Point, Rect};
use crate::sandbox::action::Handling;
use crate::sandbox::library::Library;
use crate::sandbox::tab::{Selection, Tab};

pub fn select(press: &Press, context: &mut ToolContext) -> Response {
    let tab = &mut *context.tab;
    moving(press, tab).unwrap_or_else(|| Response::Drag(Box::new(Outlining { before: deselect(tab), picks: true })))
}

pub fn lasso(press: &Press, context: &mut ToolContext) -> Response {
    let tab = &mut *context.tab;
    let corners = vec![press.start.clone()];
    moving(press, tab).unwrap_or_else(|| Response::Drag(Box::new(Lassoing { before: deselect(tab), corners })))
}

/// Starts an outline, whatever the tool.
pub fn outline(tab: &mut Tab) -> Box<dyn Drag> {
    Box::new(Outlining { before: deselect(tab), picks: false })
}

fn moving(press: &Press, tab: &Tab) -> Option<Response> {
    let is_inside = tab.selection()?.contains(&press.start);
    is_inside.then(|| Response::Drag(Box::new(Moving { cells: tab.selected_cells() })))
}

/// Gives what was selected.
fn deselect(tab: &mut Tab) -> Selection {
    let before = tab.whole_selection();
    tab.select(None);
    before
}

/// With Shift, what is picked is added to the selection that there was.
fn prepare_to_pick(before: Selection, shift: ShiftKey, tab: &mut Tab) {
    tab.restore_selection(if shift == ShiftKey::Down { before } else { Selection::default() });
}

fn pick_object(cell: &Point, before: Selection, shift: ShiftKey, tab: &mut Tab) -> Option<Editing> {
    prepare_to_pick(before, shift, tab);
    picking::pick_object(tab, cell)
}

struct Outlining {
    before: Selection,
    /// With the select tool, a mere click picks an object.
    picks: bool,
}

impl Drag for Outlining {
    fn go_to(&mut self, cell: &Point, press: &Press, context: &mut ToolContext) {
        context.tab.select(Some(Rect::spanning(&press.start, cell)));
    }

    fn release(self: Box<Self>, press: Press, shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        if self.picks && !press.has_moved { pick_object(&press.start, self.before, shift, context.tab) } else { None }
    }

    fn cancel(self: Box<Self>, tab: &mut Tab) {
        tab.restore_selection(self.before);
    }

    fn picks_up_cells(&self) -> bool {
        self.picks
    }
}

struct Lassoing {
    before: Selection,
    corners: Vec<Point>,
}

impl Drag for Lassoing {
    fn go_to(&mut self, cell: &Point, _press: &Press, _context: &mut ToolContext) {
        if self.corners.last() != Some(cell) {
            self.corners.push(cell.clone());
        }
    }

    fn release(self: Box<Self>, press: Press, shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        let Self { before, corners } = *self;
        if corners.len() > 2 {
            prepare_to_pick(before, shift, context.tab);
            Some(picking::lasso(context.tab, corners))
        } else if press.has_moved {
            None
        } else {
            pick_object(&press.start, before, shift, context.tab)
        }
    }

    fn cancel(self: Box<Self>, tab: &mut Tab) {
        tab.restore_selection(self.before);
    }

    fn corners(&self) -> &[Point] {
        &self.corners
    }

    fn picks_up_cells(&self) -> bool {
        true
    }
}

struct Moving {
    cells: Pattern,
}

impl Drag for Moving {
    /// A click on an object picks that, and one beside any leaves the selection as it is.
    fn release(self: Box<Self>, press: Press, shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        if press.has_moved {
            let shifting = Handling::Shift(&press.last - &press.start);
            return handling::handle(context.tab, shifting, Settings::default());
        }
        let before = context.tab.whole_selection();
        let picked = pick_object(&press.start, before.clone(), shift, context.tab);
        if picked.is_none() {
            context.tab.restore_selection(before);
        }
        picked
    }

    fn ghost(&self, press: &Press, _tab: &Tab, _library: &Library) -> Option<Pattern> {
        Some(self.cells.translated(&(&press.last - &press.start)))
    }

    fn moves_the_selection(&self) -> bool {
        true
    }

    fn picks_up_cells(&self) -> bool {
        true
    }
}
