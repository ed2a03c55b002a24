//! Keys to commands, by the table of shortcuts.

use bevy::input::keyboard::Key as LogicalKey;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::Device;
use super::FrameSystems;
use super::Intents;
use super::modifiers::Modifiers;
use super::platform::Game;
use super::pointer::read_pointer;
use super::screen::Screen;
use crate::sandbox::Command;
use crate::shell::{COMMAND_SEARCH, CommandSpec, Intent, Key, Keymap, Shell, Shortcut};

/// The keys that bear A to Z, and then 0 to 9, on an American keyboard.
const PLACES: [KeyCode; 36] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
        KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7,
        Digit8, Digit9,
    ]
};
const LETTERS: usize = 26;
const FUNCTION_KEYS: [LogicalKey; 12] = {
    use LogicalKey::*;
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
};

pub fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, read_keys.in_set(FrameSystems::Input).after(read_pointer));
}

fn read_keys(
    mut events: MessageReader<WindowEvent>,
    screen: Res<Screen>,
    device: Res<Device>,
    game: NonSend<Game>,
    mut intents: ResMut<Intents>,
    mut modifiers: Local<Modifiers>,
) {
    for event in events.read() {
        modifiers.follow(event);
        let WindowEvent::KeyboardInput(input) = event else { continue };
        let press = Press { logical: &input.logical_key, place: input.key_code, modifiers: *modifiers };
        let is_escape = input.logical_key == LogicalKey::Escape;
        if !input.state.is_pressed() {
            continue;
        } else if screen.awaits_shortcut {
            // The Enter that chose the command may still be held.
            if let Some(&shortcut) = press.readings().first().filter(|_| !input.repeat) {
                intents.push(Intent::call(move |shell| shell.bind_shortcut((!is_escape).then_some(shortcut))));
            }
        } else if screen.is_presenting && is_escape && !screen.is_captured {
            intents.push(Intent::call(Shell::stop_presenting));
        } else if let Some(command) = press.command(&game.keymap(device.is_mac), game.tab().selection().is_some())
            && press.gets_past_panels(command, &screen)
            && (!input.repeat || command.repeats)
        {
            intents.push(command.into());
        }
    }
}

/// A key that has gone down.
struct Press<'a> {
    /// What the layout makes of it, with Shift, Option or AltGr.
    logical: &'a LogicalKey,
    place: KeyCode,
    modifiers: Modifiers,
}

impl Press<'_> {
    /// Any character that means nothing else pauses.
    fn command(&self, keymap: &Keymap, has_selection: bool) -> Option<CommandSpec> {
        let bound = self.readings().into_iter().find_map(|shortcut| keymap.command_for(shortcut, has_selection));
        let Modifiers { command, alt, .. } = self.modifiers;
        let is_typing = matches!(self.logical, LogicalKey::Character(_)) && !command && !alt;
        bound.or(is_typing.then_some(Command::Pause.into()))
    }

    /// Whether its command is given, or a dialog, a menu or a control keeps the key.
    fn gets_past_panels(&self, command: CommandSpec, screen: &Screen) -> bool {
        use LogicalKey::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
        if screen.is_captured {
            let types_nothing = self.modifiers.command && !self.modifiers.alt;
            return screen.yields_to_search && types_nothing && command == COMMAND_SEARCH;
        }
        let works_a_control =
            matches!(self.logical, Enter | Space | Escape | ArrowLeft | ArrowRight | ArrowUp | ArrowDown);
        !(screen.has_focus && works_a_control)
    }

    /// The shortcuts that it may stand for, the likeliest first.
    fn readings(&self) -> Vec<Shortcut> {
        let Modifiers { command: ctrl, shift, alt } = self.modifiers;
        let with = |key: Key| {
            // A symbol already says whether Shift was needed.
            let is_symbol = matches!(key, Key::Char(symbol) if !symbol.is_ascii_alphabetic());
            Shortcut { key, ctrl, alt, shift: shift && !is_symbol }
        };
        let by_place = self.american_character().map(|character| with(Key::Char(character)));
        let readings = match self.logical {
            LogicalKey::Character(text) => match text.parse::<char>() {
                Ok(letter) if letter.is_ascii_alphabetic() => vec![Some(with(Key::Char(letter.to_ascii_uppercase())))],
                // A Mac's Option, and Windows' Ctrl+Alt, may only have been needed to type the symbol.
                Ok(symbol) if symbol.is_ascii() && alt => {
                    let typed = with(Key::Char(symbol));
                    vec![Some(typed), Some(Shortcut { ctrl: false, alt: false, ..typed }), by_place]
                }
                // A French keyboard has symbols where the digits are.
                Ok(symbol) if symbol.is_ascii() => {
                    vec![
                        Some(with(Key::Char(symbol))),
                        by_place.filter(|_| PLACES[LETTERS..].contains(&self.place) && !shift),
                    ]
                }
                _ => vec![by_place],
            },
            LogicalKey::Dead(_) if alt => vec![by_place],
            named => vec![named_key(named).map(with)],
        };
        readings.into_iter().flatten().collect()
    }

    /// On a keyboard without Latin letters, or where Option changes the letter, a key goes by its place.
    fn american_character(&self) -> Option<char> {
        let by_shift = |plain: char, shifted: char| Some(if self.modifiers.shift { shifted } else { plain });
        match self.place {
            KeyCode::BracketLeft => by_shift('[', '{'),
            KeyCode::BracketRight => by_shift(']', '}'),
            KeyCode::Comma => by_shift(',', '<'),
            KeyCode::Period => by_shift('.', '>'),
            place => ('A'..='Z')
                .chain('0'..='9')
                .zip(PLACES)
                .find_map(|(character, key)| (key == place).then_some(character)),
        }
    }
}

