//! The open worlds: a strip of tabs, or a button that lists them.

mod list;
mod names;
mod strip;

use crate::sandbox::OpenTab;
use crate::shell::PanelContext;
use crate::shell::context::SIDEWAYS_PHONE_HEIGHT;
pub use list::list_button;
pub use strip::TabStrip;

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
    pub fn suiting(context: &PanelContext, tabs: &[OpenTab], window_height: f32) -> Self {
        if tabs.len() < 2 {
            Self::Hidden
        } else if context.is_phone || window_height < SIDEWAYS_PHONE_HEIGHT {
            Self::List
        } else {
            Self::Strip
        }
    }
}
