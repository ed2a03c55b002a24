//! Replacing a file in one step, so that a failure leaves the old one whole.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Replaces the file in one step. A device or a pipe is written to as it is.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(mut replacement) = Replacement::begin(path)? else { return fs::write(path, bytes) };
    replacement.write(bytes)?;
    replacement.finish()
}

/// A temporary file that is to take another's place. Dropping it removes it.
pub struct Replacement {
    temporary: NamedTempFile,
    destination: PathBuf,
    old_permissions: Option<Permissions>,
}

impl Replacement {
    /// Makes an empty temporary file beside `path`. Gives `None` for a device or a pipe, which cannot be replaced.
    pub fn begin(path: &Path) -> io::Result<Option<Self>> {
        // Through a link, the file it points to is replaced.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
        let old = fs::metadata(&destination).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(None);
        }
        let old_permissions = old.map(|old| old.permissions());
        if old_permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(io::Error::other("the file is read-only"));
        }
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let temporary = tempfile::Builder::new().prefix(".vivarium-").make_in(folder, |path| File::create_new(path))?;
        Ok(Some(Self { temporary, destination, old_permissions }))
    }

    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    /// Fills the temporary file, and waits until the disk has it.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.temporary.write_all(bytes)?;
        if let Some(permissions) = &self.old_permissions {
            self.temporary.as_file().set_permissions(permissions.clone())?;
        }
        self.temporary.as_file().sync_all()
    }

    /// Puts the temporary file in the old one's place.
    pub fn finish(self) -> io::Result<()> {
        self.temporary.persist(self.destination)?;
        Ok(())
    }
}
