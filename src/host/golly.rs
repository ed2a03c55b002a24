//! What Golly has installed, if it is there.

use std::path::{Path, PathBuf};

use crate::format::Target;

const INSTALLED: [&str; 5] = [
    "/usr/share/golly",
    "/usr/local/share/golly",
    "/Applications/Golly",
    "/opt/homebrew/share/golly",
    r"C:\Program Files\Golly",
];
/// Its collection is three folders deep, and links could lead round in circles.
const MAX_DEPTH: usize = 5;

/// Where a folder of its own may be.
pub(super) fn folders(name: &str) -> impl DoubleEndedIterator<Item = PathBuf> {
    INSTALLED.into_iter().map(move |home| Path::new(home).join(name))
}

/// The files of its collection that hold one pattern each, in the order of their paths.
pub fn gollys_patterns() -> Vec<PathBuf> {
    let mut files = Vec::new();
    if let Some(folder) = folders("Patterns").find(|folder| folder.is_dir()) {
        gather(&folder, MAX_DEPTH, &mut files);
    }
    files.sort();
    files
}

fn gather(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() && depth > 0 {
            gather(&path, depth - 1, files);
        } else if Target::for_name(&path.to_string_lossy()).is_ok() || path.extension().is_some_and(|end| end == "mcl")
        {
            files.push(path);
        }
    }
}
