//! The line that says that work is not being saved. It cannot be dismissed, and goes when the danger does.

use bevy_egui::egui::{Color32, Label, RichText, Ui};

use super::context::PanelContext;
use super::fonts::icons;
use super::widgets;
use crate::sandbox::Command;

/// The colour behind the line.
pub fn fill(ui: &Ui) -> Color32 {
    ui.visuals().panel_fill.lerp_to_gamma(ui.visuals().error_fg_color, 0.18)
}

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let Some(cause) = context.sandbox.danger() else { return };
    widgets::row_from_right(ui, |ui| {
        context.button(ui, Command::SaveAs);
        widgets::rest_of_row(ui, |ui| {
            ui.label(RichText::new(icons::WARNING_OCTAGON).size(20.0).color(ui.visuals().error_fg_color));
            ui.add(Label::new(format!("Your work is not being saved: {cause}.")).wrap());
        });
    });
}
