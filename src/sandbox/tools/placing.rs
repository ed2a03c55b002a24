//! Laying the shape in hand.

use super::drag::{Drag, Press, ShiftKey, ToolContext};
use super::edit::{self, Editing};
use crate::pattern::Pattern;
use crate::sandbox::library::Library;
use crate::sandbox::tab::Tab;

/// A press with a shape in hand, whatever the tool.
pub struct Laying;

impl Drag for Laying {
    /// With Shift, the shape stays in hand.
    fn release(self: Box<Self>, press: Press, shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        let shape = self.ghost(&press, context.tab, context.library)?;
        if edit::is_heavy(&shape) {
            return Some(edit::lay(context.tab, shape, shift == ShiftKey::Down));
        }
        context.library.lay(&shape, context.tab);
        if shift == ShiftKey::Down {
            context.library.take_up_again();
        }
        None
    }

    fn ghost(&self, press: &Press, _tab: &Tab, library: &Library) -> Option<Pattern> {
        Some(library.held()?.translated(&press.last))
    }
}
