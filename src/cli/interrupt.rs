//! Ctrl+C, SIGTERM and SIGHUP.
//!
//! The handler has a thread of its own, and ends the process from there, since the subcommand may be waiting on a pipe
//! or a disk. One lock orders it against the making and the renaming of the temporary file.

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
    /// The first signal only sets this, if it is there.
    wish_to_stop: Option<Arc<AtomicBool>>,
}

static STATE: Mutex<State> =
    Mutex::new(State { stage: Stage::NothingWritten, temporary_file: None, bar: None, wish_to_stop: None });

fn lock_state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From here on, a signal ends the process tidily with exit code 1.
pub fn catch_signals() {
    #[cfg(target_os = "linux")]
    let is_under_nohup = hangup::ignore();
    // Without the handler a signal still ends the process, only less tidily.
    let _ = ctrlc::set_handler(exit_tidily);
    #[cfg(target_os = "linux")]
    if is_under_nohup {
        hangup::ignore();
    }
}

/// ctrlc 3.5 takes SIGHUP even if it is ignored, which would defeat `nohup`.
#[cfg(target_os = "linux")]
mod hangup {
    /// Ignores SIGHUP, and says whether it was ignored already.
    pub fn ignore() -> bool {
        #[expect(unsafe_code)]
        // SAFETY: SIGHUP is a valid signal, and ignoring it installs no code.
        let before = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
        before == libc::SIG_IGN
    }
}

fn exit_tidily() {
    // Held until the process is gone, so that no file is made or renamed after this.
    let mut state = lock_state();
    if let Some(wish) = state.wish_to_stop.take() {
        return wish.store(true, Ordering::Relaxed);
    }
    let message = match state.stage {
        Stage::NothingWritten => "interrupted; nothing was written",
        Stage::Streaming => "interrupted; the output may be cut off",
        Stage::Saved => "interrupted after the output was saved",
        Stage::Finished => return,
    };
    if let Some(path) = &state.temporary_file {
        // A write that failed has removed it already.
        let _ = fs::remove_file(path);
    }
    if let Some(bar) = &state.bar {
        bar.finish_and_clear();
    }
    tell("error", message);
    std::process::exit(1);
}

/// Replaces a file in one step. A signal at any moment leaves the old file or the new, and no temporary one.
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
pub fn stop_gently() -> Arc<AtomicBool> {
    lock_state().wish_to_stop.insert(Arc::default()).clone()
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
