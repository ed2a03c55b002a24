//! The one place where long work gets its time and its memory.
//!
//! Starting a [`Task`] gives a [`JobHandle`]. The result can be taken only from that, and dropping it cancels the
//! job. So a job whose handle is kept in a tab ends with the tab, and its answer can reach no other.
//!
//! Each frame's time is shared by [`Priority`], and the jobs of hidden tabs get the least. A job's `Pace` carries its
//! share of the memory limit, which every `Evolver` obeys. The runs share the engines' memory; the jobs that the player
//! waits for get at most half as much again, and the others a quarter. On the desktop, a panic in a job fails it alone.

mod pressure;
mod queue;
mod watcher;

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::time::Duration;

use super::tab::TabId;
use crate::engine::Settings;
use crate::job::{Clock, Job, Pace};
use pressure::Pressure;
pub use queue::Queue;
pub use watcher::Watcher;

/// Quicker work shows no progress bar, which would only flicker.
pub const QUIET_TIME: Duration = Duration::from_millis(150);
/// Slow frames leave a job little time, so its progress shows after this long in any case.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);
/// Runs leave so much of a frame to the jobs, if there are any.
const TIME_BESIDE_RUNS: Duration = Duration::from_millis(4);

/// How much a job matters, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Nobody asked for it.
    Idle,
    /// The player started it, and does other things meanwhile.
    Background,
    /// A panel or the board shows its result.
    Live,
    Autosave,
    /// It has a progress bar, as do all below. Only its own Cancel button stops it.
    Export,
    /// The player is waiting for it, and Esc cancels it.
    Foreground,
    /// Nothing cancels it: saving, and bringing the tabs back at the start.
    Essential,
}

type Work<T> = Box<dyn FnOnce(Pace) -> Pin<Box<dyn Future<Output = T>>>>;

/// Work that is ready to be started, and that gives a `T`.
pub struct Task<T> {
    label: &'static str,
    work: Work<T>,
}

impl<T: 'static> Task<T> {
    /// The label is for its progress bar, and for the message if it panics.
    pub fn new(label: &'static str, work: impl AsyncFnOnce(&Pace) -> T + 'static) -> Self {
        Self { label, work: Box::new(|pace| Box::pin(async move { work(&pace).await })) }
    }

    pub fn map<U: 'static>(self, convert: impl FnOnce(T) -> U + 'static) -> Task<U> {
        Task::new(self.label, async move |pace| convert((self.work)(pace.clone()).await))
    }

    /// Without a pause, for work that is known to be short.
    pub fn finish(self) -> T {
        crate::job::at_once(async |pace| (self.work)(pace.clone()).await)
    }
}

/// A task that has been started.
struct Scheduled {
    label: &'static str,
    priority: Priority,
    tab: Option<TabId>,
    /// Absent once it has finished, panicked or been cancelled.
    job: RefCell<Option<Job<'static, ()>>>,
    is_paused: Cell<bool>,
    started: Duration,
    worked: Cell<Duration>,
}

/// The owner's end of a job.
pub struct JobHandle<T> {
    scheduled: Rc<Scheduled>,
    result: Rc<Cell<Option<T>>>,
}

impl<T> JobHandle<T> {
    /// Gives the result once. A job that panicked or was cancelled has none.
    pub fn take(&self) -> Option<T> {
        self.result.take()
    }

    pub fn has_ended(&self) -> bool {
        self.scheduled.job.borrow().is_none()
    }

    pub fn is_paused(&self) -> bool {
        self.scheduled.is_paused.get()
    }

    pub fn set_paused(&self, is_paused: bool) {
        self.scheduled.is_paused.set(is_paused);
    }

    /// The time that it has run for, without its pauses.
    pub fn worked(&self) -> Duration {
        self.scheduled.worked.get()
    }
}

/// How far a job has got.
pub struct Progress {
    pub label: &'static str,
    pub priority: Priority,
    /// From 0 to 1.
    pub share: f32,
}

