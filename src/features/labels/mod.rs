//! Labels and arrows on the board. They are lines of a LifeViewer script among the pattern's comments.

mod panels;
mod tool;

use crate::shell::{CommandSpec, Feature, Key, Place, Shell, icons, shortcut};
use tool::{LABEL_TOOL, NotePlace};

pub const FEATURE: Feature = Feature { commands: &[LABEL], update, overlay: panels::paint, ..Feature::NONE };

const LABEL: CommandSpec = CommandSpec::tool("Label", "Labels and arrows", LABEL_TOOL)
    .keys(&[shortcut::shift(Key::Char('L'))])
    .at(&[Place::InsertMenu, Place::BrushBar])
    .button(icons::TAG, "Label");

fn update(shell: &mut Shell) {
    if let Some(place) = shell.tab_mut().state.remove::<NotePlace>() {
        shell.open_dialog(panels::dialog(place));
    }
}

#[cfg(test)]
mod tests;
