//! The caption that is shown while presenting.

use bevy_egui::egui::Ui;

use super::form::{self, MainField};
use crate::app::ui::context::PanelContext;
use crate::sandbox::{Action, Options};

/// The caption, as typed.
#[derive(Default)]
pub struct CaptionForm {
    caption: MainField,
}

/// It would leave no room for the board.
#[derive(Debug, thiserror::Error)]
#[error("a caption can have {} characters at most", Options::MAX_CAPTION_CHARS)]
struct TooLong;

impl CaptionForm {
    pub fn new(options: &Options) -> Self {
        Self { caption: MainField::with_text(&options.caption) }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.caption.show(ui, "Large words beneath the board", "None");
        let caption = self.caption.text.trim().to_owned();
        let outcome = if caption.chars().count() > Options::MAX_CAPTION_CHARS {
            Err(TooLong)
        } else {
            Ok(Action::SetOptions(Options { caption, ..context.sandbox.options().clone() }))
        };
        form::conclude(ui, context, "Set", outcome);
    }
}
