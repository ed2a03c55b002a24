//! Refuses to save over an input file that holds more than would be written back.

use std::fs;
use std::ops::Range;
use std::path::Path;

use super::arguments::is_standard_stream;
use super::error::SaveError;
use super::progress::with_progress;
use crate::format::{Document, Format, round_trips};
use crate::host::SourceFile;
use crate::rule::{Rule, RuleBook};

/// Which documents came from `output`, if it is one of the `inputs`. Fails unless they are all that it holds, and all
/// are `kept`.
pub fn replaced_documents(
    output: &Path,
    inputs: &[SourceFile],
    kept: &Range<usize>,
) -> Result<Option<Range<usize>>, SaveError> {
    let Some(output_id) = id_of_filled_file(output).filter(|_| !is_standard_stream(output)) else { return Ok(None) };
    let mut outcome = Ok(None);
    for input in inputs {
        if id_of_filled_file(&input.path).is_some_and(|id| id == output_id) {
            outcome = check_all_kept(input, kept).map(|()| Some(input.documents.clone()));
            // A folder may hold one file under several names, and one copy is enough.
            if outcome.is_ok() {
                break;
            }
        }
    }
    outcome
}

/// Fails if the options or the format would leave less than the `originals` that are being replaced.
pub fn check_carried(
    originals: &[Document],
    results: &[Document],
    rule_asked_for: Option<&Rule>,
    format: Option<Format>,
    book: &RuleBook,
) -> Result<(), SaveError> {
    for (Document { world: before, .. }, Document { world: after, .. }) in originals.iter().zip(results) {
        if rule_asked_for.is_none() && before.rule != after.rule {
            return Err(SaveError::WouldLoseMarks);
        }
        if before.rule != after.rule && before.cells.at_origin() != after.cells.at_origin() {
            return Err(SaveError::WouldLoseCells(after.rule.to_string()));
        }
    }
    let format = format.ok_or(SaveError::WouldLoseToFormat)?;
    let is_carried = with_progress("Checking", async |pace| round_trips(originals, format, book, pace).await);
    if is_carried { Ok(()) } else { Err(SaveError::WouldLoseToFormat) }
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

/// A file's identity, the same under all its paths. An empty file, a pipe or a device has nothing to lose, and gets
/// `None`.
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
