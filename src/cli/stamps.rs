//! A list of patterns as one stamp collection.

use super::error::CliError;
use super::progress::with_progress;
use crate::builtin::catalogue;
use crate::format::{Document, StampCollection};

/// A pattern that came as a bare apgcode is labelled with its name, if it has one.
pub fn collect(mut documents: Vec<Document>, columns: Option<u64>) -> Result<StampCollection, CliError> {
    for Document { about, .. } in documents.iter_mut().filter(|document| document.world.rule.is_life()) {
        if let Some(name) = catalogue::name_of(&about.name) {
            about.name = name.into();
        }
    }
    let columns = columns.map(|columns| columns as usize);
    with_progress("Laying out", async |pace| StampCollection::of(&documents, columns, pace).await)
        .map_err(CliError::job)
}
