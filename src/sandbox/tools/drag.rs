//! What a tool is given, and what it must say about a press that has not yet been released.

use anymap3::AnyMap;

use super::brush::Brush;
use super::edit::Editing;
use crate::pattern::{Pattern, Point};
use crate::sandbox::library::Library;
use crate::sandbox::notices::Notices;
use crate::sandbox::tab::Tab;

/// Whether the world is moving under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Paused,
    /// A press stops it.
    Running,
    /// The player has chosen to draw on it as it goes.
    RunningOn,
}

/// What a gesture works on.
pub struct ToolContext<'a> {
    pub tab: &'a mut Tab,
    /// What features keep about the tab.
    pub state: &'a mut AnyMap,
    pub library: &'a mut Library,
    pub notices: &'a mut Notices,
    pub motion: Motion,
}

/// Where a press has been, and what it draws with.
pub struct Press {
    pub start: Point,
    pub last: Point,
    pub has_moved: bool,
    pub brush: Brush,
    pub state: u8,
}

/// What a tool makes of a press.
pub enum Response {
    Ignore,
    Drag(Box<dyn Drag>),
    ChooseState(u8),
}

/// Whether Shift is down at a release.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShiftKey {
    Up,
    Down,
}

/// A tool at work, from the press to the release.
pub trait Drag {
    /// The pointer goes on from `press.last` to this cell.
    fn go_to(&mut self, _cell: &Point, _press: &Press, _context: &mut ToolContext) {}

    /// Gives the edit that is left to be worked out, if there is one.
    fn release(self: Box<Self>, press: Press, shift: ShiftKey, context: &mut ToolContext) -> Option<Editing>;

    /// Takes back what it has done.
    fn cancel(self: Box<Self>, _tab: &mut Tab) {}

    /// The cells that a release would put down.
    fn ghost(&self, _press: &Press, _tab: &Tab, _library: &Library) -> Option<Pattern> {
        None
    }

    /// The corners of the loop that it is drawing.
    fn corners(&self) -> &[Point] {
        &[]
    }

    fn moves_the_selection(&self) -> bool {
        false
    }

    /// Whether it picks up cells, which must not go on evolving where they were.
    fn picks_up_cells(&self) -> bool {
        false
    }

    /// Whether it leaves a gap where the pointer has gone beneath a panel.
    fn skips_panels(&self) -> bool {
        false
    }

    /// Whether it has only stopped a run, and gives way to the tool once the pointer moves.
    fn waits_for_the_tool(&self) -> bool {
        false
    }
}

/// A press that has stopped a run. It draws only if it goes on to be a drag.
pub struct Stopping;

impl Drag for Stopping {
    fn release(self: Box<Self>, _press: Press, _shift: ShiftKey, _context: &mut ToolContext) -> Option<Editing> {
        None
    }

    fn skips_panels(&self) -> bool {
        true
    }

    fn waits_for_the_tool(&self) -> bool {
        true
    }
}
