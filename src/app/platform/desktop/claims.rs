//! Which window has which name. A claim is a lock on a file, so the system lifts it however the window ends.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Locked while any other lock file is opened or deleted. Otherwise a window could lock one that has just been
/// deleted, and a second window its successor.
const GUARD: &str = ".guard";

/// This window's claims.
pub struct Claims {
    folder: PathBuf,
    locks: HashMap<String, File>,
}

impl Claims {
    /// Deletes the lock files that killed windows have left.
    pub fn new(folder: PathBuf) -> Self {
        let claims = Self { folder, locks: HashMap::new() };
        if let Ok(entries) = fs::read_dir(&claims.folder) {
            let _guard = claims.guard();
            for entry in entries.flatten().filter(|entry| entry.file_name() != GUARD) {
                if open(&entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
        claims
    }

    /// Fails only if another window has the name. Where files cannot be locked, work must still be saved.
    pub fn claim(&mut self, name: &str) -> bool {
        if self.locks.contains_key(name) {
            return true;
        }
        let _guard = self.guard();
        let Ok(file) = open(&self.path(name)) else { return true };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return false;
        }
        self.locks.insert(name.into(), file);
        true
    }

    pub fn release(&mut self, name: &str) {
        if let Some(lock) = self.locks.remove(name) {
            let _guard = self.guard();
            drop(lock);
            let _ = fs::remove_file(self.path(name));
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.lock"))
    }

    fn guard(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = open(&self.folder.join(GUARD))?;
        file.lock()?;
        Ok(file)
    }
}

impl Drop for Claims {
    fn drop(&mut self) {
        let names: Vec<String> = self.locks.keys().cloned().collect();
        for name in names {
            self.release(&name);
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_belongs_to_one_window_until_it_is_released_or_the_window_ends() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = Claims::new(folder.path().into());
        assert!(first.claim("a") && first.claim("a") && first.claim("b"));
        let mut second = Claims::new(folder.path().into());
        assert!(!second.claim("a") && !second.claim("b"));
        second.release("a");
        assert!(!second.claim("a"));
        first.release("a");
        assert!(second.claim("a") && !first.claim("a"));
        drop(first);
        assert!(second.claim("b"));
    }

    #[test]
    fn lock_files_do_not_pile_up() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("left-by-a-killed-window.lock"), "").unwrap();
        assert!(Claims::new(folder.path().into()).claim("a"));
        let names: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(names, [GUARD]);
    }

    #[test]
    fn a_claim_succeeds_where_nothing_can_be_locked() {
        let not_a_folder = tempfile::NamedTempFile::new().unwrap();
        assert!(Claims::new(not_a_folder.path().into()).claim("a"));
    }
}
