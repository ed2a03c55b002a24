//! Makes one library of many readings: the files of a zip, or the pieces of a post.

use std::ops::Range;

use super::error::{Cause, ReadError};
use super::{ContentKind, Contents, Part, Reading};

/// The readings so far. One that failed does not stop the rest.
pub struct ContentsBuilder {
    contents: Contents,
}

impl ContentsBuilder {
    pub fn new(kind: ContentKind) -> Self {
        Self { contents: Contents { kind, ..Contents::new(Vec::new(), Vec::new()) } }
    }

    /// Returns which of the documents it gave. Those without a name get `default_name`.
    pub fn add(&mut self, source: &str, default_name: &str, outcome: Result<Reading, ReadError>) -> Range<usize> {
        let start = self.contents.documents.len();
        let inner_parts = match &outcome {
            Ok(reading) => &reading.contents.parts,
            Err(error) => error.parts(),
        };
        for part in inner_parts {
            let outcome = part.outcome.clone().map(|range| start + range.start..start + range.end);
            self.contents.parts.push(Part { source: format!("{source}, {}", part.source), outcome });
        }
        let is_whole = inner_parts.is_empty();

        let outcome = outcome.map(|Reading { contents, .. }| {
            self.contents.account.add(contents.account);
            self.contents.warnings.extend(contents.warnings.iter().map(|warning| format!("{source}: {warning}")));
            for mut document in contents.documents {
                if document.about.name.is_empty() {
                    document.about.name = default_name.into();
                }
                self.contents.documents.push(document);
            }
            start..self.contents.documents.len()
        });
        if is_whole {
            self.contents.parts.push(Part { source: source.into(), outcome });
        }
        start..self.contents.documents.len()
    }

    /// Fails if nothing could be read.
    pub fn finish(self) -> Result<Reading, ReadError> {
        if self.contents.documents.is_empty() {
            return Err(ReadError::new(Cause::NothingRead(self.contents.parts)));
        }
        Ok(Reading::partial(self.contents))
    }
}
