//! Moving through time: running, stepping, and going to any generation. The engine works in legs,
//! and the board shows only finished ones.

use std::time::Duration;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{Sandbox, Speed};
use crate::engine::{Advance, Engine, Evolver};
use crate::job::{Job, Signal};
use crate::number::{ratio, readable};
use crate::world::World;

/// A running leg that takes longer is asked to show what it has.
const LEG_TIME: Duration = Duration::from_millis(40);
/// Where showing is itself slow, legs are longer, up to this.
const LONGEST_LEG: Duration = Duration::from_millis(500);
/// A slow machine is never further behind than this many steps, so it never races to catch up.
const MAX_STEPS_OWED: f64 = 2.0;
const RATE_WINDOW: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Runner {
    mode: Mode,
    /// The undo step to record when the world first moves.
    unrecorded: Option<&'static str>,
    /// Absent while a leg has it.
    evolver: Option<Evolver>,
    leg: Option<Leg>,
    patience: Duration,
    /// The engine's time so far.
    pub(super) worked: Duration,
    /// The part of that which was not loading or snapshots.
    pub computing: Duration,
    /// Whether the world is known to be more than still lifes, though whole steps leave it the same.
    is_known_to_move: bool,
    rate_since: (Duration, UBig),
    /// Generations a second, as measured.
    pub rate: Option<f64>,
    pub engine: Option<Engine>,
}

#[derive(Default)]
enum Mode {
    #[default]
    Paused,
    Running {
        steps_owed: f64,
    },
    Heading(Box<Journey>),
}

struct Journey {
    target: UBig,
    departure: UBig,
    reached: World,
    worked: Duration,
}

struct Leg {
    job: Job<'static, Outcome>,
    length: UBig,
    wrap_up_at: Option<Duration>,
    /// A leg that is no longer wanted still runs to its end, to hand the warm engine back.
    is_wanted: bool,
}

struct Outcome {
    evolver: Evolver,
    advance: Advance,
    /// Whether one more generation changes nothing, where that was found out.
    is_still: Option<bool>,
}

impl Runner {
    pub fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Running { .. })
    }

    pub(super) fn is_behind(&self) -> bool {
        self.leg.is_some()
    }

    pub(super) fn stop(&mut self) {
        (self.mode, self.rate) = (Mode::Paused, None);
        self.interrupt();
    }

    /// The world has changed under the engine. A run goes on from the new one; a journey ends.
    pub(super) fn interrupt(&mut self) {
        if let Some(leg) = &mut self.leg {
            leg.is_wanted = false;
            leg.job.send(Signal::Stop);
        }
        if !self.is_running() {
            self.mode = Mode::Paused;
        }
        self.is_known_to_move = false;
    }

    pub(super) fn wrap_up(&self) {
        self.leg.iter().filter(|_| self.is_running()).for_each(|leg| leg.job.send(Signal::WrapUp));
    }

    pub(super) fn rest(&self, speed: Speed) -> Option<Duration> {
        match self.mode {
            Mode::Paused if self.leg.is_none() => None,
            // Short enough for the fixed timestep to count all of it.
            Mode::Running { steps_owed } if self.leg.is_none() && speed.steps_a_second() < 20.0 => {
                Some(Duration::from_secs_f64(((1.0 - steps_owed) / speed.steps_a_second()).clamp(0.0, 0.05)))
            }
            _ => Some(Duration::ZERO),
        }
    }

    /// How much of a journey is done, and how long it has taken.
    pub(super) fn journey(&self) -> Option<(f32, Duration)> {
        let (Mode::Heading(journey), Some(leg)) = (&self.mode, &self.leg) else { return None };
        let share = |part: &UBig| ratio(part, &(&journey.target - &journey.departure)) as f32;
        let under_way = if leg.is_wanted { share(&leg.length) * leg.job.progress() } else { 0.0 };
        Some((
            share(&(&journey.reached.generation - &journey.departure)) + under_way,
            journey.worked + leg.job.worked(),
        ))
    }

    fn measure(&mut self, now: Duration, generation: &UBig) {
        let (since, from) = &self.rate_since;
        if now >= *since + RATE_WINDOW {
            self.rate = Some((generation.max(from) - from).to_f64().value() / (now - *since).as_secs_f64());
            self.rate_since = (now, generation.clone());
        }
    }
}

impl Sandbox {
    pub(super) fn run(&mut self) {
        self.drag = None;
        self.runner.stop();
        (self.runner.mode, self.runner.unrecorded) = (Mode::Running { steps_owed: 1.0 }, Some("run"));
        self.runner.rate_since = (self.now(), self.world().generation.clone());
    }

    /// The generation that the world is at or on its way to.
    pub fn heading(&self) -> &UBig {
        if let Mode::Heading(journey) = &self.runner.mode { &journey.target } else { &self.world().generation }
    }

    pub(super) fn head_for(&mut self, target: UBig, undo_label: Option<&'static str>) {
        let timeline = &self.desk.timeline;
        if target < *timeline.start() {
            return self.notices.fail(format!("This run starts at generation {}.", readable(timeline.start())));
        }
        let known = timeline.path_to(&target).chain(Some(self.world()).filter(|world| world.generation < target));
        let reached = known.max_by_key(|world| &world.generation).unwrap_or(self.world()).clone();
        self.drag = None;
        self.runner.stop();
        self.runner.unrecorded = undo_label.or(self.runner.unrecorded);
        if target != self.world().generation {
            let departure = reached.generation.clone();
            self.runner.mode = Mode::Heading(Box::new(Journey { target, departure, reached, worked: Duration::ZERO }));
        }
    }

