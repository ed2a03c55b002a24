//! The player's own files: opening them, and saving without ever replacing what was not read.

mod contents;
pub mod opening;

use std::path::{Path, PathBuf};

use super::action::{Action, Choice};
use super::library::Library;
use super::options::Options;
use super::outbox::{Outbox, Prompt, Question};
use super::platform::{Delivery, Overwrite, PlatformError, Request, WriteReceipt};
use super::saving::{SaveAs, Saving};
use super::scheduler::Task;
use super::tab::{Location, Saved, Tab};
use super::tabs::Tabs;
use crate::format::{Format, Written};
pub use contents::SaveError;

const MAX_WORDS_IN_NAME: usize = 8;

/// A file's bytes, or why there are none, on their way to the platform.
pub struct Encoded {
    receipt: WriteReceipt,
    written: Result<Written, SaveError>,
}

/// The saves that are under way.
#[derive(Default)]
pub struct Files {
    writes_unanswered: usize,
    /// How many saves have failed, or been held back by a question.
    failed_saves: u64,
}

impl Files {
    pub fn is_writing(&self) -> bool {
        self.writes_unanswered > 0
    }

    pub fn failed_saves(&self) -> u64 {
        self.failed_saves
    }

    pub fn note_failed_save(&mut self) {
        self.failed_saves += 1;
    }

    /// Gives where Save writes. If the player must be asked first, it asks instead.
    pub fn place_to_save(tab: &Tab, library: &Library, outbox: &mut Outbox) -> Option<(PathBuf, Overwrite)> {
        let saving = Saving { tab: tab.id(), what: SaveAs::World };
        match tab.location() {
            None => ask_where(saving, tab, library, outbox),
            Some(Location { path, is_partly_read: true, .. }) => {
                let text = format!(
                    "Only part of {} can be written back. Saving over it would lose the rest.",
                    file_name(path)
                );
                outbox.prompts.push(before_replacing(path, saving, text));
            }
            Some(Location { path, stamp, .. }) => return Some((path.clone(), Overwrite::IfStill(*stamp))),
        }
        None
    }

    pub fn encode(path: PathBuf, saving: Saving, overwrite: Overwrite, tab: &Tab, library: &Library) -> Task<Encoded> {
        let task = contents::encode(&saving.what, &path, tab, library);
        let receipt = WriteReceipt { path, overwrite, saving, version: tab.version(), notes: Vec::new() };
        task.map(|written| Encoded { receipt, written })
    }

    pub fn write(&mut self, Encoded { receipt, written }: Encoded, outbox: &mut Outbox) {
        match written {
            Ok(Written { bytes, notes }) => {
                self.writes_unanswered += 1;
                outbox.requests.push(Request::Write(bytes, Box::new(WriteReceipt { notes, ..receipt })));
            }
            Err(cause) => self.fail(&receipt.path, &cause, outbox),
        }
    }

    pub fn fail(&mut self, path: &Path, cause: &SaveError, outbox: &mut Outbox) {
        self.failed_saves += 1;
        outbox.notices.fail_to_save(path, format!("Cannot save {}: {cause}.", path.display()));
    }

    /// Takes the platform's answer. If it was only this tab's own save before that changed the file, it gives what
    /// the save must expect when it is tried again.
    pub fn take_answer(
        &mut self,
        receipt: &WriteReceipt,
        outcome: Result<Delivery, PlatformError>,
        tabs: &mut Tabs,
        options: &mut Options,
        outbox: &mut Outbox,
    ) -> Option<Overwrite> {
        self.writes_unanswered = self.writes_unanswered.saturating_sub(1);
        let WriteReceipt { path, saving, .. } = receipt;
        let tab = tabs.find_mut(saving.tab).map(|open| &mut open.tab);
        match outcome {
            Ok(delivery) => delivered(receipt, delivery, tab, options, outbox),
            Err(PlatformError::Changed) => {
                let known = tab.as_deref().and_then(Tab::location).filter(|location| location.path == *path);
                let expected = known.map(|location| Overwrite::IfStill(location.stamp));
                if expected.is_some_and(|expected| expected != receipt.overwrite) {
                    return expected;
                }
                self.failed_saves += 1;
                let text = format!("{} has changed on disk since it was opened or saved here.", file_name(path));
                outbox.prompts.push(before_replacing(path, saving.clone(), text));
            }
            Err(cause) => self.fail(path, &cause.into(), outbox),
        }
        None
    }
}

fn delivered(
    receipt: &WriteReceipt,
    delivery: Delivery,
    tab: Option<&mut Tab>,
    options: &mut Options,
    outbox: &mut Outbox,
) {
    let WriteReceipt { path, saving, version, notes, .. } = receipt;
    let done = match delivery {
        Delivery::File(_) => format!("Saved {}", file_name(path)),
        Delivery::Download => format!("Sent {} to the browser's downloads", file_name(path)),
    };
    if notes.is_empty() {
        outbox.notices.tell(format!("{done}."));
    } else {
        outbox.notices.warn_about_saving(format!("{done}, but {}.", notes.join(", and ")));
    }
    let Some(tab) = tab else { return };
    match (&saving.what, delivery) {
        (SaveAs::World, Delivery::File(stamp)) => {
            options.remember_file(path);
            let location = Location { path: path.clone(), stamp, is_partly_read: false };
            tab.note_saved(Saved { version: version.clone(), location: Some(location) });
        }
        (SaveAs::World, Delivery::Download) if tab.has_unsaved_changes() => {
            outbox
                .notices
                .offer(Choice { label: "Mark as saved", action: Action::MarkSaved(tab.id(), version.clone()) });
        }

        _ => {}
    }
}

fn before_replacing(path: &Path, saving: Saving, text: String) -> Prompt {
    Prompt::Question(Box::new(Question {
        title: "Replace the file?",
        text,
        go_ahead: Choice { label: "Replace it", action: Action::Save(path.into(), saving.clone()) },
        safe_way: Some(Choice { label: "Save as…", action: Action::ChooseDestination(saving) }),
    }))
}

pub fn ask_where(saving: Saving, tab: &Tab, library: &Library, outbox: &mut Outbox) {
    let name = suggested_name(&saving.what, tab, library);
    outbox.requests.push(Request::ChooseDestination(saving, name));
}

pub fn suggested_name(what: &SaveAs, tab: &Tab, library: &Library) -> String {
    let title = match what {
        SaveAs::Library => library.title().into(),
        SaveAs::Export(export) => export.title.clone(),
        _ => tab.title(),
    };
    let words = title.split('.').next().unwrap_or_default().split(|each: char| !each.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(MAX_WORDS_IN_NAME).collect();
    let stem = if words.is_empty() { "pattern".into() } else { words.join("-").to_lowercase() };
    let suffix = if *what == SaveAs::Area { "-area" } else { "" };
    let extension = match what {
        SaveAs::World => Format::suiting(&tab.world().cells).extension(),
        _ => what.extensions()[0],
    };
    format!("{stem}{suffix}.{extension}")
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests;
