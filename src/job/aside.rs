//! Takes work that cannot pause off the thread that makes the frames. On any other thread, and on the web, the work is
//! simply done where it is asked for.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Sender, channel, sync_channel};
use std::thread::Builder;
use std::time::Duration;

use super::{Job, Pace, pause_if};

/// Walks recurse through the levels of the deepest trees.
const STACK_BYTES: usize = 16 << 20;
/// How often a thread tells of its progress, and so finds out whether it is still wanted.
const SLICE: Duration = Duration::from_millis(10);
/// It goes on for so many slices without being looked in on, which sees it through a slow frame.
const SLICES_AHEAD: usize = 8;

type Chore = Box<dyn FnOnce() + Send>;

thread_local!(static CHORES: OnceCell<Sender<Chore>> = const { OnceCell::new() });

/// A thread that works through what it is sent, if the system has one to give.
fn start_thread() -> Option<Sender<Chore>> {
    let (sender, chores) = channel::<Chore>();
    let work = move || chores.into_iter().for_each(|chore| chore());
    Builder::new().name("aside".into()).stack_size(STACK_BYTES).spawn(work).ok().map(|_| sender)
}

/// Says that this thread makes the frames.
pub fn spare_this_thread() {
    if let Some(sender) = start_thread() {
        CHORES.with(|chores| _ = chores.set(sender));
    }
}

/// The thread for chores, if this one is spared.
fn chores() -> Option<Sender<Chore>> {
    CHORES.try_with(|chores| chores.get().cloned()).ok().flatten()
}

pub fn is_spared() -> bool {
    chores().is_some()
}

/// For work whose end nobody waits for, such as freeing.
pub fn chore(work: impl FnOnce() + Send + 'static) {
    match chores() {
        Some(chores) => _ = chores.send(Box::new(work)),
        None => work(),
    }
}

enum News<T> {
    Progress(f32),
    Ended(std::thread::Result<T>),
}

impl Pace {
    /// Does part of a job on a thread of its own. That pauses and ends soon after the job does.
    pub async fn aside<T: Send + 'static>(&self, work: impl AsyncFnOnce(&Self) -> T + Send + 'static) -> T {
        let Some(thread) = is_spared().then(start_thread).flatten() else { return work(self).await };
        let (clock, memory_limit) = (self.0.clock, self.memory_limit());
        let (sender, news) = sync_channel(SLICES_AHEAD);
        _ = thread.send(Box::new(move || {
            let mut job = Job::new(clock, work);
            job.limit_memory(memory_limit);
            loop {
                let slice = catch_unwind(AssertUnwindSafe(|| job.run_until(clock() + SLICE))).transpose();
                let has_ended = slice.is_some();
                if sender.send(slice.map_or_else(|| News::Progress(job.progress()), News::Ended)).is_err() || has_ended
                {
                    return;
                }
            }
        }));
        loop {
            // A frame does not wait for the thread: while all cores are busy, it would be woken far too late.
            let is_run_through = self.0.slice_end.get() == Duration::MAX;
            match if is_run_through { news.recv().ok() } else { news.try_recv().ok() } {
                Some(News::Progress(share)) => {
                    self.report(share);
                    self.0.worked_before_slice.update(|worked| worked + SLICE);
                }
                Some(News::Ended(result)) => return result.unwrap_or_else(|panic| resume_unwind(panic)),
                None => pause_if(true).await,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread::current;

    use super::*;
    use crate::job::{at_once, ticking_clock};

    #[test]
    fn work_moves_to_another_thread_only_from_one_that_is_spared() {
        let places = || {
            let (sender, place) = channel();
            chore(move || sender.send(current().id()).unwrap());
            [place.recv().unwrap(), at_once(async |pace| pace.aside(async |_| current().id()).await)]
        };
        assert_eq!(places(), [current().id(); 2]);
        spare_this_thread();
        assert!(!places().contains(&current().id()));
    }

    #[test]
    fn endless_work_holds_no_frame_and_ends_with_its_job() {
        spare_this_thread();
        let (held, released) = channel::<()>();
        let endless = async move |pace: &Pace| {
            let _held = held;
            loop {
                pace.yield_if_due().await;
            }
        };
        let mut job = Job::<()>::new(ticking_clock, async |pace| pace.aside(endless).await);
        assert_eq!(job.run_until(Duration::ZERO), None);
        drop(job);
        assert!(released.recv().is_err());
    }

    #[test]
    #[should_panic(expected = "the cause")]
    fn a_panic_is_that_of_the_job() {
        spare_this_thread();
        at_once(async |pace| pace.aside::<()>(async |_| panic!("the cause")).await);
    }
}
