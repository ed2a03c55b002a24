//! The gesture that is under way in a tab, from the press to the release.

use super::drag::{Drag, Motion, Press, Response, ShiftKey, Stopping, ToolContext};
use super::edit::Editing;
use super::list::{Purpose, Tool};
use super::placing::Laying;
use super::{Tools, selecting, selection};
use crate::pattern::{Cell, Pattern, Point, Rect};
use crate::sandbox::action::Gesture;
use crate::sandbox::library::Library;
use crate::sandbox::tab::{Revision, Tab};

#[derive(Default)]
pub struct GestureState {
    dragging: Option<Dragging>,
    /// The drag under way began on a running world.
    has_stopped_run: bool,
    /// The corner that stays while the keys outline an area.
    anchor: Option<Point>,
}

/// A press that has not yet been released.
struct Dragging {
    drag: Box<dyn Drag>,
    press: Press,
    /// It is over if anything else changes the tab.
    revision: Revision,
}

impl GestureState {
    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    /// Where the drag began, and where it has got to.
    pub fn ends(&self) -> Option<[&Point; 2]> {
        self.dragging.as_ref().map(|dragging| [&dragging.press.start, &dragging.press.last])
    }

    /// The corners of the lasso that is being drawn.
    pub fn lasso(&self) -> &[Point] {
        self.dragging.as_ref().map(|dragging| dragging.drag.corners()).unwrap_or_default()
    }

    /// Whether the selection's cells are being dragged.
    pub fn is_moving_cells(&self) -> bool {
        self.dragging.as_ref().is_some_and(|dragging| dragging.drag.moves_the_selection())
    }

    /// The selection, where it would be if the drag ended now.
    pub fn outline(&self, tab: &Tab) -> Option<Rect> {
        let moved = self.ends().filter(|_| self.is_moving_cells()).map(|[start, last]| last - start);
        Some(tab.selection()?.translated(&moved.unwrap_or_default()))
    }

    /// What the drag has done so far stays.
    pub fn end_drag(&mut self) {
        self.dragging = None;
    }

    /// Cells that are not yet put down. A held shape follows the pointer, or waits in the middle of the view.
    pub fn ghost(&self, tab: &Tab, tools: &Tools, library: &Library) -> Option<Pattern> {
        match (&self.dragging, library.held()) {
            (Some(Dragging { drag, press, .. }), _) => drag.ghost(press, tab, library),
            (None, Some(shape)) => Some(shape.translated(&tools.hand(tab, self, shape))),
            (None, None) => Some(tab.piece()?.cells.clone()),
        }
    }

    /// Whether taking back the drag should let the world run again.
    pub fn has_stopped_run(&self) -> bool {
        self.is_dragging() && self.has_stopped_run
    }

    pub fn needs_a_still_world(&self, motion: Motion) -> bool {
        self.dragging.as_ref().is_some_and(|dragging| motion != Motion::RunningOn || dragging.drag.picks_up_cells())
    }

    pub fn outline_with_keys(&mut self, direction: Cell, tab: &mut Tab) {
        self.anchor = Some(selection::outline(tab, self.anchor.take(), direction));
    }

    /// Ends a drag if something else has changed the tab.
    pub fn follow(&mut self, tab: &Tab) {
        self.dragging.take_if(|dragging| dragging.revision != tab.revision());
    }

    /// Gives the edit that is left to be worked out, if there is one.
    pub fn handle(&mut self, gesture: Gesture, tools: &mut Tools, context: &mut ToolContext) -> Option<Editing> {
        if !self.is_dragging() {
            self.has_stopped_run = context.motion != Motion::Paused;
        }
        match gesture {
            Gesture::Hover(cell) => {
                tools.pointer = cell;
                tools.aims_with_keys = false;
            }
            Gesture::Press(cell) => self.press(cell, tools.tool, tools, context),
            Gesture::PressToSelect(cell) => {
                let press = tools.press_at(cell, context.tab);
                self.begin_drag(selecting::outline(context.tab), press, context.tab);
            }
            Gesture::Drag(cell) => self.drag_to(cell, tools, context),
            Gesture::Skip(cell) => match &mut self.dragging {
                Some(Dragging { drag, press, .. }) if drag.skips_panels() => {
                    press.start.clone_from(&cell);
                    press.last = cell;
                }
                _ => self.drag_to(cell, tools, context),
            },
            Gesture::Release { with_shift } => {
                return self.release(if with_shift { ShiftKey::Down } else { ShiftKey::Up }, context);
            }
            Gesture::Cancel => self.dragging.take()?.drag.cancel(context.tab),
        }
        None
    }

    /// Clicks in the middle of the view, with the pencil or the held shape.
    pub fn place_in_middle(&mut self, tools: &mut Tools, context: &mut ToolContext) -> Option<Editing> {
        let cell = context.library.held().map_or(context.tab.view().centre(), |shape| context.tab.resting_place(shape));
        self.press(cell, Tool::DRAW, tools, context);
        tools.aims_with_keys = true;
        self.release(ShiftKey::Up, context)
    }

    fn begin_drag(&mut self, drag: Box<dyn Drag>, press: Press, tab: &Tab) {
        self.dragging = Some(Dragging { drag, press, revision: tab.revision() });
    }

    fn press(&mut self, cell: Point, tool: Tool, tools: &mut Tools, context: &mut ToolContext) {
        let press = tools.press_at(cell, context.tab);
        let response = if context.library.held().is_some() {
            Response::Drag(Box::new(Laying))
        } else if context.motion == Motion::Running && tool.purpose != Purpose::Other {
            Response::Drag(Box::new(Stopping))
        } else {
            (tool.respond)(&press, context)
        };
        match response {
            Response::Ignore => {}
            Response::Drag(drag) => self.begin_drag(drag, press, context.tab),
            Response::ChooseState(state) => tools.choose_state(state, context.library),
        }
    }

    fn drag_to(&mut self, cell: Point, tools: &mut Tools, context: &mut ToolContext) {
        if let Some(waiting) = self.dragging.take_if(|dragging| dragging.drag.waits_for_the_tool()) {
            self.press(waiting.press.start, tools.tool, tools, context);
        }
        let Some(Dragging { drag, press, revision }) = &mut self.dragging else { return };
        drag.go_to(&cell, press, context);
        press.last = cell;
        press.has_moved = true;
        *revision = context.tab.revision();
    }

    fn release(&mut self, shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        let Dragging { drag, press, .. } = self.dragging.take()?;
        drag.release(press, shift, context)
    }
}
