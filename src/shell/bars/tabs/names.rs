//! What a tab is called, on the screen and to a screen reader.

use crate::number::shortened;
use crate::sandbox::{Activity, OpenTab};
use crate::shell::icons;

/// A file can give its pattern a name of any length.
const MAX_CHARS: usize = 100;

fn title(tab: &OpenTab) -> String {
    shortened(&tab.title(), MAX_CHARS)
}

/// The title, after an icon for what the tab is doing and a dot for unsaved changes. They are in front so that a long
/// title cannot hide them.
pub fn shown(tab: &OpenTab) -> String {
    let icon = tab.activity().map_or(String::new(), |activity| format!("{} ", describe(activity).0));
    format!("{icon}{}{}", if tab.has_unsaved_changes() { "• " } else { "" }, title(tab))
}

pub fn spoken(tab: &OpenTab) -> String {
    let word = tab.activity().map_or(String::new(), |activity| format!(", {}", describe(activity).1));
    format!("{}{}{word}", title(tab), if tab.has_unsaved_changes() { ", unsaved" } else { "" })
}

/// An icon and a word.
fn describe(activity: Activity) -> (&'static str, &'static str) {
    match activity {
        Activity::Working => (icons::PLAY, "working"),
        Activity::Settled => (icons::CHECK_CIRCLE, "settled"),
        Activity::Arrived => (icons::CHECK_CIRCLE, "arrived"),
        Activity::Failed => (icons::WARNING, "stopped by an error"),
    }
}

/// For the button that closes it.
pub fn closing(tab: &OpenTab) -> String {
    format!("Close {}", title(tab))
}
