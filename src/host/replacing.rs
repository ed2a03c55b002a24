//! Replacing a file atomically, so that a failure leaves the old one whole.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

/// Windows' errors for a file that another program has open: access denied, sharing violation and lock violation.
const HELD_FILE_ERRORS: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
/// The pauses between tries double up to this, which makes four seconds in all.
const LONGEST_PAUSE: Duration = Duration::from_millis(2048);

/// Replaces the file atomically. A device or a pipe is written to directly.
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
        // If the path is a symbolic link, its target is replaced.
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
            match self.temporary.as_file().set_permissions(permissions.clone()) {
                // The file is our own, so this fails only on a file system without permissions, such as some network
                // shares.
                Err(error) if error.kind() == ErrorKind::PermissionDenied || is_unsupported(&error) => {}
                outcome => outcome?,
            }
        }
        let file = self.temporary.as_file();
        flush_with(&[&|| file.sync_all(), &|| fsync(file)])
    }

    /// Puts the temporary file in the old one's place.
    pub fn finish(self) -> io::Result<()> {
        let mut temporary = self.temporary.into_temp_path();
        rename(&temporary, &self.destination)?;
        temporary.disable_cleanup(true);
        Ok(())
    }
}

/// Renames a file, and waits a while if a virus scanner or an indexer holds it or the one that it replaces.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_on(HELD_FILE_ERRORS, std::thread::sleep, || fs::rename(from, to)).map_err(|error| {
        let is_held = error.raw_os_error().is_some_and(|code| HELD_FILE_ERRORS.contains(&code));
        if is_held { io::Error::other("another program has it open, or it is protected") } else { error }
    })
}

fn retry_on(codes: &[i32], mut wait: impl FnMut(Duration), mut work: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let mut pause = Duration::from_millis(1);
    loop {
        match work() {
            Err(error) if pause <= LONGEST_PAUSE && error.raw_os_error().is_some_and(|code| codes.contains(&code)) => {
                wait(pause);
                pause *= 2;
            }
            outcome => return outcome,
        }
    }
}

/// Flushes with the first of these calls that the file system supports. If it supports none, there is nothing to wait
/// for.
fn flush_with(ways: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
    ways.iter().map(|flush| flush()).find(|outcome| !outcome.as_ref().is_err_and(is_unsupported)).unwrap_or(Ok(()))
}

/// File systems differ in which of these errors they return for an unsupported call.
#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    let codes = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOSYS, libc::EINVAL, libc::ENOTTY];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    error.kind() == ErrorKind::Unsupported
}

/// On macOS both `sync_all` and `sync_data` are `F_FULLFSYNC`, which SMB and WebDAV shares lack.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no plain fsync on macOS")]
fn fsync(file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor stays open for as long as the file is borrowed.
    if unsafe { libc::fsync(file.as_raw_fd()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(unix))]
fn fsync(file: &File) -> io::Result<()> {
    file.sync_data()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(code: i32) -> io::Result<()> {
        Err(io::Error::from_raw_os_error(code))
    }

    #[cfg(unix)]
    #[test]
    fn a_flush_that_the_file_system_lacks_gives_way_to_the_next_and_any_other_failure_stands() {
        let code_of = |first, second| {
            flush_with(&[&|| failure(first), &|| failure(second)]).err().and_then(|error| error.raw_os_error())
        };
        for lacking in [libc::ENOTSUP, libc::EINVAL, libc::ENOTTY] {
            assert_eq!(code_of(lacking, libc::ENOSPC), Some(libc::ENOSPC));
            assert_eq!(code_of(libc::EIO, lacking), Some(libc::EIO));
            assert_eq!(code_of(lacking, lacking), None);
        }
        assert!(fsync(&tempfile::tempfile().unwrap()).is_ok());
    }

    #[test]
    fn a_held_file_is_tried_until_it_is_free_or_four_seconds_have_passed() {
        let attempt = |code, held_for: usize| {
            let mut waited = Duration::ZERO;
            let mut outcomes = std::iter::repeat_n(code, held_for).map(failure);
            let outcome = retry_on(&[32], |pause| waited += pause, || outcomes.next().unwrap_or(Ok(())));
            (outcome.is_ok(), waited.as_millis())
        };
        assert_eq!(attempt(32, 3), (true, 7));
        assert_eq!(attempt(32, usize::MAX), (false, 4095));
        assert_eq!(attempt(2, 1), (false, 0));
    }

    #[test]
    fn no_temporary_file_is_left_whether_the_rename_works_or_fails() {
        let folder = tempfile::tempdir().unwrap();
        write_atomically(&folder.path().join("file"), b"cells").unwrap();
        let blocked = Replacement::begin(&folder.path().join("folder")).unwrap().unwrap();
        fs::create_dir_all(folder.path().join("folder/inner")).unwrap();
        assert!(blocked.finish().is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), b"cells");
    }
}
