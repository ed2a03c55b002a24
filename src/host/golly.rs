//! Finds Golly's rules and patterns, if Golly is installed.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use directories::UserDirs;

use crate::format::Target;

/// Where programs are installed. Golly comes as an archive, which people also unpack in folders of their own.
const PARENTS: [&str; 8] = [
    "/usr/share",
    "/usr/local/share",
    "/opt",
    "/opt/homebrew/share",
    "/Applications",
    r"C:\Program Files",
    r"C:\Program Files (x86)",
    r"C:\",
];
/// Golly's collection is three folders deep, and symbolic links could form a loop.
const MAX_DEPTH: usize = 5;

/// The places where Golly may have a folder of this name, the newest version's first.
pub fn folders(name: &str) -> impl Iterator<Item = PathBuf> {
    static HOMES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let system = PARENTS.into_iter().map(PathBuf::from).filter(|parent| parent.is_absolute());
        homes_in(users_parents().into_iter().chain(system))
    });
    HOMES.iter().map(move |home| home.join(name))
}

fn users_parents() -> Vec<PathBuf> {
    let Some(user) = UserDirs::new() else { return Vec::new() };
    let mut parents = vec![user.home_dir().into(), user.home_dir().join("Applications")];
    // macOS would ask the player for permission to look in these.
    if !cfg!(target_os = "macos") {
        parents.extend([user.download_dir(), user.desktop_dir()].into_iter().flatten().map(PathBuf::from));
    }
    parents
}

/// The folders with names such as `Golly` or `golly-4.3-win-64bit`.
fn homes_in(parents: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let gollys_in = |parent: PathBuf| {
        let paths = parent.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| version(path).is_some() && path.is_dir())
    };
    // Windows unpacks an archive into one more folder of the same name.
    let mut homes: Vec<PathBuf> =
        parents.flat_map(gollys_in).flat_map(|home| gollys_in(home.clone()).chain([home])).collect();
    homes.sort_by_key(|home| Reverse(version(home)));
    homes
}

/// The version numbers in the name of a Golly folder. `None` for any other folder.
fn version(folder: &Path) -> Option<Vec<u32>> {
    let name = folder.file_name()?.to_str()?.to_lowercase();
    let rest = name.strip_prefix("golly")?.trim_start_matches(['-', '_', ' ', 'v']);
    let is_golly = rest.is_empty() || rest.starts_with(|first: char| first.is_ascii_digit());
    let numbers = rest.split(|each: char| !each.is_ascii_digit() && each != '.').next().unwrap_or_default();
    is_golly.then(|| numbers.split('.').map_while(|number| number.parse().ok()).collect())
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
