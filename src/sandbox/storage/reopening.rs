//! "Reopen closed tab" for the tabs that were closed before this start. They are among the earlier worlds.

use std::time::Duration;

use crate::sandbox::platform::Listing;

#[derive(Default)]
pub enum Reopening {
    /// There was no start before this one.
    #[default]
    Nothing,
    NotListed,
    Listing,
    /// The names that are left, the newest last.
    Listed(Vec<String>),
}

impl Reopening {
    pub fn may_have_more(&self) -> bool {
        match self {
            Self::Nothing | Self::Listing => false,
            Self::NotListed => true,
            Self::Listed(names) => !names.is_empty(),
        }
    }

    /// Worlds from this start are left out, since those that were closed have been reopened already.
    pub fn listed(listings: &[Listing], since_start: Duration) -> Self {
        let is_older =
            |listing: &&Listing| listing.minutes_old.is_some_and(|minutes| minutes >= since_start.as_secs() / 60);
        Self::Listed(listings.iter().rev().filter(is_older).map(|listing| listing.name.clone()).collect())
    }
}
