//! Vivarium, a Game of Life sandbox. This is the part of it that a program needs; start at [`Universe`].
//!
//! ```
//! let mut universe = vivarium::read(b"x = 3, y = 3\nb2o$2o$bo!")?.remove(0);
//! universe.advance(1103)?;
//! assert_eq!(universe.population(), 116.into());
//!
//! let (commonest, count) = universe.census()?.remove(0);
//! assert_eq!((commonest.name.as_deref(), count), (Some("block"), 8));
//!
//! universe.advance("1e12".parse::<vivarium::Count>()?)?;
//! let saved = universe.write("ash.mc")?;
//! assert_eq!(vivarium::read(&saved)?[0].cells()?, universe.cells()?);
//! # Ok::<(), vivarium::Error>(())
//! ```

// The command line alone uses only part of the core. The full build checks for dead code.
#![cfg_attr(any(not(feature = "gui"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(not(target_arch = "wasm32"))]
mod api;
#[cfg(feature = "gui")]
mod app;
mod builtin;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod edition;
mod engine;
#[cfg(feature = "gui")]
mod features;
mod font;
mod format;
#[cfg(not(target_arch = "wasm32"))]
mod host;
mod job;
mod number;
mod pattern;
mod picture;
#[cfg(any(test, all(feature = "player", target_arch = "wasm32")))]
mod player;
mod rule;
mod sandbox;
#[cfg(not(target_arch = "wasm32"))]
mod script;
mod search;
#[cfg(feature = "gui")]
mod shell;
mod solver;
mod soup;
mod world;

use std::process::ExitCode;

#[cfg(not(target_arch = "wasm32"))]
pub use api::{Area, Blend, Cancel, Count, Error, ErrorKind, Find, Identity, Reader, Solution, Turn, Universe, read};

#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub use cli::Allocator;
use sandbox::Source;

/// The whole program, for the `vivarium` binary.
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub fn main() -> ExitCode {
    let arguments = <cli::Arguments as clap::Parser>::parse();
    if let Some(command) = arguments.command {
        return cli::execute(command);
    }
    let opening = arguments.file.map(|file| match file.to_str().filter(|text| sandbox::is_link(text)) {
        Some(link) => Source::Link(link.into()),
        None => Source::Path(std::path::absolute(&file).unwrap_or(file)),
    });
    let Err(lack) = play(opening) else { return ExitCode::SUCCESS };
    cli::tell("error", &lack.to_string());
    ExitCode::FAILURE
}

/// The whole program, for the page.
#[doc(hidden)]
#[cfg(target_arch = "wasm32")]
pub fn main() -> ExitCode {
    play(None).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(feature = "gui")]
fn play(opening: Option<Source>) -> Result<(), impl std::error::Error> {
    app::play(features::all(), opening)
}

/// The game was asked for in a build that is only the command line.
#[cfg(not(feature = "gui"))]
#[derive(Debug, thiserror::Error)]
#[error("this build has no window; build it with the gui feature, or see vivarium --help")]
struct NoWindow;

#[cfg(not(feature = "gui"))]
fn play(_: Option<Source>) -> Result<(), NoWindow> {
    Err(NoWindow)
}
