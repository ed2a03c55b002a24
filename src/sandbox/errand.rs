//! Jobs that the player started, such as opening a file. Each ends in a change to the sandbox.

use std::time::Duration;

use super::Sandbox;
use crate::job::{Job, Pace};

/// Quicker work shows no progress bar, which would only flicker.
const QUIET_TIME: Duration = Duration::from_millis(150);

pub(super) type Ending = Box<dyn FnOnce(&mut Sandbox)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// It is void once the player has replaced the world or undone.
    ChangesWorld,
    /// It must be finished before the game exits.
    Saves,
    /// Nothing cancels it, and other errands wait for it.
    Recovers,
    Other,
}

pub struct Errand {
    label: &'static str,
    effect: Effect,
    job: Job<'static, Ending>,
}

impl Sandbox {
    pub(super) fn start_errand<T: 'static>(
        &mut self,
        (label, effect): (&'static str, Effect),
        work: impl AsyncFnOnce(&Pace) -> T + 'static,
        end: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let job = Job::new(self.host.clock, async |pace| {
            let result = work(pace).await;
            Box::new(move |sandbox: &mut Self| end(sandbox, result)) as Ending
        });
        let place = if effect == Effect::Recovers { 0 } else { self.errands.len() };
        self.errands.insert(place, Errand { label, effect, job });
    }

    /// One at a time, so that they take effect in the order they were asked for.
    pub(super) fn run_errands(&mut self, deadline: Duration) {
        while let Some(ending) = self.errands.first_mut().and_then(|errand| errand.job.run_until(deadline)) {
            self.errands.remove(0);
            ending(self);
        }
    }

    pub(super) fn has_errand(&self, effect: Effect) -> bool {
        self.errands.iter().any(|errand| errand.effect == effect)
    }

    pub(super) fn is_changing_world(&self) -> bool {
        self.has_errand(Effect::ChangesWorld)
    }

    pub(super) fn cancel_world_changes(&mut self) {
        self.errands.retain(|errand| errand.effect != Effect::ChangesWorld);
    }

    pub(super) fn keep_only_saves(&mut self) {
        self.errands.retain(|errand| errand.effect == Effect::Saves);
    }

    pub(super) fn cancel_work(&mut self) {
        if self.has_errand(Effect::Saves) {
            self.notices.warn_about_saving("Saving was cancelled. Nothing was written.");
        }
        self.errands.retain(|errand| errand.effect == Effect::Recovers);
        if !self.runner.is_running() {
            self.runner.stop();
        }
    }

    /// The long work that the player is waiting for, and how much of it is done.
    pub fn progress(&self) -> Option<(&'static str, f32)> {
        let errand = self.errands.first().map(|errand| (errand.label, errand.job.progress(), errand.job.worked()));
        let journey = self.runner.journey().map(|(done, worked)| ("Computing", done, worked));
        errand.or(journey).filter(|(.., worked)| *worked > QUIET_TIME).map(|(label, done, _)| (label, done))
    }
}
