//! All the warnings about a file.

use std::sync::Arc;

use crate::number::readable;
use crate::shell::Dialog;

/// More would be slow to lay out, and nobody reads them in a dialog.
const MAX_SHOWN: usize = 500;

pub fn dialog(warnings: Arc<[String]>) -> Dialog {
    Dialog::page("Warnings", 600.0, move |ui, _| {
        for (index, warning) in warnings.iter().take(MAX_SHOWN).enumerate() {
            if index > 0 {
                ui.separator();
            }
            ui.label(warning);
        }
        if warnings.len() > MAX_SHOWN {
            ui.weak(format!(
                "There are {} more. The command line prints them all.",
                readable(warnings.len() - MAX_SHOWN)
            ));
        }
    })
}
