//! What a search may spend, and how far it has got.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::job::Pace;
use crate::number::readable;
use crate::pattern::Pattern;

/// The search's owner shares this with it, and may look at any time.
#[derive(Default)]
pub struct Effort {
    pub threads: usize,
    pub time_limit: Option<Duration>,
    /// Once it is set, the search ends with what it has.
    pub stop: Arc<AtomicBool>,
    was_cut_short: Cell<bool>,
    pub(super) dead_ends: Cell<u64>,
    pub(super) furthest: Cell<f32>,
    attempt: RefCell<Option<Pattern>>,
}

impl Effort {
    pub fn new(threads: usize, time_limit: Option<Duration>) -> Self {
        Self { threads, time_limit, ..Self::default() }
    }

    /// Whether it was stopped, or ran out of time.
    pub fn was_cut_short(&self) -> bool {
        self.was_cut_short.get()
    }

    /// How many attempts have come to nothing.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends.get()
    }

    /// The largest share of the unknown cells that an attempt has decided.
    pub fn furthest(&self) -> f32 {
        self.furthest.get()
    }

    /// How far it has got, in words.
    pub fn account(&self) -> String {
        let dead_ends = format!("{} dead ends", readable(self.dead_ends()));
        match (self.furthest() * 100.0) as u32 {
            0 => dead_ends,
            percent => format!("{dead_ends}; the furthest attempt decided {percent}% of the cells"),
        }
    }

    /// What the search is trying. It makes the next only once this one is taken.
    pub fn take_attempt(&self) -> Option<Pattern> {
        self.attempt.take()
    }

    pub(super) fn show(&self, attempt: impl FnOnce() -> Option<Pattern>) {
        if self.attempt.borrow().is_none() {
            self.attempt.replace(attempt());
        }
    }

    /// Reports the progress, or the time if more of that is spent. Pauses if that is due, and says whether to go on.
    pub(super) async fn goes_on(&self, progress: f32, pace: &Pace) -> bool {
        let time_spent = self.time_limit.map_or(0.0, |limit| pace.worked().div_duration_f32(limit));
        pace.report(progress.max(time_spent));
        pace.yield_if_due().await;
        self.was_cut_short.set(time_spent >= 1.0 || self.stop.load(Ordering::Relaxed));
        !self.was_cut_short()
    }
}
