//! The folders in which rule files are looked for.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use directories::{BaseDirs, ProjectDirs};

use super::golly;
use crate::format::rule_text;
use crate::rule::{MAX_FILE_BYTES, RuleBook};

/// The per-user folders for data and configuration.
pub fn user_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "Vivarium")
}

/// Looks in the player's own rules, then in Golly's per-user folder, then in Golly's installation.
pub fn installed_rules() -> RuleBook {
    let gollys = BaseDirs::new().map(|folders| {
        if cfg!(target_os = "linux") { folders.home_dir().join(".golly") } else { folders.data_dir().join("Golly") }
    });
    let own = user_folders().map(|folders| folders.data_local_dir().join("rules"));
    let personal = [own, gollys.map(|folder| folder.join("Rules"))];
    // Golly is looked for only once a rule file is wanted.
    let installed = Arc::new(|name: &str| {
        // Golly 3.3's file has the names of the head and the tail swapped. Ours runs alike.
        (name != "WireWorld.rule").then_some(())?;
        golly::folders("Rules").find_map(|folder| rule_file_in(&folder, name))
    });
    let book = RuleBook::default().with_source(installed);
    personal.into_iter().flatten().rev().fold(book, |book, folder| with_rules_in(&folder, &book))
}

/// The rule book with a folder that is searched before all its other sources.
pub fn with_rules_in(folder: &Path, book: &RuleBook) -> RuleBook {
    let folder = folder.to_path_buf();
    book.with_source(Arc::new(move |name| rule_file_in(&folder, name)))
}

fn rule_file_in(folder: &Path, name: &str) -> Option<String> {
    // On Windows, a name with a drive in it would lead elsewhere.
    let path = Some(folder.join(name)).filter(|path| path.starts_with(folder) && path.is_file())?;
    let mut bytes = Vec::new();
    // Reads one byte past the limit, so that a file that is too large is refused and not truncated.
    File::open(path).ok()?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
    rule_text(&bytes)
}
