//! What the player works on. [`Action`]s and [`Reply`]s go in, and [`Request`]s and [`Prompt`]s come out. Time moves
//! in [`Sandbox::tick`], and other long work happens in the time that [`Sandbox::work`] is given.
//!
//! [`Sandbox`] only owns the parts, and `route` hands each message to them. No part knows the sandbox, and nothing
//! here knows a feature.
//!
//! - "Unsaved" is derived. A `Version` names what a tab would be saved as. A request carries the tab and the version,
//!   so a late reply cannot mark the wrong thing saved.
//! - A timeline is its start and its edits. Everything else on it can be computed again.
//! - A floating selection is in the world. The tab only remembers which cells are the piece and which lie beneath it,
//!   so saving, running and the timeline need not know of it.
//! - A window claims its tabs in storage, with a file lock or a Web Lock, and never writes another window's. It writes
//!   only the options that it changed.

mod action;
mod clipboard;
mod command;
mod exit;
mod fate;
mod files;
#[cfg(target_arch = "wasm32")]
mod handover;
mod library;
mod notices;
mod options;
mod outbox;
mod platform;
mod route;
pub mod rules;
mod run;
mod saving;
mod scheduler;
mod storage;
mod tab;
mod tabs;
pub mod tools;
mod tracer;

use crate::pattern::Pattern;
use crate::rule::RuleBook;
use crate::world::World;
pub use action::{Action, Choice, Gesture, Handling, Import, Mirrors, OpenAs, Placing, Source};
pub use command::Command;
pub use files::opening::Recogniser;
#[cfg(target_arch = "wasm32")]
pub use handover::Handover;
pub use library::{CATALOGUE, Library};
pub use notices::{Notice, Severity};
pub use options::{Options, Preference, Scrolling, Speed};
pub use outbox::{Prompt, Question};
pub use platform::{
    CopyReceipt, Delivery, Host, Opening, Overwrite, PasteAs, PlatformError, Reply, Request, StorageRequest,
    WriteReceipt,
};
#[cfg(target_arch = "wasm32")]
pub use platform::{Save, Worth};
use route::Finished;
pub use saving::{FileExport, SaveAs, Saving};
pub use scheduler::{JobHandle, Priority, Task};
use scheduler::{Queue, Scheduler};

pub use storage::{AutosaveError, Blobs, EarlierWorld, EarlierWorlds, Store, is_link};
pub use storage::{LinkError, read_link, write_link};
pub use tab::{
    Attachment, Camera, Change, FileStamp, Mark, MarkState, NewWorld, Piece, Restriction, StepKind, Tab, TabId,
    Version, WorldId,
};
pub use tabs::{Activity, FoundPast, Guide, OpenTab};
pub use tools::brush::BRUSH_SIZES;
pub use tools::{Tool, Tools};
#[cfg(not(target_arch = "wasm32"))]
pub use {
    platform::{Answerer, PathKind, PathQuestion},
    tab::{Framing, Rewriting},
    tabs::MAX_TABS,
};

/// The game without its features and its window. After changing a public part, call [`Self::catch_up`].
pub struct Sandbox {
    pub host: Host,
    pub options: Options,
    pub tabs: tabs::Tabs,
    pub tools: Tools,
    pub library: Library,
    pub outbox: outbox::Outbox,
    pub recognisers: Vec<Recogniser>,
    /// A form is being filled in about this tab, so no file may replace its world.
    pub pinned_tab: Option<TabId>,
    rules: rules::Rules,
    storage: storage::Storage,
    files: files::Files,
    exit: exit::Exit,
    scheduler: Scheduler,
    /// Bringing back the tabs at the start.
    recovery: Queue<Finished>,
    /// Opening, copying and pasting.
    tasks: Queue<Finished>,
    saves: Queue<Finished>,
    /// They can take minutes, which a save must not wait for.
    exports: Queue<Finished>,
}

impl Sandbox {
    /// Its first request asks for what was stored.
    pub fn new(host: Host) -> Self {
        let mut outbox = outbox::Outbox::new(host.clock);
        outbox.requests.push(Request::Storage(StorageRequest::Start));
        let options = Options::default();
        let scheduler = Scheduler::new(host.clock, options.engine_settings(host.settings));
        Self {
            options,
            tabs: tabs::Tabs::new(scheduler.clone(), host.has_engine_thread),
            tools: Tools::default(),
            library: Library::default(),
            outbox,
            recognisers: Vec::new(),
            pinned_tab: None,
            rules: rules::Rules::new(&host.rules),
            storage: storage::Storage::new(scheduler.clone(), host.seed),
            files: files::Files::default(),
            exit: exit::Exit::default(),
            scheduler,
            recovery: Queue::default(),
            tasks: Queue::default(),
            saves: Queue::default(),
            exports: Queue::default(),
            host,
        }
    }

    /// The tab that is showing.
    pub fn tab(&self) -> &OpenTab {
        self.tabs.shown()
    }

    pub fn tab_mut(&mut self) -> &mut OpenTab {
        self.tabs.shown_mut()
    }

    pub fn world(&self) -> &World {
        self.tab().world()
    }

    /// The answer to [`Action::ListEarlierWorlds`] arrives here.
    pub fn earlier_worlds(&self) -> EarlierWorlds {
        self.storage.earlier.clone()
    }

    /// Why work is unsafe, for as long as it is.
    pub fn danger(&self) -> Option<&AutosaveError> {
        self.storage.autosaver.danger(&self.tabs)
    }

    /// Whether an edit would be lost if the game ended this instant.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a browser tab can close with no chance to save")
    )]
    pub fn has_unstored_edits(&self) -> bool {
        self.storage.autosaver.has_unstored_edits(&self.tabs)
    }

    /// The speed of the tab that is showing.
    pub fn speed(&self) -> Speed {
        self.tab().speed(&self.options)
    }

    /// Reads rules as the player types them. It knows the rule files of the open tabs too.
    pub fn rule_book(&self) -> RuleBook {
        let in_tabs = self.tabs.all().iter().chain([self.tab()]).filter_map(|tab| tab.world().rule.definition());
        in_tabs.fold(self.rules.book().clone(), |book, definition| book.with_definition(definition))
    }

    /// Cells that are not yet put down.
    pub fn ghost(&self) -> Option<Pattern> {
        self.tab().gesture.ghost(self.tab(), &self.tools, &self.library)
    }

    /// Whether a drag on the board pans it.
    pub fn has_hand(&self) -> bool {
        self.tools.has_hand(&self.library)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.outbox.requests)
    }
}

#[cfg(test)]
pub mod tests;
