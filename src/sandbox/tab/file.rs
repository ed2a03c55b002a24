//! Where a world is saved, and what was saved there.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::version::Version;

/// Enough about a file to notice that something else has written it. The field names are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileStamp {
    /// In nanoseconds since 1970.
    pub modified: u64,
    pub length: u64,
}

/// A file as it was when it was last read or written.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub path: PathBuf,
    pub stamp: Option<FileStamp>,
    /// The file holds more than Save would write back.
    pub is_partly_read: bool,
}

/// The version of a world that is safe in a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub version: Version,
    /// Absent for a download.
    pub location: Option<Location>,
}
