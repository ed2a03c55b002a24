//! Draws frames only while something is happening.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};

use super::Intents;
use super::board::{Ghost, Palette};
use super::camera::ARROWS;
use super::platform::Game;
use super::population::Population;
use super::screen::Screen;
use super::simulation::Budget;

/// The panels, the sprites and the render thread each lag a frame behind an action.
const FRAMES_TO_SETTLE: u32 = 4;
/// Bevy 0.19 draws an extra frame whenever the wait changes, so there are only these few.
const WAITS: [Duration; 4] =
    [Duration::from_secs(60), Duration::from_millis(500), Duration::from_millis(50), Duration::from_millis(16)];
const SHIMMER_WAIT: Duration = WAITS[2];

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (note_activity, choose_pace).chain());
}

/// A run keeps its own pace, but the end of a step or a jump must be seen through to the screen.
fn note_activity(
    game: NonSend<Game>,
    intents: Res<Intents>,
    keys: Res<ButtonInput<KeyCode>>,
    population: Res<Population>,
    mut events: MessageReader<WindowEvent>,
    mut budget: ResMut<Budget>,
) {
    // egui learns of a new size a frame late, and the board another frame after that.
    let is_resize =
        |event: &WindowEvent| matches!(event, WindowEvent::WindowResized(_) | WindowEvent::WindowScaleFactorChanged(_));
    let is_resized = events.read().filter(|event| is_resize(event)).count() > 0;
    let has_arrived = population.is_changed() && !game.tab().runner.is_running();
    if has_arrived || is_resized || game.tab().is_gliding() || !intents.is_empty() || keys.any_pressed(ARROWS) {
        budget.quiet_frames = 0;
    }
}

fn choose_pace(
    game: NonSend<Game>,
    budget: Res<Budget>,
    ghost: Res<Ghost>,
    palette: Res<Palette>,
    screen: Res<Screen>,
    mut settings: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let settling = (budget.quiet_frames < FRAMES_TO_SETTLE).then_some(Duration::ZERO);
    let shimmer = (ghost.shimmers(&palette) || screen.is_animated).then_some(SHIMMER_WAIT);
    let rest = [settling, shimmer, game.rest()].into_iter().flatten().min();
    let wait = WAITS.into_iter().find(|&wait| rest.is_none_or(|rest| wait <= rest));
    if wait.is_none() {
        redraw.write(RequestRedraw);
    }
    let mode = wait.map_or(UpdateMode::Continuous, UpdateMode::reactive_low_power);
    settings.focused_mode = mode;
    settings.unfocused_mode = mode;
}
