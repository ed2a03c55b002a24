//! Watches the world in spare time: the name under the pointer, the census, and the run's fate.

use std::rc::Rc;
use std::time::Duration;

use dashu_int::UBig;

use super::errand::Effect;
use super::timeline::Moment;
use super::{Dialog, Sandbox, Side};
use crate::analysis::{self, Census, Fate, Identity};
use crate::engine::{Evolver, Settings};
use crate::job::{Clock, Job, Pace};
use crate::pattern::{Pattern, Point, Rect};
use crate::world::World;

/// Each watcher's time in a frame.
const SLICE: Duration = Duration::from_millis(4);
/// While the engine wants all the time there is, fate gets one part in this many.
const FATE_SHARE: u32 = 40;
/// During a run, an answer stands for this long, or for ten times what it cost if that is longer.
const RENEWAL: Duration = Duration::from_millis(250);
/// The pointer names what is within this many cells.
const REACH: i64 = 2;

#[derive(Default)]
pub struct Insight {
    name: Watcher<(World, Point), Option<(String, Rect)>>,
    census: Watcher<(World, u64), Result<Census, String>>,
    fate: Watcher<World, Option<Fate>>,
    /// The edit that the fate follows from.
    fate_source: Option<Rc<Moment>>,
    /// In the engine's time.
    fate_rests_until: Duration,
    /// What Identify was asked about, and what it found.
    pub identity: Option<(Pattern, Result<Identity, String>)>,
}

/// A question that is asked again as the world changes. The last answer stands meanwhile.
struct Watcher<Q, A> {
    asked: Option<Q>,
    job: Option<Job<'static, A>>,
    answer: Option<A>,
    stands_until: Duration,
}

impl<Q, A> Default for Watcher<Q, A> {
    fn default() -> Self {
        Self { asked: None, job: None, answer: None, stands_until: Duration::ZERO }
    }
}

impl<Q, A> Watcher<Q, A> {
    /// A run would outdate every answer before it came, so there a job is left to finish.
    fn is_due(&self, is_same: impl FnOnce(&Q) -> bool, is_running: bool, now: Duration) -> bool {
        let may_renew = !is_running || (self.job.is_none() && now >= self.stands_until);
        self.asked.as_ref().is_none_or(|question| may_renew && !is_same(question))
    }

    fn ask(&mut self, question: Q, clock: Clock, work: impl AsyncFnOnce(&Pace) -> A + 'static) {
        (self.asked, self.job) = (Some(question), Some(Job::new(clock, work)));
    }

    /// Says whether an answer has just come.
    fn work(&mut self, now: Duration, slice: Duration) -> bool {
        let Some(answer) = self.job.as_mut().and_then(|job| job.run_until(now + slice)) else { return false };
        let cost = self.job.take().map_or(Duration::ZERO, |job| job.worked());
        (self.stands_until, self.answer) = (now + RENEWAL.max(10 * cost), Some(answer));
        true
    }
}

impl Sandbox {
    pub(super) fn watch(&mut self) {
        self.watch_pointer();
        self.watch_census();
        self.watch_fate();
    }

    pub(super) fn is_watching(&self) -> bool {
        let Insight { name, census, fate, .. } = &self.insight;
        name.job.is_some() || census.job.is_some() || fate.job.is_some()
    }

    fn cell_to_name(&self) -> Option<Point> {
        let is_wanted = self.options.names_on_hover && !self.shows_why && !self.shelf.is_held && self.drag.is_none();
        let pointer = self.pointer.as_ref().filter(|_| is_wanted && self.desk.view.zoom().shift() == 0)?;
        let around = (-REACH..=REACH).flat_map(|dy| (-REACH..=REACH).map(move |dx| (dx, dy)));
        let alive = around.filter(|&(dx, dy)| self.world().cells.contains(&pointer.offset(dx, dy)));
        alive.min_by_key(|(dx, dy)| dx * dx + dy * dy).map(|(dx, dy)| pointer.offset(dx, dy))
    }

    fn watch_pointer(&mut self) {
        let Some(cell) = self.cell_to_name() else {
            self.insight.name = Watcher::default();
            return;
        };
        let (world, now, name) = (self.desk.state.world.clone(), self.now(), &mut self.insight.name);
        if name.is_due(|asked| asked.0.is(&world) && asked.1 == cell, self.runner.is_running(), now) {
            let question = (world.clone(), cell.clone());
            name.ask(question, self.host.clock, async move |pace| analysis::describe_at(&world, &cell, pace).await);
        }
        name.work(now, SLICE);
    }

