//! Where each of the platform's replies goes.

use super::Finished;
use crate::builtin::WELCOME;
use crate::sandbox::action::{OpenAs, Source};
use crate::sandbox::notices::Subject;
use crate::sandbox::outbox::Prompt;
use crate::sandbox::platform::{PasteAs, Reply, StorageReply};
use crate::sandbox::scheduler::Priority;
use crate::sandbox::storage::{self, Reopening, Storage};
use crate::sandbox::{Sandbox, clipboard, library};

impl Sandbox {
    /// Takes the platform's answer to a request.
    pub fn receive(&mut self, reply: Reply) {
        let notices = &mut self.outbox.notices;
        match &reply {
            Reply::Written(receipt, Ok(_)) => notices.end(&Subject::UnsavedFile(receipt.path.clone())),
            Reply::Copied(_, Ok(())) | Reply::Pasted(_, Ok(_)) => notices.end_failures(),
            _ => {}
        }
        match reply {
            Reply::Written(receipt, outcome) => {
                let again =
                    self.files.take_answer(&receipt, outcome, &mut self.tabs, &mut self.options, &mut self.outbox);
                if let Some(overwrite) = again {
                    self.save(receipt.path, receipt.saving, overwrite);
                }
            }
            Reply::Copied(receipt, outcome) => clipboard::take_answer(receipt, outcome, &mut self.tabs, notices),
            Reply::Pasted(purpose, Ok(text)) => self.paste(text, purpose),
            Reply::Pasted(_, Err(cause)) => notices.fail(format!("Cannot read the clipboard: {cause}.")),
            Reply::Storage(reply) => self.hear_from_store(reply),
            Reply::Unreadable { name, cause } => notices.fail(format!("Cannot open {name}: {cause}.")),
        }
        self.catch_up();
    }

    fn paste(&mut self, text: String, purpose: PasteAs) {
        match purpose {
            PasteAs::Text => self.outbox.prompts.push(Prompt::Pasted(text)),
            PasteAs::Shape if storage::is_link(&text) => self.open(Source::Link(text), OpenAs::World),
            PasteAs::NewTab if storage::is_link(&text) => self.open(Source::Link(text), OpenAs::NewTab),
            _ => self
                .start_task(clipboard::read(text, self.rules.book()).map(move |read| Finished::Pasted(read, purpose))),
        }
    }

    fn hear_from_store(&mut self, reply: StorageReply) {
        let notices = &mut self.outbox.notices;
        match reply {
            StorageReply::Options(blob) => {
                if let Some(options) = self.storage.read_options(blob, &mut self.outbox) {
                    self.set_options(options);
                }
            }
            StorageReply::Tabs { tabs, shown } => {
                self.storage.reopening = Reopening::NotListed;
                let task = Storage::recover(tabs, usize::MAX).map(|recovered| Finished::Tabs(recovered, shown));
                self.recovery.push(self.scheduler.start(Priority::Essential, task));
            }
            StorageReply::FirstStart(autosaves) if autosaves.is_empty() => self.welcome(),
            StorageReply::FirstStart(autosaves) => {
                let task = Storage::recover(autosaves, 1).map(Finished::OldAutosave);
                self.recovery.push(self.scheduler.start(Priority::Essential, task));
            }
            StorageReply::Saved(outcome) => self.storage.autosaver.take_answer(outcome, &mut self.outbox),
            StorageReply::MadeRoom(count) => {
                notices.warn_about_saving(format!(
                    "The storage was full. Earlier worlds that you never edited, deleted to make room: {count}."
                ));
            }
            StorageReply::SetAside { name, cause, new_name } => {
                notices.warn_about_saving(storage::set_aside_notice(&name, &cause, new_name.as_deref()));
            }
            StorageReply::Earlier(listings) if matches!(self.storage.reopening, Reopening::Listing) => {
                self.storage.reopening = Reopening::listed(&listings, (self.host.clock)());
                self.storage.reopen(&mut self.outbox);
            }
            StorageReply::Earlier(listings) => self.start_task(Storage::preview(listings).map(Finished::EarlierList)),
            StorageReply::Fetched(blob) => self.start_task(Storage::recover(vec![blob], 1).map(Finished::EarlierWorld)),
            StorageReply::ShapeKept(Ok(())) => {}
            StorageReply::ShapeKept(Err(cause)) => {
                notices.warn_about_saving(format!("The shape could not be kept for next time: {cause}."));
            }
            StorageReply::Shapes(files) => self.start_task(library::read_mine(files).map(Finished::MyShapes)),
        }
    }

    /// Shows the welcome pattern, unless the player has already begun something or a file is about to open.
    pub(super) fn welcome(&mut self) {
        self.storage.is_starting = false;
        if self.tab().is_blank() && !self.is_changing_world() && self.pinned_tab.is_none() {
            self.destination(self.tab().id()).welcome(&WELCOME);
            self.tab_mut().run();
        }
    }
}
