//! Refuses to save over an input file that holds more than would be written back.

use std::fs;
use std::ops::Range;
use std::path::Path;

use super::error::SaveError;
use crate::host::SourceFile;

/// Fails if `output` is one of the `inputs`, and not all of that file is among the documents that are `kept`.
pub fn check(output: &Path, inputs: &[SourceFile], kept: &Range<usize>) -> Result<(), SaveError> {
    let Some(output_id) = id_of_filled_file(output) else { return Ok(()) };
    let mut outcome = Ok(());
    for input in inputs {
        if id_of_filled_file(&input.path).is_some_and(|id| id == output_id) {
            outcome = check_all_kept(input, kept);
            // A folder may hold one file under several names, and one copy is enough.
            if outcome.is_ok() {
                break;
            }
        }
    }
    outcome
}

fn check_all_kept(input: &SourceFile, kept: &Range<usize>) -> Result<(), SaveError> {
    let lost = input.documents.clone().filter(|index| !kept.contains(index)).count();
    if lost > 0 {
        return Err(SaveError::WouldLosePatterns { lost, total: input.documents.len() });
    }
    if input.has_unread {
        return Err(SaveError::WouldLoseUnread);
    }
    Ok(())
}

/// A value that all the names of one file share. An empty file, a pipe or a device has nothing to lose, and gets none.
fn id_of_filled_file(path: &Path) -> Option<impl PartialEq + use<>> {
    let metadata = fs::metadata(path).ok()?;
    if !metadata.is_file() || metadata.len() == 0 {
        return None;
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        Some((metadata.dev(), metadata.ino()))
    }
    // This misses hard links. Saving replaces only the one name, so the input keeps its patterns under the other.
    #[cfg(not(unix))]
    {
        fs::canonicalize(path).ok()
    }
}
