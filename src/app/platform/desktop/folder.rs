//! Autosaves and options, in the platform's usual folders.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::claims::Claims;
use super::files::cause_of;
use crate::host::{rename, write_atomically};
use crate::sandbox::{Blobs, PlatformError};

const CLAIMS_FOLDER: &str = ".claims";
/// How [`write_atomically`] names a file until it is whole.
const TEMPORARY_PREFIX: &str = ".vivarium-";
/// A younger temporary file may belong to another window.
const ABANDONED_AFTER: Duration = Duration::from_secs(10 * 60);

/// Blobs as files.
pub struct Folder {
    /// Absent for a user without a home folder.
    home: Option<Home>,
}

/// Where one user's blobs are.
struct Home {
    config: PathBuf,
    data: PathBuf,
    claims: Claims,
}

impl Folder {
    pub fn of_this_user() -> Self {
        match crate::host::user_folders() {
            Some(folders) => Self::at(folders.config_dir(), folders.data_local_dir()),
            None => Self { home: None },
        }
    }

    fn at(config: &Path, data: &Path) -> Self {
        remove_abandoned_files(config);
        remove_abandoned_files(data);
        let claims = Claims::new(data.join(CLAIMS_FOLDER));
        Self { home: Some(Home { config: config.into(), data: data.into(), claims }) }
    }

    fn home(&self) -> Result<&Home, PlatformError> {
        self.home.as_ref().ok_or_else(|| PlatformError::Other("there is no home folder".into()))
    }

    fn folder_for(&self, name: &str) -> Result<&Path, PlatformError> {
        let home = self.home()?;
        Ok(if name.ends_with(".json") { &home.config } else { &home.data })
    }

    fn path(&self, name: &str) -> Result<PathBuf, PlatformError> {
        Ok(self.folder_for(name)?.join(name))
    }

    fn names_in(&self, folder: &Path) -> Result<Vec<String>, PlatformError> {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(cause_of)?,
        };
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.filter(|name| !name.starts_with('.') && self.folder_for(name) == Ok(folder)).collect())
    }
}

impl Blobs for Folder {
    async fn names(&self) -> Result<Vec<String>, PlatformError> {
        let home = self.home()?;
        let mut names = BTreeSet::from_iter(self.names_in(&home.data)?);
        // Trouble with the options must not hide the worlds.
        names.extend(self.names_in(&home.config).unwrap_or_default());
        Ok(names.into_iter().collect())
    }

    async fn read(&self, name: &str, enough: usize) -> Result<Vec<u8>, PlatformError> {
        let file = File::open(self.path(name)?).map_err(missing_or_cause_of)?;
        let mut bytes = Vec::new();
        file.take(enough as u64).read_to_end(&mut bytes).map_err(cause_of)?;
        Ok(bytes)
    }

    async fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), PlatformError> {
        fs::create_dir_all(self.folder_for(name)?).map_err(cause_of)?;
        write_atomically(&self.path(name)?, bytes).map_err(cause_of)
    }

    async fn rename(&mut self, name: &str, new_name: &str) -> Result<(), PlatformError> {
        fs::create_dir_all(self.folder_for(new_name)?).map_err(cause_of)?;
        rename(&self.path(name)?, &self.path(new_name)?).map_err(missing_or_cause_of)
    }

    async fn remove(&mut self, name: &str) -> Result<(), PlatformError> {
        match fs::remove_file(self.path(name)?) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(cause_of(error)),
            _ => Ok(()),
        }
    }

    async fn claim(&mut self, name: &str) -> bool {
        self.home.as_mut().is_none_or(|home| home.claims.claim(name))
    }

    fn release(&mut self, name: &str) {
        if let Some(home) = &mut self.home {
            home.claims.release(name);
        }
    }

    fn time(&self) -> u64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
    }
}

fn missing_or_cause_of(error: io::Error) -> PlatformError {
    if error.kind() == ErrorKind::NotFound { PlatformError::Missing } else { cause_of(error) }
}

/// Removes what a window left when it was killed in the middle of a write.
fn remove_abandoned_files(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let is_temporary = entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX);
        if is_temporary && age_of(&entry.path()).is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn age_of(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}

#[cfg(test)]
mod tests {
    use bevy::tasks::block_on;

    use super::*;

    #[test]
    fn blobs_are_files_in_two_folders_and_claims_are_not_blobs() {
        let home = tempfile::tempdir().unwrap();
        let mut folder = Folder::at(&home.path().join("config"), &home.path().join("data"));
        block_on(async {
            assert_eq!(folder.names().await, Ok(vec![]));
            assert_eq!(folder.read("a", 1).await, Err(PlatformError::Missing));
            assert_eq!(folder.remove("a").await, Ok(()));
            assert!(folder.claim("a").await);
            folder.write("a", b"world").await.unwrap();
            folder.write("options.json", b"{}").await.unwrap();
            folder.rename("a", "b").await.unwrap();
            assert_eq!(folder.names().await.unwrap(), ["b", "options.json"]);
            assert_eq!(folder.read("b", 3).await.unwrap(), b"wor");
            assert_eq!(folder.read("b", usize::MAX).await.unwrap(), b"world");
        });
        assert!(home.path().join("config/options.json").exists() && home.path().join("data/b").exists());
    }

    #[test]
    fn only_old_temporary_files_are_swept_away() {
        let home = tempfile::tempdir().unwrap();
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        for name in [".vivarium-old", "old.autosave"] {
            File::create(home.path().join(name)).unwrap().set_modified(long_ago).unwrap();
        }
        File::create(home.path().join(".vivarium-new")).unwrap();
        let folder = Folder::at(home.path(), home.path());
        assert!(!home.path().join(".vivarium-old").exists() && home.path().join(".vivarium-new").exists());
        assert_eq!(block_on(folder.names()).unwrap(), ["old.autosave"]);
    }
}
