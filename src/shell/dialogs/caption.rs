//! The caption that is shown while presenting.

use crate::sandbox::{Action, Options};
use crate::shell::{Dialog, MainField, Shell, form};

pub fn dialog(shell: &mut Shell) -> Dialog {
    let mut field = MainField::with_text(&shell.options.caption);
    Dialog::form("Caption for presenting", 440.0, move |ui, context| {
        field.show(ui, "Large words beneath the board", "None");
        let caption = form::within(field.text.trim(), Options::MAX_CAPTION_CHARS);
        let options = caption.map(|caption| Options { caption: caption.into(), ..context.options.clone() });
        form::conclude(ui, context, "Set", options.map(Action::SetOptions));
    })
}
