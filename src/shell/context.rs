//! What every panel is handed.

use std::any::Any;

use anymap3::AnyMap;
use egui::{Button, Color32, Response, Ui};

use crate::builtin::catalogue;
use crate::picture::Palette;
use crate::sandbox::{Action, Host, Library, Notice, OpenTab, Options, Tools};
use crate::shell::feature::{SHAPE, first_line};
use crate::shell::{
    Advice, CommandSpec, Device, Feature, Findable, Intent, Keymap, Place, Shell, Thumbnails, colour, widgets,
};

/// A window lower than this, in points, is a phone on its side, and has no row to spare.
pub const SIDEWAYS_PHONE_HEIGHT: f32 = 440.0;
/// Below this width there is no room for a guide and a side panel both.
const ROOM_FOR_TWO_SIDES: f32 = 1000.0;

/// One tab and the player's own things to read, and a place to leave what the player wants. A panel that shows
/// anything else is handed that as an argument.
pub struct PanelContext<'a> {
    pub tab: &'a OpenTab,
    pub options: &'a Options,
    pub tools: &'a Tools,
    pub library: &'a Library,
    pub notices: &'a [Notice],
    pub host: &'a Host,
    pub thumbnails: &'a mut Thumbnails,
    pub keymap: Keymap,
    pub device: Device,
    /// The window is narrow, so side panels lie below the board.
    pub is_phone: bool,
    /// Controls are made large enough for thumbs.
    pub has_large_controls: bool,
    /// Set by a panel that shows something moving. egui's own request would draw without any pause.
    pub is_animated: bool,
    pub has_side_panel: bool,
    pub has_dialog: bool,
    /// Set by a guide whose card shows the notices and the advice, so that they do not cover the board.
    pub has_guide_card: bool,
    /// Set by an overlay that has captions of its own, at the pointer and at the foot of the board.
    pub has_captions: bool,
    /// The largest interface size that this window has room for.
    pub(super) largest_scale: f32,
    pub(super) features: &'static [Feature],
    /// Those that exist on this platform.
    pub(super) commands: Vec<CommandState>,
    pub(super) awaiting_shortcut: Option<CommandSpec>,
    pub(super) state: &'a mut AnyMap,
    pub(super) intents: &'a mut Vec<Intent>,
    pub(super) is_dialog_closing: bool,
}

/// A command as it stands in this frame.
pub(super) struct CommandState {
    pub command: CommandSpec,
    pub is_allowed: bool,
    pub is_on: bool,
}

