//! bevy_pancam pans and zooms a camera in floats. Each frame its movement is handed to the view,
//! which is exact, and the camera is put back.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_pancam::{DirectionKeys, PanCam, PanCamPlugin};

use super::pointer::Mouse;
use super::screen::{Screen, pixels_at};
use super::{Actions, FrameSystems};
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
        .add_systems(Update, allow_gestures.in_set(FrameSystems::Input).after(super::pointer::read_pointer))
        .add_systems(Update, hand_over_movement.in_set(FrameSystems::Camera));
}

fn spawn_camera(mut commands: Commands) {
    let pancam = PanCam { zoom_to_cursor: false, min_scale: 0.5, max_scale: 2.0, ..default() };
    let tonemapping = bevy::core_pipeline::tonemapping::Tonemapping::None;
    commands.spawn((Name::new("Camera"), Camera2d, Msaa::Off, tonemapping, pancam));
}

fn allow_gestures(
    mut pancam: Single<&mut PanCam>,
    window: Single<&Window, With<PrimaryWindow>>,
    (screen, mouse, time): (Res<Screen>, Res<Mouse>, Res<Time<Real>>),
) {
    let is_on_board = window.cursor_position().is_some_and(|position| screen.is_board_at(&window, position));
    let sensitivity = if is_on_board { NOTCH * 10.0 } else { 0.0 };
    (pancam.mouse_wheel_sensitivity, pancam.pinch_gesture_sensitivity) = (sensitivity, sensitivity * 0.4);
    pancam.grab_buttons = mouse.panning_button().into_iter().collect();
    pancam.move_keys =
        if screen.is_captured || screen.has_focus { DirectionKeys::NONE } else { DirectionKeys::arrows() };
    // pancam multiplies by real time, which is long after a sleep.
    pancam.speed = KEY_SPEED * (0.05 / time.delta_secs().max(0.05));
}

fn hand_over_movement(
    camera: Single<(&mut Transform, &mut Projection, &PanCam)>,
    window: Single<&Window, With<PrimaryWindow>>,
    (keys, time): (Res<ButtonInput<KeyCode>>, Res<Time<Real>>),
    (mut actions, mut mouse): (ResMut<Actions>, ResMut<Mouse>),
    (mut spare_pan, mut spare_notches): (Local<Vec2>, Local<f32>),
) {
    let (mut transform, mut projection, pancam) = camera.into_inner();
    let moved = std::mem::take(&mut transform.translation).truncate() * Vec2::new(1.0, -1.0);
    mouse.note_panned(moved);
    *spare_pan += (moved + mouse.take_missed_pan()) * window.scale_factor();
    // pancam 0.21 misses a key that is down for less than a frame, or while the cursor is outside.
    let is_missed = |key| if keys.pressed(key) { window.cursor_position().is_none() } else { keys.just_pressed(key) };
    let [left, right, up, down] =
        ARROWS.map(|key| f32::from(is_missed(key) && pancam.move_keys != DirectionKeys::NONE));
    *spare_pan += Vec2::new(right - left, down - up) * pancam.speed * time.delta_secs() * window.scale_factor();
    let whole = spare_pan.round();
    if whole != Vec2::ZERO {
        *spare_pan -= whole;
        actions.push(Action::Pan([whole.x as i64, whole.y as i64]));
    }
    if let Projection::Orthographic(lens) = projection.bypass_change_detection() {
        *spare_notches += (1.0 - std::mem::replace(&mut lens.scale, 1.0)) / NOTCH;
    }
    let stops = (*spare_notches * 1.01).trunc();
    if let Some(position) = window.cursor_position().filter(|_| stops != 0.0) {
        *spare_notches = 0.0;
        actions.push(Action::Zoom(stops as i32, pixels_at(&window, position)));
    }
}
