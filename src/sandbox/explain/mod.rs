//! Watches the world in spare time: the name under the pointer, the census, and the run's fate.

mod aiming;
mod comparing;
mod moment;
mod watcher;

use std::time::Duration;

use dashu_int::UBig;

use super::action::Interest;
use super::notices::Notices;
use super::tab::{Revision, Tab, TabId};
use super::tasks::{Effect, Task};
use crate::analysis::{self, AnalysisError, Examination, Fate, POINTER_REACH, Survey};
use crate::engine::{Evolver, Settings};
use crate::job::{Clock, Pace};
use crate::pattern::{Point, Rect};
use crate::world::World;
pub use aiming::{Aiming, Placement};
pub use comparing::{Comparing, Differences};
use moment::Moment;
use watcher::Watcher;

/// Each watcher's time in a frame.
const SLICE: Duration = Duration::from_millis(3);
/// While the engine wants all the time there is, fate gets one part in this many.
const FATE_SHARE: u32 = 40;

/// What the explainer looks at.
pub struct Scene<'a> {
    pub tab: &'a Tab,
    /// The pointer's cell, if it is free to name things.
    pub pointer: Option<&'a Point>,
    pub is_running: bool,
    /// The engine's time so far, while it wants all there is.
    pub busy_engine_time: Option<Duration>,
    pub settings: Settings,
}

/// The edit that a fate follows from.
#[derive(Clone, Copy, PartialEq)]
struct Origin {
    tab: TabId,
    edit: Revision,
}

impl Origin {
    fn of(tab: &Tab) -> Self {
        Self { tab: tab.id(), edit: tab.version().cells }
    }
}

/// What Identify was asked about, and what it found.
pub struct Identified {
    pub world: World,
    pub found: Examination,
}

/// What the analysis shows, and when it is refreshed.
pub struct Explainer {
    clock: Clock,
    interest: Interest,
    name: Watcher<(Moment, Point), Option<(String, Rect)>>,
    pointer: Option<Point>,
    census: Watcher<Moment, Result<Survey, AnalysisError>>,
    fate: Watcher<Moment, Option<Fate>>,
    fate_origin: Option<Origin>,
    /// In the engine's time.
    fate_rests_until: Duration,
    identified: Option<Identified>,
}

impl Explainer {
    pub(super) fn new(clock: Clock) -> Self {
        Self {
            clock,
            interest: Interest::default(),
            name: Watcher::default(),
            pointer: None,
            census: Watcher::default(),
            fate: Watcher::default(),
            fate_origin: None,
            fate_rests_until: Duration::ZERO,
            identified: None,
        }
    }

    /// What the pointer is on, in words, and its bounds.
    pub fn hovered(&self) -> Option<&(String, Rect)> {
        let pointer = self.pointer.as_ref()?;
        self.name.answer()?.as_ref().filter(|(_, bounds)| bounds.grown(POINTER_REACH).contains(pointer))
    }

    pub fn census(&self) -> Option<&Result<Survey, AnalysisError>> {
        self.census.answer()
    }

    pub fn fate(&self) -> Option<&Fate> {
        self.fate.answer()?.as_ref()
    }

    pub fn identified(&self) -> Option<&Identified> {
        self.identified.as_ref()
    }

    pub(super) fn is_working(&self) -> bool {
        self.name.is_working() || self.census.is_working() || self.fate.is_working()
    }

    pub(super) fn set_interest(&mut self, interest: Interest) {
        self.interest = interest;
    }

    /// The generation at which the tab's run settles. A world that was settled from the first is being run for its
    /// own sake, and one that dies stops by itself, so they have none.
    pub(super) fn settles_at(&self, tab: &Tab) -> Option<&UBig> {
        let fate = self.fate().filter(|_| self.fate_origin == Some(Origin::of(tab)))?;
        let source = tab.timeline().source_of(&tab.world().generation);
        Some(&fate.world.generation).filter(|&settled| settled > source.generation() && !fate.world.cells.is_empty())
    }

