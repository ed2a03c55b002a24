//! Where the results of the sandbox's own jobs go.

use crate::format::{Contents, ReadError, WriteError, Written};
use crate::pattern::Pattern;
use crate::sandbox::Sandbox;
use crate::sandbox::action::Import;
use crate::sandbox::action::OpenAs;
use crate::sandbox::clipboard::{self, CopyError};
use crate::sandbox::files::Encoded;
use crate::sandbox::files::opening::{OpenError, Opened, recognise};
use crate::sandbox::library::StoredShape;
use crate::sandbox::outbox::Prompt;
use crate::sandbox::platform::PasteAs;
use crate::sandbox::platform::Request;
use crate::sandbox::storage::{EarlierWorld, Recovered, Storage};
use crate::sandbox::tab::TabId;
use crate::sandbox::tools::edit::EditError;

/// What a job in one of the sandbox's queues comes to.
pub enum Finished {
    Opened {
        opened: Result<Opened, OpenError>,
        purpose: OpenAs,
        asked_in: TabId,
    },
    Pasted(Result<Contents, ReadError>, PasteAs),
    Copied(Result<Request, CopyError>),
    /// The shape in hand, and what it has been turned or advanced to.
    Shape(Pattern, Result<Pattern, EditError>),
    Encoded(Encoded),
    ShapeFile(Result<Written, WriteError>),
    MyShapes(Vec<StoredShape>),
    /// With the name of the one that was showing.
    Tabs(Vec<Recovered>, Option<String>),
    /// The newest version 1 autosave that opens, after any that do not.
    OldAutosave(Vec<Recovered>),
    EarlierList(Vec<EarlierWorld>),
    EarlierWorld(Vec<Recovered>),
}

impl Sandbox {
    pub(super) fn finish(&mut self, finished: Finished) {
        let Self { tabs, library, outbox, storage, .. } = self;
        match finished {
            Finished::Opened { opened, purpose, asked_in } => self.take_in(opened, purpose, asked_in),
            Finished::Pasted(mut pasted, purpose) => {
                let first = pasted.as_mut().ok().map(|contents| &mut contents.documents[0]);
                let has_task = first.is_some_and(|first| recognise(&self.recognisers, first).is_some());
                match pasted {
                    Ok(contents) if has_task || purpose == PasteAs::NewTab => {
                        self.take_in(Ok(Opened::unnamed(contents)), OpenAs::NewTab, self.tab().id())
                    }
                    Err(ref error)
                        if let Some(subject) = error.question().and_then(|question| question.subject.get()) =>
                    {
                        let purpose = if purpose == PasteAs::NewTab { OpenAs::NewTab } else { OpenAs::Shape };
                        outbox.prompts.push(Prompt::Import(Import { name: None, subject: subject.clone(), purpose }));
                    }
                    pasted => clipboard::take_up(pasted, library, tabs.shown_mut(), &mut outbox.notices),
                }
            }
            Finished::Copied(request) => clipboard::send(request, outbox),
            Finished::Shape(_, Ok(new)) if new.is_empty() => {
                outbox.notices.tell("In the next generation the shape has died.")
            }
            Finished::Shape(old, Ok(new)) => library.exchange(&old, new),
            Finished::Shape(_, Err(cause)) => outbox.notices.fail(cause.to_string()),
            Finished::Encoded(encoded) => self.files.write(encoded, outbox),
            Finished::ShapeFile(file) => library.keep(file, outbox),
            Finished::MyShapes(shapes) => library.show_mine(shapes, outbox),
            Finished::Tabs(recovered, shown) => {
                storage.bring_back(recovered, shown.as_deref(), tabs, outbox);
                storage.is_starting = false;
            }
            Finished::OldAutosave(recovered) => {
                storage.is_starting = !storage.bring_back(recovered, None, tabs, outbox);
                if storage.is_starting {
                    self.welcome();
                }
            }
            Finished::EarlierList(worlds) => _ = storage.earlier.replace(Some(worlds)),
            Finished::EarlierWorld(recovered) => Storage::open_earlier(recovered, tabs, outbox),
        }
    }
}
