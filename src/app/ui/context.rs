//! What every panel is handed.

use bevy_egui::egui::{Button, Response, Ui};

use super::panels::{self, Panels};
use super::thumbnail::Thumbnails;
use super::widgets;
use crate::app::commands::{AnyCommand, Keymap};
use crate::app::device::Device;
use crate::app::intent::{Intent, PanelAction};
use crate::sandbox::{Action, Options, Sandbox};

/// A window lower than this, in points, is a phone on its side, and has no row to spare.
pub const SIDEWAYS_PHONE_HEIGHT: f32 = 440.0;

/// The game to read, and a place to leave what the player wants of it.
pub struct PanelContext<'a> {
    pub sandbox: &'a Sandbox,
    pub panels: &'a Panels,
    pub intents: &'a mut Vec<Intent>,
    pub thumbnails: &'a mut Thumbnails,
    pub keymap: Keymap,
    pub device: Device,
    /// The window is narrow, so side panels lie below the board.
    pub is_phone: bool,
    /// Controls are made large enough for thumbs.
    pub is_for_thumbs: bool,
    /// The largest interface size that this window has room for.
    pub largest_scale: f32,
    /// Set by a panel that shows something moving. egui's own request would draw without any pause.
    pub is_animated: bool,
    /// A puzzle's card is showing. It has the notices and the forecast, so that they do not cover the task.
    pub has_puzzle_card: bool,
}

impl PanelContext<'_> {
    pub fn offers(&self, command: impl Into<AnyCommand>) -> bool {
        panels::offers(command.into(), self.sandbox)
    }

    pub fn allows(&self, command: impl Into<AnyCommand>) -> bool {
        panels::allows(command.into(), self.sandbox)
    }

    pub fn is_on(&self, command: impl Into<AnyCommand>) -> bool {
        self.panels.is_on(command.into(), self.sandbox)
    }

    /// The command's name and its shortcut.
    pub fn tooltip(&self, command: impl Into<AnyCommand>) -> String {
        let command = command.into();
        match self.keymap.text(command).as_str() {
            "" => command.name().into(),
            keys => format!("{} ({keys})", command.name()),
        }
    }

    /// Whichever suits what the player is pointing with.
    pub fn by_pointer<T>(&self, mouse: T, finger: T) -> T {
        if self.device.is_touched { finger } else { mouse }
    }

    pub fn act(&mut self, intent: impl Into<Intent>) {
        self.intents.push(intent.into());
    }

    pub fn act_on_click(&mut self, control: Response, intent: impl Into<Intent>) {
        if control.clicked() {
            self.act(intent);
        }
    }

    pub fn close_dialog(&mut self) {
        self.act(PanelAction::ShowDialog(None));
    }

    pub fn close_dialog_and(&mut self, intent: impl Into<Intent>) {
        self.close_dialog();
        self.act(intent);
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.sandbox.options().clone();
        change(&mut options);
        if options != *self.sandbox.options() {
            self.act(Action::SetOptions(options));
        }
    }

    /// Shows a command as an icon, perhaps with a word beside it, and leaves the click to the caller.
    pub fn tool_toggle(&self, ui: &mut Ui, command: AnyCommand, icon: &str, word: Option<&str>) -> Response {
        let tooltip = self.tooltip(command);
        let toggle = |ui: &mut Ui| match word {
            Some(word) => widgets::word_toggle(ui, icon, word, &tooltip, self.is_on(command)),
            None => widgets::icon_toggle(ui, icon, &tooltip, self.is_on(command)),
        };
        ui.add_enabled_ui(self.allows(command), toggle).inner
    }

    /// A command as an icon.
    pub fn tool(&mut self, ui: &mut Ui, command: impl Into<AnyCommand>, icon: &str) {
        let command = command.into();
        self.act_on_click(self.tool_toggle(ui, command, icon, None), command);
    }

    /// A command as an icon with a word beside it.
    pub fn labelled_tool(&mut self, ui: &mut Ui, command: AnyCommand, icon: &str, word: &str) {
        self.act_on_click(self.tool_toggle(ui, command, icon, Some(word)), command);
    }

    /// A command as a button with its label.
    pub fn button(&mut self, ui: &mut Ui, command: impl Into<AnyCommand>) {
        let command = command.into();
        self.act_on_click(ui.add_enabled(self.allows(command), Button::new(command.label())), command);
    }
}
