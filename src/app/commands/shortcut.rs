//! A key with its modifiers.

use std::fmt;

/// A key that a shortcut can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A capital letter, or a symbol however it is typed.
    Char(char),
    Backspace,
    Delete,
    End,
    Enter,
    Escape,
    F1,
    Home,
    PageDown,
    PageUp,
    Space,
    Tab,
}

/// A key, and exactly the modifiers that are held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Char(symbol) => return write!(out, "{symbol}"),
            Self::Backspace => "Backspace",
            Self::Delete => "Delete",
            Self::End => "End",
            Self::Enter => "Enter",
            Self::Escape => "Escape",
            Self::F1 => "F1",
            Self::Home => "Home",
            Self::PageDown => "PageDown",
            Self::PageUp => "PageUp",
            Self::Space => "Space",
            Self::Tab => "Tab",
        };
        out.write_str(name)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_mac = cfg!(target_os = "macos");
        if self.ctrl {
            // A Mac keeps Cmd+Tab for itself.
            out.write_str(if is_mac && self.key != Key::Tab { "Cmd+" } else { "Ctrl+" })?;
        }
        if self.alt {
            out.write_str(if is_mac { "Option+" } else { "Alt+" })?;
        }
        if self.shift {
            out.write_str("Shift+")?;
        }
        write!(out, "{}", self.key)
    }
}
