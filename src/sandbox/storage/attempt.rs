//! Keeping one thing stored as it changes: what was sent, what arrived, and when to try next.

use std::time::Duration;

use super::autosave_file::AutosaveError;

const RETRY_DELAY: Duration = Duration::from_secs(2);

/// Follows the saves of one thing, whose state is told by a `Stamp`. They are answered in order.
pub struct Attempts<Stamp> {
    stored: Option<Stamp>,
    /// Being encoded, or waiting for the store's answer, the oldest first.
    under_way: Vec<Stamp>,
    failure: Option<AutosaveError>,
    /// When the last one ended. Absent if the next need not wait.
    rested_since: Option<Duration>,
}

impl<Stamp: PartialEq> Attempts<Stamp> {
    pub fn new(stored: Option<Stamp>) -> Self {
        Self { stored, under_way: Vec::new(), failure: None, rested_since: None }
    }

    pub fn stored(&self) -> Option<&Stamp> {
        self.stored.as_ref()
    }

    /// Why the last save failed, until one succeeds.
    pub fn failure(&self) -> Option<&AutosaveError> {
        self.failure.as_ref()
    }

    pub fn is_under_way(&self) -> bool {
        !self.under_way.is_empty()
    }

    /// When to save `present`, if it needs saving, leaving `interval` since the last time.
    pub fn due(&self, present: &Stamp, interval: Duration) -> Option<Duration> {
        if self.under_way.last().or(self.stored()) == Some(present) {
            return None;
        }
        match self.rested_since {
            None => Some(Duration::ZERO),
            Some(_) if self.is_under_way() => None,
            Some(since) if self.failure.is_some() => Some(since + interval.max(RETRY_DELAY)),
            Some(since) => Some(since + interval),
        }
    }

    /// The next save waits neither for its interval nor for the one before.
    pub fn hurry(&mut self) {
        self.rested_since = None;
    }

    pub fn begin(&mut self, stamp: Stamp, now: Duration) {
        self.under_way.push(stamp);
        self.rested_since = Some(now);
    }

    /// Takes the store's answer to the oldest save.
    pub fn end(&mut self, outcome: Result<(), AutosaveError>, now: Duration) {
        if !self.under_way.is_empty() {
            let stamp = self.under_way.remove(0);
            if outcome.is_ok() {
                self.stored = Some(stamp);
            }
        }
        self.note(outcome.err(), now);
    }

    /// The newest save never got as far as the store.
    pub fn abandon(&mut self, failure: AutosaveError, now: Duration) {
        self.under_way.pop();
        self.note(Some(failure), now);
    }

    fn note(&mut self, failure: Option<AutosaveError>, now: Duration) {
        self.failure = failure;
        self.rested_since = self.rested_since.map(|_| now);
    }
}
