//! The list of commands, and their keys.

use super::*;
use crate::sandbox::Options;
use crate::shell::shortcut::{ctrl, plain};
use crate::shell::{Item, Key, Keymap, MENUS};

#[test]
fn every_command_is_listed_once() {
    let commands = all_commands();
    for id in Command::ALL.iter().map(|command| command.name()).chain(commands.iter().map(|command| command.id)) {
        assert_eq!(commands.iter().filter(|each| each.id == id).count(), 1, "{id}");
    }
}

#[test]
fn a_command_with_shortcuts_has_one_that_works_in_a_browser() {
    for command in all_commands().iter().filter(|command| !command.shortcuts.is_empty()) {
        assert!(command.shortcuts.iter().any(|shortcut| !shortcut.is_kept_by_browsers()), "{}", command.label);
    }
}

#[test]
fn no_two_commands_share_a_shortcut() {
    let keymap = Keymap::new(all_commands().into(), &Options::default(), false);
    for command in all_commands() {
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
    let keymap = Keymap::new(all_commands().into(), &options, false);
    let commands = [Key::Space, Key::Enter, Key::Char('F')].map(|key| keymap.command_for(plain(key), false));
    assert_eq!(commands, [Some(Command::Run.into()), None, Some(Command::Fit.into())]);
    assert_eq!(keymap.text(Command::Step.into()), "");
}

#[test]
fn the_stored_sample_of_chosen_keys_opens_whole() {
    let options: Options =
        serde_json::from_str(include_str!("../../../tests/stored/v1-options-more-keys.json")).unwrap();
    let keymap = Keymap::new(all_commands().into(), &options, false);
    let chosen = all_commands().into_iter().filter(|command| options.keys.contains_key(command.id));
    let texts: Vec<_> = chosen.map(|command| keymap.text(command)).collect();
    assert_eq!(texts, ["Space", "Ctrl+Shift+J"]);
}

#[test]
fn a_macs_delete_key_erases_a_selection_and_its_labels_say_cmd() {
    let mac = Keymap::new(all_commands().into(), &Options::default(), true);
    assert_eq!(mac.command_for(plain(Key::Backspace), true), Some(Command::Erase.into()));
    assert_eq!(mac.command_for(plain(Key::Backspace), false), Some(Command::StepBack.into()));
    assert_eq!(mac.command_for(ctrl(Key::Backspace), false), Some(Command::Clear.into()));
    assert_eq!(mac.text(Command::Save.into()), "Cmd+S");
}

#[test]
fn every_menu_can_be_read_at_a_glance() {
    for (title, menu) in MENUS {
        let lines = menu.iter().map(|item| match item {
            Item::Separator => 0,
            Item::Features(place) => all_commands().iter().filter(|command| command.places.contains(place)).count(),
            Item::Entry(_) | Item::Submenu(..) => 1,
        });
        assert!(lines.sum::<usize>() <= 13, "{title}");
    }
}