    /// What the pointer is on, in words, and its bounds.
    pub fn hovered(&self) -> Option<&(String, Rect)> {
        let pointer = self.pointer.as_ref()?;
        self.insight.name.answer.as_ref()?.as_ref().filter(|(_, bounds)| bounds.grown(REACH).contains(pointer))
    }

    fn watch_census(&mut self) {
        if self.side != Some(Side::Census) {
            self.insight.census = Watcher::default();
            return;
        }
        let (world, now, census) = (self.desk.state.world.clone(), self.now(), &mut self.insight.census);
        let (lineage, is_running) = (self.desk.state.lineage, self.runner.is_running());
        if census.asked.as_ref().is_some_and(|(_, asked)| *asked != lineage) {
            *census = Watcher::default();
        }
        if census.is_due(|asked| asked.0.is(&world), is_running, now) {
            census.ask((world.clone(), lineage), self.host.clock, async move |pace| {
                analysis::census(&world, pace).await.map_err(|error| error.to_string())
            });
        }
        census.work(now, if is_running { SLICE } else { 4 * SLICE });
        // Beside a world that stands still, old counts would pass for its own.
        census.answer.take_if(|_| !is_running && census.job.as_ref().is_some_and(|job| job.worked() > RENEWAL));
    }

    pub fn census(&self) -> Option<&Result<Census, String>> {
        self.insight.census.answer.as_ref()
    }

    fn watch_fate(&mut self) {
        let (now, is_running, settings) = (self.now(), self.runner.is_running(), self.engine_settings());
        let (world, timeline, insight) = (&self.desk.state.world, &self.desk.timeline, &mut self.insight);
        let source = timeline.source_of(&world.generation);
        if !insight.fate_source.as_ref().is_some_and(|known| Rc::ptr_eq(known, source)) {
            (insight.fate, insight.fate_source) = (Watcher::default(), Some(source.clone()));
        }
        let is_known = matches!(insight.fate.answer, Some(Some(_)));
        let is_resting = is_running && self.runner.is_behind() && self.runner.worked < insight.fate_rests_until;
        if is_known || is_resting || world.generation == source.world.generation {
            insight.fate.job = insight.fate.job.take().filter(|_| is_resting);
            return;
        }
        if insight.fate.is_due(|asked| asked.is(world), is_running, now) {
            let history: Vec<World> = timeline.path_to(&world.generation).chain([world]).cloned().collect();
            let mut evolver = Evolver::new(Settings { max_memory: settings.max_memory / 8, threads: 1, ..settings });
            let work = async move |pace: &Pace| analysis::fate_of(&history, &mut evolver, pace).await;
            insight.fate.ask(world.clone(), self.host.clock, work);
        }
        let has_answered = insight.fate.work(now, SLICE);
        insight.fate_rests_until = self.runner.worked + ((self.host.clock)() - now) * FATE_SHARE;
        if let Some(fate) = self.fate().filter(|fate| has_answered && is_running && !fate.world.cells.is_empty()) {
            let (news, start) = (format!("{fate}."), self.desk.timeline.source_of(&fate.world.generation).clone());
            // A world that was settled from the first is being run for its own sake.
            if fate.world.generation > start.world.generation {
                self.notices.tell(news);
                self.pause_if_settled_since(&start.world.generation);
            }
        }
    }

    pub(super) fn pause_if_settled_since(&mut self, earlier: &UBig) {
        let (now, source) = (&self.world().generation, self.desk.timeline.source_of(&self.world().generation));
        let applies = self.options.pauses_when_settled
            && self.insight.fate_source.as_ref().is_some_and(|known| Rc::ptr_eq(known, source));
        let settled = self.fate().map(|fate| &fate.world.generation);
        if let Some(settled) = settled.filter(|&settled| applies && earlier < settled && settled <= now) {
            self.head_for(settled.clone(), None);
        }
    }

    pub fn fate(&self) -> Option<&Fate> {
        self.insight.fate.answer.as_ref()?.as_ref()
    }

    pub(super) fn identify(&mut self) {
        let part = self.world().with_cells(&self.selected_cells());
        let cells = part.cells.clone();
        self.start_errand(
            ("Identifying", Effect::Other),
            async move |pace| analysis::identify(&part, pace).await.map_err(|error| error.to_string()),
            |sandbox, identity| {
                (sandbox.insight.identity, sandbox.dialog) = (Some((cells, identity)), Some(Dialog::Identity));
            },
        );
    }
}
