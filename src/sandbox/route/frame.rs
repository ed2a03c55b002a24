//! Where a frame's time goes, and how the parts catch up with each other.

use std::time::Duration;

use crate::number::readable;
use crate::sandbox::action::{Action, Choice};
use crate::sandbox::exit::Saves;
use crate::sandbox::explain::Scene;
use crate::sandbox::notices::{self, Notices};
use crate::sandbox::preview::Subject;
use crate::sandbox::run::Tick;
use crate::sandbox::storage::Everything;
use crate::sandbox::tab::Event;
use crate::sandbox::tasks::Effect;
use crate::sandbox::{Sandbox, files};

/// The autosave's time in a frame. An exit gives it all there is.
const AUTOSAVE_SLICE: Duration = Duration::from_millis(3);

impl Sandbox {
    /// One tick of the fixed timestep. Time moves nowhere else.
    pub fn tick(&mut self, elapsed: Duration, deadline: Duration) {
        // The player is waiting for a task, so that has the time first.
        let deadline = if self.tasks.is_empty() { deadline } else { Duration::ZERO };
        let is_drawing = self.tools.is_dragging();
        let tick = Tick { elapsed, deadline, speed: self.speed(), settings: self.engine_settings(), is_drawing };
        // A puzzle's card says how its run has ended.
        let mut unheard = Notices::new(self.host.clock);
        let notices = if self.puzzles.attempt().is_some() { &mut unheard } else { &mut self.outbox.notices };
        self.runner.tick(&mut self.tabs, &tick, notices);
        let tab = self.tabs.shown();
        let settled = || {
            self.explainer
                .settles_at(tab)
                .filter(|_| self.options.pauses_when_settled && tab.puzzle().is_none())
                .cloned()
        };
        if let Some(generation) = self.puzzles.pause(tab).or_else(settled) {
            self.runner.pause_at(tab, &generation, notices);
        }
        self.run_tour_on();
        self.catch_up();
    }

    /// Once a frame, gives each kind of long work, apart from the engine's, its share of the time until `deadline`.
    /// Each moves on a little even when that has passed.
    pub fn work(&mut self, deadline: Duration) {
        self.runner.end_frame();
        self.run_tasks(deadline);
        self.explain();
        self.puzzles.work(self.tabs.shown(), self.tools.is_dragging(), &mut self.options);
        self.draw_preview();
        self.soups.work(self.host.clock, self.runner.is_running());
        self.tracer.work(self.tabs.shown(), self.options.scheme, self.runner.is_running(), self.engine_settings());
        self.move_camera();
        let slice_end = (self.host.clock)() + AUTOSAVE_SLICE;
        self.autosave(if self.exit.is_waiting() { deadline.max(slice_end) } else { slice_end });
        self.go_on_exiting();
        self.outbox.notices.follow(self.tabs.shown());
        self.outbox.notices.expire();
    }

    /// For an end that cannot be put off. It blocks until all that is unsaved is among the requests.
    pub fn save_before_end(&mut self) {
        self.tasks.keep_only(&[Effect::Saves, Effect::Recovers]);
        self.run_tasks(Duration::MAX);
        // The first round finishes any encoding that is out of date.
        for _ in 0..2 {
            self.storage.hurry();
            self.autosave(Duration::MAX);
        }
    }

    /// How long nothing will need doing, unless the player acts or a reply comes. `None` is for ever.
    pub fn rest(&self) -> Option<Duration> {
        let has_messages = !self.outbox.requests.is_empty() || !self.outbox.prompts.is_empty();
        let is_showing_more = self.is_explaining() || self.tracer.is_working() || self.tab().is_gliding();
        let is_busy = has_messages
            || self.soups.is_working()
            || self.has_task_to_run()
            || is_showing_more
            || self.exit.is_waiting();
        let rests = [
            is_busy.then_some(Duration::ZERO),
            self.runner.rest(self.speed()),
            self.storage.rest(self.everything()),
            self.outbox.notices.rest(),
        ];
        rests.into_iter().flatten().min()
    }

