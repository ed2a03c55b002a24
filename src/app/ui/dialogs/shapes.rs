//! The small dialogs of the shape picker: a line's length, a new shape's name, and deleting one.

use bevy_egui::egui::Ui;

use super::form::{self, CountError, MainField};
use crate::app::ui::context::PanelContext;
use crate::number::readable;
use crate::sandbox::{Action, MAX_LINE};

/// The length of a line to hold, as typed.
pub struct LineForm {
    length: MainField,
}

/// Why there is no such line.
#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("a line is 1 to {} cells long", readable(MAX_LINE))]
    OutOfRange,
}

impl Default for LineForm {
    fn default() -> Self {
        Self { length: MainField::with_text("10") }
    }
}

impl LineForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.length.show(ui, "Length in cells", "");
        form::conclude(ui, context, "OK", self.action());
    }

    fn action(&self) -> Result<Action, LineError> {
        match i64::try_from(form::small_count(&self.length.text)?) {
            Ok(length @ 1..=MAX_LINE) => Ok(Action::HoldLine(length)),
            _ => Err(LineError::OutOfRange),
        }
    }
}

/// The name under which the selection joins My shapes.
#[derive(Default)]
pub struct NameForm {
    name: MainField,
}

impl NameForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.name.show(ui, "A name for the selection", "");
        let name = self.name.text.trim();
        let action = if name.is_empty() { None } else { Some(Action::AddToLibrary(name.into())) };
        form::buttons(ui, context, "Add", action);
    }
}

pub fn confirm_deleting(ui: &mut Ui, context: &mut PanelContext) {
    let library = context.sandbox.library();
    if let Some(picked) = library.picked()
        && library.picked_stored_name().is_some()
    {
        ui.label(format!("Delete \"{}\"? This cannot be undone.", library.shapes()[picked].about.name));
        form::buttons(ui, context, "Delete", Some(Action::DeleteShape));
    }
}