/// A handle on the game's one scheduler. The jobs that are started through it belong to its tab, if it has one.
#[derive(Clone)]
pub struct Scheduler {
    shared: Rc<Shared>,
    tab: Option<TabId>,
}

struct Shared {
    clock: Clock,
    settings: Cell<Settings>,
    pressure: Cell<Pressure>,
    jobs: RefCell<Vec<Weak<Scheduled>>>,
    /// The jobs that have panicked since they were last asked for.
    panics: RefCell<Vec<(&'static str, Priority)>>,
}

impl Scheduler {
    pub fn new(clock: Clock, settings: Settings) -> Self {
        let shared = Shared {
            clock,
            settings: settings.into(),
            pressure: Cell::default(),
            jobs: RefCell::default(),
            panics: RefCell::default(),
        };
        Self { shared: Rc::new(shared), tab: None }
    }

    pub fn for_tab(&self, tab: TabId) -> Self {
        Self { tab: Some(tab), ..self.clone() }
    }

    pub fn clock(&self) -> Clock {
        self.shared.clock
    }

    pub fn now(&self) -> Duration {
        (self.shared.clock)()
    }

    /// The engine that the player has chosen, and the memory limit.
    pub fn settings(&self) -> Settings {
        self.shared.settings.get()
    }

    pub(super) fn set_settings(&self, settings: Settings) {
        self.shared.settings.set(settings);
    }

    pub fn start<T: 'static>(&self, priority: Priority, Task { label, work }: Task<T>) -> JobHandle<T> {
        let result = Rc::new(Cell::new(None));
        let slot = result.clone();
        let job = Job::new(self.clock(), async move |pace| slot.set(Some(work(pace.clone()).await)));
        let job = RefCell::new(Some(job));
        let scheduled = Rc::new(Scheduled {
            label,
            priority,
            tab: self.tab,
            job,
            is_paused: Cell::default(),
            started: self.now(),
            worked: Cell::default(),
        });
        self.shared.jobs.borrow_mut().push(Rc::downgrade(&scheduled));
        JobHandle { scheduled, result }
    }

    /// Whether any job of at least this priority wants time.
    pub fn is_busy(&self, least: Priority) -> bool {
        self.runnable().iter().any(|job| job.priority >= least)
    }

    /// Whether long work that the player started is under way in this handle's tab.
    pub(super) fn is_tab_working(&self) -> bool {
        let mut own = self.runnable().into_iter().filter(|job| job.tab == self.tab && job.worked.get() > QUIET_TIME);
        own.any(|job| matches!(job.priority, Priority::Background | Priority::Foreground))
    }

    /// The jobs that the player is waiting for, in this handle's tab or in none.
    pub fn progress(&self) -> Vec<Progress> {
        let is_long = |job: &Scheduled| job.worked.get() > QUIET_TIME || self.now() > job.started + LONGEST_SILENCE;
        let is_shown = |job: &Scheduled| job.priority >= Priority::Export && is_long(job);
        let jobs = self.runnable().into_iter().filter(|job| is_shown(job) && self.is_concerned_with(job));
        let progress = |job: Rc<Scheduled>| {
            Some(Progress { label: job.label, priority: job.priority, share: job.job.borrow().as_ref()?.progress() })
        };
        jobs.filter_map(progress).collect()
    }

    /// Cancels the foreground jobs of this handle's tab, and those of none.
    pub(super) fn cancel_foreground(&self) {
        for job in
            self.unfinished().iter().filter(|job| job.priority == Priority::Foreground && self.is_concerned_with(job))
        {
            job.job.take();
        }
    }

    /// When the runs must give back a frame that ends at `deadline`. They wait for what the player is waiting for.
    pub(super) fn deadline_for_runs(&self, deadline: Duration) -> Duration {
        let highest = self.runnable().iter().filter(|job| self.is_concerned_with(job)).map(|job| job.priority).max();
        match highest {
            Some(Priority::Foreground | Priority::Essential) => Duration::ZERO,
            None | Some(Priority::Idle) => deadline,
            Some(_) => deadline.saturating_sub(TIME_BESIDE_RUNS),
        }
    }

