//! Hit testing on the board, for the mouse and for touches.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::screen::{Screen, pixels_at};
use crate::pattern::Point;
use crate::sandbox::{Action, Gesture, Sandbox};
use crate::shell::Intent;

/// The two clicks or taps of a double one are no further apart than this, in time and in logical pixels.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_DISTANCE: f32 = 12.0;
/// A drag is checked for panels at steps of this many logical pixels.
const DRAG_STEP: f32 = 3.0;

/// A press on a menu or a dialog, which may be gone by the second half of a double click.
#[derive(Clone, Copy)]
pub struct PanelPress {
    position: Vec2,
    time: Duration,
}

/// Turns positions in the window into cells, and takes what the pointer does there.
pub struct Board<'a> {
    pub window: &'a Window,
    pub screen: &'a Screen,
    pub sandbox: &'a Sandbox,
    pub intents: &'a mut Vec<Intent>,
    pub now: Duration,
    pub panel_press: &'a mut Option<PanelPress>,
}

impl Board<'_> {
    pub fn cell(&self, position: Vec2) -> Point {
        self.sandbox.tab().shown_view().cell_at(pixels_at(self.window, position))
    }

    pub fn is_at(&self, position: Vec2) -> bool {
        self.screen.is_board_at(self.window, position)
    }

    /// Whether a press here is meant for the board.
    pub fn takes_press(&mut self, position: Vec2) -> bool {
        let is_second_click = self.panel_press.take().is_some_and(|first| {
            self.now < first.time + DOUBLE_CLICK_TIME && first.position.distance(position) < DOUBLE_CLICK_DISTANCE
        });
        let is_on_board = self.is_at(position);
        *self.panel_press = (!is_on_board).then_some(PanelPress { position, time: self.now });
        is_on_board && !is_second_click
    }

    /// Drags along a straight line, and skips whatever part of it lies beneath a panel.
    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        let steps = (from.distance(to) / DRAG_STEP).ceil().clamp(1.0, 2000.0) as usize;
        let mut last = from;
        let mut was_on_board = self.is_at(from);
        for step in 1..=steps {
            let position = from.lerp(to, step as f32 / steps as f32);
            let is_on_board = self.is_at(position);
            match (was_on_board, is_on_board) {
                (true, false) => self.send(Gesture::Drag(self.cell(last))),
                (false, true) => self.send(Gesture::Skip(self.cell(position))),
                _ => {}
            }
            last = position;
            was_on_board = is_on_board;
        }
        if was_on_board {
            self.send(Gesture::Drag(self.cell(to)));
        } else {
            let [min, max] = self.sandbox.tab().shown_view().canvas();
            let pixels = pixels_at(self.window, to);
            let on_canvas = [0, 1].map(|axis| pixels[axis].min(max[axis] - 1).max(min[axis]));
            self.send(Gesture::Skip(self.sandbox.tab().shown_view().cell_at(on_canvas)));
        }
    }

    pub fn act(&mut self, intent: impl Into<Intent>) {
        self.intents.push(intent.into());
    }

    pub fn send(&mut self, gesture: Gesture) {
        self.act(Action::Pointer(gesture));
    }

    /// Moves the cells under one position to another.
    pub fn pan(&mut self, from: Vec2, to: Vec2) {
        let from = pixels_at(self.window, from);
        let to = pixels_at(self.window, to);
        self.act(Action::Pan([from[0] - to[0], from[1] - to[1]]));
    }

    pub fn zoom(&mut self, doublings: f32, about: Vec2) {
        self.act(Action::Zoom(doublings.into(), pixels_at(self.window, about)));
    }
}
