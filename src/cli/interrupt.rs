//! Ending a subcommand midway: for Ctrl+C, SIGTERM and SIGHUP, or for lack of memory.
//!
//! The signal handler has a thread of its own, and ends the process from there, since the subcommand may be blocked on
//! a pipe or a disk. One mutex serialises it with the creation and the renaming of the temporary file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use indicatif::ProgressBar;

use super::messages::tell;
use crate::host::Replacement;

/// How far the subcommand has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    NothingWritten,
    /// Writing to standard output, a pipe or a device, which cannot be taken back.
    Streaming,
    Saved,
    Finished,
}

/// What the handler has to tidy up and to report.
struct State {
    stage: Stage,
    temporary_file: Option<PathBuf>,
    bar: Option<ProgressBar>,
    /// If this flag is present, the first signal only sets it.
    stop_requested: Option<Arc<AtomicBool>>,
}

static STATE: Mutex<State> =
    Mutex::new(State { stage: Stage::NothingWritten, temporary_file: None, bar: None, stop_requested: None });

fn lock_state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From here on, a signal ends the process tidily with exit code 1.
pub fn catch_signals() {
    #[cfg(target_os = "linux")]
    let is_under_nohup = ignore_hangup();
    // Without the handler a signal still ends the process, only less tidily.
    let _ = ctrlc::set_handler(exit_tidily);
    #[cfg(target_os = "linux")]
    if is_under_nohup {
        ignore_hangup();
    }
}

/// Ignores SIGHUP, and says whether it was ignored already. ctrlc 3.5 takes it even then, which would defeat `nohup`.
#[cfg(target_os = "linux")]
fn ignore_hangup() -> bool {
    #[expect(unsafe_code)]
    // SAFETY: SIGHUP is a valid signal, and ignoring it installs no code.
    let before = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    before == libc::SIG_IGN
}

fn exit_tidily() {
    let stop_requested = lock_state().stop_requested.take();
    match stop_requested {
        Some(wish) => wish.store(true, Ordering::Relaxed),
        None => exit_because("interrupted"),
    }
}

/// Ends the process from any thread but the subcommand's own, unless the subcommand is over.
pub fn exit_because(cause: &str) {
    // Held until the process is gone, so that no file is made or renamed after this.
    let state = lock_state();
    let outcome = match state.stage {
        Stage::NothingWritten => "; nothing was written",
        Stage::Streaming => "; the output may be cut off",
        Stage::Saved => " after the output was saved",
        Stage::Finished => return,
    };
    state.remove_temporary_file();
    if let Some(bar) = &state.bar {
        bar.finish_and_clear();
    }
    tell("error", &format!("{cause}{outcome}"));
    std::process::exit(1);
}

/// Ends the process from within the allocator, whose caller may hold the lock.
#[cold]
pub fn exit_without_allocating(line: &str) -> ! {
    let state = STATE.try_lock();
    if let Ok(state) = &state {
        state.remove_temporary_file();
    }
    // A failed write to standard error cannot be reported anywhere.
    let mut messages = io::stderr().lock();
    let _ = messages.write_all(line.as_bytes());
    std::process::exit(1);
}

impl State {
    fn remove_temporary_file(&self) {
        if let Some(path) = &self.temporary_file {
            // A write that failed has removed it already.
            let _ = fs::remove_file(path);
        }
    }
}

/// Replaces a file atomically. A signal at any moment leaves the old file or the new, and no temporary one.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut state = lock_state();
    let Some(mut replacement) = Replacement::begin(path)? else {
        state.stage = Stage::Streaming;
        drop(state);
        return fs::write(path, bytes);
    };
    state.temporary_file = Some(replacement.temporary_path().into());
    drop(state);

    replacement.write(bytes)?;

    let mut state = lock_state();
    replacement.finish()?;
    state.temporary_file = None;
    state.stage = Stage::Saved;
    Ok(())
}

/// The next signal sets the flag, and leaves the rest to the subcommand. The one after that ends the process as usual.
pub fn stop_gently(flag: Arc<AtomicBool>) -> Arc<AtomicBool> {
    lock_state().stop_requested.insert(flag).clone()
}

/// Gives the handler the progress bar that it must clear, if there is one.
pub fn note_bar(bar: Option<ProgressBar>) {
    lock_state().bar = bar;
}

/// Notes that standard output is about to be written to.
pub fn note_printing() {
    let mut state = lock_state();
    state.stage = state.stage.max(Stage::Streaming);
}

/// Notes that the subcommand is over, so that a late signal does not turn its success into a failure.
pub fn note_finished() {
    lock_state().stage = Stage::Finished;
}
