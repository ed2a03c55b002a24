//! The tool in hand, and the gestures that it turns into edits. `list` names the tools, and each is a `Drag`.

pub mod brush;
mod drag;
pub mod edit;
mod figure;
mod flood;
pub mod handling;
mod list;
pub mod notes;
mod picking;
mod placing;
pub mod rule;
mod selecting;
pub mod selection;
mod stroke;

use super::action::{Gesture, Mirrors};
use super::library::Library;
use super::tab::{Revision, Tab, TabId};
use crate::pattern::{Cell, Pattern, Point, Rect};
use brush::Brush;
pub use drag::{Board, Motion, Sequel};
use drag::{Drag, Press, Response, Shift, Stopping};
use list::Purpose;
pub use list::Tool;
use placing::Laying;

/// The tool in hand, and what the pointer is doing with it.
#[derive(Default)]
pub struct Tools {
    tool: Tool,
    /// The state to draw in, if the player has chosen one.
    state: Option<u8>,
    brush: Brush,
    /// The world that the brush's centre is in.
    brush_world: Option<(TabId, Revision)>,
    pointer: Option<Point>,
    aims_with_keys: bool,
    /// The corner that stays while the keys outline an area.
    anchor: Option<Point>,
    dragging: Option<Dragging>,
    /// The drag under way began on a running world.
    has_stopped_run: bool,
    /// What the last gesture has left to be done.
    sequel: Option<Sequel>,
}

/// A press that has not yet been released.
struct Dragging {
    drag: Box<dyn Drag>,
    press: Press,
    /// It is over if anything else changes the tab.
    tab: TabId,
    revision: Revision,
}

impl Tools {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The state that is drawn: the chosen one if the tab's rule has a choice and has that state, and otherwise 1.
    pub fn state(&self, tab: &Tab) -> u8 {
        let states = tab.world().rule.states();
        self.state.filter(|&state| states > 2 && usize::from(state) < states).unwrap_or(1)
    }

    /// Choosing a state is for drawing with it.
    pub(super) fn choose_state(&mut self, state: u8, library: &mut Library) {
        self.state = Some(state);
        let tool = if self.tool.purpose() == Purpose::Painting { self.tool } else { Tool::Draw };
        self.take_up(tool, library);
    }

    pub fn brush(&self) -> &Brush {
        &self.brush
    }

    /// Mirrors that are switched on cross in the middle of the view.
    pub(super) fn set_brush(&mut self, size: i64, mirrors: Mirrors, tab: &Tab) {
        let centre = if self.brush.mirrors == Mirrors::None { tab.view().centre() } else { self.brush.centre.clone() };
        self.brush = Brush { size: if brush::BRUSH_SIZES.contains(&size) { size } else { 1 }, mirrors, centre };
        if let Some(dragging) = &mut self.dragging {
            dragging.press.brush = self.brush.clone();
        }
    }

    /// The ends of the arrow that is being drawn.
    pub fn arrow(&self) -> Option<[&Point; 2]> {
        let Dragging { drag, press, .. } = self.dragging.as_ref()?;
        (drag.draws_an_arrow() && press.start != press.last).then_some([&press.start, &press.last])
    }

    /// Where the held shape's own origin is.
    pub fn hand(&self, tab: &Tab) -> Point {
        let dragged = self.dragging.as_ref().map(|dragging| &dragging.press.last);
        dragged.or(self.pointer.as_ref()).cloned().unwrap_or_else(|| tab.view().centre())
    }

    /// The cell under the pointer, while that is over the board.
    pub fn pointer(&self) -> Option<&Point> {
        self.pointer.as_ref()
    }

    /// Whether the player last drew with the keyboard, in the middle of the view.
    pub fn aims_with_keys(&self) -> bool {
        self.aims_with_keys
    }

    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    /// The corners of the lasso that is being drawn.
    pub fn lasso(&self) -> &[Point] {
        self.dragging.as_ref().map(|dragging| dragging.drag.corners()).unwrap_or_default()
    }

    /// Whether the selection's cells are being dragged.
    pub(super) fn is_moving_cells(&self) -> bool {
        self.dragging.as_ref().is_some_and(|dragging| dragging.drag.moves_the_selection())
    }

    pub(super) fn take_sequel(&mut self) -> Option<Sequel> {
        self.sequel.take()
    }

    /// Whether taking back the drag should let the world run again.
    pub(super) fn has_stopped_run(&self) -> bool {
        self.is_dragging() && self.has_stopped_run
    }

    pub(super) fn outline_with_keys(&mut self, direction: Cell, tab: &mut Tab) {
        self.anchor = Some(selection::outline(tab, self.anchor.take(), direction));
    }

    pub(super) fn needs_a_still_world(&self, motion: Motion) -> bool {
        self.dragging.as_ref().is_some_and(|dragging| motion != Motion::RunningOn || dragging.drag.picks_up_cells())
    }

    pub(super) fn has_hand(&self, library: &Library) -> bool {
        self.tool == Tool::Hand && library.held().is_none()
    }

