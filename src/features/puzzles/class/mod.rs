//! Puzzles for a class: one link with several of them, the pupils' answers, and the teacher's table of those.
//!
//! All of it travels in a pattern's comments, before the puzzle's own, so there is no server.

mod choosing;
mod judging;
mod keeping;
mod marking;
mod pile;
mod sending;
mod set;
#[cfg(test)]
mod tests;

use crate::shell::Shell;
pub use choosing::dialog as choosing_dialog;
pub use marking::{dialog as marking_dialog, intercept};
pub use sending::dialog as sending_dialog;
pub use set::open as open_in_set;

pub fn update(shell: &mut Shell) {
    set::resume(shell);
    keeping::update(shell);
    judging::update(shell);
}
