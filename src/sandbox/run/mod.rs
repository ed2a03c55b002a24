//! Moving through time: running, stepping, and going to any generation. The engine works in legs, and the board
//! shows only finished ones. Time moves in [`Runner::tick`] alone.
//!
//! On the desktop a tab's simulator has a thread. A frame waits 3 ms for it at most, so that a small step shows in the
//! frame that asked for it, and never waits for a hidden tab. While the tab that is showing wants all the time there
//! is, a hidden tab's thread works for 2 ms in every 16. On the web and in tests a simulator works inline.

mod backward;
mod jump;
mod simulator;
mod worker;

use std::time::Duration;

use dashu_int::UBig;

use super::options::Speed;
use super::tab::{Change, Revision, StepKind, Tab, WorldId};
use crate::engine::{Engine, EngineError, Settings};
use crate::job::{Clock, Signal};
use crate::world::World;
use backward::Backward;
pub use jump::JumpProgress;
use jump::{Jump, leg_lengths};
use simulator::Simulator;
pub use worker::Allowance;
use worker::{Order, Purpose, Report};

/// At most this many steps of a run are queued: enough to keep the engine busy through a slow frame, and too
/// few for a slow machine to race to catch up.
const MAX_STEPS_AHEAD: usize = 4;
/// Steps that the engine had no time for are dropped beyond this.
const MAX_STEPS_OWED: f64 = 2.0;
/// Sums of sixtieths fall a hair short of one.
const WHOLE_STEP: f64 = 0.999;
const RATE_WINDOW: Duration = Duration::from_millis(500);
/// The longest sleep during a run or a jump. The fixed timestep counts all of one so short.
const LONGEST_REST: Duration = Duration::from_millis(50);

/// Why a run or a jump has ended by itself.
#[derive(Debug, PartialEq)]
pub enum RunEnd {
    Died,
    Still,
    /// A long jump has reached its target.
    Arrived,
    Failed(EngineError),
    Panicked,
}

/// Moves one tab through time.
pub struct Runner {
    clock: Clock,
    simulator: Simulator,
    motion: Option<Motion>,
    /// A run waits at this generation, for as long as it is set.
    pub hold_at: Option<UBig>,
    /// The undo step to record when the world first moves.
    unrecorded: Option<StepKind>,
    /// The engine's time so far.
    worked: Duration,
    computing: Duration,
    engine: Option<Engine>,
}

/// A run or a jump.
struct Motion {
    kind: MotionKind,
    /// The tab's revision when the orders were given. Any other cancels them.
    revision: Revision,
    world: WorldId,
}

/// How the world moves.
enum MotionKind {
    Run(Box<Run>),
    Jump(Box<Jump>),
}

/// A run under way.
struct Run {
    steps_owed: f64,
    first_generation: UBig,
    /// It began in this frame, whose ticks cover time from before the run.
    is_new: bool,
    /// The next order must name the world, since the engine's own is not the tab's.
    needs_world: bool,
    rate: RateMeter,
    backward: Option<Backward>,
}

/// Generations a second, as measured.
struct RateMeter {
    since: Duration,
    from: UBig,
    latest: Option<f64>,
}

impl RateMeter {
    fn note(&mut self, now: Duration, generation: &UBig) {
        if now >= self.since + RATE_WINDOW {
            let generations = generation.max(&self.from) - &self.from;
            let latest = Some(generations.to_f64().value() / (now - self.since).as_secs_f64());
            *self = Self { since: now, from: generation.clone(), latest };
        }
    }
}

/// What a tick needs to know.
pub struct Tick {
    pub elapsed: Duration,
    /// When the frame wants its time back.
    pub deadline: Duration,
    pub speed: Speed,
    pub settings: Settings,
    pub allowance: Allowance,
    /// A stroke may yet bring a dead world to life.
    pub is_drawing: bool,
}

