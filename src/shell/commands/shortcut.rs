//! A key with its modifiers.

use serde::{Deserialize, Serialize};

/// A key that a shortcut can name. The names are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    /// A capital letter, or a symbol on any keyboard layout.
    Char(char),
    Backspace,
    Delete,
    End,
    Enter,
    Escape,
    /// F1 to F12.
    Function(u8),
    Left,
    Right,
    Up,
    Down,
    Home,
    PageDown,
    PageUp,
    Space,
    Tab,
}

/// A key, and exactly the modifiers that are held with it. The field names are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortcut {
    pub key: Key,
    /// Cmd counts too.
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

pub const fn plain(key: Key) -> Shortcut {
    Shortcut { key, ctrl: false, alt: false, shift: false }
}

pub const fn shift(key: Key) -> Shortcut {
    Shortcut { shift: true, ..plain(key) }
}

pub const fn ctrl(key: Key) -> Shortcut {
    Shortcut { ctrl: true, ..plain(key) }
}

pub const fn ctrl_shift(key: Key) -> Shortcut {
    Shortcut { ctrl: true, ..shift(key) }
}

pub const fn alt(key: Key) -> Shortcut {
    Shortcut { alt: true, ..plain(key) }
}

pub const fn alt_shift(key: Key) -> Shortcut {
    Shortcut { alt: true, ..shift(key) }
}

impl Shortcut {
    /// Browsers use these for their own tabs, and no page can have them.
    pub fn is_kept_by_browsers(self) -> bool {
        self.ctrl && matches!(self.key, Key::Char('T' | 'W') | Key::Tab | Key::PageUp | Key::PageDown)
    }

    /// As the keys are labelled on a Mac's keyboard, or on any other.
    pub fn text(self, is_mac: bool) -> String {
        // A Mac keeps Cmd+Tab for itself.
        let command = if is_mac && self.key != Key::Tab { "Cmd+" } else { "Ctrl+" };
        let modifiers =
            [(self.ctrl, command), (self.alt, if is_mac { "Option+" } else { "Alt+" }), (self.shift, "Shift+")];
        let key = match self.key {
            Key::Char(symbol) => symbol.into(),
            Key::Function(number) => format!("F{number}"),
            Key::Backspace if is_mac => "Delete".into(),
            Key::Enter if is_mac => "Return".into(),
            named => format!("{named:?}"),
        };
        modifiers.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)).collect::<String>() + &key
    }
}
