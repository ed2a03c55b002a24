//! A tab with all that is going on in it. Closing the tab drops this, and so ends all of it.

use std::any::Any;

use anymap3::AnyMap;
use dashu_int::UBig;

use crate::analysis::Fate;
use crate::analysis::Sighting;
use crate::picture::{Scheme, Traces};
use crate::sandbox::fate::FateWatcher;
use crate::sandbox::options::{Options, Speed};
use crate::sandbox::run::Runner;
use crate::sandbox::scheduler::{JobHandle, Priority, Scheduler, Task, Watcher};
use crate::sandbox::tab::{StepKind, Tab, Version, WorldId};
use crate::sandbox::tools::GestureState;
use crate::sandbox::tools::edit::WorkedOut;
use crate::sandbox::tracer::Tracer;

/// It derefs to its [`Tab`], which has the world.
#[derive(derive_more::Deref, derive_more::DerefMut)]
pub struct OpenTab {
    #[deref]
    #[deref_mut]
    pub(in crate::sandbox) tab: Tab,
    pub runner: Runner,
    pub gesture: GestureState,
    /// Starts the jobs that belong to this tab.
    pub jobs: Scheduler,
    /// What features keep about this tab.
    pub state: AnyMap,
    pub guide: Option<Guide>,
    /// The edit that is being worked out.
    pub(in crate::sandbox) edit: Option<JobHandle<WorkedOut>>,
    pub(in crate::sandbox) fate: FateWatcher,
    pub(in crate::sandbox) tracer: Tracer,
    /// What has happened since it was last shown.
    pub(in crate::sandbox) news: Option<Activity>,
    watchers: AnyMap,
    watched_world: WorldId,
}

/// A feature is leading the player through this tab. Hints and remarks about the run are then left to it.
#[derive(Clone, Default)]
pub struct Guide {
    /// A run stops at this generation.
    pub pause_at: Option<UBig>,
    /// Nothing may show what is going to happen.
    pub hides_future: bool,
    /// Whether the reason for each cell's next state is shown here, whatever the player has chosen elsewhere.
    pub explains_cells: Option<bool>,
}

/// Kept in a tab's state by the feature that has found a past, for any that shows it.
pub struct FoundPast {
    /// Of the tab when it shows that past.
    pub version: Version,
    /// How long it takes to become what the player had drawn.
    pub generations: u64,
}

impl FoundPast {
    /// The generations, if the tab shows such a past.
    pub fn generations_in(tab: &OpenTab) -> Option<u64> {
        tab.state.get::<Self>().filter(|past| past.version == tab.version()).map(|past| past.generations)
    }
}

/// What a tab's label says beside its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Working,
    Settled,
    Arrived,
    Failed,
}

impl OpenTab {
    pub(super) fn new(tab: Tab, scheduler: &Scheduler, has_engine_thread: bool) -> Self {
        Self {
            runner: Runner::new(scheduler.clock(), has_engine_thread),
            gesture: GestureState::default(),
            jobs: scheduler.for_tab(tab.id()),
            state: AnyMap::default(),
            guide: None,
            edit: None,
            fate: FateWatcher::default(),
            tracer: Tracer::default(),
            news: None,
            watchers: AnyMap::default(),
            watched_world: tab.world_id(),
            tab,
        }
    }

    pub fn activity(&self) -> Option<Activity> {
        let is_moving =
            self.runner.is_running() || self.runner.jump_progress().is_some() || self.runner.hold_at.is_some();
        self.news.or((is_moving || self.jobs.is_tab_working()).then_some(Activity::Working))
    }

    pub fn speed(&self, options: &Options) -> Speed {
        self.own_speed().unwrap_or(options.speed)
    }

    /// The generation that the world is at or on its way to.
    pub fn heading(&self) -> &UBig {
        self.runner.heading(self)
    }

    /// How the run settles, once that has been proved.
    pub fn fate(&self) -> Option<&Fate> {
        self.fate.found()
    }

    /// The cells, with as much of their past as the colour scheme shows.
    pub fn traces(&self, scheme: Scheme) -> Traces {
        self.tracer.traces_of(self, scheme)
    }

    pub fn run(&mut self) {
        self.gesture.end_drag();
        self.news = None;
        self.runner.run(&self.tab);
    }

    /// Runs as part of the last undo step, if that is a run too.
    pub fn run_on(&mut self) {
        if self.next_undo() == Some(StepKind::Run.into()) { self.runner.resume(&self.tab) } else { self.run() }
    }

    /// Whether the rule can be undone, and the player may undo it.
    pub fn can_run_backward(&self) -> bool {
        self.world().rule.inverse().is_some() && self.restriction().is_none()
    }

    /// With a distance, it goes so far at once.
    pub fn run_backward(&mut self, distance: Option<UBig>) {
        self.gesture.end_drag();
        self.news = None;
        self.runner.run_backward(&self.tab, distance);
    }

    /// Without a kind of step, the move is part of the undo step before it.
    pub fn go_to(&mut self, generation: UBig, step: Option<StepKind>) {
        self.gesture.end_drag();
        self.news = None;
        self.runner.go_to(&self.tab, generation, step);
    }

    /// Goes to the generation of a sighting, and shows its object selected.
    pub fn go_to_object(&mut self, Sighting { generation, area }: Sighting) {
        self.runner.stop();
        self.go_to(generation, Some(StepKind::Jump));
        self.tab.visit(&area.centre());
        self.tab.bring_into_view(&area);
        self.tab.select(Some(area));
    }

    /// Keeps the answer of this type up to date, if it is called in every frame. The task is started when the question
    /// has changed, though during a run only a few times a second.
    pub fn watch<Answer: Any>(&mut self, question: impl Any + PartialEq, task: Task<Answer>) {
        self.watch_beside(false, question, task);
    }

    /// The same, for a question about another tab too.
    pub fn watch_beside<Answer: Any>(
        &mut self,
        is_other_running: bool,
        question: impl Any + PartialEq,
        task: Task<Answer>,
    ) {
        let now = self.jobs.now();
        let is_running = is_other_running || self.runner.is_running();
        let watcher = self.watchers.entry::<Watcher<Answer>>().or_default();
        watcher.poll(now);
        if watcher.is_due(&question, is_running, now) {
            watcher.ask(question, self.jobs.start(Priority::Live, task));
        }
        if !is_running {
            watcher.forget_if_slow_to_renew();
        }
    }

    /// The latest that [`Self::watch`] has, which may be for a moment ago but never for another world.
    pub fn answer<Answer: Any>(&self) -> Option<&Answer> {
        self.watchers.get::<Watcher<Answer>>()?.answer.as_ref()
    }

    pub fn unwatch<Answer: Any>(&mut self) {
        self.watchers.remove::<Watcher<Answer>>();
    }

    /// Cancels the run, gesture and answers that a change to the tab has outdated.
    pub(in crate::sandbox) fn follow(&mut self, is_shown: bool, options: &Options) {
        self.runner.follow(&self.tab, options.runs_while_drawing);
        self.gesture.follow(&self.tab);
        self.fate.follow(&self.tab);
        if std::mem::replace(&mut self.watched_world, self.tab.world_id()) != self.tab.world_id() {
            self.watchers = AnyMap::default();
        }
        if is_shown {
            self.news = None;
        } else {
            self.gesture.end_drag();
            self.runner.rest_engines();
        }
    }
}
