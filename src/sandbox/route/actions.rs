//! Where each action goes.

use std::path::PathBuf;

use dashu_int::UBig;

use crate::builtin::catalogue;
use crate::font;
use crate::format::{About, Document};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::sandbox::action::{Action, Gesture, OpenAs, SaveAs, Saving, Source};
use crate::sandbox::clipboard::{self, Copying};
use crate::sandbox::files::opening::{self, Destination, OpenError, Opened};
use crate::sandbox::files::{self, Files, Material, SaveError};
use crate::sandbox::notices::Subject;
use crate::sandbox::options::{Options, Speed};
use crate::sandbox::outbox::Prompt;
use crate::sandbox::platform::{CopyReceipt, Overwrite, Request, StorageRequest};
use crate::sandbox::puzzles::level_of;
use crate::sandbox::tab::{Change, Saved, StepKind, Tab, TabId};
use crate::sandbox::tasks::{Effect, Task};
use crate::sandbox::tools::selection::{self, FillError, Filling};
use crate::sandbox::tools::{self, Board, Motion, Sequel, Tools};
use crate::sandbox::{Sandbox, explore, rules};
use crate::world::World;

impl Sandbox {
    /// Does what the player wants. It never moves time: a step or a jump happens in the next [`Self::tick`].
    pub fn apply(&mut self, action: Action) {
        let tab = self.tabs.shown_mut();
        let notices = &mut self.outbox.notices;
        match action {
            Action::Do(command) => self.obey(command),
            Action::Pointer(gesture) => self.gesture(gesture),
            Action::Screen(canvas, ratio) => {
                self.tabs.set_screen(canvas, ratio);
                self.frame_guide();
            }
            Action::Watch(interest) => self.explainer.set_interest(interest),
            Action::Pan(by) => tab.pan(by),
            Action::Zoom(doublings, about) => tab.zoom(doublings, about),
            Action::ShowAll => tab.fit(tab.view().zoom()),
            Action::Magnify => tab.magnify(self.tools.pointer()),
            Action::LookAt(cell) => tab.look_at(&cell),
            Action::Visit(cell) => tab.visit(&cell),

            Action::ShowTab(id) => self.tabs.show(id),
            Action::CloseTab(id) => self.close_tab(id),
            Action::MoveTab(id, place) => self.tabs.move_to(id, place),

            Action::SetSpeed(speed) => self.set_speed(speed),
            Action::GoTo(generation) => self.go_to(generation, Some(StepKind::Jump)),
            Action::Scrub(generation) => self.go_to(generation, None),
            Action::MoveEditToStart(id) => self.change_the_past(Change::MoveEditToStart(id)),
            Action::RemoveEdit(id) => self.change_the_past(Change::RemoveEdit(id)),

            Action::SetRule(rule) => {
                self.options.remember_rule(&rule);
                tools::rule::set(tab, rule, &mut self.outbox);
            }
            Action::WatchRule(rule) => self.watch_rule(&rule),
            Action::ChooseState(state) => self.tools.choose_state(state, &mut self.library),
            Action::SetRuleDroppingCells(id, rule) => {
                if let Some(tab) = self.tabs.find_mut(id) {
                    tab.apply(Change::Rule(rule));
                }
            }
            Action::SetAbout(about) => tab.apply(Change::About(about)),
            Action::Random { amount, seed } => {
                self.tasks.cancel(Effect::Changes(tab.id()));
                self.fill(selection::scatter(self.tab(), amount, seed, self.tools.brush().mirrors));
            }
            Action::SetOptions(options) => self.set_options(options),

            Action::Handle(handling) => self.handle(handling),
            Action::TakeChoice(index) => self.take_choice(index),
            Action::CompareWith(other) => self.comparing.begin(tab, other),

            Action::PickShape(index) => self.library.pick(index, tab, notices),
            Action::PickObject(index) => {
                if let Some(object) = catalogue::documents().get(index) {
                    self.library.pick_unlisted(object, tab, notices);
                }
            }
            Action::HoldText(text, 0) => self.library.hold_text(&text, font::SMALL, 1),
            Action::HoldText(text, size) => self.library.hold_text(&text, font::LARGE, 1 << (size - 1).min(2)),
            Action::SetBrush { size, mirrors } => self.tools.set_brush(size, mirrors, tab),
            Action::SetNote(place, kind) => tools::notes::set(tab, place, kind),
            Action::HoldLine(length) => self.library.hold_line(length),
            Action::TurnShape(turn) => self.turn_shape(turn),
            Action::AnchorShape(cell) => self.library.anchor(&cell),
            Action::SetPlacing(placing) => self.library.set_placing(placing),
            Action::AddToLibrary(name) => {
                self.outbox.prompts.push(Prompt::Shapes);
                self.keep_shape(&name, &self.tab().selected_cells());
            }
            Action::KeepShape(name, cells) => self.keep_shape(&name, &cells),
            Action::CopyShape(name, cells) => self.copy(Some(clipboard::copy_document(self.as_shape(&name, &cells)))),
            Action::DeleteShape => self.library.delete_picked(&mut self.outbox),

            Action::Open(source, purpose) => self.open(source, purpose),
            Action::ListWarnings(warnings) => self.outbox.prompts.push(Prompt::Warnings(warnings)),
            Action::OpenWonder(index) => {
                if let Some(wonder) = explore::wonder(index) {
                    self.open_wonder(index, wonder);
                }
            }
            Action::Print(text) => self.print(text),
            Action::Tour(place) => self.tour_to(place),
            Action::Preview(export) => self.preview.want(export),
            Action::ChooseDestination(saving) => self.ask_where(saving),
            Action::Save(path, saving) => self.save(path, saving, Overwrite::Always),
            Action::MarkSaved(id, version) => {
                if let Some(tab) = self.tabs.find_mut(id) {
                    tab.note_saved(Saved { version, location: None });
                }
            }
            Action::CopyText(text) => self.outbox.requests.push(Request::Copy(text, CopyReceipt::Text)),

            Action::ListEarlierWorlds => self.storage.ask_for_earlier_worlds(&mut self.outbox),
            Action::OpenEarlierWorld(name) => self.ask_store(StorageRequest::FetchEarlier(name)),
            Action::DeleteEarlierWorld(name) => self.ask_store(StorageRequest::DeleteEarlier(name)),

            Action::OpenLevel(index) => self.open_level(index),
            Action::Answer(choice) => self.answer(choice),
            Action::PickPuzzleShape(index) => self.pick_puzzle_shape(index),
            Action::SetDraft(id, draft) => {
                if let Some(tab) = self.tabs.find_mut(id) {
                    tab.apply(Change::Draft(draft));
                }
            }
            Action::TryPuzzle(document) => {
                self.open_document(*document, OpenAs::NewTab);
            }

            Action::StartSearch(plan) => self.soups.start(*plan, self.engine_settings(), self.host.clock),
            Action::PauseSearch(is_paused) => self.soups.pause(is_paused),
            Action::OpenSoup(number, remark) => {
                if let Some(soup) = self.soups.harvest().map(|harvest| harvest.findings.plan.document(number, &remark))
                {
                    self.open_document(soup, OpenAs::NewTab);
                }
            }

            Action::StopWork => self.stop_work(),
            Action::Dismiss(index) => notices.dismiss(index),
            Action::RecallNotices => notices.recall(),
            Action::ExitAnyway => self.outbox.requests.push(Request::Exit),
        }
        self.catch_up();
    }

