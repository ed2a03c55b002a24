//! One finger uses the tool; two pan and pinch.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;

use super::board::Board;
use crate::sandbox::Gesture;

/// A touch that wanders less than this, in logical pixels, is still a tap.
const FINGER_SLOP: f32 = 10.0;
/// Fingers that part by this factor zoom one stop.
const PINCH_STOP: f32 = 1.4;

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

/// A touch that came down on the board.
#[derive(Clone, Copy)]
struct Finger {
    id: u64,
    position: Vec2,
}

impl Fingers {
    pub fn position(&self) -> Option<Vec2> {
        self.down.first().map(|finger| finger.position).or(self.pointed)
    }

    pub fn follow(&mut self, touch: &TouchInput, board: &mut Board) {
        let known = self.down.iter().position(|finger| finger.id == touch.id);
        self.pointed = None;
        match (touch.phase, known) {
            (TouchPhase::Started, None) if board.is_at(touch.position) => self.land(touch, board),
            (TouchPhase::Moved, Some(index)) => self.slide(index, touch.position, board),
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index)) => self.lift(index, touch, board),
            _ => {}
        }
    }

    fn land(&mut self, touch: &TouchInput, board: &mut Board) {
        self.down.push(Finger { id: touch.id, position: touch.position });
        self.undecided = (self.down.len() == 1).then_some(touch.position);
        if let [first, second] = self.down[..] {
            self.is_pinching = true;
            self.spread = first.position.distance(second.position);
            board.send(Gesture::Cancel);
        }
    }

    fn slide(&mut self, index: usize, position: Vec2, board: &mut Board) {
        let from = std::mem::replace(&mut self.down[index].position, position);
        match self.down[..] {
            [first, second, ..] if index < 2 => {
                let middle = first.position.midpoint(second.position);
                let spread = first.position.distance(second.position).max(1.0);
                board.pan(middle - (position - from) / 2.0, middle);
                let stops = (spread / self.spread.max(1.0)).log(PINCH_STOP).trunc();
                if stops != 0.0 {
                    self.spread *= PINCH_STOP.powf(stops);
                    board.zoom(stops as i32, middle);
                }
            }
            _ if self.is_pinching => {}
            _ if board.sandbox.has_hand() => board.pan(from, position),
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

    fn lift(&mut self, index: usize, touch: &TouchInput, board: &mut Board) {
        self.down.remove(index);
        let undecided = self.undecided.take();
        if touch.phase == TouchPhase::Canceled {
            board.send(Gesture::Cancel);
        } else if !self.is_pinching {
            if let Some(tap) = undecided {
                if board.sandbox.has_hand() && tap.distance(touch.position) < FINGER_SLOP {
                    self.pointed = Some(tap);
                }
                board.send(Gesture::Press(board.cell(tap)));
            }
            board.send(Gesture::Release { keeps_shape: false });
        }
        if self.down.is_empty() {
            self.is_pinching = false;
        }
    }
}
