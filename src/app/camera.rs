//! bevy_pancam pans and zooms a camera in floats. Each frame its movement is handed to the view,
//! which is exact, and the camera is put back.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_pancam::{DirectionKeys, PanCam, PanCamPlugin};

use super::FrameSystems;
use super::Intents;
use super::platform::Game;
use super::pointer::Mouse;
use super::screen::{Screen, pixels_at};
use super::scrolling::{self, Scroller};
use crate::pattern::Cell;
use crate::picture::Zoom;
use crate::sandbox::{Action, Command, Scrolling};
use crate::shell::{Intent, Shell};

pub const ARROWS: [KeyCode; 4] = [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::ArrowDown];
/// In logical pixels a second.
const KEY_SPEED: f32 = 700.0;
/// A tap of an arrow pans by a cell. It must be held for so many seconds to pan on.
const KEY_DELAY: f32 = 0.25;
/// What a tap pans by where cells are smaller than pixels.
const FAR_TAP_PIXELS: i64 = 16;
/// An arrow pans for at most so many seconds in one frame.
const LONGEST_KEY_STEP: f32 = 0.05;
/// What one notch of the wheel takes off pancam's scale. It is small, so that many in one frame
/// cannot reach zero.
const NOTCH: f32 = 0.01;

const DOUBLINGS_A_NOTCH: f32 = 0.4;
/// pancam 0.21 takes this off its scale for a line of scrolling, at a sensitivity of 1.
const PANCAM_LINE: f32 = 0.1;
const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

pub fn plugin(app: &mut App) {
    app.add_plugins(movement_plugin).add_systems(Update, read_input_modes.before(FrameSystems::Gestures));
}

/// All that needs no sandbox.
fn movement_plugin(app: &mut App) {
    app.add_plugins(PanCamPlugin)
        .init_resource::<InputModes>()
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, (allow_dragging, allow_arrows, allow_scrolling).in_set(FrameSystems::Gestures))
        .add_systems(Update, (hand_over_pan, hand_over_zoom).chain().in_set(FrameSystems::Camera));
}

/// Whether the wheel zooms or pans, and whether the arrows nudge or pan.
#[derive(Resource, Default)]
struct InputModes {
    scrolling: Scrolling,
    arrows_nudge: bool,
}

fn read_input_modes(game: NonSend<Game>, mut modes: ResMut<InputModes>) {
    *modes = InputModes { scrolling: game.options.scrolling, arrows_nudge: game.allows(Command::NudgeLeft) };
}

fn spawn_camera(mut commands: Commands) {
    let pancam = PanCam { zoom_to_cursor: false, min_scale: 0.5, max_scale: 2.0, ..default() };
    let tonemapping = bevy::core_pipeline::tonemapping::Tonemapping::None;
    commands.spawn((Name::new("Camera"), Camera2d, Msaa::Off, tonemapping, pancam));
}

/// This frame's scrolling, and all that decides what it means.
#[derive(SystemParam)]
struct Scrolls<'w, 's> {
    events: MessageReader<'w, 's, MouseWheel>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    time: Res<'w, Time<Real>>,
    modes: Res<'w, InputModes>,
    scroller: Local<'s, Scroller>,
}

/// pancam would zoom for any scrolling, so its zoom is switched off for a trackpad, which pans instead.
fn allow_scrolling(
    camera: Single<(&mut PanCam, &mut Transform)>,
    window: Single<&Window, With<PrimaryWindow>>,
    screen: Res<Screen>,
    mut scrolls: Scrolls,
) {
    let (mut pancam, mut transform) = camera.into_inner();
    let is_on_board = window.cursor_position().is_some_and(|position| screen.is_board_at(&window, position));
    // A pinch is reported as the share by which the fingers have parted.
    pancam.pinch_gesture_sensitivity = if is_on_board { NOTCH / DOUBLINGS_A_NOTCH / 2f32.ln() } else { 0.0 };
    pancam.mouse_wheel_sensitivity = 0.0;
    for event in scrolls.events.read().filter(|_| is_on_board) {
        let pans = scrolls.scroller.pans(event, scrolls.modes.scrolling, scrolls.time.elapsed());
        if pans && !scrolls.keys.any_pressed(COMMAND_KEYS) {
            transform.translation +=
                (scrolling::distance(event, window.scale_factor()) * Vec2::new(-1.0, 1.0)).extend(0.0);
        } else {
            let scale = if event.unit == MouseScrollUnit::Pixel { window.scale_factor() } else { 1.0 };
            pancam.mouse_wheel_sensitivity = NOTCH / PANCAM_LINE / scale;
        }
    }
}

fn allow_dragging(mut pancam: Single<&mut PanCam>, mouse: Res<Mouse>) {
    pancam.grab_buttons = mouse.panning_button().into_iter().collect();
}

fn pan_by_a_cell(shell: &mut Shell, way: Cell) {
    let view = shell.tab().view();
    let by_cell = view.pixels_along(way).map(|pixels| pixels.round() as i64);
    let pixels = if view.zoom().shift() == 0 { by_cell } else { [way.x, way.y].map(|way| way * FAR_TAP_PIXELS) };
    shell.act(Action::Pan(pixels));
}

