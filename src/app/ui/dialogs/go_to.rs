//! Go to generation.

use bevy_egui::egui::Ui;
use dashu_int::UBig;

use super::form::{self, CountError, MainField};
use crate::app::ui::context::PanelContext;
use crate::number::readable;
use crate::sandbox::Action;

/// The generation, as typed.
#[derive(Default)]
pub struct GoToForm {
    generation: MainField,
}

/// Why the run cannot go there.
#[derive(Debug, thiserror::Error)]
enum GoToError {
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("this run starts at generation {}", readable(.start))]
    TooEarly { start: UBig },
}

impl GoToForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.generation.show(ui, "Generation", "1000, 1e12 or 2^100");
        if self.generation.text.is_empty() {
            return form::buttons(ui, context, "Go", None);
        }
        let outcome = self.action(context.sandbox.tab().timeline().start());
        form::conclude(ui, context, "Go", outcome);
    }

    fn action(&self, start: &UBig) -> Result<Action, GoToError> {
        let generation = form::count(&self.generation.text)?;
        if generation < *start {
            return Err(GoToError::TooEarly { start: start.clone() });
        }
        Ok(Action::GoTo(generation))
    }
}
