//! Drives the sandbox: intents, then generations on the fixed timestep, then long work. It alone writes the
//! resources that the board reads.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::Intents;
use super::board::{Ghost, Palette, Viewport};
use super::platform::Game;
use super::population::Population;
use super::timings::{Part, Timings};
use super::{FrameSystems, screen};
use crate::analysis;

const TICKS_A_SECOND: f64 = 60.0;
/// After a longer gap, as when a browser's tab comes back, the missed time is dropped.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// Work gets as long as the rest of the frame takes, within these bounds, when the engine works in the frame's time.
const SHARED_BUDGET: [Duration; 2] = [Duration::from_millis(12), Duration::from_millis(20)];
/// With the engine on its own thread, this is for the jobs alone.
const JOB_BUDGET: Duration = Duration::from_millis(8);
/// What the player asked for moves on even when the run has used the budget.
const LEAST_SLICE: Duration = Duration::from_millis(1);

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .init_resource::<Budget>()
        .init_resource::<Population>()
        .add_systems(First, open_budget)
        .add_systems(RunFixedMainLoop, apply_intents.in_set(FrameSystems::Intents))
        .add_systems(FixedUpdate, (advance, publish_population).chain())
        .add_systems(Update, (apply_intents, work, prepare_names).chain().in_set(FrameSystems::Sandbox))
        .add_systems(Update, (publish_population, publish_view).in_set(FrameSystems::Publish));
}

/// All of a frame's ticks share one deadline, so catching up cannot freeze the window.
#[derive(Resource, Default)]
pub struct Budget {
    deadline: Duration,
    work_ended: Duration,
    /// Frames since the player last did anything, or the sandbox last had something to show.
    pub quiet_frames: u32,
}

fn open_budget(game: NonSend<Game>, mut budget: ResMut<Budget>) {
    let now = (game.host.clock)();
    let [least, most] = SHARED_BUDGET;
    let shared = now.saturating_sub(budget.work_ended).clamp(least, most);
    budget.deadline = now + if game.host.has_engine_thread { JOB_BUDGET } else { shared };
    budget.quiet_frames = budget.quiet_frames.saturating_add(1);
}

fn apply_intents(
    mut game: NonSendMut<Game>,
    mut intents: ResMut<Intents>,
    mut budget: ResMut<Budget>,
    timings: Res<Timings>,
) {
    timings.measure(Part::Work, || {
        for intent in intents.drain(..) {
            budget.quiet_frames = 0;
            game.act(intent);
        }
    });
}

fn advance(mut game: NonSendMut<Game>, time: Res<Time<Fixed>>, budget: Res<Budget>, timings: Res<Timings>) {
    timings.measure(Part::Step, || game.tick(time.delta(), budget.deadline));
}

fn work(mut game: NonSendMut<Game>, mut budget: ResMut<Budget>, timings: Res<Timings>) {
    let clock = game.host.clock;
    let open = |game: &Game| (game.dialog().map(|dialog| dialog.title), game.side_panel());
    let before = open(&game);
    let least = if game.host.has_engine_thread { JOB_BUDGET } else { LEAST_SLICE };
    timings.measure(Part::Work, || game.work(budget.deadline.max(clock() + least)));
    if open(&game) != before {
        budget.quiet_frames = 0;
    }
    budget.work_ended = clock();
}

/// Only in frames that are drawn anyway.
fn prepare_names(game: NonSend<Game>, budget: Res<Budget>, timings: Res<Timings>) {
    let clock = game.host.clock;
    let deadline = (clock() + 2 * LEAST_SLICE).min(budget.deadline);
    timings.measure(Part::Work, || analysis::prepare_names(clock, deadline));
}

/// After each tick for what time has done, and once more for what the player has.
fn publish_population(game: NonSend<Game>, mut population: ResMut<Population>) {
    population.set_if_neq(Population::of(&game));
}

fn publish_view(
    game: NonSend<Game>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut viewport: ResMut<Viewport>,
    mut ghost: ResMut<Ghost>,
    mut palette: ResMut<Palette>,
) {
    viewport.set_if_neq(Viewport {
        view: game.tab().shown_view().clone(),
        scale: window.scale_factor(),
        odd_half: window.physical_size().as_vec2() / 2.0 - screen::middle(&window),
    });
    let is_in_hand = game.library.held().is_some() || game.tab().gesture.is_dragging();
    let is_waiting = !is_in_hand || game.tools.pointer().is_none();
    ghost.set_if_neq(Ghost { cells: game.ghost().unwrap_or_default(), is_waiting });
    let options = &game.options;
    let board = game.tab().palette(options);
    palette.set_if_neq(Palette { board, ghost: options.palette.born, is_calm: options.calm });
}