    /// The name that a dialog suggests.
    #[cfg(test)]
    pub fn suggested_name(&self, what: SaveAs) -> String {
        files::suggested_name(what, self.tab(), &self.library)
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) {
        // In a puzzle, a press after a run brings the start back, and draws nothing.
        let is_press = matches!(gesture, Gesture::Press(_)) && self.attempt().is_some() && !self.has_hand();
        if is_press && (self.puzzles.is_too_soon() || self.rewind_puzzle()) {
            return;
        }
        let resumes = gesture == Gesture::Cancel && self.tools.has_stopped_run();
        self.use_tools(|tools, board| tools.handle(gesture, board));
        if resumes {
            self.runner.resume(self.tabs.shown());
        }
    }

    pub(super) fn use_tools(&mut self, work: impl FnOnce(&mut Tools, &mut Board)) {
        let motion = match self.runner.is_running() {
            false => Motion::Paused,
            true if self.options.runs_while_drawing => Motion::RunningOn,
            true => Motion::Running,
        };
        let tab = self.tabs.shown_mut();
        let beneath = (tab.puzzle().is_some() && self.library.held().is_some()).then(|| tab.world().cells.clone());
        work(
            &mut self.tools,
            &mut Board { tab, library: &mut self.library, notices: &mut self.outbox.notices, motion },
        );
        if self.tools.needs_a_still_world(motion) {
            self.runner.stop();
        }
        if let Some(beneath) = beneath.filter(|_| self.library.held().is_none()) {
            self.float_laid_shape(beneath);
        }
        match self.tools.take_sequel() {
            Some(Sequel::Edit(editing)) => self.edit(Some(editing)),
            Some(Sequel::Label(place)) => self.outbox.prompts.push(Prompt::Note(place)),
            None => {}
        }
    }

