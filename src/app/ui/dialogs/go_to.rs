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
        self.generation.show(ui, "Generation", "1000, 1e12, 2^100, +30 or -20");
        if self.generation.text.is_empty() {
            return form::buttons(ui, context, "Go", None);
        }
        let outcome = self.action(context.sandbox.tab().timeline().start(), context.sandbox.heading());
        form::conclude(ui, context, "Go", outcome);
    }

    /// A number with a sign counts from `now`.
    fn action(&self, start: &UBig, now: &UBig) -> Result<Action, GoToError> {
        let text = self.generation.text.trim();
        let from = if text.starts_with(['+', '-', '−']) { now.clone() } else { UBig::ZERO };
        let generation = UBig::try_from(form::signed_count(text)? + from).ok().filter(|generation| generation >= start);
        generation.map(Action::GoTo).ok_or_else(|| GoToError::TooEarly { start: start.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_with_a_sign_counts_from_the_present() {
        let typed =
            |text: &str| GoToForm { generation: MainField::with_text(text) }.action(&10u8.into(), &50u8.into()).ok();
        for (text, generation) in [("30", 30u32), ("+30", 80), (" - 20", 30), ("+1e3", 1050)] {
            assert_eq!(typed(text), Some(Action::GoTo(generation.into())), "{text}");
        }
        assert_eq!([typed("-41"), typed("-51"), typed("+"), typed("--3")], [None, None, None, None]);
    }
}