impl PanelContext<'_> {
    /// The board's colours.
    pub fn palette(&self) -> Palette {
        self.tab.palette(self.options)
    }

    /// A colour for lines that stands out on the board.
    pub fn ink(&self) -> Color32 {
        Color32::from_gray(if colour(self.palette().background).intensity() < 0.5 { 235 } else { 40 })
    }

    /// Lends a panel the value of this type that it keeps from frame to frame, and while it is closed.
    pub fn with_state<T: Any + Default>(&mut self, show: impl FnOnce(&mut T, &mut Self)) {
        let mut state = self.state.remove().unwrap_or_default();
        show(&mut state, self);
        self.state.insert(state);
    }

    pub fn advice(&self) -> Option<Advice> {
        self.features.iter().find_map(|feature| (feature.advice)(self))
    }

    pub(super) fn findables(&self) -> Vec<Findable> {
        self.features.iter().flat_map(|feature| (feature.findables)()).collect()
    }

    /// The patterns that are found by their comments too: the features', and then the catalogue's.
    pub(super) fn described_patterns(&self) -> Vec<Findable> {
        let open = |shell: &mut Shell, index| shell.apply(Action::PickObject(index));
        let objects = catalogue::documents().iter().enumerate().map(|(index, object)| Findable {
            about: &object.about,
            kind: SHAPE,
            preview: Some((object, first_line(&object.about))),
            open,
            index,
        });
        self.findables().into_iter().filter(|findable| findable.preview.is_some()).chain(objects).collect()
    }

    pub fn commands(&self) -> Vec<CommandSpec> {
        self.commands.iter().map(|state| state.command).collect()
    }

    pub fn commands_at(&self, place: Place) -> Vec<CommandSpec> {
        self.commands.iter().map(|state| state.command).filter(|command| command.places.contains(&place)).collect()
    }

    pub(super) fn state_of(&self, command: CommandSpec) -> Option<&CommandState> {
        self.commands.iter().find(|state| state.command == command)
    }

    pub fn allows(&self, command: impl Into<CommandSpec>) -> bool {
        self.state_of(command.into()).is_some_and(|state| state.is_allowed)
    }

    pub fn is_on(&self, command: impl Into<CommandSpec>) -> bool {
        self.state_of(command.into()).is_some_and(|state| state.is_on)
    }

    /// The command's name and its shortcut.
    pub fn tooltip(&self, command: impl Into<CommandSpec>) -> String {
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

    /// Has a function of the feature's called, if the control was clicked.
    pub fn call_on_click(&mut self, control: Response, function: impl FnOnce(&mut Shell) + Send + Sync + 'static) {
        self.act_on_click(control, Intent::call(function));
    }

    pub fn act_on_click(&mut self, control: Response, intent: impl Into<Intent>) {
        if control.clicked() {
            self.act(intent);
        }
    }

    pub fn close_dialog(&mut self) {
        self.is_dialog_closing = true;
    }

    /// If another tab has come to the front meanwhile, the dialog's own is shown again first.
    pub fn close_dialog_and(&mut self, intent: impl Into<Intent>) {
        self.close_dialog();
        self.act(Action::ShowTab(self.tab.id()));
        self.act(intent);
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.options.clone();
        change(&mut options);
        if options != *self.options {
            self.act(Action::SetOptions(options));
        }
    }

    /// Shows a command as an icon, perhaps with a word beside it, and leaves the click to the caller.
    pub fn tool_toggle(&self, ui: &mut Ui, command: CommandSpec, icon: &str, word: Option<&str>) -> Response {
        let tooltip = self.tooltip(command);
        let toggle = |ui: &mut Ui| match word {
            Some(word) => widgets::word_toggle(ui, icon, word, &tooltip, self.is_on(command)),
            None => widgets::icon_toggle(ui, icon, &tooltip, self.is_on(command)),
        };
        ui.add_enabled_ui(self.allows(command), toggle).inner
    }

    /// A command as an icon.
    pub fn tool(&mut self, ui: &mut Ui, command: impl Into<CommandSpec>, icon: &str) {
        let command = command.into();
        self.act_on_click(self.tool_toggle(ui, command, icon, None), command);
    }

    /// The frame of a bar around the board.
    pub fn bar_frame(&self, ui: &Ui) -> egui::Frame {
        let margin =
            egui::Margin::symmetric(if self.is_phone { 6 } else { 10 }, if self.has_large_controls { 3 } else { 5 });
        egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin)
    }

    /// The frame for a guide's panel, if there is room for one.
    pub fn guide_frame(&self, ui: &Ui) -> Option<egui::Frame> {
        let has_room = !self.has_side_panel || ui.ctx().content_rect().width() >= ROOM_FOR_TWO_SIDES;
        has_room.then(|| {
            self.bar_frame(ui).inner_margin(egui::Margin::symmetric(10, if self.has_large_controls { 4 } else { 10 }))
        })
    }

    /// The font of a guide's words.
    pub fn prose_font(&self) -> egui::FontId {
        egui::FontId::proportional(if self.has_large_controls { 14.5 } else { 16.5 })
    }

    /// A command as a button with its label.
    pub fn button(&mut self, ui: &mut Ui, command: impl Into<CommandSpec>) {
        let command = command.into();
        self.act_on_click(ui.add_enabled(self.allows(command), Button::new(command.label)), command);
    }
}