fn named_key(logical: &LogicalKey) -> Option<Key> {
    Some(match logical {
        LogicalKey::ArrowDown => Key::Down,
        LogicalKey::ArrowLeft => Key::Left,
        LogicalKey::ArrowRight => Key::Right,
        LogicalKey::ArrowUp => Key::Up,
        LogicalKey::Backspace => Key::Backspace,
        LogicalKey::Delete => Key::Delete,
        LogicalKey::End => Key::End,
        LogicalKey::Enter => Key::Enter,
        LogicalKey::Escape => Key::Escape,
        LogicalKey::Home => Key::Home,
        LogicalKey::PageDown => Key::PageDown,
        LogicalKey::PageUp => Key::PageUp,
        LogicalKey::Space => Key::Space,
        LogicalKey::Tab => Key::Tab,
        other => Key::Function(FUNCTION_KEYS.iter().position(|key| key == other)? as u8 + 1),
    })
}

#[cfg(test)]
mod tests {
    use bevy::input::keyboard::KeyboardInput;

    use super::*;
    use crate::sandbox::tests::host;

    const NONE: Modifiers = Modifiers { command: false, shift: false, alt: false };
    const SHIFT: Modifiers = Modifiers { shift: true, ..NONE };
    const ALT: Modifiers = Modifiers { alt: true, ..NONE };
    const CTRL: Modifiers = Modifiers { command: true, ..NONE };

    fn typing(text: &str, place: KeyCode, modifiers: Modifiers) -> Option<CommandSpec> {
        let press = Press { logical: &LogicalKey::Character(text.into()), place, modifiers };
        press.command(&Shell::new(host(), &[]).keymap(false), false)
    }

    #[test]
    fn shift_counts_with_a_letter_but_not_with_a_symbol() {
        assert_eq!(typing("f", KeyCode::KeyF, NONE), Some(Command::Fit.into()));
        assert_eq!(typing("F", KeyCode::KeyF, SHIFT), Some(Command::Follow.into()));
        assert_eq!(typing(">", KeyCode::Period, SHIFT), Some(Command::RotateRight.into()));
    }

    #[test]
    fn a_key_that_types_no_latin_letter_goes_by_its_place() {
        assert_eq!(typing("в", KeyCode::KeyD, NONE), Some(Command::Draw.into()));
        assert_eq!(typing("я", KeyCode::KeyZ, CTRL), Some(Command::Undo.into()));
        assert_eq!(typing("ъ", KeyCode::BracketRight, NONE), Some(Command::ZoomIn.into()));
        assert_eq!(typing("Б", KeyCode::Comma, SHIFT), Some(Command::RotateLeft.into()));
        assert_eq!(typing("б", KeyCode::Comma, CTRL).unwrap().id, "Options");
        assert_eq!(typing("\"", KeyCode::Digit3, NONE), Some(Command::ColourTrails.into()));
        assert_eq!(typing("†", KeyCode::KeyT, ALT), Some(Command::NewTab.into()));
        assert_eq!(typing("ˇ", KeyCode::KeyT, Modifiers { shift: true, ..ALT }), Some(Command::ReopenTab.into()));
    }

    #[test]
    fn a_symbol_that_needs_option_or_ctrl_and_alt_is_that_symbol() {
        assert_eq!(typing("[", KeyCode::Digit5, ALT), Some(Command::ZoomOut.into()));
        assert_eq!(typing("]", KeyCode::Digit9, Modifiers { command: true, ..ALT }), Some(Command::ZoomIn.into()));
    }

    #[test]
    fn alt_gr_is_no_ctrl_even_where_a_browser_says_so() {
        let mut modifiers = NONE;
        for (key_code, logical_key) in
            [(KeyCode::ControlLeft, LogicalKey::Control), (KeyCode::AltRight, LogicalKey::AltGraph)]
        {
            let state = bevy::input::ButtonState::Pressed;
            let input =
                KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: Entity::PLACEHOLDER };
            modifiers.follow(&input.into());
        }
        assert_eq!(typing("]", KeyCode::Digit9, modifiers), Some(Command::ZoomIn.into()));
    }

    #[test]
    fn only_the_searchs_chord_gets_past_a_dialog_and_only_where_nothing_would_be_lost() {
        let gets_past = |yields_to_search: bool, modifiers: Modifiers, command: CommandSpec| {
            let screen = Screen { is_captured: true, yields_to_search, ..default() };
            let press = Press { logical: &LogicalKey::Character("k".into()), place: KeyCode::KeyK, modifiers };
            press.gets_past_panels(command, &screen)
        };
        assert!(gets_past(true, CTRL, COMMAND_SEARCH));
        assert!(!gets_past(true, NONE, COMMAND_SEARCH));
        assert!(!gets_past(true, CTRL, Command::Open.into()));
        assert!(!gets_past(false, CTRL, COMMAND_SEARCH));
    }

    #[test]
    fn an_unbound_character_pauses_unless_it_is_part_of_a_chord() {
        assert_eq!(typing("j", KeyCode::KeyJ, NONE), Some(Command::Pause.into()));
        assert_eq!(typing("d", KeyCode::KeyD, ALT), None);
    }
}