impl Runner {
    pub fn new(clock: Clock, has_thread: bool) -> Self {
        Self {
            clock,
            simulator: Simulator::new(clock, has_thread),
            motion: None,
            hold_at: None,
            unrecorded: None,
            worked: Duration::ZERO,
            computing: Duration::ZERO,
            engine: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.current_run().is_some()
    }

    /// Whether the engine takes all the time that the frames can give it.
    pub fn is_short_of_time(&self) -> bool {
        self.simulator.is_busy()
    }

    /// Generations a second, while running.
    pub fn rate(&self) -> Option<f64> {
        self.current_run().filter(|run| run.backward.is_none())?.rate.latest
    }

    /// The engine that ran last.
    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    /// The engine's time so far.
    pub fn worked(&self) -> Duration {
        self.worked
    }

    /// The part of that which was not loading or snapshots.
    pub fn computing(&self) -> Duration {
        self.computing
    }

    /// Whether it is running or jumping.
    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// Frees the thread and the warm engines, unless they are in use.
    pub fn rest_engines(&mut self) {
        if !self.is_moving() && self.hold_at.is_none() {
            self.simulator.shut_down();
        }
    }

    /// The generation that the tab is at or on its way to.
    pub fn heading<'a>(&'a self, tab: &'a Tab) -> &'a UBig {
        let jump = self.current_jump().filter(|jump| !jump.is_stopping);
        jump.map_or(&tab.world().generation, |jump| &jump.target)
    }

    /// The generation at which the run began, or else the present one.
    pub fn departure<'a>(&'a self, tab: &'a Tab) -> &'a UBig {
        self.current_run().map_or(&tab.world().generation, |run| &run.first_generation)
    }

    /// Only for a jump that is long enough to be worth showing.
    pub fn jump_progress(&self) -> Option<JumpProgress> {
        let now = (self.clock)();
        let jump = self.current_jump().filter(|jump| jump.is_long(now))?;
        Some(jump.progress(self.simulator.reached(), now))
    }

    /// How long until the next tick is needed. `None` is for ever.
    pub fn rest(&self, speed: Speed) -> Option<Duration> {
        match self.motion.as_ref().map(|motion| &motion.kind) {
            Some(MotionKind::Run(run)) if !self.simulator.is_busy() && speed.steps_a_second() < 20.0 => {
                let seconds = (1.0 - run.steps_owed) / speed.steps_a_second();
                Some(Duration::from_secs_f64(seconds.max(0.0)).min(LONGEST_REST))
            }
            Some(MotionKind::Jump(jump)) if self.simulator.has_thread() && jump.is_long((self.clock)()) => {
                Some(LONGEST_REST)
            }
            Some(_) => Some(Duration::ZERO),
            None => self.simulator.is_busy().then_some(Duration::ZERO),
        }
    }

    pub fn run(&mut self, tab: &Tab) {
        self.unrecorded = Some(StepKind::Run);
        self.resume(tab);
    }

    /// Goes on with a run that was stopped by mistake, as part of the same undo step.
    pub fn resume(&mut self, tab: &Tab) {
        self.begin_run(tab, None);
    }

    /// Under a reversible rule, runs into the past. With a distance, it goes so far at once.
    pub fn run_backward(&mut self, tab: &Tab, distance: Option<UBig>) {
        let from = &tab.world().generation;
        self.unrecorded = Some(if distance.is_some() { StepKind::StepBack } else { StepKind::Run });
        self.begin_run(
            tab,
            Some(distance.map_or_else(|| Backward::run(from), |distance| Backward::jump(from, distance))),
        );
    }

    pub fn is_running_backward(&self) -> bool {
        self.current_run().is_some_and(|run| run.backward.is_some())
    }

    fn begin_run(&mut self, tab: &Tab, backward: Option<Backward>) {
        let first_generation = tab.world().generation.clone();
        let rate = RateMeter { since: (self.clock)(), from: first_generation.clone(), latest: None };
        let run = Run { steps_owed: 1.0, first_generation, is_new: true, needs_world: true, rate, backward };
        self.begin(tab, MotionKind::Run(Box::new(run)));
    }

    /// Without a kind of step, the move is part of the undo step before it.
    pub fn go_to(&mut self, tab: &Tab, target: UBig, step: Option<StepKind>) {
        let target = target.max(tab.timeline().start().clone());
        self.unrecorded = step.or(self.unrecorded);
        if target == tab.world().generation {
            self.cancel();
        } else {
            self.begin(tab, MotionKind::Jump(Box::new(Jump::new(tab, target, (self.clock)()))));
        }
    }

    /// Ends a run. A jump ends at the generation it has reached.
    pub fn stop(&mut self) {
        match self.motion.as_mut().map(|motion| &mut motion.kind) {
            Some(MotionKind::Jump(jump)) => {
                jump.is_stopping = true;
                self.simulator.hurry(Signal::Stop);
            }
            _ => self.cancel(),
        }
    }

    pub fn stop_jump(&mut self) {
        if !self.is_running() {
            self.stop();
        }
    }

    /// Leaves the world as the board shows it.
    pub fn cancel(&mut self) {
        self.motion = None;
        self.simulator.cancel();
    }

    /// A new speed should not have to wait for the steps of the old one.
    pub fn change_speed(&mut self) {
        if self.is_running() {
            self.simulator.hurry(Signal::Stop);
        }
    }

    /// Catches up with what the player has done. A run may go on from an edit, but a jump ends.
    pub fn follow(&mut self, tab: &Tab, runs_while_drawing: bool) {
        let Some(motion) = self.motion.as_mut().filter(|motion| motion.revision != tab.revision()) else { return };
        match &mut motion.kind {
            MotionKind::Run(run) if runs_while_drawing && run.backward.is_none() && motion.world == tab.world_id() => {
                motion.revision = tab.revision();
                run.needs_world = true;
                self.simulator.cancel();
            }
            _ => self.cancel(),
        }
    }

    /// Goes back to a generation at which the world settled, if this run has just passed it.
    pub fn pause_at(&mut self, tab: &Tab, settled: &UBig) {
        if self.current_run().is_some_and(|run| run.first_generation < *settled && *settled <= tab.world().generation) {
            self.go_to(tab, settled.clone(), None);
        }
    }

    /// From the next frame on, ticks count toward a run that has just begun.
    pub fn end_frame(&mut self) {
        if let Some(Motion { kind: MotionKind::Run(run), .. }) = &mut self.motion {
            run.is_new = false;
        }
    }

    /// One tick of the fixed timestep: orders what is due, and takes what is finished.
    pub fn tick(&mut self, tab: &mut Tab, tick: &Tick) -> Option<RunEnd> {
        self.simulator.allow(tick.allowance);
        if let Some(Motion { kind: MotionKind::Run(run), .. }) = &mut self.motion
            && !run.is_new
        {
            let due = tick.elapsed.as_secs_f64() * tick.speed.steps_a_second();
            run.steps_owed = (run.steps_owed + due).min(MAX_STEPS_OWED);
        }
        let mut end = self.order_what_is_due(tab, tick);
        while end.is_none() {
            let Ok(report) = self.simulator.next_report(tick.deadline) else {
                self.end_jump(tab);
                return Some(RunEnd::Panicked);
            };
            end = self.take_report(report?, tab, tick).or_else(|| self.order_what_is_due(tab, tick));
            if !self.simulator.has_thread() && (self.clock)() >= tick.deadline {
                break;
            }
        }
        end
    }

    fn begin(&mut self, tab: &Tab, kind: MotionKind) {
        self.simulator.cancel();
        self.motion = Some(Motion { kind, revision: tab.revision(), world: tab.world_id() });
    }

    fn current_run(&self) -> Option<&Run> {
        match &self.motion.as_ref()?.kind {
            MotionKind::Run(run) => Some(run),
            MotionKind::Jump(_) => None,
        }
    }

    fn current_jump(&self) -> Option<&Jump> {
        match &self.motion.as_ref()?.kind {
            MotionKind::Jump(jump) => Some(jump),
            MotionKind::Run(_) => None,
        }
    }

    /// No leg passes an edit, since the world is another after it.
    fn order_what_is_due(&mut self, tab: &mut Tab, tick: &Tick) -> Option<RunEnd> {
        let motion = self.motion.as_mut()?;
        let settings = tick.settings;
        match &mut motion.kind {
            MotionKind::Run(run) => {
                while run.steps_owed >= WHOLE_STEP && self.simulator.wanted() < MAX_STEPS_AHEAD {
                    run.steps_owed -= 1.0;
                    let from = std::mem::take(&mut run.needs_world).then(|| tab.world().clone());
                    let next_edit = tab.timeline().next_edit_after(&tab.world().generation);
                    let limit = next_edit.into_iter().chain(&self.hold_at).min().cloned();
                    let mut order = Order { from, length: tick.speed.step(), limit, purpose: Purpose::Run, settings };
                    if let Some(backward) = &run.backward {
                        order.from = order.from.as_ref().and_then(Backward::start);
                        order.limit = backward.distance.clone();
                        order.length = order.limit.clone().filter(|_| backward.is_jump).unwrap_or(order.length);
                    }
                    self.simulator.order(order);
                }
            }
            MotionKind::Jump(_) if self.simulator.wanted() > 0 => {}
            MotionKind::Jump(jump) if jump.is_stopping || jump.reached.generation == jump.target => {
                let is_news = !jump.is_stopping && jump.is_long((self.clock)());
                self.end_jump(tab);
                return is_news.then_some(RunEnd::Arrived);
            }
            MotionKind::Jump(jump) => {
                let next_edit = tab.timeline().next_edit_after(&jump.reached.generation);
                let goal = next_edit.map_or(&jump.target, |edit| edit.min(&jump.target));
                let mut from = Some(jump.reached.clone());
                for length in leg_lengths(goal - &jump.reached.generation) {
                    let from = from.take();
                    self.simulator.order(Order { from, length, limit: None, purpose: Purpose::Jump, settings });
                }
            }
        }
        None
    }

    fn take_report(&mut self, report: Report, tab: &mut Tab, tick: &Tick) -> Option<RunEnd> {
        self.worked += report.worked;
        self.computing += report.computing;
        self.engine = report.engine.or(self.engine);
        let motion = self.motion.as_mut()?;
        if let MotionKind::Run(run) = &mut motion.kind
            && let Some(backward) = &mut run.backward
        {
            if let Some((world, generations)) = backward.reach(&report.world) {
                tab.apply(Change::Precede { world, generations, step: self.unrecorded.take() });
                motion.revision = tab.revision();
            }
            if backward.has_arrived() || report.error.is_some() {
                self.cancel();
            }
            return report.error.map(RunEnd::Failed);
        }
        let follows = match &motion.kind {
            MotionKind::Run(_) => Some(tab.world().generation.clone()),
            MotionKind::Jump(jump) => {
                Some(jump.reached.generation.clone()).filter(|from| from + 1u8 == report.world.generation)
            }
        };
        tab.apply(Change::Reach { world: report.world.clone(), work: report.worked, follows });
        // Running across an edit plays it again.
        let source = &tab.timeline().source_of(&report.world.generation).after;
        let meets_edit = source.generation == report.world.generation;
        let world: World = if meets_edit { source.clone() } else { report.world };
        match &mut motion.kind {
            MotionKind::Jump(jump) => jump.reach(world),
            MotionKind::Run(_) if world.generation == tab.world().generation => {}
            MotionKind::Run(run) => {
                run.rate.note((self.clock)(), &world.generation);
                if meets_edit {
                    run.needs_world = true;
                    self.simulator.cancel();
                }
                let previous = tab.world().cells.clone();
                tab.apply(Change::Show { world, previous, step: self.unrecorded.take() });
                let is_more_to_come = tab.timeline().next_edit_after(&tab.world().generation).is_some();
                let has_died = tab.world().cells.is_empty();
                if !tick.is_drawing && !is_more_to_come && (has_died || (report.is_still && !meets_edit)) {
                    self.cancel();
                    return Some(if has_died { RunEnd::Died } else { RunEnd::Still });
                }
            }
        }
        let error = report.error?;
        self.end_jump(tab);
        Some(RunEnd::Failed(error))
    }

    /// Ends any motion. A jump shows where it has got to, unless it was going back and did not get there.
    fn end_jump(&mut self, tab: &mut Tab) {
        if let Some(Motion { kind: MotionKind::Jump(jump), .. }) = self.motion.take()
            && (jump.reached.generation == jump.target || jump.reached.generation > tab.world().generation)
        {
            tab.apply(Change::Show { world: jump.reached, previous: jump.previous, step: self.unrecorded.take() });
        }
        self.cancel();
    }
}

#[cfg(test)]
mod tests;
