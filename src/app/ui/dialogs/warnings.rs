//! All the warnings about a file.

use bevy_egui::egui::Ui;

use crate::number::readable;

/// More would be slow to lay out, and nobody reads them in a dialog.
const MAX_SHOWN: usize = 500;

pub fn show(ui: &mut Ui, warnings: &[String]) {
    for (index, warning) in warnings.iter().take(MAX_SHOWN).enumerate() {
        if index > 0 {
            ui.separator();
        }
        ui.label(warning);
    }
    if warnings.len() > MAX_SHOWN {
        ui.weak(format!("There are {} more. The command line prints them all.", readable(warnings.len() - MAX_SHOWN)));
    }
}
