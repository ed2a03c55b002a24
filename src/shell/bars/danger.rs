//! The line that says that work is not being saved. It cannot be dismissed, and goes when the danger does.

use egui::{Label, Panel, RichText, Ui};

use crate::sandbox::{Action, AutosaveError};
use crate::shell::{PanelContext, icons, widgets};

pub fn show(ui: &mut Ui, context: &mut PanelContext, danger: Option<&AutosaveError>) {
    let Some(cause) = danger else { return };
    let frame = context.bar_frame(ui).fill(ui.visuals().panel_fill.lerp_to_gamma(ui.visuals().error_fg_color, 0.18));
    Panel::top("danger").frame(frame).show(ui, |ui| {
        widgets::row_from_right(ui, |ui| {
            context.act_on_click(ui.button("Save as…"), Action::SaveUnstoredWork);
            widgets::rest_of_row(ui, |ui| {
                ui.label(RichText::new(icons::WARNING_OCTAGON).size(20.0).color(ui.visuals().error_fg_color));
                ui.add(Label::new(format!("Your work is not being saved: {cause}.")).wrap());
            });
        });
    });
}