    fn as_shape(&self, name: &str, cells: &Pattern) -> Document {
        let world = World { cells: cells.at_origin(), rule: self.world().rule.unbounded(), ..World::default() };
        Document { world, about: About::named(name) }
    }

    fn keep_shape(&mut self, name: &str, cells: &Pattern) {
        if let Some(task) = self.library.add(self.as_shape(name, cells), &mut self.outbox) {
            self.tasks.start(task, |sandbox, file| sandbox.library.keep(file, &mut sandbox.outbox));
        }
    }

    pub(super) fn close_tab(&mut self, id: TabId) {
        self.tasks.cancel(Effect::Changes(id));
        self.tours.leave(id);
        self.outbox.notices.end_failures();
        if self.tabs.find(id).and_then(level_of).is_some() {
            self.close_level(id);
        } else if let Some(snapshot) = self.tabs.close(id) {
            self.storage.discard_closed(id, snapshot);
        }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        if self.tab().own_speed().is_some() {
            self.tabs.shown_mut().set_own_speed(speed);
        } else {
            self.options.speed = speed;
        }
        self.runner.change_speed();
    }

    pub(super) fn go_to(&mut self, generation: UBig, step: Option<StepKind>) {
        self.tools.end_drag();
        self.runner.go_to(self.tabs.shown(), generation, step, &mut self.outbox.notices);
    }

    /// The world then goes back to the generation it was at.
    pub(super) fn change_the_past(&mut self, change: Change) {
        let generation = self.world().generation.clone();
        self.tabs.shown_mut().apply(change);
        self.go_to(generation, None);
    }

    pub(super) fn fill(&mut self, task: Task<Result<Filling, FillError>>) {
        let id = self.tab().id();
        self.tasks.start(task, move |sandbox, filling| match (filling, sandbox.tabs.find_mut(id)) {
            (Ok(filling), Some(tab)) => filling.lay(tab),
            (Ok(_), None) => {}
            (Err(cause), _) => sandbox.outbox.notices.fail(cause.to_string()),
        });
    }

    pub(super) fn set_options(&mut self, options: Options) {
        self.options = options.within_limits();
        self.tabs.set_memory(self.engine_settings().max_memory);
    }

    pub(super) fn open(&mut self, source: Source, purpose: OpenAs) {
        let effect = if purpose == OpenAs::World { Effect::Changes(self.tab().id()) } else { Effect::Other };
        if purpose == OpenAs::World {
            self.tasks.cancel(effect);
        }
        self.take_in(opening::read(source, effect, &self.host, self.rules.book()), purpose);
    }