    /// After anything that may have changed a tab, lets the other parts follow, and passes on what the tab has to tell.
    pub(super) fn catch_up(&mut self) {
        self.runner.follow(&self.tabs, self.options.runs_while_drawing);
        self.tools.follow(self.tabs.shown());
        self.follow_puzzle();
        if self.aiming.is_sweep_outdated(self.tabs.shown()) {
            self.tasks.cancel(Effect::Tries);
        }
        let notices = &mut self.outbox.notices;
        notices.show_tab(self.tabs.shown().id());
        for tab in self.tabs.all_mut() {
            for event in tab.take_events() {
                match event {
                    Event::Discarded(snapshot) => self.storage.discard(tab.id(), *snapshot),
                    Event::CellsLeftOut(count) => {
                        notices.tell(format!("Cells outside the world were left out: {}.", readable(count)));
                    }
                    Event::EditLeftOut { id, generation } => {
                        let text = format!(
                            "Your edit at generation {} was left out, because the cells there have changed. It is \
                             still marked on the timeline.",
                            readable(generation)
                        );
                        notices.warn_about(notices::Subject::EditLeftOut(id), text);
                        notices.offer(Choice { label: "Move it to the start", action: Action::MoveEditToStart(id) });
                    }
                    Event::Refused(refusal) => notices.tell(refusal.to_string()),
                    Event::StartMoved(generation) => {
                        let text = format!(
                            "The timeline is full, and now starts at generation {}. All of it is in Earlier worlds.",
                            readable(&generation)
                        );
                        notices.warn_about(notices::Subject::TimelineStart(generation), text);
                    }
                }
            }
        }
        notices.follow(self.tabs.shown());
    }

    /// Until the start has brought the tabs back, there is no knowing where a file should open.
    pub(super) fn has_task_to_run(&self) -> bool {
        if self.storage.is_starting() { self.tasks.has(Effect::Recovers) } else { !self.tasks.is_empty() }
    }

    fn run_tasks(&mut self, deadline: Duration) {
        while self.has_task_to_run()
            && let Some(ending) = self.tasks.run_until(deadline)
        {
            ending(self);
            self.catch_up();
        }
    }

    fn move_camera(&mut self) {
        let tab = self.tabs.shown_mut();
        if self.options.calm { tab.end_glide() } else { tab.glide_on((self.host.clock)()) }
    }

    fn explain(&mut self) {
        let names_things = self.options.names_on_hover && self.library.held().is_none() && !self.tools.is_dragging();
        let scene = Scene {
            tab: self.tabs.shown(),
            pointer: self.tools.pointer().filter(|_| names_things),
            is_running: self.runner.is_running(),
            busy_engine_time: self.runner.is_short_of_time().then(|| self.runner.worked()),
            settings: self.engine_settings(),
        };
        let mut unheard = Notices::new(self.host.clock);
        let is_guided = self.puzzles.attempt().is_some() || self.tours.in_tab(scene.tab).is_some();
        self.explainer.work(&scene, if is_guided { &mut unheard } else { &mut self.outbox.notices });
        let is_aiming = self.options.shows_forecasts && !self.runner.is_running() && self.allows_aiming();
        let placement = if is_aiming { self.placement() } else { None };
        self.aiming.work(self.tabs.shown(), placement, self.host.clock);
        self.comparing.work(&self.tabs, self.runner.is_running(), self.host.clock);
    }

    pub(in crate::sandbox) fn is_explaining(&self) -> bool {
        self.explainer.is_working()
            || self.aiming.is_working()
            || self.comparing.is_working()
            || self.puzzles.is_working()
            || self.preview.is_working()
    }

    pub(super) fn allows_aiming(&self) -> bool {
        self.tab().puzzle().is_none_or(|puzzle| puzzle.allows_aiming)
    }

    fn draw_preview(&mut self) {
        let Some(export) = self.preview.wanted() else { return };
        let subject = Subject::new(export, self.tab(), (self.options.board_palette(), self.options.scheme));
        if self.preview.is_outdated(&subject, self.runner.is_running()) {
            let picture = files::picture(export, &self.material(self.tab()));
            self.preview.begin(subject, picture, self.engine_settings(), self.host.clock);
        }
        self.preview.work(self.host.clock);
    }

    fn everything(&self) -> Everything<'_> {
        Everything { tabs: &self.tabs, options: &self.options }
    }

    fn autosave(&mut self, deadline: Duration) {
        let everything = Everything { tabs: &self.tabs, options: &self.options };
        self.storage.work(everything, deadline, &mut self.outbox);
    }

    fn go_on_exiting(&mut self) {
        if self.exit.is_waiting() {
            let are_under_way =
                self.has_task_to_run() || self.files.is_writing() || self.storage.is_busy(self.everything());
            let saves =
                Saves { are_under_way, setbacks: self.files.setbacks(), danger: self.storage.danger(&self.tabs) };
            self.exit.go_on(&saves, &mut self.outbox);
        }
    }
}
