//! Where each action goes.

use std::path::PathBuf;

use dashu_int::UBig;

use super::Finished;
use crate::builtin::catalogue;
use crate::format::{About, Document};
use crate::number::readable;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::sandbox::action::{Action, OpenAs};
use crate::sandbox::clipboard::{self, Copying};
use crate::sandbox::files::{self, Files, SaveError};
use crate::sandbox::options::{Options, Speed};
use crate::sandbox::outbox::Prompt;
use crate::sandbox::platform::{CopyReceipt, Overwrite, Request, StorageRequest};
use crate::sandbox::saving::{SaveAs, Saving};
use crate::sandbox::scheduler::{Priority, Task};
use crate::sandbox::tab::{Change, Saved, StepKind, TabId};
use crate::sandbox::tools::{self, selection};
use crate::sandbox::{Sandbox, rules};
use crate::world::World;

impl Sandbox {
    /// Does what the player wants. It never moves time: a step or a jump happens in the next [`Self::tick`].
    pub fn apply(&mut self, action: Action) {
        let tab = self.tabs.shown_mut();
        let notices = &mut self.outbox.notices;
        match action {
            Action::Do(command) => self.obey(command),
            Action::Pointer(gesture) => self.gesture(gesture),
            Action::Screen(canvas, ratio) => self.tabs.set_screen(canvas, ratio),
            Action::Pan(by) => tab.pan(by),
            Action::Zoom(doublings, about) => tab.zoom(doublings, about),
            Action::ShowAll => tab.tab.fit(tab.view().zoom()),
            Action::LookAt(cell) => tab.look_at(&cell),
            Action::Visit(cell) => tab.visit(&cell),

            Action::ShowTab(id) => self.tabs.show(id),
            Action::CloseTab(id) => self.close_tab(id),
            Action::MoveTab(id, place) => self.tabs.move_to(id, place),

            Action::SetSpeed(speed) => self.set_speed(speed),
            Action::Import(import) => self.outbox.prompts.push(crate::sandbox::outbox::Prompt::Import(import)),
            Action::GoTo(generation) => self.go_to(generation, Some(StepKind::Jump)),
            Action::Scrub(generation) => self.go_to(generation, None),
            Action::MoveEditToStart(id) => self.change_the_past(Change::MoveEditToStart(id)),
            Action::RemoveEdit(id) => self.change_the_past(Change::RemoveEdit(id)),

            Action::SetRule(rule) => {
                self.options.remember_rule(&rule);
                self.set_rule(rule, tools::rule::IfTooSmall::Ask);
            }
            Action::WatchRule(rule) => self.watch_rule(&rule),
            Action::ChooseState(state) => self.tools.choose_state(state, &mut self.library),
            Action::SetRuleDroppingCells(id, rule) if id == tab.id() => {
                self.set_rule(rule, tools::rule::IfTooSmall::DropCells)
            }
            Action::SetRuleDroppingCells(id, rule) => {
                if let Some(tab) = self.tabs.find_mut(id) {
                    tab.apply(Change::Rule(rule));
                }
            }
            Action::SetAbout(about) => tab.apply(Change::About(about)),
            Action::Random { amount, seed } => {
                let editing = selection::scatter(tab, amount, seed, self.tools.brush().mirrors);
                self.tasks.cancel_jobs_of(tab.id());
                tab.edit = Some(tab.jobs.start(Priority::Foreground, editing.0));
            }
            Action::SetOptions(options) => self.set_options(options),

            Action::Handle(handling) => self.handle(handling),

            Action::PickShape(index) => self.library.pick(index, tab, notices),
            Action::PickObject(index) => {
                if let Some(object) = catalogue::documents().get(index) {
                    self.library.pick_unlisted(object, tab, notices);
                }
            }
            Action::SetBrush { size, mirrors } => self.tools.set_brush(size, mirrors, tab),
            Action::Hold(cells, placing) => self.library.hold(&cells, placing),
            Action::TurnShape(turn) => self.turn_shape(turn),
            Action::AnchorShape(cell) => self.library.anchor(&cell),
            Action::SetPlacing(placing) => self.library.set_placing(placing),
            Action::AddToLibrary(name) => {
                self.outbox.prompts.push(Prompt::Shapes);
                self.keep_shape(&name, &self.tab().selected_cells());
            }
            Action::KeepShape(name, cells) => self.keep_shape(&name, &cells),
            Action::CopyShape(name, cells) => self.copy(clipboard::copy_document(self.as_shape(&name, &cells))),
            Action::DeleteShape => self.library.delete_picked(&mut self.outbox),

            Action::Open(source, purpose) => self.open(source, purpose),
            Action::ListWarnings(warnings) => self.outbox.prompts.push(Prompt::Warnings(warnings)),
            Action::ChooseDestination(saving) => self.ask_where(saving),
            Action::Save(path, saving) => self.save(path, saving, Overwrite::Always),
            Action::SaveUnstoredWork => {
                self.storage.autosaver.show_endangered(&mut self.tabs);
                self.ask_where(Saving { tab: self.tab().id(), what: SaveAs::World });
            }
            Action::MarkSaved(id, version) => {
                if let Some(tab) = self.tabs.find_mut(id) {
                    tab.note_saved(Saved { version, location: None });
                }
            }
            Action::CopyText(text) => {
                self.outbox.requests.push(Request::Copy(text, CopyReceipt::Tell("Copied.".into())))
            }

            Action::ListEarlierWorlds => self.storage.ask_for_earlier_worlds(&mut self.outbox),
            Action::OpenEarlierWorld(name) => self.ask_store(StorageRequest::FetchEarlier(name)),
            Action::DeleteEarlierWorld(name) => self.ask_store(StorageRequest::DeleteEarlier(name)),

            Action::StopWork => self.stop_work(),
            Action::CancelExport => self.exports.cancel_first(),
            Action::Dismiss(index) => notices.dismiss(index),
            Action::RecallNotices => notices.recall(),
            Action::ExitAnyway => self.outbox.requests.push(Request::Exit),
        }
        self.catch_up();
    }

