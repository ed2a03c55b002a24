//! Where each of the platform's replies goes.

use crate::builtin::WELCOME;
use crate::puzzle;
use crate::sandbox::action::{OpenAs, Source};
use crate::sandbox::files::opening;
use crate::sandbox::notices::Subject;
use crate::sandbox::platform::{Blob, PasteAs, Reply, StorageReply, StorageRequest};
use crate::sandbox::storage::{self, Storage};
use crate::sandbox::tasks::Effect;
use crate::sandbox::{Sandbox, clipboard, library};

impl Sandbox {
    /// Takes the platform's answer to a request.
    pub fn receive(&mut self, reply: Reply) {
        let notices = &mut self.outbox.notices;
        match &reply {
            Reply::Written(receipt, Ok(_)) => {
                notices.end(&Subject::CancelledSave);
                notices.end(&Subject::UnsavedFile(receipt.path.clone()));
            }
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
            PasteAs::Shape if storage::is_link(&text) => self.open(Source::Link(text), OpenAs::World),
            PasteAs::NewTab if storage::is_link(&text) => self.open(Source::Link(text), OpenAs::NewTab),
            PasteAs::Shape if text.contains(puzzle::HEADING) => self.paste(text, PasteAs::NewTab),
            PasteAs::NewTab => self.take_in(opening::read_text(text, self.rules.book()), OpenAs::NewTab),
            PasteAs::Shape => self.tasks.start(clipboard::read(text, self.rules.book()), |sandbox, pasted| {
                clipboard::take_up(pasted, &mut sandbox.library, sandbox.tabs.shown_mut(), &mut sandbox.outbox.notices);
            }),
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
            StorageReply::Tabs { is_first_start: true, .. } => {
                self.ask_store(StorageRequest::FindOldAutosave(Vec::new()))
            }
            StorageReply::Tabs { tabs, shown, .. } => {
                self.tasks.start(Storage::recover(tabs, Effect::Recovers), move |sandbox, recovered| {
                    let Self { storage, tabs, outbox, .. } = sandbox;
                    storage.bring_back(recovered, shown.as_deref(), tabs, outbox);
                    storage.end_start();
                });
            }
            StorageReply::OldAutosave(Some(blob), tried) => self.recover_old_autosave(blob, tried),
            StorageReply::OldAutosave(None, _) => self.welcome(),
            StorageReply::Saved(outcome) => self.storage.take_answer(outcome, &mut self.outbox),
            StorageReply::MadeRoom(count) => {
                notices.warn_about_saving(format!(
                    "The storage was full. Earlier worlds that you never edited, deleted to make room: {count}."
                ));
            }
            StorageReply::SetAside { name, cause, new_name } => {
                notices.warn_about_saving(storage::set_aside_notice(&name, &cause, new_name.as_deref()));
            }
            StorageReply::Earlier(listings) => {
                self.tasks.start(Storage::preview(listings), |sandbox, worlds| sandbox.storage.list(worlds));
            }
            StorageReply::Fetched(blob) => {
                self.tasks.start(Storage::recover(vec![blob], Effect::Other), |sandbox, worlds| {
                    Storage::open_earlier(worlds, &mut sandbox.tabs, &mut sandbox.outbox);
                })
            }
            StorageReply::ShapeKept(Ok(())) => {}
            StorageReply::ShapeKept(Err(cause)) => {
                notices.warn_about_saving(format!("The shape could not be kept for next time: {cause}."));
            }
            StorageReply::Shapes(files) => self.tasks.start(library::read_mine(files), |sandbox, shapes| {
                sandbox.library.show_mine(shapes, &mut sandbox.outbox);
            }),
        }
    }

    /// If it is unreadable, the one before it is asked for.
    fn recover_old_autosave(&mut self, blob: Blob, mut tried: Vec<String>) {
        tried.push(blob.name.clone());
        self.tasks.start(Storage::recover(vec![blob], Effect::Recovers), move |sandbox, recovered| {
            let Self { storage, tabs, outbox, .. } = sandbox;
            if storage.bring_back(recovered, None, tabs, outbox) {
                storage.end_start();
            } else {
                sandbox.ask_store(StorageRequest::FindOldAutosave(tried));
            }
        });
    }

    /// Not if the player has already begun something, or a file is about to open.
    fn welcome(&mut self) {
        self.storage.end_start();
        if self.tab().is_blank() && !self.is_changing_world() {
            self.destination(self.tab().id()).welcome(&WELCOME);
            self.runner.run(self.tabs.shown());
        }
    }
}
