//! Runs a job to its end, with a progress bar on a terminal and a clean exit on Ctrl+C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Failure;
use crate::host::clock;
use crate::job::{Job, Pace};

const SLICE: Duration = Duration::from_millis(50);
/// Shorter jobs get no bar, which would only flicker.
const QUIET_TIME: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 1000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn supervise<T>(label: &'static str, work: impl AsyncFnOnce(&Pace) -> T) -> Result<T, Failure> {
    static CATCH_INTERRUPTS: Once = Once::new();
    // Without the handler Ctrl+C still ends the process, only less tidily. So does a second press.
    CATCH_INTERRUPTS.call_once(|| {
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
    });
    let (mut job, mut bar) = (Job::new(clock, work), None);
    loop {
        let result = job.run_until(clock() + SLICE);
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(Failure::Interrupted);
        }
        if let Some(result) = result {
            return Ok(result);
        }
        if job.worked() > QUIET_TIME {
            let bar = bar.get_or_insert_with(|| new_bar(label));
            bar.set_position((job.progress() * BAR_STEPS as f32) as u64);
            bar.tick();
        }
    }
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
    let bar = ProgressBar::new(BAR_STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_message(label).with_finish(ProgressFinish::AndClear)
}