    pub(super) fn take_in(&mut self, task: Task<Result<Opened, OpenError>>, purpose: OpenAs) {
        let asked_in = self.tab().id();
        self.tasks.start(task, move |sandbox, opened| {
            let world_before = sandbox.tab().world_id();
            if let Ok(opened) = &opened
                && let Some((source, purpose)) = sandbox.rules.learn(opened.rules())
            {
                return sandbox.open(source, purpose);
            }
            match opened.and_then(|opened| sandbox.destination(asked_in).take_in(opened, purpose)) {
                Ok(()) => {}
                Err(OpenError::NeedsTracing(photo)) => sandbox.outbox.prompts.push(Prompt::Trace(photo, purpose)),
                Err(cause) => {
                    sandbox.outbox.notices.fail(cause.to_string());
                    if let OpenError::NeedsRule { pattern, rule, .. } = cause {
                        sandbox.rules.wait_for(rule, *pattern, purpose);
                    }
                }
            }
            if sandbox.tab().world_id() != world_before {
                sandbox.leave_world(world_before.0);
            }
        });
    }

    /// Only the tab in which the player asked may be replaced, or the one that a start has put in its place.
    pub(super) fn destination(&mut self, asked_in: TabId) -> Destination<'_> {
        let tab = self.tabs.find(asked_in).unwrap_or(self.tab());
        Destination {
            replaceable: tab.puzzle().is_none().then_some(tab.id()),
            tabs: &mut self.tabs,
            library: &mut self.library,
            options: &mut self.options,
            outbox: &mut self.outbox,
        }
    }

    /// Ends what was under way in a tab whose world has been replaced. A tab that is only hidden keeps its tasks.
    pub(super) fn leave_world(&mut self, id: TabId) {
        if self.tab().id() == id {
            self.tasks.cancel(Effect::Changes(id));
            self.runner.cancel();
        }
    }

    fn watch_rule(&mut self, rule: &Rule) {
        self.options.remember_rule(rule);
        let start = rules::start_of(rule);
        let stage = rules::stage_of(&start.world);
        let description = start.about.comments.first().cloned();
        if self.open_document(start, OpenAs::World) {
            let tab = self.tabs.shown_mut();
            tab.fit_area(&stage);
            tab.set_own_speed(Speed::hastened(rules::haste_of(rule)));
            self.runner.run(tab);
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
        let shown = matches!(saving.what, SaveAs::Library | SaveAs::Soups).then(|| self.tabs.shown());
        let Some(tab) = self.tabs.find(saving.tab).or(shown) else {
            return self.files.fail(&path, &SaveError::TabClosed, &mut self.outbox);
        };
        let task = Files::encode(path, saving.what, overwrite, &self.material(tab));
        self.tasks.start(task, |sandbox, encoded| sandbox.files.write(encoded, &mut sandbox.outbox));
    }

    pub(super) fn material<'a>(&'a self, tab: &'a Tab) -> Material<'a> {
        Material {
            tab,
            library: &self.library,
            soups: &self.soups,
            hand_out: self.hand_out(tab),
            palette: self.options.board_palette(),
            traces: self.tracer.traces_of(tab, self.options.scheme),
            settings: self.engine_settings(),
        }
    }

    pub(super) fn copy(&mut self, task: Option<Copying>) {
        if let Some(task) = task {
            self.tasks.start(task, |sandbox, request| clipboard::send(request, &mut sandbox.outbox));
        }
    }

    pub(super) fn ask_store(&mut self, request: StorageRequest) {
        self.outbox.requests.push(Request::Storage(request));
    }

    pub(super) fn stop_work(&mut self) {
        if self.tasks.has(Effect::Saves) {
            self.outbox.notices.warn_about(Subject::CancelledSave, "Saving was cancelled. Nothing was written.");
        }
        self.tasks.keep_only(&[Effect::Recovers]);
        self.exit.cancel();
        self.runner.stop_jump();
    }
}
