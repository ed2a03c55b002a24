//! Every command with its key, which a click and a key press change.

use bevy_egui::egui::{Button, Label, Ui, vec2};

use super::form::MainField;
use crate::app::commands::AnyCommand;
use crate::app::intent::PanelAction;
use crate::app::ui::context::PanelContext;
use crate::app::ui::widgets;

/// The words that narrow the list.
#[derive(Default)]
pub struct KeyList {
    search: MainField,
    was_waiting: bool,
}

impl KeyList {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let waiting = context.panels.awaiting_shortcut();
        // The key that is chosen must not also work a control, or close the dialog.
        if std::mem::replace(&mut self.was_waiting, waiting.is_some()) {
            ui.input_mut(|input| input.events.clear());
        }
        ui.weak("Choose a command's key, then press the new one. If another command had it, that one loses it.");
        self.search.show(ui, "Find a command", "");
        let has_choices = !context.sandbox.options().keys.is_empty();
        if ui.add_enabled(has_choices, Button::new("Go back to the usual keys")).clicked() {
            context.change_options(|options| options.keys.clear());
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let words = self.search.text.trim().to_lowercase();
        for command in AnyCommand::all().filter(|command| command.name().to_lowercase().contains(&words)) {
            if context.offers(command) {
                widgets::row_from_right(ui, |ui| row(ui, context, command, waiting == Some(command)));
            }
        }
    }
}

fn row(ui: &mut Ui, context: &mut PanelContext, command: AnyCommand, is_waiting: bool) {
    let keys = match context.keymap.text(command) {
        _ if is_waiting => "Press a key…".into(),
        keys if keys.is_empty() => "None".into(),
        keys => keys,
    };
    let button = ui.add(Button::new(&keys).selected(is_waiting).min_size(vec2(120.0, 0.0)));
    let button = widgets::labelled(button, &format!("Change the key for {}: {keys}", command.name()));
    context.act_on_click(button, PanelAction::AwaitShortcut(command));
    widgets::rest_of_row(ui, |ui| ui.add(Label::new(command.name()).truncate()));
}
