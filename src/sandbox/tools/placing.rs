//! Laying the shape in hand.

use super::drag::{Board, Drag, Press, Sequel, Shift};
use super::edit;
use crate::pattern::Pattern;
use crate::sandbox::library::Library;
use crate::sandbox::tab::Tab;

/// A press with a shape in hand, whatever the tool.
pub struct Laying;

impl Drag for Laying {
    /// With Shift, the shape stays in hand.
    fn release(self: Box<Self>, press: Press, shift: Shift, board: &mut Board) -> Option<Sequel> {
        let shape = self.ghost(&press, board.tab, board.library)?;
        if edit::is_heavy(&shape) {
            return Some(Sequel::Edit(edit::lay(board.tab, shape)));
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
