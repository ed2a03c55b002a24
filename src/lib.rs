//! Vivarium, a Game of Life sandbox.

// The command line alone uses only part of the core. The full build checks for dead code.
#![cfg_attr(any(not(feature = "gui"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod analysis;
mod builtin;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod engine;
mod format;
#[cfg(not(target_arch = "wasm32"))]
mod host;
mod job;
mod number;
mod pattern;
mod picture;
mod rule;
mod world;

/// The whole program, for the `vivarium` binary.
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub fn main() -> std::process::ExitCode {
    let arguments = <cli::Arguments as clap::Parser>::parse();
    match arguments.command {
        Some(command) => cli::execute(command),
        None => {
            cli::tell("error", "this build has no window; build it with the gui feature, or see vivarium --help");
            std::process::ExitCode::from(2)
        }
    }
}