    pub(super) fn identify(tab: &Tab) -> Task<Identified> {
        let part = tab.world().with_cells(&tab.selected_cells());
        Task::new("Identifying", Effect::Other, async move |pace| Identified {
            found: analysis::examine(&part, pace).await,
            world: part,
        })
    }

    pub(super) fn keep(&mut self, identified: Identified) {
        self.identified = Some(identified);
    }

    pub(super) fn work(&mut self, scene: &Scene, notices: &mut Notices) {
        self.watch_pointer(scene);
        self.watch_census(scene);
        self.watch_fate(scene, notices);
    }

    fn watch_pointer(&mut self, scene: &Scene) {
        let is_wanted = !self.interest.shows_why && scene.tab.view().zoom().shift() == 0;
        self.pointer = scene.pointer.filter(|_| is_wanted).cloned();
        let world = scene.tab.world();
        let Some(cell) = self.pointer.as_ref().and_then(|pointer| analysis::nearest_live_cell(world, pointer)) else {
            self.name = Watcher::default();
            return;
        };
        let now = (self.clock)();
        let question = (Moment::of(scene.tab), cell.clone());
        if self.name.is_due(&question, scene.is_running, now) {
            let world = world.clone();
            self.name.ask(question, self.clock, async move |pace| analysis::describe_at(&world, &cell, pace).await);
        }
        self.name.work(now, SLICE);
    }

    fn watch_census(&mut self, scene: &Scene) {
        let moment = Moment::of(scene.tab);
        let is_of_this_world = |asked: &Moment| asked.tab == moment.tab && asked.version.begun == moment.version.begun;
        if !self.interest.shows_census || !self.census.asked().is_none_or(is_of_this_world) {
            self.census = Watcher::default();
        }
        if !self.interest.shows_census {
            return;
        }
        let now = (self.clock)();
        if self.census.is_due(&moment, scene.is_running, now) {
            let world = scene.tab.world().clone();
            self.census.ask(moment, self.clock, async move |pace| analysis::survey(&world, pace).await);
        }
        self.census.work(now, if scene.is_running { 2 * SLICE } else { 4 * SLICE });
        // Beside a world that stands still, old counts would pass for its own.
        if !scene.is_running {
            self.census.forget_if_slow_to_renew();
        }
    }

    fn watch_fate(&mut self, scene: &Scene, notices: &mut Notices) {
        let tab = scene.tab;
        let world = tab.world();
        if self.fate_origin.replace(Origin::of(tab)) != Some(Origin::of(tab)) {
            self.fate = Watcher::default();
        }
        if scene.is_running && scene.busy_engine_time.is_some_and(|time| time < self.fate_rests_until) {
            return;
        }
        if self.fate().is_some() || world.generation == *tab.timeline().source_of(&world.generation).generation() {
            return self.fate.stop_working();
        }
        let now = (self.clock)();
        if self.fate.is_due(&Moment::of(tab), scene.is_running, now) {
            let history: Vec<World> = tab.timeline().path_to(&world.generation).chain([world]).cloned().collect();
            let max_memory = scene.settings.max_memory / 8;
            let mut evolver = Evolver::new(Settings { max_memory, threads: 1, ..scene.settings });
            let work = async move |pace: &Pace| analysis::fate_of(&history, &mut evolver, pace).await;
            self.fate.ask(Moment::of(tab), self.clock, work);
        }
        let has_answered = self.fate.work(now, SLICE);
        self.fate_rests_until = scene.busy_engine_time.unwrap_or_default() + ((self.clock)() - now) * FATE_SHARE;
        if has_answered
            && scene.is_running
            && let Some(fate) = self.fate().filter(|_| self.settles_at(tab).is_some())
        {
            notices.tell(format!("{fate}."));
        }
    }
}

#[cfg(test)]
mod tests;
