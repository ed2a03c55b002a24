//! A question that the sandbox asks before work is lost.

use egui::{Button, RichText, Ui};

use crate::sandbox::Question;
use crate::shell::{Dialog, PanelContext, form, widgets};

pub fn dialog(question: Question) -> Dialog {
    Dialog::form(question.title, 460.0, move |ui, context| show(ui, context, &question))
}

fn show(ui: &mut Ui, context: &mut PanelContext, question: &Question) {
    ui.label(&question.text);
    ui.add_space(4.0);
    if context.is_phone {
        ui.vertical_centered_justified(|ui| answers(ui, context, question));
    } else {
        widgets::row_from_right(ui, |ui| answers(ui, context, question));
    }
}

/// Enter takes the safe way if there is one, and otherwise does nothing.
fn answers(ui: &mut Ui, context: &mut PanelContext, question: &Question) {
    if let Some(safe_way) = &question.safe_way
        && (ui.add(widgets::main_button(ui, safe_way.label)).clicked() || form::is_entered(ui))
    {
        context.close_dialog_and(safe_way.action.clone());
    }
    if ui.button("Cancel").clicked() {
        context.close_dialog();
    }
    let go_ahead = RichText::new(question.go_ahead.label).color(ui.visuals().error_fg_color);
    if ui.add(Button::new(go_ahead)).clicked() {
        context.close_dialog_and(question.go_ahead.action.clone());
    }
}
