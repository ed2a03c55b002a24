//! Which keys give which commands: the table's, unless the player has chosen others.

use std::rc::Rc;

use super::{CommandSpec, Key, Shortcut};
use crate::sandbox::{Command, Options};

/// The shortcuts in force.
#[derive(Clone)]
pub struct Keymap {
    commands: Rc<[CommandSpec]>,
    /// Each of these commands has only the one shortcut, which no other then has.
    chosen: Vec<(CommandSpec, Shortcut)>,
    pub is_mac: bool,
}

impl Keymap {
    /// A choice that only a later release understands is passed over.
    pub fn new(commands: Rc<[CommandSpec]>, options: &Options, is_mac: bool) -> Self {
        let read = |(id, shortcut): (&String, &serde_json::Value)| {
            let command = *commands.iter().find(|command| command.id == id)?;
            Some((command, serde_json::from_value(shortcut.clone()).ok()?))
        };
        Self { chosen: options.keys.iter().filter_map(read).collect(), commands, is_mac }
    }

    /// Gives a command this shortcut, and takes it from any other.
    pub fn bind(options: &mut Options, command: CommandSpec, shortcut: Shortcut) {
        let stored = serde_json::json!(shortcut);
        options.keys.retain(|_, chosen| *chosen != stored);
        options.keys.insert(command.id.into(), stored);
    }

    /// The shortcuts that the player has chosen.
    #[cfg(target_arch = "wasm32")]
    pub fn chosen(&self) -> impl Iterator<Item = Shortcut> {
        self.chosen.iter().map(|&(_, shortcut)| shortcut)
    }

    /// Those that work on this platform, the usual one first.
    pub fn shortcuts(&self, command: CommandSpec) -> Vec<Shortcut> {
        if let Some(&(_, chosen)) = self.chosen.iter().find(|(each, _)| *each == command) {
            return vec![chosen];
        }
        let is_in_browser = cfg!(target_arch = "wasm32");
        let is_free = |shortcut: &Shortcut| {
            !(is_in_browser && shortcut.is_kept_by_browsers()) && self.chosen.iter().all(|(_, taken)| taken != shortcut)
        };
        command.shortcuts.iter().copied().filter(is_free).collect()
    }

    /// A Mac's delete key is what others call Backspace. It erases when there is a selection, and otherwise steps back.
    pub fn command_for(&self, pressed: Shortcut, has_selection: bool) -> Option<CommandSpec> {
        let bound =
            |shortcut| self.commands.iter().copied().find(|&command| self.shortcuts(command).contains(&shortcut));
        let command = bound(pressed);
        let gives_way = command.is_none_or(|command| has_selection && command == Command::StepBack.into());
        if self.is_mac && pressed.key == Key::Backspace && gives_way {
            bound(Shortcut { key: Key::Delete, ..pressed }).or(command)
        } else {
            command
        }
    }

    /// The usual shortcut in words, which are empty if there is none.
    pub fn text(&self, command: CommandSpec) -> String {
        self.shortcuts(command).first().map(|shortcut| shortcut.text(self.is_mac)).unwrap_or_default()
    }
}
