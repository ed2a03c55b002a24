//! Controls that the panels share.

use bevy_egui::egui::{Align, Button, Color32, Label, Layout, Response, RichText, Ui, Vec2, WidgetInfo, WidgetType};
use egui_phosphor::regular as icons;

use crate::sandbox::{Action, Command, Options, Sandbox};

/// A panel's view of the game: it reads the sandbox, and acts.
pub struct Player<'a> {
    pub sandbox: &'a Sandbox,
    pub actions: &'a mut Vec<Action>,
    pub is_phone: bool,
}

impl Player<'_> {
    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn act_if(&mut self, control: Response, action: impl Into<Action>) {
        if control.clicked() {
            self.act(action);
        }
    }

    pub fn close_dialog_and(&mut self, action: Action) {
        self.actions.extend([Action::ShowDialog(None), action]);
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.sandbox.options.clone();
        change(&mut options);
        if options != self.sandbox.options {
            self.act(Action::SetOptions(options));
        }
    }

    /// A command as an icon.
    pub fn tool(&mut self, ui: &mut Ui, command: Command, icon: &str) {
        let (is_on, is_allowed) = (self.sandbox.is_on(command) == Some(true), self.sandbox.allows(command));
        let response = ui.add_enabled_ui(is_allowed, |ui| icon_button(ui, icon, &tooltip(command), is_on)).inner;
        self.act_if(response, command);
    }

    /// A command as a button with its label.
    pub fn button(&mut self, ui: &mut Ui, command: Command) {
        self.act_if(ui.add_enabled(self.sandbox.allows(command), Button::new(command.label())), command);
    }
}

pub fn shortcuts(command: Command) -> impl Iterator<Item = String> {
    command.shortcuts().iter().map(|keys| keys.replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }))
}

pub fn shortcut(command: Command) -> String {
    shortcuts(command).next().unwrap_or_default()
}

pub fn tooltip(command: Command) -> String {
    let (label, keys) = (command.label().trim_end_matches('…'), shortcut(command));
    if keys.is_empty() { label.into() } else { format!("{label} ({keys})") }
}

/// An icon means nothing to a screen reader, so this gives the words for it and for the tooltip.
pub fn labelled(response: Response, words: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), words));
    response.on_hover_text(words).on_disabled_hover_text(words)
}

pub fn control_side(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y.max(28.0) + 4.0
}

pub fn icon_button(ui: &mut Ui, icon: &str, words: &str, is_on: bool) -> Response {
    let padding = std::mem::take(&mut ui.spacing_mut().button_padding);
    let button = Button::selectable(is_on, RichText::new(icon).size(20.0));
    let response = ui.add_sized(Vec2::splat(control_side(ui)), button);
    ui.spacing_mut().button_padding = padding;
    labelled(response, words)
}

/// The button that a panel or dialog is there for.
pub fn main_button<'a>(ui: &Ui, text: impl Into<String>) -> Button<'a> {
    Button::new(RichText::new(text).color(Color32::WHITE)).fill(ui.visuals().selection.bg_fill)
}

/// A row with `right` at its right end, laid out leftward, and `left` in the rest.
pub fn row<T>(ui: &mut Ui, shared: &mut T, right: impl FnOnce(&mut Ui, &mut T), left: impl FnOnce(&mut Ui, &mut T)) {
    let size = Vec2::new(ui.available_width(), control_side(ui));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        right(ui, shared);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| left(ui, shared));
    });
}

/// A title with a close button. Says whether that was pressed.
pub fn heading(ui: &mut Ui, title: &str) -> bool {
    let mut closes = false;
    let title = Label::new(RichText::new(title).heading()).truncate();
    row(
        ui,
        &mut closes,
        |ui, closes| *closes = icon_button(ui, icons::X, "Close", false).clicked(),
        |ui, _| drop(ui.add(title)),
    );
    closes
}
