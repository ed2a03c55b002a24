//! My shapes: all that the player has added to a library. Each is stored as a pattern file of its own, so that two
//! windows cannot lose each other's.

use super::Library;
use crate::format::{self, Document, Format, Target, WriteError, Written};
use crate::sandbox::outbox::{Outbox, Prompt};
use crate::sandbox::platform::{Blob, Request, StorageRequest};
use crate::sandbox::scheduler::Task;

const TITLE: &str = "My shapes";

/// One of My shapes, read from storage.
pub struct StoredShape {
    name: String,
    shape: Result<Document, Box<dyn std::error::Error>>,
}

impl Library {
    pub fn is_mine(&self) -> bool {
        self.stored_names.is_some()
    }

    pub fn picked_stored_name(&self) -> Option<&str> {
        Some(self.stored_names.as_ref()?.get(self.picked?)?)
    }

    /// Lists a shape here, and gives the task that makes its file.
    pub(in crate::sandbox) fn add(
        &mut self,
        shape: Document,
        outbox: &mut Outbox,
    ) -> Option<Task<Result<Written, WriteError>>> {
        if shape.world.cells.is_empty() {
            outbox.notices.fail("There are no live cells in the selection to add.");
            return None;
        }
        if !self.is_mine() {
            self.shapes.insert(0, shape.clone());
            self.picked = self.picked.map(|index| index + 1);
            self.revision += 1;
        }
        outbox.notices.tell(format!("Added \"{}\" to the shapes. Next time, find it under Mine.", shape.about.name));
        // Macrocell has no place for a rule file.
        let format = if shape.world.rule.definition().is_some() { Format::Viv } else { Format::Macrocell };
        let target = Target { format, gzip: true };
        Some(Task::new("Saving", async move |pace| format::write(&[shape], target, pace).await))
    }

    pub(in crate::sandbox) fn keep(&self, file: Result<Written, WriteError>, outbox: &mut Outbox) {
        let Ok(file) = file else {
            return outbox.notices.warn_about_saving("That shape is too large to keep for next time.");
        };
        outbox.requests.push(Request::Storage(StorageRequest::KeepShape(file.bytes)));
        if self.is_mine() {
            outbox.requests.push(Request::Storage(StorageRequest::ListShapes));
        }
    }

    pub(in crate::sandbox) fn delete_picked(&self, outbox: &mut Outbox) {
        if let Some(name) = self.picked_stored_name() {
            outbox.requests.push(Request::Storage(StorageRequest::DeleteShape(name.into())));
        }
    }

    pub(in crate::sandbox) fn show_mine(&mut self, stored: Vec<StoredShape>, outbox: &mut Outbox) {
        let mut names = Vec::new();
        let mut shapes = Vec::new();
        for StoredShape { name, shape } in stored {
            match shape {
                Ok(shape) => {
                    names.push(name);
                    shapes.push(shape);
                }
                Err(cause) => {
                    outbox.requests.push(Request::Storage(StorageRequest::SetAside { name, cause: cause.to_string() }));
                }
            }
        }
        self.load(TITLE, shapes);
        self.stored_names = Some(names);
        outbox.prompts.push(Prompt::Shapes);
    }
}

pub fn read_mine(files: Vec<Blob>) -> Task<Vec<StoredShape>> {
    Task::new("Opening", async move |pace| {
        let mut shapes = Vec::new();
        for Blob { name, bytes } in files {
            let read = async { Ok(format::read(&bytes?, pace).await?.documents.swap_remove(0)) };
            shapes.push(StoredShape { name, shape: read.await });
        }
        shapes
    })
}
