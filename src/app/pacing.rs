//! Draws frames only while something is happening.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};

use super::Actions;
use super::simulation::Budget;
use crate::sandbox::Sandbox;

/// The panels, the sprites and the render thread each lag a frame behind an action.
const FRAMES_TO_SETTLE: u32 = 4;
/// Bevy 0.19 draws an extra frame whenever the wait changes, so there are only these few.
const WAITS: [Duration; 4] =
    [Duration::from_secs(60), Duration::from_millis(500), Duration::from_millis(50), Duration::from_millis(16)];
const SHIMMER_WAIT: Duration = WAITS[2];

pub fn plugin(app: &mut App) {
    app.add_systems(Last, choose_pace);
}

fn choose_pace(
    sandbox: NonSend<Sandbox>,
    (actions, budget, keys): (Res<Actions>, Res<Budget>, Res<ButtonInput<KeyCode>>),
    mut settings: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_active =
        !actions.is_empty() || budget.quiet_frames < FRAMES_TO_SETTLE || keys.any_pressed(super::camera::ARROWS);
    // A ghost shimmers only under the pointer, so that a window left alone comes to rest.
    let shimmers = !sandbox.options.calm && sandbox.pointer.is_some() && sandbox.ghost().is_some();
    let shimmer = shimmers.then_some(SHIMMER_WAIT);
    let rest = [is_active.then_some(Duration::ZERO), shimmer, sandbox.rest()].into_iter().flatten().min();
    let wait = WAITS.into_iter().find(|&wait| rest.is_none_or(|rest| wait <= rest));
    if wait.is_none() {
        redraw.write(RequestRedraw);
    }
    let mode = wait.map_or(UpdateMode::Continuous, UpdateMode::reactive_low_power);
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
