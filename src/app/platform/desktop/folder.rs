//! Autosaves and options, in the platform's usual folders.

use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::host::{describe, write_atomically};
use crate::sandbox::saving::Storage;

/// Absent for a user without a home folder.
pub struct Folder(Option<directories::ProjectDirs>);

impl Folder {
    pub fn of_this_user() -> Self {
        Self(directories::ProjectDirs::from("", "", "Vivarium"))
    }

    fn path(&self, name: &str) -> Result<PathBuf, String> {
        let folders = self.0.as_ref().ok_or("there is no home folder")?;
        Ok(if name.ends_with(".json") { folders.config_dir() } else { folders.data_local_dir() }.join(name))
    }
}

impl Storage for Folder {
    fn names(&self) -> Vec<String> {
        let folders = self.0.iter().flat_map(|folders| [folders.config_dir(), folders.data_local_dir()]);
        let entries = folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
        let names: std::collections::BTreeSet<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.into_iter().collect()
    }

    fn read(&self, name: &str, enough: usize) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let read = fs::File::open(self.path(name)?).and_then(|file| file.take(enough as u64).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| describe(&error))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let path = self.path(name)?;
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| write_atomically(&path, bytes)).map_err(|error| describe(&error))
    }

    fn rename(&mut self, name: &str, new_name: &str) -> Result<(), String> {
        fs::rename(self.path(name)?, self.path(new_name)?).map_err(|error| describe(&error))
    }

    fn remove(&mut self, name: &str) {
        // What cannot be removed now is tried again at the next save.
        let _ = self.path(name).map(fs::remove_file);
    }

    fn time(&self) -> u64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
    }
}
