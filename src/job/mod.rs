//! Long work that pauses when its time is spent and goes on later.
//!
//! Work is an `async fn` that awaits [`Pace::yield_if_due`] now and then. Whoever owns the [`Job`] hands
//! out time slices, so no threads and no executor are needed. Dropping a job cancels it.

pub mod aside;

use std::cell::{Cell, RefCell};
use std::future::{Future, poll_fn};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use dashu_int::UBig;

/// The time since any fixed moment.
pub type Clock = fn() -> Duration;

/// What a job's owner wants of work that can end early with a partial result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signal {
    #[default]
    Continue,
    /// End at the next point where nothing is wasted.
    WrapUp,
    /// End as soon as possible.
    Stop,
}

/// The work's side of a job: its time budget, and where it reports progress.
#[derive(Clone)]
pub struct Pace(Rc<Shared>);

/// What a job and its work both see.
struct Shared {
    clock: Clock,
    slice_start: Cell<Duration>,
    slice_end: Cell<Duration>,
    worked_before_slice: Cell<Duration>,
    signal: Cell<Signal>,
    progress: Cell<f32>,
    count: RefCell<UBig>,
    memory_limit: Cell<usize>,
}

impl Pace {
    /// Pauses if the slice is spent. It reads the clock, so hot loops call it only now and then.
    pub async fn yield_if_due(&self) {
        pause_if((self.0.clock)() >= self.0.slice_end.get()).await;
    }

    /// Reports that `done` parts out of `total` are finished, then yields if due.
    pub async fn reached(&self, done: usize, total: usize) {
        self.report(done as f32 / total.max(1) as f32);
        self.yield_if_due().await;
    }

    /// Reports how much is done, from 0 to 1.
    pub fn report(&self, fraction: f32) {
        self.0.progress.set(fraction.clamp(0.0, 1.0));
    }

    /// Reports exactly how much is done, such as the generations computed, where a fraction is too coarse.
    pub fn report_count(&self, count: UBig) {
        self.0.count.replace(count);
    }

    /// Gives the rest of this slice to a job that is kept elsewhere, and so survives this one. An empty `place` gets a
    /// new job of `work`, and is emptied when the result comes.
    pub fn lend_slice<T>(
        &self,
        place: &mut Option<Job<'static, T>>,
        work: impl AsyncFnOnce(&Self) -> T + 'static,
    ) -> Option<T> {
        // Taken out, so that a job that panics is not polled again.
        let mut job = place.take().unwrap_or_else(|| Job::new(self.0.clock, work));
        let result = job.run_until(self.0.slice_end.get());
        *place = result.is_none().then_some(job);
        result
    }

    /// The time this job has run for, without its pauses.
    pub fn worked(&self) -> Duration {
        self.0.worked_before_slice.get() + (self.0.clock)().saturating_sub(self.0.slice_start.get())
    }

    /// The bytes that an engine may take in this job. Every `Evolver` obeys it, whatever its own settings.
    pub fn memory_limit(&self) -> usize {
        self.0.memory_limit.get()
    }

    /// What the job's owner wants now.
    pub fn signal(&self) -> Signal {
        self.0.signal.get()
    }
}

fn pause_if(mut is_due: bool) -> impl Future<Output = ()> {
    poll_fn(move |_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) })
}

/// The owner's side of long work: it hands out time, and takes the result.
pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + 'a>>,
    pace: Pace,
}

impl<'a, T> Job<'a, T> {
    pub fn new(clock: Clock, work: impl AsyncFnOnce(&Pace) -> T + 'a) -> Self {
        let pace = Pace(Rc::new(Shared {
            clock,
            slice_start: Cell::default(),
            slice_end: Cell::default(),
            worked_before_slice: Cell::default(),
            signal: Cell::default(),
            progress: Cell::default(),
            count: RefCell::default(),
            memory_limit: Cell::new(usize::MAX),
        }));
        let inner = pace.clone();
        Self { work: Box::pin(async move { work(&inner).await }), pace }
    }

    /// Works until the clock reads `deadline`. Once it has given its result, the job is used up.
    pub fn run_until(&mut self, deadline: Duration) -> Option<T> {
        let shared = &self.pace.0;
        shared.slice_start.set((shared.clock)());
        shared.slice_end.set(deadline);
        let poll = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        shared.worked_before_slice.set(self.pace.worked());
        match poll {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Works without a pause until there is a result.
    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.run_until(Duration::MAX) {
                return result;
            }
        }
    }

    /// It can be changed while the job is under way.
    pub fn limit_memory(&self, bytes: usize) {
        self.pace.0.memory_limit.set(bytes);
    }

    /// Signals only ever grow more urgent.
    pub fn send(&self, signal: Signal) {
        self.pace.0.signal.set(signal.max(self.pace.signal()));
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.pace.0.progress.get()
    }

    /// What the work last gave to [`Pace::report_count`].
    pub fn count(&self) -> UBig {
        self.pace.0.count.borrow().clone()
    }

    /// The time this job has run for, without its pauses.
    pub fn worked(&self) -> Duration {
        self.pace.0.worked_before_slice.get()
    }
}

/// Runs work straight through, for inputs known to be small.
pub fn at_once<T>(work: impl AsyncFnOnce(&Pace) -> T) -> T {
    Job::new(|| Duration::ZERO, work).finish()
}

/// A clock that moves 10 microseconds whenever it is read, so that tests pause at repeatable points.
#[cfg(test)]
pub fn ticking_clock() -> Duration {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    Duration::from_micros(10 * TICKS.replace(TICKS.get() + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_pauses_when_its_time_is_spent_and_goes_on_where_it_was() {
        let mut job = Job::new(ticking_clock, async |pace: &Pace| {
            let mut sum = 0;
            for step in 1..=4 {
                sum += step;
                pace.reached(step, 4).await;
            }
            sum
        });
        assert_eq!(job.run_until(Duration::ZERO), None);
        assert_eq!(job.progress(), 0.25);
        assert_eq!(job.run_until(Duration::MAX), Some(10));
    }
}
