//! Where a frame's time goes, and how the parts catch up with each other.

use std::time::Duration;

use crate::number::readable;
use crate::sandbox::Sandbox;
use crate::sandbox::action::{Action, Choice};
use crate::sandbox::exit::Saves;
use crate::sandbox::notices::{Notices, Subject};
use crate::sandbox::run::{Allowance, RunEnd, Tick};
use crate::sandbox::scheduler::Priority;
use crate::sandbox::storage::Everything;
use crate::sandbox::tab::Event;
use crate::sandbox::tabs::{Activity, OpenTab};

const OUR_FAULT: &str = "through a fault in Vivarium. Your work is as it was";

impl Sandbox {
    /// One tick of the fixed timestep. Time moves nowhere else. The tab that is showing is served first, and the
    /// others share what it leaves.
    pub fn tick(&mut self, elapsed: Duration, deadline: Duration) {
        if self.scheduler.watch_memory(self.host.memory_in_use) {
            self.tabs.forget_hidden_checkpoints();
            crate::engine::give_back_memory();
        }
        let deadline = self.tab().jobs.deadline_for_runs(deadline);
        let shown = self.tabs.shown_place();
        let is_moving = |&place: &usize| self.tabs.all()[place].runner.is_moving();
        let hidden: Vec<usize> =
            (0..self.tabs.all().len()).filter(|place| *place != shown && is_moving(place)).collect();
        let memory = self.scheduler.memory_for_a_run(hidden.len() + usize::from(is_moving(&shown)));
        if !hidden.is_empty() {
            // Engines that are only kept warm have no share of the memory.
            self.tab_mut().runner.rest_engines();
        }
        self.tick_tab(shown, elapsed, deadline, Allowance { memory, gives_way: false });
        let allowance = Allowance { memory, gives_way: self.tab().runner.is_short_of_time() };
        for (served, &place) in hidden.iter().enumerate() {
            let now = self.scheduler.now();
            // A frame never waits for the thread of a hidden tab.
            let time_left = if self.host.has_engine_thread { Duration::ZERO } else { deadline.saturating_sub(now) };
            self.tick_tab(place, elapsed, now + time_left / (hidden.len() - served) as u32, allowance);
        }
        self.catch_up();
    }

    /// Once a frame, gives the jobs the time until `deadline`.
    pub fn work(&mut self, deadline: Duration) {
        for place in 0..self.tabs.all().len() {
            self.tabs.all_mut()[place].runner.end_frame();
            self.watch_fate(place);
        }
        self.trace();
        self.autosave();
        self.run_jobs(Priority::Idle, deadline);
        self.trace();
        self.autosave();
        let tab = self.tabs.shown_mut();
        if self.options.calm {
            tab.end_glide()
        } else {
            tab.glide_on(self.scheduler.now())
        }
        self.go_on_exiting();
        self.outbox.notices.expire();
    }

    /// For a signal, or a page that is closing. It blocks until all that is unsaved is among the requests.
    pub fn save_before_end(&mut self) {
        for tab in self.tabs.all() {
            tab.jobs.cancel_foreground();
        }
        // The first round finishes any encoding that is out of date.
        for _ in 0..2 {
            self.storage.autosaver.hurry();
            loop {
                self.run_jobs(Priority::Autosave, Duration::MAX);
                self.autosave();
                if !self.storage.autosaver.is_encoding() {
                    break;
                }
            }
        }
    }

    /// How long the game can sleep, unless the player acts or a reply comes. `None` is for ever.
    pub fn rest(&self) -> Option<Duration> {
        let has_messages = !self.outbox.requests.is_empty() || !self.outbox.prompts.is_empty();
        let is_working =
            self.scheduler.is_busy(Priority::Idle) || self.has_queued_work() || self.tab().tracer.is_working();
        let is_busy = has_messages || is_working || self.tab().is_gliding() || self.exit.is_waiting();
        let autosave = self.storage.autosaver.rest(self.everything()).filter(|_| !self.storage.is_starting);
        let runs = self.tabs.all().iter().map(|tab| tab.runner.rest(tab.speed(&self.options)));
        [is_busy.then_some(Duration::ZERO), autosave, self.outbox.notices.rest()]
            .into_iter()
            .chain(runs)
            .flatten()
            .min()
    }

    /// After anything that may have changed a tab, lets the other parts follow, and passes on what the tab has to tell.
    pub fn catch_up(&mut self) {
        let shown = self.tab().id();
        self.tools.follow(self.tabs.shown());
        self.outbox.notices.show_tab(shown);
        for tab in self.tabs.all_mut() {
            tab.follow(tab.id() == shown, &self.options);
            for event in tab.take_events() {
                match event {
                    Event::Discarded(snapshot) => self.storage.autosaver.discard(tab.id(), *snapshot),
                    event => self.outbox.notices.about_tab(tab, |_, notices| tell_of(event, notices)),
                }
            }
        }
        self.outbox.notices.follow(self.tabs.shown());
    }

    /// Until the start has brought the tabs back, there is no knowing where a file should open.
    pub(in crate::sandbox) fn has_queued_work(&self) -> bool {
        let has_tasks = !self.tasks.is_empty() && !self.storage.is_starting;
        has_tasks || [&self.recovery, &self.saves, &self.exports].iter().any(|queue| !queue.is_empty())
    }

