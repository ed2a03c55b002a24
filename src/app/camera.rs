//! bevy_pancam pans and zooms a camera in floats. Each frame its movement is handed to the view,
//! which is exact, and the camera is put back.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_pancam::{DirectionKeys, PanCam, PanCamPlugin};

use super::FrameSystems;
use super::intent::Intents;
use super::pointer::Mouse;
use super::screen::{Screen, pixels_at};
use crate::sandbox::Action;

pub const ARROWS: [KeyCode; 4] = [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::ArrowDown];
/// In logical pixels a second.
const KEY_SPEED: f32 = 700.0;
/// What one notch of the wheel takes off pancam's scale. It is small, so that many in one frame
/// cannot reach zero.
const NOTCH: f32 = 0.01;

pub fn plugin(app: &mut App) {
    app.add_plugins(PanCamPlugin)
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, allow_gestures.in_set(FrameSystems::Gestures))
        .add_systems(Update, (hand_over_pan, hand_over_zoom).chain().in_set(FrameSystems::Camera));
}

fn spawn_camera(mut commands: Commands) {
    let pancam = PanCam { zoom_to_cursor: false, min_scale: 0.5, max_scale: 2.0, ..default() };
    let tonemapping = bevy::core_pipeline::tonemapping::Tonemapping::None;
    commands.spawn((Name::new("Camera"), Camera2d, Msaa::Off, tonemapping, pancam));
}

fn allow_gestures(
    mut pancam: Single<&mut PanCam>,
    window: Single<&Window, With<PrimaryWindow>>,
    screen: Res<Screen>,
    mouse: Res<Mouse>,
    time: Res<Time<Real>>,
) {
    let is_on_board = window.cursor_position().is_some_and(|position| screen.is_board_at(&window, position));
    let sensitivity = if is_on_board { NOTCH * 10.0 } else { 0.0 };
    pancam.mouse_wheel_sensitivity = sensitivity;
    pancam.pinch_gesture_sensitivity = sensitivity * 0.4;
    pancam.grab_buttons = mouse.panning_button().into_iter().collect();
    pancam.move_keys =
        if screen.is_captured || screen.has_focus { DirectionKeys::NONE } else { DirectionKeys::arrows() };
    // pancam multiplies by real time, which is long after a sleep.
    pancam.speed = KEY_SPEED * (0.05 / time.delta_secs().max(0.05));
}

fn hand_over_pan(
    camera: Single<(&mut Transform, &PanCam)>,
    window: Single<&Window, With<PrimaryWindow>>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    mut mouse: ResMut<Mouse>,
    mut intents: ResMut<Intents>,
    mut spare_pixels: Local<Vec2>,
) {
    let (mut transform, pancam) = camera.into_inner();
    let moved = std::mem::take(&mut transform.translation).truncate() * Vec2::new(1.0, -1.0);
    mouse.note_panned(moved);
    *spare_pixels += (moved + mouse.take_missed_pan()) * window.scale_factor();
    if pancam.move_keys != DirectionKeys::NONE {
        *spare_pixels += missed_arrows(&keys, &window) * pancam.speed * time.delta_secs() * window.scale_factor();
    }
    let whole = spare_pixels.round();
    if whole != Vec2::ZERO {
        *spare_pixels -= whole;
        intents.push(Action::Pan([whole.x as i64, whole.y as i64]).into());
    }
}

/// pancam 0.21 misses a key that is down for less than a frame, or while the cursor is outside.
fn missed_arrows(keys: &ButtonInput<KeyCode>, window: &Window) -> Vec2 {
    let is_missed = |key| if keys.pressed(key) { window.cursor_position().is_none() } else { keys.just_pressed(key) };
    let [left, right, up, down] = ARROWS.map(|key| f32::from(is_missed(key)));
    Vec2::new(right - left, down - up)
}

fn hand_over_zoom(
    mut projection: Single<&mut Projection, With<PanCam>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut intents: ResMut<Intents>,
    mut spare_notches: Local<f32>,
) {
    if let Projection::Orthographic(lens) = projection.bypass_change_detection() {
        *spare_notches += (1.0 - lens.scale) / NOTCH;
        lens.scale = 1.0;
    }
    let stops = (*spare_notches * 1.01).trunc();
    if let Some(position) = window.cursor_position()
        && stops != 0.0
    {
        *spare_notches = 0.0;
        intents.push(Action::Zoom(stops as i32, pixels_at(&window, position)).into());
    }
}
