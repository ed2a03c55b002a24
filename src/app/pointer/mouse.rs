//! What the mouse's buttons do on the board.

use bevy::prelude::*;

use super::board::Board;
use crate::app::modifiers::Modifiers;
use crate::sandbox::{Command, Gesture};

/// A press that moves less than this, in logical pixels, is still a click.
const MOUSE_SLOP: f32 = 4.0;

/// Where the mouse is, and what its held button is doing.
#[derive(Resource, Default)]
pub struct Mouse {
    pub(super) position: Option<Vec2>,
    pub(super) press: Option<Press>,
    /// How far the view should have moved with a panning drag, less what pancam has moved it.
    pan_owed: Vec2,
    has_just_panned: bool,
}

/// A button that went down on the board, and is still held.
pub(super) struct Press {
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

    pub(super) fn move_to(&mut self, position: Vec2, board: &mut Board) {
        let from = self.position.replace(position).unwrap_or(position);
        let Some(press) = &mut self.press else { return };
        let dragged_from = if press.is_drag { from } else { press.start };
        press.is_drag |= position.distance(press.start) >= MOUSE_SLOP;
        if press.pans {
            self.pan_owed += from - position;
            self.has_just_panned = true;
        } else if press.is_drag {
            board.drag(dragged_from, position);
        }
    }

    pub(super) fn press(&mut self, button: MouseButton, modifiers: Modifiers, board: &mut Board) {
        let Some(start) = self.position.filter(|&position| self.press.is_none() && board.takes_press(position)) else {
            return;
        };
        let pans = match button {
            MouseButton::Left => modifiers.command || board.sandbox.has_hand(),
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

    pub(super) fn release(&mut self, button: MouseButton, modifiers: Modifiers, board: &mut Board) {
        match self.press.take_if(|press| press.button == button) {
            Some(Press { pans: false, .. }) => board.send(Gesture::Release { with_shift: modifiers.shift }),
            Some(Press { is_drag: false, button: MouseButton::Left, .. }) => board.act(Command::Pause),
            _ => {}
        }
    }
}
