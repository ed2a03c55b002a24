//! What the player works on. [`Action`]s and [`Reply`]s go in, and [`Request`]s and [`Prompt`]s come out. Time moves
//! in [`Sandbox::tick`], and other long work happens in the time that [`Sandbox::work`] is given.
//!
//! [`Sandbox`] only owns the parts, and `route` hands each message to them. No part knows the sandbox.

mod action;
mod clipboard;
mod command;
mod exit;
mod explain;
pub mod explore;
mod files;
mod library;
mod notices;
mod options;
mod outbox;
mod platform;
mod preview;
pub mod puzzles;
mod route;
pub mod rules;
mod run;
pub mod soups;
mod storage;
mod tab;
mod tabs;
mod tasks;
mod tools;
mod tracer;

use crate::engine::Settings;
use crate::pattern::{Pattern, Rect};
use crate::picture::{Palette, Traces};
use crate::rule::{Rule, RuleError};
use crate::world::World;
pub use action::{
    Action, Choice, Export, Gesture, Handling, Interest, Mirrors, NamedPhoto, NotePlace, OpenAs, Placing, SaveAs,
    Saving, Scope, Source,
};
pub use command::Command;
pub use explain::Differences;
pub use library::{CATALOGUE, Library, MAX_LINE, MAX_TEXT_CHARS};
pub use notices::{Notice, Severity};
pub use options::{Options, Scrolling, Speed};
pub use outbox::{Prompt, Question};
#[cfg(target_arch = "wasm32")]
pub use platform::{CopyReceipt, PasteAs, Save, Worth};
pub use platform::{Delivery, Host, Opening, Overwrite, PlatformError, Reply, Request, StorageRequest, WriteReceipt};
pub use storage::{AutosaveError, Blobs, EarlierWorld, Store, is_link};
pub use tab::{FileStamp, Mark, MarkState, Tab, TabId};
pub use tools::Tool;
pub use tools::brush::BRUSH_SIZES;

/// The whole game, without its window.
pub struct Sandbox {
    host: Host,
    options: Options,
    tabs: tabs::Tabs,
    tools: tools::Tools,
    runner: run::Runner,
    library: library::Library,
    rules: rules::Rules,
    explainer: explain::Explainer,
    aiming: explain::Aiming,
    comparing: explain::Comparing,
    tracer: tracer::Tracer,
    puzzles: puzzles::Puzzles,
    tours: explore::Tours,
    preview: preview::Preview,
    soups: soups::SoupSearch,
    storage: storage::Storage,
    files: files::Files,
    exit: exit::Exit,
    tasks: tasks::Tasks<Self>,
    outbox: outbox::Outbox,
}

impl Sandbox {
    /// Its first request asks for what was stored.
    pub fn new(host: Host) -> Self {
        let mut outbox = outbox::Outbox::new(host.clock);
        outbox.requests.push(Request::Storage(StorageRequest::Start));
        Self {
            options: Options::default(),
            tabs: tabs::Tabs::new(host.settings.max_memory),
            tools: tools::Tools::default(),
            runner: run::Runner::new(&host),
            library: library::Library::default(),
            rules: rules::Rules::new(&host.rules),
            explainer: explain::Explainer::new(host.clock),
            aiming: explain::Aiming::default(),
            comparing: explain::Comparing::default(),
            tracer: tracer::Tracer::new(host.clock),
            puzzles: puzzles::Puzzles::new(host.clock),
            tours: explore::Tours::default(),
            preview: preview::Preview::default(),
            soups: soups::SoupSearch::default(),
            storage: storage::Storage::new(&host),
            files: files::Files::default(),
            exit: exit::Exit::default(),
            tasks: tasks::Tasks::new(host.clock),
            outbox,
            host,
        }
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// All the tabs, from left to right.
    pub fn tabs(&self) -> &[Tab] {
        self.tabs.all()
    }

    /// The tab that is showing.
    pub fn tab(&self) -> &Tab {
        self.tabs.shown()
    }

    pub fn world(&self) -> &World {
        self.tab().world()
    }

    pub fn tools(&self) -> &tools::Tools {
        &self.tools
    }

    pub fn runner(&self) -> &run::Runner {
        &self.runner
    }

    pub fn library(&self) -> &library::Library {
        &self.library
    }

    pub fn explainer(&self) -> &explain::Explainer {
        &self.explainer
    }

    pub fn aiming(&self) -> &explain::Aiming {
        &self.aiming
    }

    pub fn comparing(&self) -> &explain::Comparing {
        &self.comparing
    }

    /// At the puzzle or lesson whose tab is showing.
    pub fn attempt(&self) -> Option<&puzzles::Attempt> {
        self.puzzles.attempt()
    }

    /// While its tab is showing.
    pub fn tour(&self) -> Option<&explore::Tour> {
        self.tours.in_tab(self.tab())
    }

    pub fn preview(&self) -> &preview::Preview {
        &self.preview
    }

    pub fn soups(&self) -> &soups::SoupSearch {
        &self.soups
    }

    pub fn notices(&self) -> &[Notice] {
        self.outbox.notices.shown()
    }

    /// The task that the player is waiting for.
    pub fn task_progress(&self) -> Option<tasks::Progress> {
        self.tasks.progress()
    }

    /// The answer to [`Action::ListEarlierWorlds`], once it has come.
    pub fn earlier_worlds(&self) -> Option<&[EarlierWorld]> {
        self.storage.earlier_worlds()
    }

    /// Why work is unsafe, for as long as it is.
    pub fn danger(&self) -> Option<&AutosaveError> {
        self.storage.danger(&self.tabs)
    }

    /// Whether an edit would be lost if the game ended this instant.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a page can end without a last word"))]
    pub fn has_unstored_edits(&self) -> bool {
        self.storage.has_unstored_edits(&self.tabs)
    }

    /// The speed of the tab that is showing.
    pub fn speed(&self) -> Speed {
        self.tab().own_speed().unwrap_or(self.options.speed)
    }

    /// The board's colours.
    pub fn palette(&self) -> Palette {
        self.options.board_palette().for_rule(&self.world().rule)
    }

    /// Reads a rule as the player types it. The rule files of the open tabs are known too.
    pub fn read_rule(&self, text: &str) -> Result<Rule, RuleError> {
        let in_tabs = self.tabs().iter().filter_map(|tab| tab.world().rule.definition());
        let definitions = in_tabs.chain(self.world().rule.definition());
        definitions.fold(self.rules.book().clone(), |book, definition| book.with_definition(definition)).rule(text)
    }

    /// The cells on the board, with as much of their past as the colour scheme shows.
    pub fn traces(&self) -> Traces {
        self.tracer.traces_of(self.tab(), self.options.scheme)
    }

    /// The generation that the world is at or on its way to.
    pub fn heading(&self) -> &dashu_int::UBig {
        self.runner.heading(self.tab())
    }

    /// Cells that are not yet put down.
    pub fn ghost(&self) -> Option<Pattern> {
        self.tools.ghost(self.tab(), &self.library)
    }

    /// The selection, where it would be if the drag ended now.
    pub fn outline(&self) -> Option<Rect> {
        self.tools.outline(self.tab())
    }

    /// Whether a drag on the board pans it.
    pub fn has_hand(&self) -> bool {
        self.tools.has_hand(&self.library)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.outbox.requests)
    }

    pub fn take_prompts(&mut self) -> Vec<Prompt> {
        std::mem::take(&mut self.outbox.prompts)
    }

    fn engine_settings(&self) -> Settings {
        self.options.engine_settings(self.host.settings)
    }
}

#[cfg(test)]
pub mod tests;
