//! Every command with its key, which a click and a key press change.

use egui::{Button, Label, Ui, vec2};

use crate::shell::{CommandSpec, Dialog, MainField, PanelContext, Shell, widgets};

pub fn dialog(_: &mut Shell) -> Dialog {
    let mut search = MainField::default();
    let mut was_waiting = false;
    Dialog::page("Keys", 440.0, move |ui, context| {
        let waiting = context.awaiting_shortcut;
        // The key that is chosen must not also work a control, or close the dialog.
        if std::mem::replace(&mut was_waiting, waiting.is_some()) {
            ui.input_mut(|input| input.events.clear());
        }
        ui.weak("Choose a command's key, then press the new one. If another command had it, that one loses it.");
        search.show(ui, "Find a command", "");
        let has_choices = !context.options.keys.is_empty();
        if ui.add_enabled(has_choices, Button::new("Go back to the usual keys")).clicked() {
            context.change_options(|options| options.keys.clear());
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let words = search.text.trim().to_lowercase();
        for command in context.commands().into_iter().filter(|command| command.name().to_lowercase().contains(&words)) {
            widgets::row_from_right(ui, |ui| row(ui, context, command, waiting == Some(command)));
        }
    })
}

fn row(ui: &mut Ui, context: &mut PanelContext, command: CommandSpec, is_waiting: bool) {
    let keys = match context.keymap.text(command) {
        _ if is_waiting => "Press a key…".into(),
        keys if keys.is_empty() => "None".into(),
        keys => keys,
    };
    let button = ui.add(Button::new(&keys).selected(is_waiting).min_size(vec2(120.0, 0.0)));
    let button = widgets::labelled(button, &format!("Change the key for {}: {keys}", command.name()));
    context.call_on_click(button, move |shell| shell.awaiting_shortcut = Some(command));
    widgets::rest_of_row(ui, |ui| ui.add(Label::new(command.name()).truncate()));
}
