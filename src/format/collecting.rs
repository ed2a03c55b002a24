//! Makes one library of many readings: the files of a zip, or the pieces of a post.

use std::ops::Range;

use super::error::{Cause, ReadError};
use super::{Contents, Part, Reading};

impl Contents {
    /// Adds a reading, which does not stop the rest if it failed. Returns which of the documents it gave. Those without
    /// a name get `default_name`.
    pub(super) fn add(
        &mut self,
        source: &str,
        default_name: &str,
        outcome: Result<Reading, ReadError>,
    ) -> Range<usize> {
        let start = self.documents.len();
        let inner_parts = match &outcome {
            Ok(reading) => &reading.contents.parts,
            Err(error) => error.parts(),
        };
        for part in inner_parts {
            let outcome = part.outcome.clone().map(|range| start + range.start..start + range.end);
            self.parts.push(Part { source: format!("{source}, {}", part.source), outcome });
        }
        let is_whole = inner_parts.is_empty();

        let outcome = outcome.map(|Reading { contents, .. }| {
            self.account.add(contents.account);
            self.warnings.extend(contents.warnings.iter().map(|warning| format!("{source}: {warning}")));
            for mut document in contents.documents {
                if document.about.name.is_empty() {
                    document.about.name = default_name.into();
                }
                self.documents.push(document);
            }
            start..self.documents.len()
        });
        if is_whole {
            self.parts.push(Part { source: source.into(), outcome });
        }
        start..self.documents.len()
    }

    /// Fails if nothing could be read.
    pub(super) fn finish(self) -> Result<Reading, ReadError> {
        if self.documents.is_empty() {
            return Err(ReadError::new(Cause::NothingRead(self.parts)));
        }
        Ok(Reading::partial(self))
    }
}
