//! The egui frame around the board: bars, menus, dialogs and widgets, with places for features to fill.
//!
//! Panels only read, and emit [`Intent`]s. So all of this runs without Bevy, and nothing here knows a feature.
//!
//! The menus, the tooltips, the palette and the help all read one [`CommandSpec`]. A [`Dialog`] is a closure that owns
//! its fields, and one that arrives late waits its turn. No file replaces a tab's world while a form is open on it.

mod bars;
mod board;
mod command_table;
mod commands;
mod context;
mod device;
mod dialogs;
mod feature;
mod intent;
mod layout;
mod picker;
mod presenting;
mod style;
mod text;
pub mod widgets;

use std::rc::Rc;
use std::time::Duration;

use anymap3::AnyMap;
use rustc_hash::FxHashSet;

use crate::sandbox::{Action, Host, OpenAs, Prompt, Sandbox, Source};
pub use bars::menus;
pub use board::{Canvas, WindowPixels, messages, paint_arrow, placing};
pub use command_table::COMMAND_SEARCH;
use command_table::{
    ADD_TO_LIBRARY, BRUSH, DELETE_SHAPE, GO_TO, Item, KEYS, LINE_SHAPE, MENUS, OPTIONS, PRESENT, RANDOM, RULE, SHAPES,
};
use commands::Effect;
pub use commands::{CommandSpec, Key, Keymap, Place, Shortcut, shortcut};
pub use context::PanelContext;
pub use device::Device;
use dialogs::DialogQueue;
pub use dialogs::{Dialog, paths};
pub use feature::{Advice, Feature, Findable};
pub use intent::Intent;
pub use layout::{Interface, Outcome};
pub use style::{colour, success};
pub use text::{ForeignText, icons, lettering};
pub use widgets::animation::{self, Animation, AnimationClock};
pub use widgets::form::{self, MainField};
pub use widgets::number_field::{self, NumberField, Scale};
pub use widgets::thumbnail::{ROW_HEIGHT, Row, Subject, Thumbnails};

/// The sandbox, its features, and which panels are open. It derefs to the sandbox.
#[derive(derive_more::Deref, derive_more::DerefMut)]
pub struct Shell {
    #[deref]
    #[deref_mut]
    pub sandbox: Sandbox,
    /// What features and panels keep, whichever tab is showing.
    pub state: AnyMap,
    features: &'static [Feature],
    commands: Rc<[CommandSpec]>,
    dialogs: DialogQueue,
    /// The command that opened it.
    side_panel: Option<CommandSpec>,
    /// The ids of the switches that are on.
    switches: FxHashSet<&'static str>,
    /// The command whose new key is about to be pressed.
    awaiting_shortcut: Option<CommandSpec>,
}

impl Shell {
    pub fn new(host: Host, features: &'static [Feature]) -> Self {
        let mut sandbox = Sandbox::new(host);
        sandbox.recognisers = features.iter().filter_map(|feature| feature.recognise).collect();
        let commands = command_table::all().chain(features.iter().flat_map(|feature| feature.commands.iter().copied()));
        Self {
            sandbox,
            state: AnyMap::default(),
            features,
            commands: commands.collect(),
            dialogs: DialogQueue::default(),
            side_panel: None,
            switches: FxHashSet::default(),
            awaiting_shortcut: None,
        }
    }

    /// Does what the player wants.
    pub fn act(&mut self, intent: impl Into<Intent>) {
        self.sandbox.pinned_tab = self.dialogs.tab();
        match intent.into() {
            Intent::Act(action) => self.offer(action),
            Intent::Command(command) if self.allows(command) => self.obey(command),
            Intent::Command(_) => {}
            Intent::CloseSidePanel => self.side_panel = None,
            Intent::Call(function) => function(self),
        }
        self.update();
    }

    /// One tick of the fixed timestep.
    pub fn tick(&mut self, elapsed: Duration, deadline: Duration) {
        self.sandbox.tick(elapsed, deadline);
        self.update();
    }

    /// Once a frame, gives the jobs the time until `deadline`, and lets the features take their results.
    pub fn work(&mut self, deadline: Duration) {
        self.update();
        self.sandbox.work(deadline);
        self.update();
    }

    /// Whether the command would do anything now.
    pub fn allows(&self, command: impl Into<CommandSpec>) -> bool {
        let command = command.into();
        if let Effect::Sandbox(command) = command.effect {
            self.sandbox.allows(command) || self.stand_in(command).is_some()
        } else {
            (command.is_allowed)(self)
        }
    }

