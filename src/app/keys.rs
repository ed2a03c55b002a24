//! Keys to commands, by the table of shortcuts.

use bevy::input::keyboard::{Key as LogicalKey, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::FrameSystems;
use super::commands::{AnyCommand, Key, Shortcut};
use super::intent::Intents;
use super::modifiers::Modifiers;
use super::pointer::read_pointer;
use super::screen::Screen;
use crate::sandbox::Command;

/// The keys that bear A to Z on an English keyboard.
const LETTER_KEYS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
        KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

pub fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, read_keys.in_set(FrameSystems::Input).after(read_pointer));
}

fn read_keys(
    mut events: MessageReader<WindowEvent>,
    screen: Res<Screen>,
    mut intents: ResMut<Intents>,
    mut modifiers: Local<Modifiers>,
) {
    for event in events.read() {
        modifiers.follow(event);
        if let WindowEvent::KeyboardInput(input) = event
            && is_for_the_game(input, &screen)
            && let Some(command) = command_for(&input.logical_key, input.key_code, *modifiers)
            && (!input.repeat || command.repeats())
        {
            intents.push(command.into());
        }
    }
}

fn is_for_the_game(input: &KeyboardInput, screen: &Screen) -> bool {
    let works_a_control = matches!(input.logical_key, LogicalKey::Enter | LogicalKey::Space | LogicalKey::Escape);
    let is_for_the_panels = screen.is_captured || (screen.has_focus && works_a_control);
    input.state.is_pressed() && !is_for_the_panels
}

/// Any character that means nothing else pauses.
fn command_for(logical: &LogicalKey, place: KeyCode, modifiers: Modifiers) -> Option<AnyCommand> {
    let bound = key_of(logical, place, modifiers).and_then(|key| {
        // A symbol already says whether Shift was needed.
        let is_symbol = matches!(key, Key::Char(symbol) if !symbol.is_ascii_alphabetic());
        let shift = modifiers.shift && !is_symbol;
        AnyCommand::with_shortcut(Shortcut { key, ctrl: modifiers.command, alt: modifiers.alt, shift })
    });
    let is_typing = matches!(logical, LogicalKey::Character(_)) && !modifiers.command && !modifiers.alt;
    bound.or(is_typing.then_some(Command::Pause.into()))
}

fn key_of(logical: &LogicalKey, place: KeyCode, modifiers: Modifiers) -> Option<Key> {
    Some(match logical {
        LogicalKey::Character(text) => match text.parse::<char>() {
            Ok(letter) if letter.is_ascii_alphabetic() => Key::Char(letter.to_ascii_uppercase()),
            Ok(symbol) if symbol.is_ascii() && !modifiers.alt => Key::Char(symbol),
            _ => letter_at(place)?,
        },
        LogicalKey::Dead(_) if modifiers.alt => letter_at(place)?,
        LogicalKey::Backspace => Key::Backspace,
        LogicalKey::Delete => Key::Delete,
        LogicalKey::End => Key::End,
        LogicalKey::Enter => Key::Enter,
        LogicalKey::Escape => Key::Escape,
        LogicalKey::F1 => Key::F1,
        LogicalKey::Home => Key::Home,
        LogicalKey::PageDown => Key::PageDown,
        LogicalKey::PageUp => Key::PageUp,
        LogicalKey::Space => Key::Space,
        LogicalKey::Tab => Key::Tab,
        _ => return None,
    })
}

/// On a keyboard without Latin letters, or where Alt changes the letter, a key goes by its place.
fn letter_at(place: KeyCode) -> Option<Key> {
    let (letter, _) = ('A'..='Z').zip(LETTER_KEYS).find(|&(_, key)| key == place)?;
    Some(Key::Char(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: Modifiers = Modifiers { command: false, shift: false, alt: false };
    const SHIFT: Modifiers = Modifiers { shift: true, ..NONE };
    const ALT: Modifiers = Modifiers { alt: true, ..NONE };

    fn typing(text: &str, place: KeyCode, modifiers: Modifiers) -> Option<AnyCommand> {
        command_for(&LogicalKey::Character(text.into()), place, modifiers)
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
        assert_eq!(typing("†", KeyCode::KeyT, ALT), Some(Command::NewTab.into()));
        assert_eq!(typing("ˇ", KeyCode::KeyT, Modifiers { shift: true, ..ALT }), Some(Command::ReopenTab.into()));
    }

    #[test]
    fn an_unbound_character_pauses_unless_it_is_part_of_a_chord() {
        assert_eq!(typing("j", KeyCode::KeyJ, NONE), Some(Command::Pause.into()));
        assert_eq!(typing("d", KeyCode::KeyD, ALT), None);
    }
}
