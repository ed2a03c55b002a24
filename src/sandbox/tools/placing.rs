//! Laying the shape in hand.

use super::drag::{Board, Drag, Press, Shift};
use super::edit::{self, Editing};
use crate::pattern::Pattern;
use crate::sandbox::library::Library;
use crate::sandbox::tab::Tab;

/// A press with a shape in hand, whatever the tool.
pub struct Laying;

impl Drag for Laying {
    /// With Shift, the shape stays in hand.
    fn release(self: Box<Self>, press: Press, shift: Shift, board: &mut Board) -> Option<Editing> {
        let shape = self.ghost(&press, board.tab, board.library)?;
        if edit::is_heavy(&shape) {
            return Some(edit::lay(board.tab, shape));
        }
        board.library.lay(&shape, board.tab);
        if shift == Shift::Down {
            board.library.take_up_again();
        }
        None
    }

    fn ghost(&self, press: &Press, _tab: &Tab, library: &Library) -> Option<Pattern> {
        Some(library.held()?.translated(&press.last))
    }
}