    pub(super) fn take_up(&mut self, tool: Tool, library: &mut Library) {
        self.tool = tool;
        self.end_drag();
        library.put_down();
    }

    /// What the drag has done so far stays.
    pub(super) fn end_drag(&mut self) {
        self.dragging = None;
    }

    /// Ends a drag if its tab is no longer showing, or something else has changed it.
    pub(super) fn follow(&mut self, tab: &Tab) {
        if self.tool == Tool::Dropper && tab.world().rule.states() == 2 {
            self.tool = Tool::Draw;
        }
        if self.brush_world.replace(tab.world_id()) != Some(tab.world_id()) {
            self.brush.centre = tab.view().centre();
        }
        self.dragging.take_if(|dragging| dragging.tab != tab.id() || dragging.revision != tab.revision());
    }

    pub(super) fn handle(&mut self, gesture: Gesture, board: &mut Board) {
        if !self.is_dragging() {
            self.has_stopped_run = board.motion != Motion::Paused;
        }
        match gesture {
            Gesture::Hover(cell) => {
                self.pointer = cell;
                self.aims_with_keys = false;
            }
            Gesture::Press(cell) => self.press(cell, self.tool, board),
            Gesture::PressToSelect(cell) => {
                let press = self.press_at(cell, board.tab);
                let drag = selecting::outline(board.tab);
                self.begin_drag(drag, press, board.tab);
            }
            Gesture::Drag(cell) => self.drag_to(cell, board),
            Gesture::Skip(cell) => match &mut self.dragging {
                Some(Dragging { drag, press, .. }) if drag.skips_panels() => {
                    press.start.clone_from(&cell);
                    press.last = cell;
                }
                _ => self.drag_to(cell, board),
            },
            Gesture::Release { with_shift } => self.release(if with_shift { Shift::Down } else { Shift::Up }, board),
            Gesture::Cancel => {
                if let Some(dragging) = self.dragging.take() {
                    dragging.drag.cancel(board.tab);
                }
            }
        }
    }

    /// Clicks in the middle of the view, with the pencil or the held shape.
    pub(super) fn place_in_middle(&mut self, board: &mut Board) {
        self.press(board.tab.view().centre(), Tool::Draw, board);
        self.release(Shift::Up, board);
        self.aims_with_keys = true;
    }

    /// Cells that are not yet put down. A held shape follows the pointer, or waits in the middle of the view.
    pub(super) fn ghost(&self, tab: &Tab, library: &Library) -> Option<Pattern> {
        match (&self.dragging, library.held()) {
            (Some(Dragging { drag, press, .. }), _) => drag.ghost(press, tab, library),
            (None, Some(shape)) => Some(shape.translated(&self.hand(tab))),
            (None, None) => Some(tab.piece()?.cells.clone()),
        }
    }

    /// The selection, where it would be if the drag ended now.
    pub(super) fn outline(&self, tab: &Tab) -> Option<Rect> {
        let area = tab.selection()?;
        match &self.dragging {
            Some(Dragging { press, .. }) if self.is_moving_cells() => {
                Some(area.translated(&(&press.last - &press.start)))
            }
            _ => Some(area.clone()),
        }
    }

    fn press_at(&self, cell: Point, tab: &Tab) -> Press {
        Press { start: cell.clone(), last: cell, has_moved: false, brush: self.brush.clone(), state: self.state(tab) }
    }

    fn begin_drag(&mut self, drag: Box<dyn Drag>, press: Press, tab: &Tab) {
        self.dragging = Some(Dragging { drag, press, tab: tab.id(), revision: tab.revision() });
    }

    fn press(&mut self, cell: Point, tool: Tool, board: &mut Board) {
        let press = self.press_at(cell, board.tab);
        let response = if board.library.held().is_some() {
            Response::Drag(Box::new(Laying))
        } else if board.motion == Motion::Running && tool.purpose() != Purpose::Other {
            Response::Drag(Box::new(Stopping))
        } else {
            tool.respond(&press, board)
        };
        match response {
            Response::Ignore => {}
            Response::Drag(drag) => self.begin_drag(drag, press, board.tab),
            Response::ChooseState(state) => self.choose_state(state, board.library),
        }
    }

    fn drag_to(&mut self, cell: Point, board: &mut Board) {
        if let Some(waiting) = self.dragging.take_if(|dragging| dragging.drag.waits_for_the_tool()) {
            self.press(waiting.press.start, self.tool, board);
        }
        let Some(Dragging { drag, press, revision, .. }) = &mut self.dragging else { return };
        drag.go_to(&cell, press, board);
        press.last = cell;
        press.has_moved = true;
        *revision = board.tab.revision();
    }

    fn release(&mut self, shift: Shift, board: &mut Board) {
        if let Some(Dragging { drag, press, .. }) = self.dragging.take() {
            self.sequel = drag.release(press, shift, board);
        }
    }
}

#[cfg(test)]
mod tests;
