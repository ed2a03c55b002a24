//! The mouse and fingers on the board. It reads the window's events in their own order, which
//! bevy_egui 0.42 loses, so a quick stroke is exact however slow the frame.

mod fingers;
mod mouse;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use super::keys::Modifiers;
use super::screen::{Screen, pixels_at};
use super::{Actions, FrameSystems};
use crate::pattern::Point;
use crate::sandbox::{Action, Gesture, Sandbox};
use fingers::Fingers;
pub use mouse::Mouse;

pub fn plugin(app: &mut App) {
    app.init_resource::<Mouse>().add_systems(Update, read_pointer.in_set(FrameSystems::Input));
}

struct Board<'a> {
    window: &'a Window,
    screen: &'a Screen,
    sandbox: &'a Sandbox,
    actions: &'a mut Vec<Action>,
}

impl Board<'_> {
    fn cell(&self, position: Vec2) -> Point {
        self.sandbox.desk.view.cell_at(pixels_at(self.window, position))
    }

    fn send(&mut self, gesture: Gesture) {
        self.actions.push(Action::Pointer(gesture));
    }

    fn is_at(&self, position: Vec2) -> bool {
        self.sandbox.dialog.is_none() && self.screen.is_board_at(self.window, position)
    }

    fn pan(&mut self, from: Vec2, to: Vec2) {
        let (from, to) = (pixels_at(self.window, from), pixels_at(self.window, to));
        self.actions.push(Action::Pan([from[0] - to[0], from[1] - to[1]]));
    }
}

pub fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    (window, screen, sandbox): (Single<&Window, With<PrimaryWindow>>, Res<Screen>, NonSend<Sandbox>),
    (mut actions, mut mouse): (ResMut<Actions>, ResMut<Mouse>),
    (mut fingers, mut modifiers): (Local<Fingers>, Local<Modifiers>),
) {
    let mut board = Board { window: &window, screen: &screen, sandbox: &sandbox, actions: &mut actions };
    for event in events.read() {
        modifiers.follow(event);
        match event {
            WindowEvent::CursorMoved(moved) => mouse.move_to(moved.position, &mut board),
            WindowEvent::CursorLeft(_) if mouse.press.is_none() => mouse.position = None,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                mouse.press(input.button, *modifiers, &mut board);
            }
            WindowEvent::MouseButtonInput(input) => mouse.release(input.button, *modifiers, &mut board),
            WindowEvent::TouchInput(touch) => {
                mouse.position = None;
                fingers.follow(touch, &mut board);
            }
            WindowEvent::WindowFocused(focus) if !focus.focused && mouse.press.take().is_some() => {
                board.send(Gesture::Release { keeps_shape: false });
            }
            _ => {}
        }
    }
    let resting = mouse.position.or(fingers.position());
    let hover = resting.filter(|&position| mouse.press.is_some() || board.is_at(position));
    let hover = hover.map(|position| board.cell(position));
    if hover != sandbox.pointer {
        board.send(Gesture::Hover(hover));
    }
}