    /// Whether the command switches something, and has it on.
    pub fn is_on(&self, command: CommandSpec) -> bool {
        (command.is_on)(self)
            || match command.effect {
                Effect::Sandbox(command) => self.sandbox.is_on(command) == Some(true),
                Effect::SidePanel(_) => self.side_panel == Some(command),
                Effect::Switch => self.switches.contains(command.id),
                Effect::Tool(tool) => self.tools.tool() == tool,
                Effect::Dialog(_) | Effect::Call(_) => false,
            }
    }

    pub fn keymap(&self, is_mac: bool) -> Keymap {
        Keymap::new(self.commands.clone(), &self.options, is_mac)
    }

    pub fn is_awaiting_shortcut(&self) -> bool {
        self.awaiting_shortcut.is_some() && self.dialog().is_some()
    }

    /// Binds the key that was awaited. `None` cancels the rebinding.
    pub fn bind_shortcut(&mut self, shortcut: Option<Shortcut>) {
        if let Some((command, shortcut)) = self.awaiting_shortcut.take().zip(shortcut) {
            Keymap::bind(&mut self.sandbox.options, command, shortcut);
        }
    }

    pub fn is_presenting(&self) -> bool {
        self.is_on(PRESENT)
    }

    pub fn stop_presenting(&mut self) {
        self.switches.remove(PRESENT.id);
    }

    /// The one that is open.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialogs.first()
    }

    /// The command that opened the side panel.
    pub fn side_panel(&self) -> Option<CommandSpec> {
        self.side_panel
    }

    /// Opens a dialog that the player has just asked for.
    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.awaiting_shortcut = None;
        self.dialogs.open(dialog, self.sandbox.tab().id());
    }

    /// For the result of long work, which waits for any dialog that is open.
    pub fn queue_dialog(&mut self, dialog: Dialog) {
        self.dialogs.queue(dialog);
    }

    /// Makes room for a guide.
    pub fn close_panels(&mut self) {
        self.side_panel = None;
        self.switches.remove(BRUSH.id);
    }

    /// What a browser's Back does: it closes the dialog, or else the side panel.
    #[cfg(target_arch = "wasm32")]
    pub fn go_back(&mut self) {
        self.awaiting_shortcut = None;
        if !self.dialogs.close() {
            self.side_panel = None;
        }
    }

    fn offer(&mut self, action: Action) {
        if !self.features.iter().any(|feature| (feature.intercept)(self, &action)) {
            self.sandbox.apply(action);
        }
    }

    fn stand_in(&self, command: crate::sandbox::Command) -> Option<CommandSpec> {
        let all = self.features.iter().flat_map(|feature| feature.stand_ins);
        let mut others = all.filter(|(each, _)| *each == command).map(|&(_, other)| other);
        others.find(|&other| !self.sandbox.allows(command) && self.allows(other))
    }

    fn obey(&mut self, command: CommandSpec) {
        match command.effect {
            Effect::Sandbox(command) => match self.stand_in(command) {
                Some(other) => self.obey(other),
                None => self.offer(command.into()),
            },
            Effect::SidePanel(_) => self.side_panel = (self.side_panel != Some(command)).then_some(command),
            Effect::Switch if self.switches.remove(command.id) => {}
            Effect::Switch => _ = self.switches.insert(command.id),
            Effect::Tool(tool) => self.take_up_tool(tool),
            Effect::Dialog(make) => {
                let dialog = make(self);
                self.open_dialog(dialog);
            }
            Effect::Call(function) => function(self),
        }
    }

    /// After anything that may have changed the game, lets all its parts follow.
    fn update(&mut self) {
        self.sandbox.catch_up();
        for prompt in std::mem::take(&mut self.sandbox.outbox.prompts) {
            match prompt {
                Prompt::Pasted(text) => {
                    let source = Source::Bytes { name: "the clipboard".into(), bytes: text.into_bytes() };
                    self.offer(Action::Open(source, OpenAs::NewTab));
                }
                Prompt::Shapes => self.side_panel = Some(SHAPES),
                Prompt::Question(question) => self.queue_dialog(dialogs::question::dialog(*question)),
                Prompt::Exit(question) => self.dialogs.interrupt(dialogs::question::dialog(*question)),
                Prompt::Import(import) => self.queue_dialog(dialogs::import::dialog(import, self.rule_book())),
                Prompt::Warnings(warnings) => self.dialogs.interrupt(dialogs::warnings::dialog(warnings)),
            }
        }
        for feature in self.features {
            (feature.update)(self);
        }
        self.sandbox.catch_up();
        self.sandbox.pinned_tab = self.dialogs.tab();
    }
}

#[cfg(test)]
pub mod tests;
