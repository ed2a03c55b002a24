//! The tool and the brush, which belong to the player and go along from tab to tab. Each tab has its own gesture.

pub mod brush;
mod drag;
pub mod edit;
mod figure;
mod flood;
mod gesture;
pub mod handling;
mod list;
mod picking;
mod placing;
pub mod rule;
mod selecting;
pub mod selection;
mod stroke;

use super::action::Mirrors;
use super::library::Library;
use super::tab::{Tab, WorldId};
use crate::pattern::{Pattern, Point};
use brush::Brush;
pub use drag::{Drag, Motion, Press, Response, ShiftKey, ToolContext};
pub use edit::Editing;
pub use gesture::GestureState;
pub use list::{Purpose, Tool};

/// The tool in hand, and where the pointer is.
#[derive(Default)]
pub struct Tools {
    tool: Tool,
    /// The state to draw in, if the player has chosen one.
    state: Option<u8>,
    brush: Brush,
    /// The world that the brush's centre is in.
    brush_world: Option<WorldId>,
    pointer: Option<Point>,
    aims_with_keys: bool,
}

impl Tools {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The state that is drawn: the chosen one if the tab's rule has a choice and has that state, and otherwise the rule's usual one.
    pub fn state(&self, tab: &Tab) -> u8 {
        let states = tab.world().rule.states();
        self.state
            .filter(|&state| states > 2 && usize::from(state) < states)
            .unwrap_or_else(|| tab.world().rule.usual_state())
    }

    /// Choosing a state is for drawing with it.
    pub(super) fn choose_state(&mut self, state: u8, library: &mut Library) {
        self.state = Some(state);
        let tool = if self.tool.purpose == Purpose::Painting { self.tool } else { Tool::DRAW };
        self.take_up(tool, library);
    }

    pub fn brush(&self) -> &Brush {
        &self.brush
    }

    /// Mirrors that are switched on cross in the middle of the view.
    pub(super) fn set_brush(&mut self, size: i64, mirrors: Mirrors, tab: &Tab) {
        let centre = if self.brush.mirrors == Mirrors::None { tab.view().centre() } else { self.brush.centre.clone() };
        self.brush = Brush { size: if brush::BRUSH_SIZES.contains(&size) { size } else { 1 }, mirrors, centre };
    }

    /// Where the held shape's own origin is.
    pub fn hand(&self, tab: &Tab, gesture: &GestureState, shape: &Pattern) -> Point {
        let dragged = gesture.ends().map(|[_, last]| last);
        dragged.or(self.pointer.as_ref()).cloned().unwrap_or_else(|| tab.resting_place(shape))
    }

    /// The cell under the pointer, while that is over the board.
    pub fn pointer(&self) -> Option<&Point> {
        self.pointer.as_ref()
    }

    /// Whether the player last drew with the keyboard, in the middle of the view.
    pub fn aims_with_keys(&self) -> bool {
        self.aims_with_keys
    }

    /// Whether a drag on the board pans it.
    pub fn has_hand(&self, library: &Library) -> bool {
        self.tool == Tool::HAND && library.held().is_none()
    }

    pub(super) fn take_up(&mut self, tool: Tool, library: &mut Library) {
        self.tool = tool;

        library.put_down();
    }

    /// Suits the tool and the mirrors to the tab that is showing.
    pub(super) fn follow(&mut self, tab: &Tab) {
        if self.tool == Tool::DROPPER && tab.world().rule.states() == 2 {
            self.tool = Tool::DRAW;
        }
        if self.brush_world.replace(tab.world_id()) != Some(tab.world_id()) {
            self.brush.centre = tab.view().centre();
        }
    }

    fn press_at(&self, cell: Point, tab: &Tab) -> Press {
        Press { start: cell.clone(), last: cell, has_moved: false, brush: self.brush.clone(), state: self.state(tab) }
    }
}

#[cfg(test)]
mod tests;