    /// Measures the process now and then. Says whether it has come nearer to the memory limit.
    pub(super) fn watch_memory(&self, memory_in_use: fn() -> usize) -> bool {
        let mut pressure = self.shared.pressure.get();
        let has_risen = pressure.measure(self.now(), self.settings().max_memory, memory_in_use);
        self.shared.pressure.set(pressure);
        has_risen
    }

    fn room(&self) -> usize {
        self.shared.pressure.get().reduced(self.settings().room())
    }

    /// The bytes for the engine of each run, when so many tabs are moving.
    pub(super) fn memory_for_a_run(&self, runs: usize) -> usize {
        self.room() / runs.max(1)
    }

    /// Shares the time until `deadline` among the jobs of at least this priority. Those of this handle's tab get the
    /// most. Each moves on a little even when the deadline has passed.
    pub(super) fn run(&self, least: Priority, deadline: Duration) {
        let mut jobs = self.runnable();
        jobs.retain(|job| job.priority >= least);
        // The heaviest comes last, and so also gets what the others leave unused.
        jobs.sort_by_key(|job| self.weight(job));
        let mut weight_left: u32 = jobs.iter().map(|job| self.weight(job)).sum();
        for job in jobs {
            let now = self.now();
            self.run_one(&job, now + deadline.saturating_sub(now) / weight_left * self.weight(&job));
            weight_left -= self.weight(&job);
        }
    }

    /// Gives one job time at once, out of turn.
    pub(super) fn hurry<T>(&self, handle: &JobHandle<T>, time: Duration) {
        self.run_one(&handle.scheduled, self.now() + time);
    }

    /// The label and the priority of each job that has panicked.
    pub(super) fn take_panics(&self) -> Vec<(&'static str, Priority)> {
        self.shared.panics.take()
    }

    /// A job works on its own copies, so its panic leaves nothing else half changed.
    fn run_one(&self, scheduled: &Scheduled, deadline: Duration) {
        let Some(mut job) = scheduled.job.take() else { return };
        job.limit_memory(self.memory_for(scheduled));
        let outcome = catch_unwind(AssertUnwindSafe(|| job.run_until(deadline)));
        scheduled.worked.set(job.worked());
        match outcome {
            Ok(Some(())) => {}
            Ok(None) => *scheduled.job.borrow_mut() = Some(job),
            Err(_) => self.shared.panics.borrow_mut().push((scheduled.label, scheduled.priority)),
        }
    }

    /// Beside the runs, the jobs that the player waits for share half as much again, and the others a quarter.
    fn memory_for(&self, job: &Scheduled) -> usize {
        let is_awaited = |job: &Scheduled| job.priority >= Priority::Export;
        let sharers = self
            .unfinished()
            .iter()
            .filter(|other| is_awaited(other) == is_awaited(job) && !other.worked.get().is_zero())
            .count();
        self.room() / if is_awaited(job) { 2 } else { 4 } / (sharers + 1)
    }

    fn weight(&self, job: &Scheduled) -> u32 {
        match job.priority {
            _ if !self.is_concerned_with(job) => 1,
            Priority::Idle | Priority::Background => 2,
            Priority::Live | Priority::Autosave | Priority::Export => 6,
            Priority::Foreground | Priority::Essential => 16,
        }
    }

    fn is_concerned_with(&self, job: &Scheduled) -> bool {
        job.tab.is_none() || job.tab == self.tab
    }

    fn unfinished(&self) -> Vec<Rc<Scheduled>> {
        let mut jobs = self.shared.jobs.borrow_mut();
        jobs.retain(|job| job.strong_count() > 0);
        jobs.iter().filter_map(Weak::upgrade).filter(|job| job.job.borrow().is_some()).collect()
    }

    fn runnable(&self) -> Vec<Rc<Scheduled>> {
        self.unfinished().into_iter().filter(|job| !job.is_paused.get()).collect()
    }
}

#[cfg(test)]
mod tests;
