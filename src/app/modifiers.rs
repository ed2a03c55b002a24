//! Which modifier keys are held.

use bevy::input::keyboard::{Key, KeyCode, KeyboardInput};
use bevy::window::WindowEvent;

/// Followed event by event, since on a slow frame a whole chord can come and go at once.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    /// Ctrl or Cmd.
    pub command: bool,
    pub shift: bool,
    /// Not AltGr, which types symbols.
    pub alt: bool,
}

impl Modifiers {
    pub fn follow(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput(input) => self.follow_key(input),
            WindowEvent::WindowFocused(focus) if !focus.focused => *self = Self::default(),
            _ => {}
        }
    }

    fn follow_key(&mut self, input: &KeyboardInput) {
        let is_pressed = input.state.is_pressed();
        match (input.key_code, &input.logical_key) {
            // Browsers on Windows report a Ctrl press before every AltGr.
            (_, Key::AltGraph) => *self = Self { shift: self.shift, ..Self::default() },
            (KeyCode::ShiftLeft | KeyCode::ShiftRight, _) => self.shift = is_pressed,
            // While Shift is held, X11 calls the Alt key Meta, or nothing that has a name here.
            (KeyCode::AltLeft | KeyCode::AltRight, Key::Alt | Key::Meta | Key::Unidentified(_)) => {
                self.alt = is_pressed;
            }
            (_, Key::Control | Key::Super | Key::Meta) => self.command = is_pressed,
            (KeyCode::AltLeft | KeyCode::AltRight, _) => self.alt = false,
            _ => {}
        }
    }
}