    fn as_shape(&self, name: &str, cells: &Pattern) -> Document {
        let world = World { cells: cells.at_origin(), rule: self.world().rule.unbounded(), ..World::default() };
        Document { world, about: About::named(name) }
    }

    fn keep_shape(&mut self, name: &str, cells: &Pattern) {
        if let Some(task) = self.library.add(self.as_shape(name, cells), &mut self.outbox) {
            self.saves.push(self.scheduler.start(Priority::Essential, task.map(Finished::ShapeFile)));
        }
    }

    pub(super) fn close_tab(&mut self, id: TabId) {
        self.tasks.cancel_jobs_of(id);
        self.outbox.notices.end_failures();
        if let Some(snapshot) = self.tabs.close(id) {
            self.storage.autosaver.discard_closed(id, snapshot);
        }
    }

    /// Closes a tab that holds nothing of the player's, so that it is neither reopened nor kept among the earlier worlds.
    pub fn forget_tab(&mut self, id: TabId) {
        self.tasks.cancel_jobs_of(id);
        self.tabs.drop_tab(id);
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        if self.tab().own_speed().is_some() {
            self.tabs.shown_mut().set_own_speed(speed);
        } else {
            self.options.speed = speed;
        }
        self.tab_mut().runner.change_speed();
    }

    pub(super) fn go_to(&mut self, generation: UBig, step: Option<StepKind>) {
        let start = self.tabs.shown().timeline().start();
        if generation < *start && self.tab().can_run_backward() {
            let distance = &self.world().generation - generation;
            return self.tab_mut().run_backward(Some(distance));
        }
        if generation < *start {
            return self.outbox.notices.fail(format!("This run starts at generation {}.", readable(start)));
        }
        self.tab_mut().go_to(generation, step);
    }

