//! Which keys give which commands: the table's, unless the player has chosen others.

use super::{AnyCommand, Key, Shortcut};
use crate::sandbox::{Command, Options};

/// The shortcuts in force.
#[derive(Clone)]
pub struct Keymap {
    /// Each of these commands has only the one shortcut, which no other then has.
    chosen: Vec<(AnyCommand, Shortcut)>,
    pub is_mac: bool,
}

impl Keymap {
    /// A choice that only a later release understands is passed over.
    pub fn new(options: &Options, is_mac: bool) -> Self {
        let read = |(id, shortcut): (&String, &serde_json::Value)| {
            let command = AnyCommand::all().find(|command| command.id() == *id)?;
            Some((command, serde_json::from_value(shortcut.clone()).ok()?))
        };
        Self { chosen: options.keys.iter().filter_map(read).collect(), is_mac }
    }

    /// Gives a command this shortcut, and takes it from any other.
    pub fn bind(options: &mut Options, command: AnyCommand, shortcut: Shortcut) {
        let stored = serde_json::json!(shortcut);
        options.keys.retain(|_, chosen| *chosen != stored);
        options.keys.insert(command.id(), stored);
    }

    pub fn chosen_for(&self, command: AnyCommand) -> Option<Shortcut> {
        self.chosen.iter().find(|(each, _)| *each == command).map(|&(_, shortcut)| shortcut)
    }

    /// Those that work on this platform, the usual one first.
    pub fn shortcuts(&self, command: AnyCommand) -> Vec<Shortcut> {
        if let Some(chosen) = self.chosen_for(command) {
            return vec![chosen];
        }
        let is_in_browser = cfg!(target_arch = "wasm32");
        let is_free = |shortcut: &Shortcut| {
            !(is_in_browser && shortcut.is_kept_by_browsers()) && self.chosen.iter().all(|(_, taken)| taken != shortcut)
        };
        command.entry().shortcuts.iter().copied().filter(is_free).collect()
    }

    /// A Mac's delete key is what others call Backspace. It erases when there is a selection, and otherwise steps back.
    pub fn command_for(&self, pressed: Shortcut, has_selection: bool) -> Option<AnyCommand> {
        let bound = |shortcut| AnyCommand::all().find(|&command| self.shortcuts(command).contains(&shortcut));
        let command = bound(pressed);
        let gives_way = command.is_none_or(|command| has_selection && command == Command::StepBack.into());
        if self.is_mac && pressed.key == Key::Backspace && gives_way {
            bound(Shortcut { key: Key::Delete, ..pressed }).or(command)
        } else {
            command
        }
    }

    /// The usual shortcut in words, which are empty if there is none.
    pub fn text(&self, command: AnyCommand) -> String {
        self.shortcuts(command).first().map(|shortcut| shortcut.text(self.is_mac)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::super::shortcut::{ctrl, plain};
    use super::*;
    use crate::app::commands::PanelCommand;

    #[test]
    fn no_two_commands_share_a_shortcut() {
        let keymap = Keymap::new(&Options::default(), false);
        for command in AnyCommand::all() {
            for shortcut in keymap.shortcuts(command) {
                assert_eq!(keymap.command_for(shortcut, true), Some(command), "{shortcut:?}");
            }
        }
    }

    #[test]
    fn a_chosen_key_replaces_the_commands_own_and_leaves_the_one_that_had_it() {
        let mut options = Options::default();
        Keymap::bind(&mut options, Command::Fit.into(), plain(Key::Space));
        Keymap::bind(&mut options, Command::Run.into(), plain(Key::Space));
        let keymap = Keymap::new(&options, false);
        let commands = [Key::Space, Key::Enter, Key::Char('F')].map(|key| keymap.command_for(plain(key), false));
        assert_eq!(commands, [Some(Command::Run.into()), None, Some(Command::Fit.into())]);
        assert_eq!(keymap.text(Command::Step.into()), "");
    }

    #[test]
    fn the_stored_sample_of_chosen_keys_opens_whole() {
        let options = serde_json::from_str(include_str!("../../../tests/stored/v1-options-more-keys.json")).unwrap();
        let keymap = Keymap::new(&options, false);
        let texts = [Command::Run.into(), PanelCommand::Census.into()].map(|command| keymap.text(command));
        assert_eq!(texts, ["Space", "Ctrl+Shift+J"]);
    }

    #[test]
    fn a_macs_delete_key_erases_a_selection_and_its_labels_say_cmd() {
        let mac = Keymap::new(&Options::default(), true);
        assert_eq!(mac.command_for(plain(Key::Backspace), true), Some(Command::Erase.into()));
        assert_eq!(mac.command_for(plain(Key::Backspace), false), Some(Command::StepBack.into()));
        assert_eq!(mac.command_for(ctrl(Key::Backspace), false), Some(Command::Clear.into()));
        assert_eq!(mac.text(Command::Save.into()), "Cmd+S");
    }
}
