//! Advances the sandbox: generations on the fixed timestep, then the frame's actions and long work.

use std::time::Duration;

use bevy::prelude::*;

use super::timings::{Part, Timings};
use super::{Actions, FrameSystems};
use crate::sandbox::Sandbox;

const TICKS_A_SECOND: f64 = 60.0;
/// After a longer gap, as when a tab comes back, the missed time is dropped.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// Work gets as long as the rest of the frame takes, within these bounds.
const BUDGET: (Duration, Duration) = (Duration::from_millis(12), Duration::from_millis(20));
/// What the player asked for moves on even when the run has used the budget.
const LEAST_SLICE: Duration = Duration::from_millis(1);

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .init_resource::<Budget>()
        .add_systems(First, open_budget)
        .add_systems(FixedUpdate, advance_population)
        .add_systems(Update, apply_and_work.in_set(FrameSystems::Sandbox));
}

/// All of a frame's ticks share one deadline, so catching up cannot freeze the window.
#[derive(Resource, Default)]
pub struct Budget {
    deadline: Duration,
    work_ended: Duration,
    /// Frames since the last action.
    pub quiet_frames: u32,
}

fn open_budget(sandbox: NonSend<Sandbox>, mut budget: ResMut<Budget>) {
    let now = (sandbox.host.clock)();
    budget.deadline = now + now.saturating_sub(budget.work_ended).clamp(BUDGET.0, BUDGET.1);
}

/// The player is waiting for an errand, so that has the time first.
fn engine_deadline(sandbox: &Sandbox, budget: &Budget) -> Duration {
    if sandbox.errands.is_empty() { budget.deadline } else { Duration::ZERO }
}

fn advance_population(
    mut sandbox: NonSendMut<Sandbox>,
    time: Res<Time<Fixed>>,
    budget: Res<Budget>,
    timings: Res<Timings>,
) {
    let deadline = engine_deadline(&sandbox, &budget);
    timings.measure(Part::Step, || sandbox.tick(time.delta(), deadline));
}

fn apply_and_work(
    mut sandbox: NonSendMut<Sandbox>,
    mut actions: ResMut<Actions>,
    mut budget: ResMut<Budget>,
    timings: Res<Timings>,
) {
    budget.quiet_frames = if actions.is_empty() { budget.quiet_frames.saturating_add(1) } else { 0 };
    timings.measure(Part::Work, || actions.drain(..).for_each(|action| sandbox.apply(action)));
    let deadline = engine_deadline(&sandbox, &budget);
    timings.measure(Part::Step, || sandbox.evolve(deadline));
    let deadline = budget.deadline.max((sandbox.host.clock)() + LEAST_SLICE);
    timings.measure(Part::Work, || sandbox.work(deadline));
    budget.work_ended = (sandbox.host.clock)();
}
