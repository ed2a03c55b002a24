//! Where a world that is opened goes.

use super::Finished;
use crate::format::Document;
use crate::sandbox::Sandbox;
use crate::sandbox::action::{Import, OpenAs, Source};
use crate::sandbox::files::opening::{self, Destination, OpenError, Opened};
use crate::sandbox::outbox::Prompt;
use crate::sandbox::tab::{NewWorld, TabId};

impl Sandbox {
    /// Opens the document in a tab and shows that. Returns false if there are too many tabs.
    pub fn open_document(&mut self, document: Document, purpose: OpenAs) -> bool {
        let id = self.tab().id();
        let outcome = self.destination(id).place(NewWorld { document, ..NewWorld::default() }, purpose);
        if self.tab().id() == id {
            self.tasks.cancel_jobs_of(id);
        }
        outcome.inspect_err(|cause| self.outbox.notices.fail(cause.to_string())).is_ok()
    }

    pub(super) fn open(&mut self, source: Source, purpose: OpenAs) {
        let asked_in = self.tab().id();
        let task = opening::read(source, &self.host, self.rules.book());
        let task = task.map(move |opened| Finished::Opened { opened, purpose, asked_in });
        if purpose == OpenAs::World {
            self.tasks.cancel_jobs_of(asked_in);
            self.start_change(task);
        } else {
            self.start_task(task);
        }
    }

    pub(super) fn take_in(&mut self, opened: Result<Opened, OpenError>, purpose: OpenAs, asked_in: TabId) {
        if let Ok(opened) = &opened
            && let Some((source, purpose)) = self.rules.learn(opened.rules())
        {
            return self.open(source, purpose);
        }

        match opened.and_then(|opened| self.destination(asked_in).take_in(opened, purpose)) {
            Ok(()) => {}
            Err(OpenError::NeedsAnswers { name, subject }) => {
                self.outbox.prompts.push(Prompt::Import(Import { name: Some(name), subject, purpose }))
            }
            Err(cause) => {
                self.outbox.notices.fail(cause.to_string());
                if let OpenError::NeedsRule { pattern, rule, .. } = cause {
                    self.rules.wait_for(rule, *pattern, purpose);
                }
            }
        }
    }

    /// Only the tab in which the player asked may be replaced, or the one that a start has put in its place.
    pub(super) fn destination(&mut self, asked_in: TabId) -> Destination<'_> {
        let tab = self.tabs.find(asked_in).unwrap_or(self.tab());
        let is_in_use = tab.restriction().is_some() || tab.edit.is_some() || self.pinned_tab == Some(tab.id());
        Destination {
            replaceable: (!is_in_use).then_some(tab.id()),
            tabs: &mut self.tabs,
            recognisers: &self.recognisers,
            library: &mut self.library,
            options: &mut self.options,
            outbox: &mut self.outbox,
        }
    }
}
