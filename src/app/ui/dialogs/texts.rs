//! Words that go on the board: as cells, as a label, or through the printer.

use bevy_egui::egui::Ui;

use super::form::{self, MainField};
use crate::app::ui::context::PanelContext;
use crate::font::{self, NoLetter};
use crate::format::script::{MAX_LABEL_CHARS, NoteKind};
use crate::sandbox::explore::printer;
use crate::sandbox::{Action, MAX_TEXT_CHARS, NotePlace};

const SIZES: [&str; 4] = ["Small", "Medium", "Large", "Huge"];

/// Why a text will not do.
#[derive(Debug, thiserror::Error)]
enum TextError {
    #[error("it can have {0} characters at most")]
    TooLong(usize),
    #[error(transparent)]
    Letter(#[from] NoLetter),
}

fn within(text: &str, most: usize) -> Result<String, TextError> {
    if text.chars().count() > most { Err(TextError::TooLong(most)) } else { Ok(text.into()) }
}

/// The text and its size are kept from one time to the next.
#[derive(Default)]
pub struct TextForm {
    words: MainField,
    size: u8,
}

impl TextForm {
    pub fn begin_again(&mut self) {
        self.words = MainField::with_text(&self.words.text);
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.words.show(ui, "Words to place as live cells", "Your name");
        ui.horizontal_wrapped(|ui| {
            for (size, name) in (0..).zip(SIZES) {
                ui.selectable_value(&mut self.size, size, name);
            }
        });
        match self.words.text.trim() {
            "" => form::buttons(ui, context, "Take up", None),
            text => {
                let checked = font::SMALL.check(text).map_err(TextError::from).and(within(text, MAX_TEXT_CHARS));
                form::conclude(ui, context, "Take up", checked.map(|text| Action::HoldText(text, self.size)));
            }
        }
    }
}

/// What the printer is to print.
#[derive(Default)]
pub struct PrintForm {
    words: MainField,
}

impl PrintForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.words.show(ui, "A machine will be built that prints this in gliders", "Your name");
        match self.words.text.trim() {
            "" => form::buttons(ui, context, "Print", None),
            text => form::conclude(ui, context, "Print", printer::check(text).map(|()| Action::Print(text.into()))),
        }
    }
}

/// A label's words. An arrow has none, and can only be removed.
#[derive(Default)]
pub struct NoteForm {
    words: Option<MainField>,
}

impl NoteForm {
    pub fn new(place: &NotePlace) -> Self {
        let words = match place {
            NotePlace::Free(_) => Some(MainField::default()),
            NotePlace::Of(note) => match &note.kind {
                NoteKind::Label(text) => Some(MainField::with_text(text)),
                NoteKind::ArrowTo(_) => None,
            },
        };
        Self { words }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, place: &NotePlace) {
        let removing = Action::SetNote(place.clone(), None);
        let Some(words) = &mut self.words else {
            ui.label("Remove this arrow?");
            return form::buttons(ui, context, "Remove", Some(removing));
        };
        words.show(ui, "Words to show here", "");
        ui.weak("Drag on the board to draw an arrow.");
        let text = within(words.text.trim(), MAX_LABEL_CHARS);
        if let Err(error) = &text {
            form::complain(ui, error);
        }
        let label = text.ok().filter(|text| !text.is_empty()).map(NoteKind::Label);
        let setting = label.map(|label| Action::SetNote(place.clone(), Some(label)));
        form::buttons_and_more(ui, context, "Set", setting, |ui, context| {
            if matches!(place, NotePlace::Of(_)) && ui.button("Remove").clicked() {
                context.close_dialog_and(removing);
            }
        });
    }
}