    /// One tick of the fixed timestep.
    pub fn tick(&mut self, elapsed: Duration, deadline: Duration) {
        if let Mode::Running { steps_owed } = &mut self.runner.mode {
            let due = elapsed.as_secs_f64() * self.options.speed.steps_a_second();
            *steps_owed = (*steps_owed + due).min(MAX_STEPS_OWED);
            if self.now() < deadline {
                self.evolve(deadline);
            }
        }
    }

    /// Lets the engine work until `deadline`, and a little even if that has passed.
    pub fn evolve(&mut self, deadline: Duration) {
        while let Some(mut leg) = self.runner.leg.take().or_else(|| self.next_leg()) {
            let (before, outcome) = (leg.job.worked(), leg.job.run_until(deadline));
            self.runner.worked += leg.job.worked() - before;
            let Some(outcome) = outcome else {
                if self.runner.is_running()
                    && leg.wrap_up_at.is_none()
                    && leg.job.worked() > LEG_TIME.max(self.runner.patience)
                {
                    leg.wrap_up_at = Some(leg.job.worked());
                    leg.job.send(Signal::WrapUp);
                }
                self.runner.leg = Some(leg);
                return;
            };
            let wrapping_up = leg.wrap_up_at.map_or(Duration::ZERO, |time| leg.job.worked() - time);
            self.runner.patience = (3 * wrapping_up).min(LONGEST_LEG);
            self.runner.computing += outcome.evolver.computing;
            self.runner.engine = outcome.evolver.leader().or(self.runner.engine);
            self.runner.evolver = Some(outcome.evolver);
            if leg.is_wanted {
                self.end_leg(outcome.advance, outcome.is_still, leg.job.worked());
            }
            if self.now() >= deadline {
                return;
            }
        }
    }

    fn next_leg(&mut self) -> Option<Leg> {
        let (start, length) = match &mut self.runner.mode {
            Mode::Paused | Mode::Running { steps_owed: ..0.999 } => return None,
            Mode::Running { steps_owed } => {
                *steps_owed -= 1.0;
                let (start, step) = (self.desk.state.world.clone(), self.options.speed.step());
                let edit = self.desk.timeline.edit_after(&start.generation);
                let length = edit.map_or(step.clone(), |edit| step.min(&edit.generation - &start.generation));
                (start, length)
            }
            Mode::Heading(journey) => {
                (journey.reached.clone(), leg_length(&journey.target - &journey.reached.generation))
            }
        };
        let settings = self.engine_settings();
        let warm = self.runner.evolver.take().filter(|evolver| *evolver.settings() == settings);
        let mut evolver = warm.unwrap_or_else(|| Evolver::new(settings));
        let looks_for_stillness = self.runner.is_running() && !self.runner.is_known_to_move && !start.rule.flashes();
        let generations = length.clone();
        let job = Job::new(self.host.clock, async move |pace| {
            let advance = evolver.advance(&start, &generations, pace).await;
            let mut is_still = None;
            if looks_for_stillness && advance.world.generation > start.generation && advance.world.cells == start.cells
            {
                let next = evolver.advance(&advance.world, &UBig::ONE, pace).await.world;
                is_still = (next.generation > advance.world.generation).then(|| next.cells == start.cells);
            }
            Outcome { evolver, advance, is_still }
        });
        Some(Leg { job, length, wrap_up_at: None, is_wanted: true })
    }

    fn end_leg(&mut self, Advance { world, error }: Advance, is_still: Option<bool>, worked: Duration) {
        // Running across an earlier edit plays it again.
        let source = &self.desk.timeline.source_of(&world.generation).world;
        let world = if source.generation == world.generation { source.clone() } else { world };
        self.desk.timeline.reach(&world, worked);
        let before = match &mut self.runner.mode {
            Mode::Heading(journey) => {
                journey.worked += worked;
                let before = std::mem::replace(&mut journey.reached, world.clone());
                if world.generation < journey.target && error.is_none() {
                    return;
                }
                self.runner.mode = Mode::Paused;
                if &before.generation + 1u8 == world.generation { before.cells } else { world.cells.clone() }
            }
            _ => self.world().cells.clone(),
        };
        let departure = self.world().generation.clone();
        if world.generation != self.world().generation {
            if let Some(label) = self.runner.unrecorded.take() {
                self.desk.record(label, false);
            }
            self.desk.show(world, &before);
            self.keep_in_view();
        }
        if let Some(error) = error {
            self.runner.stop();
            self.runner.evolver = None;
            self.notices.fail(format!("Stopped at generation {}: {error}.", readable(&self.world().generation)));
        } else if self.runner.is_running() {
            self.runner.measure((self.host.clock)(), &self.desk.state.world.generation);
            self.runner.is_known_to_move |= is_still == Some(false);
            self.stop_if_over(is_still == Some(true));
            self.pause_if_settled_since(&departure);
        }
    }

    fn stop_if_over(&mut self, is_still: bool) {
        let has_died = self.world().cells.is_empty();
        let is_more_to_come = self.drag.is_some() || self.desk.timeline.edit_after(&self.world().generation).is_some();
        if (has_died || is_still) && !is_more_to_come {
            self.runner.stop();
            self.notices.tell(if has_died {
                "Stopped: everything has died."
            } else {
                "Stopped: nothing changes any more."
            });
        }
    }
}

/// Legs shrink toward the target, which leaves checkpoints near it for stepping back. They keep to
/// the distance's own bits, as HashLife does anyway. A last single generation gives exact colours.
fn leg_length(distance: UBig) -> UBig {
    let distance = match distance.bit_len() {
        ..=1 | 41.. => return distance,
        ..=20 => distance - 1u8,
        _ => distance,
    };
    let low_bits = distance.bit_len().saturating_sub(3);
    distance >> low_bits << low_bits
}
