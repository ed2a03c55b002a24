//! Runs Golly's Python scripts, in a process of their own, on the Rust library.
//!
//! `python/` is the `golly` module, which sends each [`call`] through a pipe. A [`session`] carries them out with the
//! [`commands`], on its own copies of the [`layer`]s, and a [`Frontend`] is the terminal or the window.
//!
//! Each call is a line of JSON. The module moves the pipe off the standard streams before the script starts, so nothing
//! that a script or its children print can be taken for a call. `getcell` is answered from squares that the module keeps.

mod call;
mod commands;
mod frontend;
mod layer;
mod process;
mod session;

use std::path::{Path, PathBuf};

use crate::api::Cancel;
pub use frontend::{Frontend, Question};
pub use layer::{Content, Layer, LayerId, Layers};
use process::{Python, Stopping};
use session::Session;

/// Why a script did not reach its end.
#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error("cannot read the script {}: {}", .0.display(), crate::host::describe(.1))]
    Unreadable(PathBuf, std::io::Error),
    #[error("only Python scripts can be run, and {} is Lua", .0.display())]
    Lua(PathBuf),
    #[error(
        "scripts need Python 3.9 or later, and there is none on the path; install it from python.org, or as your system's python3 package"
    )]
    NoPython,
    #[error("{} does not start as Python 3.9 or later", .0.display())]
    NotPython(PathBuf),
    #[error("cannot make a temporary folder for the script: {}", crate::host::describe(.0))]
    NoFolder(std::io::Error),
    #[error("the script failed\n{0}")]
    Traceback(String),
    #[error("Python ended before the script did")]
    Vanished,
    #[error("{0}")]
    Unanswered(String),
    #[error("the script was stopped")]
    Stopped,
}

/// Runs the script to its end. The layers are left as it left them, even if it fails.
pub fn run(
    script: &Path,
    python: Option<&Path>,
    layers: &mut Layers,
    frontend: &mut dyn Frontend,
    cancel: &Cancel,
) -> Result<(), ScriptError> {
    let unreadable = |error| ScriptError::Unreadable(script.into(), error);
    let script = std::fs::read(script).and_then(|_| std::path::absolute(script)).map_err(unreadable)?;
    if script.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua")) {
        return Err(ScriptError::Lua(script));
    }
    let folder = tempfile::Builder::new().prefix("vivarium-script-").tempdir().map_err(ScriptError::NoFolder)?;
    let stopping = Stopping { request: cancel.clone(), kill: Cancel::new() };
    let mut python = Python::start(&script, python, folder.path(), &stopping)?;
    let mut session = Session::new(layers, frontend, &script, folder.path(), &stopping);
    let outcome = session.serve(&mut python.calls, &mut python.answers);
    python.finish();
    if cancel.is_cancelled() { Err(ScriptError::Stopped) } else { outcome }
}

#[cfg(test)]
mod tests;
