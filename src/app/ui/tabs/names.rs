//! What a tab is called, on the screen and to a screen reader.

use crate::number::shortened;
use crate::sandbox::Tab;

/// A file can give its pattern a name of any length.
const MAX_CHARS: usize = 100;

fn title(tab: &Tab) -> String {
    shortened(&tab.title(), MAX_CHARS)
}

/// The title, after a dot if there are unsaved changes. The dot is in front so that a long title cannot hide it.
pub fn shown(tab: &Tab) -> String {
    if tab.has_unsaved_changes() { format!("• {}", title(tab)) } else { title(tab) }
}

pub fn spoken(tab: &Tab) -> String {
    if tab.has_unsaved_changes() { format!("{}, unsaved", title(tab)) } else { title(tab) }
}

/// For the button that closes it.
pub fn closing(tab: &Tab) -> String {
    format!("Close {}", title(tab))
}
