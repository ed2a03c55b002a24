//! The mouse and fingers on the board. It reads the window's events in their own order, which
//! bevy_egui 0.42 loses, so a quick stroke is exact however slow the frame.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use super::keys::Modifiers;
use super::screen::{Screen, pixels_at};
use super::{Actions, FrameSystems};
use crate::pattern::Point;
use crate::sandbox::{Action, Command, Gesture, Sandbox, Tool};

/// A press that wanders less than this, in logical pixels, is still a click.
const MOUSE_SLOP: f32 = 4.0;
const FINGER_SLOP: f32 = 10.0;
/// Fingers that part by this factor zoom one stop.
const PINCH_STOP: f32 = 1.4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Mouse>().add_systems(Update, read_pointer.in_set(FrameSystems::Input));
}

#[derive(Resource, Default)]
pub struct Mouse {
    position: Option<Vec2>,
    press: Option<Press>,
    /// How far the view should have moved with a panning drag, less what pancam has moved it.
    pan_owed: Vec2,
    has_just_panned: bool,
}

struct Press {
    button: MouseButton,
    start: Vec2,
    is_drag: bool,
    pans: bool,
}

impl Mouse {
    pub fn panning_button(&self) -> Option<MouseButton> {
        self.press.as_ref().filter(|press| press.pans).map(|press| press.button)
    }

    pub fn note_panned(&mut self, by: Vec2) {
        if self.panning_button().is_some() {
            self.pan_owed -= by;
        }
    }

    /// pancam 0.21 misses the frames in which a drag begins and ends, so the board would slip.
    pub fn take_missed_pan(&mut self) -> Vec2 {
        let is_panning = std::mem::take(&mut self.has_just_panned) || self.panning_button().is_some();
        if is_panning { std::mem::take(&mut self.pan_owed) } else { Vec2::ZERO }
    }
}

#[derive(Default)]
pub struct Fingers {
    /// Those that came down on the board, and where they are.
    down: Vec<(u64, Vec2)>,
    /// Where a lone finger came down, until it turns out to be a tap, a drag or a pinch.
    undecided: Option<Vec2>,
    is_pinching: bool,
    /// Their distance at the last change of zoom.
    spread: f32,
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

    fn has_hand(&self) -> bool {
        self.sandbox.tool == Tool::Hand && !self.sandbox.shelf.is_held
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
    let resting = mouse.position.or(fingers.down.first().map(|finger| finger.1));
    let hover = resting.filter(|&position| mouse.press.is_some() || board.is_at(position));
    let hover = hover.map(|position| board.cell(position));
    if hover != sandbox.pointer {
        board.send(Gesture::Hover(hover));
    }
}

impl Mouse {
    fn move_to(&mut self, position: Vec2, board: &mut Board) {
        let from = self.position.replace(position).unwrap_or(position);
        let Some(press) = &mut self.press else { return };
        press.is_drag |= position.distance(press.start) >= MOUSE_SLOP;
        if press.pans {
            (self.pan_owed, self.has_just_panned) = (self.pan_owed + from - position, true);
        } else if press.is_drag {
            board.send(Gesture::Drag(board.cell(position)));
        }
    }

    fn press(&mut self, button: MouseButton, modifiers: Modifiers, board: &mut Board) {
        let Some(start) = self.position.filter(|&position| self.press.is_none() && board.is_at(position)) else {
            return;
        };
        let pans = match button {
            MouseButton::Left => modifiers.command || board.has_hand(),
            MouseButton::Right => false,
            MouseButton::Middle => true,
            _ => return,
        };
        self.press = Some(Press { button, start, is_drag: false, pans });
        if !pans {
            let cell = board.cell(start);
            board.send(if button == MouseButton::Left { Gesture::Press(cell) } else { Gesture::PressToSelect(cell) });
        }
    }

    fn release(&mut self, button: MouseButton, modifiers: Modifiers, board: &mut Board) {
        match self.press.take_if(|press| press.button == button) {
            Some(Press { pans: false, .. }) => board.send(Gesture::Release { keeps_shape: modifiers.shift }),
            Some(Press { is_drag: false, button: MouseButton::Left, .. }) => board.actions.push(Command::Pause.into()),
            _ => {}
        }
    }
}

impl Fingers {
    fn follow(&mut self, touch: &TouchInput, board: &mut Board) {
        let known = self.down.iter().position(|finger| finger.0 == touch.id);
        match (touch.phase, known) {
            (TouchPhase::Started, None) if board.is_at(touch.position) => {
                self.down.push((touch.id, touch.position));
                self.undecided = (self.down.len() == 1).then_some(touch.position);
                if let [(_, first), (_, second)] = self.down[..] {
                    (self.is_pinching, self.spread) = (true, first.distance(second));
                    board.send(Gesture::Cancel);
                }
            }
            (TouchPhase::Moved, Some(index)) => self.slide(index, touch.position, board),
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => {
                self.down.remove(index);
                if touch.phase == TouchPhase::Canceled {
                    board.send(Gesture::Cancel);
                } else if !self.is_pinching {
                    self.undecided.into_iter().for_each(|tap| board.send(Gesture::Press(board.cell(tap))));
                    board.send(Gesture::Release { keeps_shape: false });
                }
                (self.undecided, self.is_pinching) = (None, self.is_pinching && !self.down.is_empty());
            }
            _ => {}
        }
    }

    fn slide(&mut self, index: usize, position: Vec2, board: &mut Board) {
        let from = std::mem::replace(&mut self.down[index].1, position);
        match self.down[..] {
            [(_, first), (_, second), ..] if index < 2 => {
                let (middle, spread) = (first.midpoint(second), first.distance(second).max(1.0));
                board.pan(middle - (position - from) / 2.0, middle);
                let stops = (spread / self.spread.max(1.0)).log(PINCH_STOP).trunc();
                if stops != 0.0 {
                    self.spread *= PINCH_STOP.powf(stops);
                    board.actions.push(Action::Zoom(stops as i32, pixels_at(board.window, middle)));
                }
            }
            _ if self.is_pinching => {}
            _ if board.has_hand() => board.pan(from, position),
            _ => {
                if let Some(start) = self.undecided.take_if(|start| start.distance(position) >= FINGER_SLOP) {
                    board.send(Gesture::Press(board.cell(start)));
                }
                if self.undecided.is_none() {
                    board.send(Gesture::Drag(board.cell(position)));
                }
            }
        }
    }
}
