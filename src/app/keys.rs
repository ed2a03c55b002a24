//! Keys to commands, by the table of shortcuts.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::screen::Screen;
use super::{Actions, FrameSystems};
use crate::sandbox::Command;

const REPEATING: [Command; 8] = {
    use Command::*;
    [Step, StepBack, AdvanceArea, Faster, Slower, ZoomIn, ZoomOut, Undo]
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(FrameSystems::Input).after(super::pointer::read_pointer));
}

/// Followed event by event, since on a slow frame a whole chord can come and go at once.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub command: bool,
    pub shift: bool,
    alt: bool,
}

impl Modifiers {
    pub fn follow(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput(input) => match input.key_code {
                KeyCode::ShiftLeft | KeyCode::ShiftRight => self.shift = input.state.is_pressed(),
                _ if matches!(input.logical_key, Key::Control | Key::Super | Key::Meta) => {
                    self.command = input.state.is_pressed();
                }
                KeyCode::AltLeft | KeyCode::AltRight => {
                    self.alt = input.state.is_pressed() && input.logical_key == Key::Alt
                }
                _ => {}
            },
            WindowEvent::WindowFocused(focus) if !focus.focused => *self = Self::default(),
            _ => {}
        }
    }
}

/// As the table spells it, such as `Ctrl+Shift+Z` or `>`.
fn chord(input: &KeyboardInput, modifiers: Modifiers) -> String {
    let name = match &input.logical_key {
        Key::Character(text) if text.is_ascii() => text.to_uppercase(),
        // On a keyboard without Latin letters, a key goes by its place.
        Key::Character(_) => format!("{:?}", input.key_code).replace("Key", ""),
        named => format!("{named:?}"),
    };
    // A symbol already says whether Shift was needed.
    let shift = modifiers.shift && name.starts_with(|first: char| first.is_ascii_alphabetic());
    format!("{}{}{name}", if modifiers.command { "Ctrl+" } else { "" }, if shift { "Shift+" } else { "" })
}

fn read_keys(
    mut events: MessageReader<WindowEvent>,
    screen: Res<Screen>,
    mut actions: ResMut<Actions>,
    mut modifiers: Local<Modifiers>,
) {
    for event in events.read() {
        modifiers.follow(event);
        let WindowEvent::KeyboardInput(input) = event else { continue };
        let is_for_control = screen.has_focus && matches!(input.logical_key, Key::Enter | Key::Space | Key::Escape);
        if !input.state.is_pressed() || screen.is_captured || is_for_control || modifiers.alt {
            continue;
        }
        let chord = chord(input, *modifiers);
        let bound = Command::ALL.iter().copied().find(|command| command.shortcuts().contains(&chord.as_str()));
        let is_plain = matches!(input.logical_key, Key::Character(_)) && !modifiers.command;
        let command = bound.or(is_plain.then_some(Command::Pause));
        actions.extend(command.filter(|command| !input.repeat || REPEATING.contains(command)).map(Into::into));
    }
}