fn allow_arrows(
    mut pancam: Single<&mut PanCam>,
    screen: Res<Screen>,
    modes: Res<InputModes>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    mut intents: ResMut<Intents>,
    mut held_seconds: Local<f32>,
) {
    // With Shift, the arrows outline an area.
    let is_shifted =
        [KeyCode::ShiftLeft, KeyCode::ShiftRight].into_iter().any(|key| keys.pressed(key) || keys.just_released(key));
    let are_taken = screen.is_captured || screen.has_focus || is_shifted || modes.arrows_nudge;
    let [left, right, up, down] = ARROWS.map(|key| i64::from(keys.just_pressed(key)));
    let tap = Cell::new(right - left, down - up);
    if tap != Cell::ORIGIN && !are_taken && *held_seconds < KEY_DELAY {
        intents.push(Intent::call(move |shell| pan_by_a_cell(shell, tap)));
    }
    let is_held = ARROWS.into_iter().any(|key| keys.pressed(key) && !keys.just_pressed(key));
    *held_seconds = if is_held { *held_seconds + time.delta_secs().min(LONGEST_KEY_STEP) } else { 0.0 };
    pancam.move_keys =
        if are_taken || *held_seconds < KEY_DELAY { DirectionKeys::NONE } else { DirectionKeys::arrows() };
    // pancam multiplies by real time, which is long after a sleep.
    pancam.speed = KEY_SPEED * (LONGEST_KEY_STEP / time.delta_secs().max(LONGEST_KEY_STEP));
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

/// pancam 0.21 misses the keys while the cursor is outside.
fn missed_arrows(keys: &ButtonInput<KeyCode>, window: &Window) -> Vec2 {
    let is_missed = |key| keys.pressed(key) && window.cursor_position().is_none();
    let [left, right, up, down] = ARROWS.map(|key| f32::from(is_missed(key)));
    Vec2::new(right - left, down - up)
}

fn hand_over_zoom(
    mut projection: Single<&mut Projection, With<PanCam>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut intents: ResMut<Intents>,
    mut doublings: Local<f32>,
) {
    if let Projection::Orthographic(lens) = projection.bypass_change_detection() {
        *doublings += (1.0 - lens.scale) / NOTCH * DOUBLINGS_A_NOTCH;
        lens.scale = 1.0;
    }
    if let Some(position) = window.cursor_position()
        && doublings.abs() >= Zoom::LEAST_DOUBLINGS
    {
        intents.push(Action::Zoom(std::mem::take(&mut *doublings).into(), pixels_at(&window, position)).into());
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::InputPlugin;
    use bevy::input::gestures::PinchGesture;
    use bevy::input::touch::TouchPhase;
    use bevy::window::WindowResolution;

    use super::*;

    /// What a frame with this message comes to, on a display of this scale.
    fn action_after(message: impl Message, scale: f32) -> Action {
        let mut app = App::new();
        app.add_plugins((InputPlugin, movement_plugin)).init_resource::<Intents>().init_resource::<Mouse>();
        app.init_resource::<Time<Real>>().init_resource::<Time>().insert_resource(Screen::all_board());
        app.configure_sets(Update, (FrameSystems::Gestures, bevy_pancam::PanCamSystems, FrameSystems::Camera).chain());
        let mut window =
            Window { resolution: WindowResolution::new(800, 600).with_scale_factor_override(scale), ..default() };
        window.set_cursor_position(Some(Vec2::splat(100.0)));
        app.world_mut().spawn((window, PrimaryWindow));
        app.update();
        app.world_mut().write_message(message);
        app.update();
        match &app.world().resource::<Intents>()[..] {
            [Intent::Act(action)] => action.clone(),
            others => panic!("{} intents", others.len()),
        }
    }

    fn scroll(unit: MouseScrollUnit, x: f32, y: f32) -> MouseWheel {
        MouseWheel { unit, x, y, window: Entity::PLACEHOLDER, phase: TouchPhase::Moved }
    }

    fn factor(action: Action) -> f64 {
        let Action::Zoom(doublings, _) = action else { panic!("{action:?}") };
        (doublings.exp2() * 100.0).round() / 100.0
    }

    #[test]
    fn a_wheel_and_a_pinch_zoom_alike_at_any_scale() {
        for scale in [1.0, 2.0] {
            assert_eq!(factor(action_after(scroll(MouseScrollUnit::Line, 0.0, 1.0), scale)), 1.32);
            assert_eq!(factor(action_after(PinchGesture(0.05), scale)), 1.05);
        }
    }

    #[test]
    fn two_fingers_pan_as_far_as_they_move() {
        assert_eq!(action_after(scroll(MouseScrollUnit::Pixel, 6.0, -20.0), 2.0), Action::Pan([-6, 20]));
        assert_eq!(action_after(scroll(MouseScrollUnit::Line, 0.0, 0.3), 1.0), Action::Pan([0, -12]));
    }
}
