//! The open worlds: a strip of tabs, or a button that lists them.

mod list;
mod names;
mod strip;

use super::context::PanelContext;
pub use list::list_button;
pub use strip::TabStrip;

/// A window lower than this, in points, cannot spare a row for the strip.
const ROOM_FOR_STRIP: f32 = 440.0;

/// How the tabs are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TabControl {
    /// There is only one.
    Hidden,
    Strip,
    /// As a button in the toolbar.
    List,
}

impl TabControl {
    pub fn suiting(context: &PanelContext, window_height: f32) -> Self {
        if context.sandbox.tabs().len() < 2 {
            Self::Hidden
        } else if context.is_phone || window_height < ROOM_FOR_STRIP {
            Self::List
        } else {
            Self::Strip
        }
    }
}
