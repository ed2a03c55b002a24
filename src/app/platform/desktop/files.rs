//! The player's own files, and the stamps that show whether something else has changed them.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use crate::format::Reading;
use crate::host;
use crate::job::Pace;
use crate::rule::RuleBook;
use crate::sandbox::{Delivery, FileStamp, Opening, Overwrite, PlatformError};

pub fn open(path: PathBuf, book: RuleBook, pace: Pace) -> Opening {
    Box::pin(async move {
        let stamp = stamp_of(&path);
        let opened = host::open(&path, &book, &pace).await.map_err(|error| match error {
            host::OpenError::Read(cause) => PlatformError::Format(cause),
            other => PlatformError::Other(other.to_string()),
        })?;
        let has_unread = opened.files.iter().any(|file| file.has_unread);
        Ok((Reading { contents: opened.contents, has_unread }, stamp))
    })
}

pub fn write(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<Delivery, PlatformError> {
    if let Overwrite::IfStill(expected) = overwrite
        && let Some(stamp) = stamp_of(path)
        && Some(stamp) != expected
    {
        return Err(PlatformError::Changed);
    }
    host::write_atomically(path, bytes).map_err(cause_of)?;
    Ok(Delivery::File(stamp_of(path)))
}

/// Tells lack of room from all other causes.
pub fn cause_of(error: io::Error) -> PlatformError {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => PlatformError::Full,
        _ => PlatformError::Other(host::describe(&error)),
    }
}

/// Absent unless an ordinary file is there.
fn stamp_of(path: &Path) -> Option<FileStamp> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    let since_1970 = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(FileStamp { modified: since_1970.map_or(0, |time| time.as_nanos() as u64), length: metadata.len() })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_replaced_only_while_it_has_the_expected_stamp_or_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.rle");
        let Ok(Delivery::File(first)) = write(&path, b"first", Overwrite::IfStill(None)) else { panic!() };
        assert_eq!(write(&path, b"blind", Overwrite::IfStill(None)), Err(PlatformError::Changed));
        let Ok(Delivery::File(second)) = write(&path, b"second", Overwrite::IfStill(first)) else { panic!() };

        fs::write(&path, "somebody else's").unwrap();
        assert_eq!(write(&path, b"third", Overwrite::IfStill(second)), Err(PlatformError::Changed));
        assert_eq!(fs::read(&path).unwrap(), b"somebody else's");
        assert!(write(&path, b"insisted", Overwrite::Always).is_ok());

        fs::remove_file(&path).unwrap();
        assert!(write(&path, b"again", Overwrite::IfStill(second)).is_ok());
    }

    #[test]
    fn a_full_disk_and_a_spent_quota_are_both_full() {
        for kind in [ErrorKind::StorageFull, ErrorKind::QuotaExceeded] {
            assert_eq!(cause_of(kind.into()), PlatformError::Full);
        }
    }
}
