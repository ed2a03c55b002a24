//! Runs a job to its end, with a progress bar on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use crate::host::clock;
use crate::job::{Job, Pace};

/// The time between two updates of the bar.
const SLICE: Duration = Duration::from_millis(50);
/// Shorter jobs get no bar, which would only flicker.
const QUIET_TIME: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 1000;

/// Does the work, under a bar with this label if it takes long.
pub fn with_progress<T>(label: &'static str, work: impl AsyncFnOnce(&Pace) -> T) -> T {
    with_progress_within(label, usize::MAX, work)
}

/// Like [`with_progress`], for work that keeps to its job's memory limit.
pub fn with_progress_within<T>(label: &'static str, max_memory: usize, work: impl AsyncFnOnce(&Pace) -> T) -> T {
    let job = Job::new(clock, work);
    job.limit_memory(max_memory);
    drive(job, label, SLICE, || false).expect("it never gives up")
}

/// Like [`with_progress`], but asks after each time slice whether to give up.
pub fn with_progress_unless<T>(
    label: &'static str,
    slice: Duration,
    gives_up: impl Fn() -> bool,
    work: impl AsyncFnOnce(&Pace) -> T,
) -> Option<T> {
    drive(Job::new(clock, work), label, slice, gives_up)
}

fn drive<T>(mut job: Job<T>, label: &'static str, slice: Duration, gives_up: impl Fn() -> bool) -> Option<T> {
    let mut bar = None::<ProgressBar>;
    loop {
        let result = job.run_until(clock() + slice);
        if result.is_some() || gives_up() {
            if let Some(bar) = bar {
                bar.finish_and_clear();
                interrupt::note_bar(None);
            }
            return result;
        }
        if job.worked() > QUIET_TIME {
            let bar = bar.get_or_insert_with(|| show_bar(label));
            bar.set_position((job.progress() * BAR_STEPS as f32) as u64);
            bar.tick();
        }
    }
}

fn show_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_message(label).with_finish(ProgressFinish::AndClear);
    interrupt::note_bar(Some(bar.clone()));
    bar
}
