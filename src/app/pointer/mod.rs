//! The mouse and fingers on the board. It reads the window's events in their own order, which
//! bevy_egui 0.42 loses, so a quick stroke is exact however slow the frame.

mod board;
mod fingers;
mod mouse;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use super::Device;
use super::FrameSystems;
use super::Intents;
use super::modifiers::Modifiers;
use super::platform::Game;
use super::screen::Screen;
use crate::sandbox::Gesture;
use board::{Board, PanelPress};
use fingers::Fingers;
pub use mouse::Mouse;

pub fn plugin(app: &mut App) {
    app.init_resource::<Mouse>().add_systems(RunFixedMainLoop, read_pointer.in_set(FrameSystems::Input));
}

/// The state of the mouse, the touches and the modifier keys.
#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    mouse: ResMut<'w, Mouse>,
    fingers: Local<'s, Fingers>,
    modifiers: Local<'s, Modifiers>,
    panel_press: Local<'s, Option<PanelPress>>,
    device: ResMut<'w, Device>,
}

pub fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    window: Single<&Window, With<PrimaryWindow>>,
    screen: Res<Screen>,
    game: NonSend<Game>,
    mut intents: ResMut<Intents>,
    devices: Devices,
) {
    let Devices { mut mouse, mut fingers, mut modifiers, mut panel_press, mut device } = devices;
    let mut board = Board {
        window: &window,
        screen: &screen,
        sandbox: &game,
        intents: &mut intents,
        now: (game.host.clock)(),
        panel_press: &mut panel_press,
    };
    for event in events.read() {
        modifiers.follow(event);
        match event {
            WindowEvent::CursorMoved(moved) => {
                device.is_touched = false;
                mouse.move_to(moved.position, &mut board);
            }
            WindowEvent::CursorLeft(_) if mouse.press.is_none() => mouse.position = None,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                mouse.press(input.button, *modifiers, &mut board);
            }
            WindowEvent::MouseButtonInput(input) => mouse.release(input.button, *modifiers, &mut board),
            WindowEvent::TouchInput(touch) => {
                mouse.position = None;
                device.is_touched = true;
                fingers.follow(touch, &mut board);
            }
            WindowEvent::WindowFocused(focus) if !focus.focused && mouse.press.is_some() => {
                mouse.press = None;
                board.send(Gesture::Release { with_shift: false });
            }
            _ => {}
        }
    }
    let resting = mouse.position.or(fingers.position());
    let hover = resting.filter(|&position| mouse.press.is_some() || board.is_at(position));
    let hover = hover.map(|position| board.cell(position));
    if hover.as_ref() != game.tools.pointer() {
        board.send(Gesture::Hover(hover));
    }
}

#[cfg(test)]
mod tests;