    /// Goes on for as long as results come, since each lets the next in its queue begin.
    pub(super) fn run_jobs(&mut self, mut least: Priority, deadline: Duration) {
        loop {
            for queue in [&self.recovery, &self.saves, &self.exports] {
                queue.resume();
            }
            if !self.storage.is_starting {
                self.tasks.resume();
            }
            self.tab().jobs.run(least, deadline);
            self.report_panics();
            self.make_edits();
            let result = [&mut self.recovery, &mut self.saves, &mut self.exports, &mut self.tasks]
                .into_iter()
                .find_map(|queue| queue.take());
            let Some(result) = result else { return };
            self.finish(result);
            self.catch_up();
            least = least.max(Priority::Export);
        }
    }

    fn tick_tab(&mut self, place: usize, elapsed: Duration, deadline: Duration, allowance: Allowance) {
        let open = &mut self.tabs.all_mut()[place];
        let speed = open.speed(&self.options);
        let OpenTab { tab, runner, gesture, guide, fate, .. } = open;
        let settings = self.scheduler.settings();
        let end = runner
            .tick(tab, &Tick { elapsed, deadline, speed, settings, allowance, is_drawing: gesture.is_dragging() });
        let pause = match guide {
            Some(guide) => guide.pause_at.as_ref(),
            None => fate.settles_at(tab).filter(|_| self.options.pauses_when_settled),
        };
        if let Some(generation) = pause {
            runner.pause_at(tab, generation);
        }
        let Some(end) = end else { return };
        open.news = Some(match end {
            RunEnd::Died | RunEnd::Still => Activity::Settled,
            RunEnd::Arrived => Activity::Arrived,
            RunEnd::Failed(_) | RunEnd::Panicked => Activity::Failed,
        });
        let stopped = format!("Stopped at generation {}", readable(&open.world().generation));
        let is_unguided = open.guide.is_none();
        self.outbox.notices.about_tab(open, |_, notices| match end {
            RunEnd::Died if is_unguided => notices.tell("Stopped: everything has died."),
            RunEnd::Still if is_unguided => notices.tell("Stopped: nothing changes any more."),
            RunEnd::Failed(error) => notices.fail(format!("{stopped}: {error}.")),
            RunEnd::Panicked => notices.fail(format!("{stopped}, {OUR_FAULT}.")),
            _ => {}
        });
    }

    fn watch_fate(&mut self, place: usize) {
        let is_shown = place == self.tabs.shown_place();
        let OpenTab { tab, runner, fate, jobs, guide, news, .. } = &mut self.tabs.all_mut()[place];
        if !(is_shown || runner.is_running()) || !fate.update(tab, runner, jobs) || !runner.is_running() {
            return;
        }
        match fate.found() {
            _ if !is_shown => *news = Some(Activity::Settled),
            Some(fate) if guide.is_none() => self.outbox.notices.tell(format!("{fate}.")),
            _ => {}
        }
    }

    fn make_edits(&mut self) {
        for open in self.tabs.all_mut() {
            let Some(edit) = open.edit.take_if(|job| job.has_ended()).and_then(|job| job.take()) else { continue };
            self.outbox
                .notices
                .about_tab(open, |tab, notices| self.outbox.prompts.extend(edit.make(tab, &mut self.library, notices)));
        }
        self.catch_up();
    }

    fn report_panics(&mut self) {
        for (label, priority) in self.scheduler.take_panics() {
            self.outbox.notices.fail(format!("{label} failed, {OUR_FAULT}."));
            if matches!(priority, Priority::Export | Priority::Essential) {
                self.files.note_failed_save();
            }
            // Otherwise nothing would ever be opened or saved.
            self.storage.is_starting &= priority != Priority::Essential;
        }
    }

    fn trace(&mut self) {
        let OpenTab { tab, runner, tracer, jobs, .. } = self.tabs.shown_mut();
        tracer.work(tab, self.options.scheme, runner.is_running(), jobs);
    }

    fn everything(&self) -> Everything<'_> {
        Everything { tabs: &self.tabs, options: &self.options }
    }

    fn autosave(&mut self) {
        if !self.storage.is_starting {
            self.storage.autosaver.update(Everything { tabs: &self.tabs, options: &self.options }, &mut self.outbox);
        }
    }

    fn go_on_exiting(&mut self) {
        if self.exit.is_waiting() {
            let is_autosaving = !self.storage.is_starting && self.storage.autosaver.is_busy(self.everything());
            let are_under_way = self.has_queued_work() || self.files.is_writing() || is_autosaving;
            let danger = self.storage.autosaver.danger(&self.tabs);
            self.exit
                .go_on(&Saves { are_under_way, failed_saves: self.files.failed_saves(), danger }, &mut self.outbox);
        }
    }
}

fn tell_of(event: Event, notices: &mut Notices) {
    match event {
        Event::Discarded(_) => {}
        Event::CellsLeftOut(count) => {
            notices.tell(format!("Cells outside the world were left out: {}.", readable(count)))
        }
        Event::EditLeftOut { id, generation } => {
            let text = format!(
                "Your edit at generation {} was left out, because the cells there have changed. It is still marked on \
                 the timeline.",
                readable(generation)
            );
            notices.warn_about(Subject::EditLeftOut(id), text);
            notices.offer(Choice { label: "Move it to the start", action: Action::MoveEditToStart(id) });
        }
        Event::Refused(refusal) => notices.tell(refusal),
        Event::StartMoved(generation) => {
            let start = readable(&generation);
            let text =
                format!("The timeline is full, and now starts at generation {start}. All of it is in Earlier worlds.");
            notices.warn_about(Subject::TimelineStart(generation), text);
        }
    }
}
