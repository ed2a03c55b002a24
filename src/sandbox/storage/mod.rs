//! Keeping work without being asked: autosaves, earlier worlds, options and links.
//!
//! [`Storage`] is the game's side and [`Store`] the platform's. They talk only through requests and replies.
//!
//! An open tab is stored as `tab-…`, and an earlier world as `drawn-…` or `left-…`. Version 1 used `edited-…` and
//! `opened-…`; those stay listed, and the newest becomes a tab at the first start. On the web, what version 1 left in
//! local storage is moved to IndexedDB. A page that is being left cannot wait for IndexedDB, so it puts its last write,
//! up to 2 MB, in local storage. If that fails, it asks before leaving.

mod attachments;
mod attempt;
mod autosave_file;
mod autosaver;
mod blobs;
mod link;
mod names;
mod record;
mod reopening;
mod store;
mod tables;

use std::cell::RefCell;
use std::rc::Rc;

use super::options::Options;
use super::outbox::Outbox;
use super::platform::{Blob, Listing, Request, StorageRequest};
use super::scheduler::{Scheduler, Task};
use super::tab::Snapshot;
use super::tabs::Tabs;
use crate::pattern::Pattern;
pub use autosave_file::AutosaveError;
use autosave_file::{Preview, RecoveryError};
use autosaver::Autosaver;
pub use autosaver::Everything;
pub use blobs::Blobs;
pub use link::{LinkError, is_link, read_link, write_link};
pub use reopening::Reopening;
pub use store::Store;

/// A row of Earlier worlds.
pub struct EarlierWorld {
    pub name: String,
    pub summary: String,
    /// Absent for a tab of another window.
    pub minutes_old: Option<u64>,
    pub picture: Pattern,
}

/// The list, once it has come. The dialog that shows it shares it.
pub type EarlierWorlds = Rc<RefCell<Option<Vec<EarlierWorld>>>>;

/// An autosave that has been read, or found unreadable.
pub struct Recovered {
    name: String,
    autosave: Result<Snapshot, RecoveryError>,
}

/// What is stored, as the game sees it.
pub struct Storage {
    /// Nothing is saved or opened until the start has brought back what there was.
    pub is_starting: bool,
    pub autosaver: Autosaver,
    pub earlier: EarlierWorlds,
    pub reopening: Reopening,
}

impl Storage {
    pub fn new(scheduler: Scheduler, seed: u64) -> Self {
        Self {
            is_starting: true,
            autosaver: Autosaver::new(scheduler, seed),
            earlier: Rc::default(),
            reopening: Reopening::default(),
        }
    }

    /// Gives the stored options, or has them set aside.
    pub fn read_options(&mut self, Blob { name, bytes }: Blob, outbox: &mut Outbox) -> Option<Options> {
        let cause = match bytes.map(|bytes| Options::decode(&bytes)) {
            Ok(Ok(options)) => {
                let options = options.within_limits();
                self.autosaver.note_stored_options(&options);
                return Some(options);
            }
            Ok(Err(cause)) => cause.to_string(),
            Err(cause) => cause.to_string(),
        };
        outbox.requests.push(Request::Storage(StorageRequest::SetAside { name, cause }));
        None
    }

    /// Reads autosaves in turn, until so many have opened.
    pub fn recover(blobs: Vec<Blob>, wanted: usize) -> Task<Vec<Recovered>> {
        Task::new("Opening", async move |pace| {
            let mut all = Vec::new();
            for Blob { name, bytes } in blobs {
                let autosave = async { autosave_file::decode(&bytes?, pace).await };
                all.push(Recovered { name, autosave: autosave.await });
                if all.iter().filter(|each| each.autosave.is_ok()).count() == wanted {
                    break;
                }
            }
            all
        })
    }

    /// Opens the tabs that a start has found, and has the unreadable ones set aside. If the player has already begun
    /// something, that stays on the board. Says whether any opened.
    pub fn bring_back(
        &mut self,
        recovered: Vec<Recovered>,
        shown: Option<&str>,
        tabs: &mut Tabs,
        outbox: &mut Outbox,
    ) -> bool {
        let mut to_show = None;
        for Recovered { name, autosave } in recovered {
            let snapshot = match autosave {
                Ok(autosave) => autosave,
                Err(cause) => {
                    outbox.requests.push(Request::Storage(StorageRequest::SetAside { name, cause: cause.to_string() }));
                    continue;
                }
            };
            let tab = tabs.restore(snapshot);
            if to_show.is_none() || shown == Some(&name) {
                to_show = Some(tab.id());
            }
            // A version 1 autosave stays as it is, and the tab gets one of its own.
            if names::is_tab(&name) {
                self.autosaver.note_stored_tab(name, tab);
            }
        }
        if let Some(id) = to_show.filter(|_| tabs.shown().is_blank()) {
            tabs.show_instead_of_blank(id);
        }
        to_show.is_some()
    }

    /// Opens a copy of an earlier world, with its timeline, in a tab of its own.
    pub fn open_earlier(recovered: Vec<Recovered>, tabs: &mut Tabs, outbox: &mut Outbox) {
        for Recovered { autosave, .. } in recovered {
            match (autosave, tabs.check_room()) {
                (Ok(snapshot), Ok(())) => {
                    let id = tabs.restore(snapshot).id();
                    tabs.show_instead_of_blank(id);
                }
                (Err(cause), _) => outbox.notices.fail(format!("Cannot open that world: {cause}.")),
                (_, Err(cause)) => outbox.notices.fail(cause.to_string()),
            }
        }
    }

    /// Asks for the next tab that was closed before this start, or first for the list of them.
    pub fn reopen(&mut self, outbox: &mut Outbox) {
        let request = match &mut self.reopening {
            Reopening::Listed(names) => names.pop().map(StorageRequest::FetchEarlier),
            unlisted => {
                *unlisted = Reopening::Listing;
                Some(StorageRequest::ListEarlier)
            }
        };
        match request {
            Some(request) => outbox.requests.push(Request::Storage(request)),
            None => outbox.notices.tell("There is no closed tab to reopen."),
        }
    }

    pub fn ask_for_earlier_worlds(&mut self, outbox: &mut Outbox) {
        self.earlier.take();
        outbox.requests.push(Request::Storage(StorageRequest::ListEarlier));
    }

    pub fn preview(listings: Vec<Listing>) -> Task<Vec<EarlierWorld>> {
        Task::new("Listing", async move |pace| {
            let mut worlds = Vec::new();
            for Listing { name, start, minutes_old } in listings {
                let Preview { summary, picture } = autosave_file::preview(&start, pace).await;
                worlds.push(EarlierWorld { name, summary, minutes_old, picture });
            }
            worlds
        })
    }
}

/// The words for [`StorageReply::SetAside`](super::platform::StorageReply::SetAside).
pub fn set_aside_notice(name: &str, cause: &str, new_name: Option<&str>) -> String {
    let what = names::describe(name);
    format!("{what} could not be read: {cause}. Set aside untouched as {}.", new_name.unwrap_or(name))
}

#[cfg(test)]
pub mod tests;
