//! What an answer is about.

use crate::sandbox::tab::{Tab, TabId, Version};

/// One moment of one tab.
#[derive(Clone, PartialEq)]
pub struct Moment {
    pub tab: TabId,
    pub version: Version,
}

impl Moment {
    pub fn of(tab: &Tab) -> Self {
        Self { tab: tab.id(), version: tab.version() }
    }
}
