//! The operating system as the command line and the desktop game both need it: a clock, cores, memory and files.

mod golly;
mod machine;
mod opening;
mod replacing;
mod rules;

use std::io;

pub use golly::{folders as gollys_folders, gollys_patterns};
pub use machine::{clock, engine_settings, memory, memory_in_use};
pub use opening::read_start;
pub use opening::{OpenError, open, open_folder, read_bytes, read_path};
pub use replacing::{Replacement, rename, write_atomically};
pub use rules::{installed_rules, user_folders, with_rules_in};

/// An I/O error's message, without its "os error" number.
pub fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((words, _)) => words.to_lowercase(),
        None => text,
    }
}
