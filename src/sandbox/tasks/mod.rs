//! Long work that the player asked for, such as opening a file. Tasks run one at a time, so that they take effect
//! in the order they were asked for.

use std::collections::VecDeque;
use std::pin::Pin;
use std::time::Duration;

use super::tab::TabId;
use crate::job::{Clock, Job, Pace};

/// Quicker work shows no progress bar, which would only flicker.
pub const QUIET_TIME: Duration = Duration::from_millis(150);

/// What a task will do, which decides what cancels it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It is void once the player has undone, or replaced that tab's world.
    Changes(TabId),
    /// It is void once the tab that is showing has changed in any way.
    Tries,
    /// It must be finished before the game exits.
    Saves,
    /// Nothing cancels it.
    Recovers,
    Other,
}

type Work<T> = Box<dyn FnOnce(Pace) -> Pin<Box<dyn Future<Output = T>>>>;

/// Work that a part has prepared, and that gives a `T`.
pub struct Task<T> {
    label: &'static str,
    effect: Effect,
    work: Work<T>,
}

impl<T: 'static> Task<T> {
    pub fn new(label: &'static str, effect: Effect, work: impl AsyncFnOnce(&Pace) -> T + 'static) -> Self {
        Self { label, effect, work: Box::new(|pace| Box::pin(async move { work(&pace).await })) }
    }

    /// Without a pause, for work that is known to be short.
    pub fn finish(self) -> T {
        crate::job::at_once(async |pace| (self.work)(pace.clone()).await)
    }
}

/// What is done with a task's result.
pub type Ending<Owner> = Box<dyn FnOnce(&mut Owner)>;

/// A task in the queue.
struct Queued<Owner> {
    label: &'static str,
    effect: Effect,
    job: Job<'static, Ending<Owner>>,
}

/// How far the first task has got.
pub struct Progress {
    pub label: &'static str,
    /// From 0 to 1.
    pub share: f32,
}

/// The queue. Each task ends in a change to its `Owner`.
pub struct Tasks<Owner> {
    clock: Clock,
    queue: VecDeque<Queued<Owner>>,
}

impl<Owner: 'static> Tasks<Owner> {
    pub fn new(clock: Clock) -> Self {
        Self { clock, queue: VecDeque::new() }
    }

    pub fn start<T: 'static>(&mut self, task: Task<T>, end: impl FnOnce(&mut Owner, T) + 'static) {
        let Task { label, effect, work } = task;
        let job = Job::new(self.clock, async |pace| {
            let result = work(pace.clone()).await;
            Box::new(move |owner: &mut Owner| end(owner, result)) as Ending<Owner>
        });
        let queued = Queued { label, effect, job };
        if effect == Effect::Recovers { self.queue.push_front(queued) } else { self.queue.push_back(queued) }
    }

    /// Works on the first task, and gives its ending if it is done.
    pub fn run_until(&mut self, deadline: Duration) -> Option<Ending<Owner>> {
        let ending = self.queue.front_mut()?.job.run_until(deadline)?;
        self.queue.pop_front();
        Some(ending)
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.queue.iter().any(|task| task.effect == effect)
    }

    pub fn cancel(&mut self, effect: Effect) {
        self.queue.retain(|task| task.effect != effect);
    }

    pub fn keep_only(&mut self, effects: &[Effect]) {
        self.queue.retain(|task| effects.contains(&task.effect));
    }

    pub fn progress(&self) -> Option<Progress> {
        let task = self.queue.front().filter(|task| task.job.worked() > QUIET_TIME)?;
        Some(Progress { label: task.label, share: task.job.progress() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_end_in_order_with_recovery_first_and_a_cancelled_one_never() {
        let mut tasks = Tasks::<Vec<u8>>::new(|| Duration::ZERO);
        for (number, effect) in (1..).zip([Effect::Saves, Effect::Changes(TabId(1)), Effect::Other, Effect::Recovers]) {
            tasks.start(Task::new("Counting", effect, async move |_| number), Vec::push);
        }
        tasks.cancel(Effect::Changes(TabId(1)));
        let mut ended = Vec::new();
        while let Some(ending) = tasks.run_until(Duration::MAX) {
            ending(&mut ended);
        }
        assert_eq!(ended, [4, 1, 3]);
    }
}
