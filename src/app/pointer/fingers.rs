//! One finger uses the tool; two pan and pinch.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;

use super::board::Board;
use crate::picture::Zoom;
use crate::sandbox::Gesture;

/// A touch that moves less than this, in logical pixels, is still a tap.
const FINGER_SLOP: f32 = 10.0;

/// The touches on the board, and what they have turned out to mean.
#[derive(Default)]
pub struct Fingers {
    down: Vec<Finger>,
    /// Where a lone finger came down, until it turns out to be a tap, a drag or a pinch.
    undecided: Option<Vec2>,
    /// Where the hand tool last tapped. A finger cannot hover, so this is how it points.
    pointed: Option<Vec2>,
    is_pinching: bool,
    /// Their distance at the last change of zoom.
    spread: f32,
}

/// A touch anywhere in the window, since one finger of a pinch often misses the board.
#[derive(Clone, Copy)]
struct Finger {
    id: u64,
    position: Vec2,
    began_on_board: bool,
}

impl Fingers {
    pub fn position(&self) -> Option<Vec2> {
        self.down.first().filter(|finger| finger.began_on_board).map(|finger| finger.position).or(self.pointed)
    }

    pub fn follow(&mut self, touch: &TouchInput, board: &mut Board) {
        let known = self.down.iter().position(|finger| finger.id == touch.id);
        self.pointed = None;
        match (touch.phase, known) {
            (TouchPhase::Started, None) => self.land(touch, board),
            (TouchPhase::Moved, Some(index)) => self.slide(index, touch.position, board),
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => self.lift(index, touch, board),
            _ => {}
        }
    }

    fn land(&mut self, touch: &TouchInput, board: &mut Board) {
        let began_on_board = board.takes_press(touch.position);
        self.down.push(Finger { id: touch.id, position: touch.position, began_on_board });
        self.undecided = (self.down.len() == 1 && began_on_board).then_some(touch.position);
        if self.down.len() == 2 {
            self.is_pinching = true;
            self.measure_spread();
            board.send(Gesture::Cancel);
        }
    }

    /// For a new pair of fingers, whose distance is no change of zoom.
    fn measure_spread(&mut self) {
        if let [first, second, ..] = self.down[..] {
            self.spread = first.position.distance(second.position).max(1.0);
        }
    }

    fn slide(&mut self, index: usize, position: Vec2, board: &mut Board) {
        let from = std::mem::replace(&mut self.down[index].position, position);
        match self.down[..] {
            [first, second, ..] if index < 2 && (first.began_on_board || second.began_on_board) => {
                let middle = first.position.midpoint(second.position);
                let spread = first.position.distance(second.position).max(1.0);
                board.pan(middle - (position - from) / 2.0, middle);
                let doublings = (spread / self.spread).log2();
                if doublings.abs() >= Zoom::LEAST_DOUBLINGS {
                    self.spread = spread;
                    board.zoom(doublings, middle);
                }
            }
            _ if self.is_pinching || !self.down[index].began_on_board => {}
            _ if board.sandbox.has_hand() => board.pan(from, position),
            _ => {
                if let Some(start) = self.undecided.take_if(|start| start.distance(position) >= FINGER_SLOP) {
                    board.send(Gesture::Press(board.cell(start)));
                    board.drag(start, position);
                } else if self.undecided.is_none() {
                    board.drag(from, position);
                }
            }
        }
    }

    fn lift(&mut self, index: usize, touch: &TouchInput, board: &mut Board) {
        let finger = self.down.remove(index);
        self.measure_spread();
        let undecided = self.undecided.take();
        if touch.phase == TouchPhase::Canceled {
            board.send(Gesture::Cancel);
        } else if !self.is_pinching && finger.began_on_board {
            if let Some(tap) = undecided {
                if board.sandbox.has_hand() && tap.distance(touch.position) < FINGER_SLOP {
                    self.pointed = Some(tap);
                }
                board.send(Gesture::Press(board.cell(tap)));
            }
            board.send(Gesture::Release { with_shift: false });
        }
        if self.down.is_empty() {
            self.is_pinching = false;
        }
    }
}
