//! The board as the mouse and the fingers meet it.

use bevy::prelude::*;

use crate::app::intent::Intent;
use crate::app::screen::{Screen, pixels_at};
use crate::pattern::Point;
use crate::sandbox::{Action, Gesture, Sandbox};

/// Turns positions in the window into cells, and takes what the pointer does there.
pub struct Board<'a> {
    pub window: &'a Window,
    pub screen: &'a Screen,
    pub sandbox: &'a Sandbox,
    pub intents: &'a mut Vec<Intent>,
}

impl Board<'_> {
    pub fn cell(&self, position: Vec2) -> Point {
        self.sandbox.tab().view().cell_at(pixels_at(self.window, position))
    }

    pub fn is_at(&self, position: Vec2) -> bool {
        self.screen.is_board_at(self.window, position)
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

    pub fn zoom(&mut self, stops: i32, about: Vec2) {
        self.act(Action::Zoom(stops, pixels_at(self.window, about)));
    }
}