    /// It stops at the start. From there, only a reversible rule goes further.
    pub(super) fn step_back(&mut self, distance: UBig) {
        let tab = self.tabs.shown_mut();
        let to_start = tab.heading() - tab.timeline().start();
        if !to_start.is_zero() {
            tab.go_to(tab.heading() - distance.min(to_start), Some(StepKind::StepBack));
        } else if tab.world().generation == *tab.heading() && tab.can_run_backward() {
            tab.run_backward(Some(distance));
        }
    }

    /// The world then goes back to the generation it was at.
    pub(super) fn change_the_past(&mut self, change: Change) {
        let generation = self.world().generation.clone();
        self.tabs.shown_mut().apply(change);
        self.go_to(generation, None);
    }

    pub(super) fn set_options(&mut self, options: Options) {
        self.options = options.within_limits();
        self.scheduler.set_settings(self.options.engine_settings(self.host.settings));
        for tab in self.tabs.all_mut() {
            tab.set_memory(self.scheduler.settings().max_memory);
        }
    }

    fn watch_rule(&mut self, rule: &Rule) {
        self.options.remember_rule(rule);
        let start = rules::start_of(rule);
        let stage = rules::view_of(&start.world);
        let description = start.about.comments.first().cloned();
        if self.open_document(start, OpenAs::World) {
            let tab = self.tabs.shown_mut();
            tab.fit_area(&stage);
            tab.set_own_speed(Speed::hastened(rules::speed_factor(rule)));
            tab.run();
            if let Some(description) = description {
                self.outbox.notices.tell(description);
            }
        }
    }

    pub(super) fn ask_where(&mut self, saving: Saving) {
        if let Some(tab) = self.tabs.find(saving.tab) {
            files::ask_where(saving, tab, &self.library, &mut self.outbox);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf, saving: Saving, overwrite: Overwrite) {
        let needs_no_tab = matches!(saving.what, SaveAs::Library | SaveAs::Export(_));
        let Some(tab) = self.tabs.find(saving.tab).or(needs_no_tab.then(|| self.tabs.shown())) else {
            return self.files.fail(&path, &SaveError::TabClosed, &mut self.outbox);
        };
        let (queue, priority) = match saving.what {
            SaveAs::Export(_) => (&mut self.exports, Priority::Export),
            _ => (&mut self.saves, Priority::Essential),
        };
        let task = Files::encode(path, saving, overwrite, tab, &self.library);
        queue.push(self.scheduler.start(priority, task.map(Finished::Encoded)));
    }

    pub fn copy(&mut self, task: Copying) {
        self.start_task(task.map(Finished::Copied));
    }

    /// `holds` ends the sentence "It holds…".
    pub fn copy_link(&mut self, document: Document, holds: &'static str) {
        self.copy(clipboard::copy_link(document, holds, self.tab(), self.site()));
    }

    /// The web game's address, or nothing if the options name none.
    pub fn site(&self) -> String {
        let site = self.host.own_site.as_ref().unwrap_or(&self.options.site);
        let site = site.trim().split('#').next().unwrap_or_default();
        if site.contains("://") || site.is_empty() { site.into() } else { format!("https://{site}") }
    }

    pub(super) fn start_task(&mut self, task: Task<Finished>) {
        self.tasks.push(self.scheduler.start(Priority::Foreground, task));
    }

    /// Like [`Self::start_task`], for one that will change the world that is showing. Undo cancels it.
    pub(super) fn start_change(&mut self, task: Task<Finished>) {
        self.tasks.push(self.tabs.shown().jobs.start(Priority::Foreground, task));
    }

    pub(super) fn ask_store(&mut self, request: StorageRequest) {
        self.outbox.requests.push(Request::Storage(request));
    }

    pub(super) fn stop_work(&mut self) {
        self.tab().jobs.cancel_foreground();
        self.exit.cancel();
        self.tab_mut().runner.stop_jump();
    }
}
