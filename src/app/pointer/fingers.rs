//! One finger uses the tool; two pan and pinch.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;

use super::Board;
use crate::app::screen::pixels_at;
use crate::sandbox::{Action, Gesture};

/// A touch that wanders less than this, in logical pixels, is still a tap.
const FINGER_SLOP: f32 = 10.0;
/// Fingers that part by this factor zoom one stop.
const PINCH_STOP: f32 = 1.4;

#[derive(Default)]
pub struct Fingers {
    /// Those that came down on the board, and where they are.
    down: Vec<(u64, Vec2)>,
    /// Where a lone finger came down, until it turns out to be a tap, a drag or a pinch.
    undecided: Option<Vec2>,
    /// Where the hand tool last tapped. A finger cannot hover, so this is how it points.
    pointed: Option<Vec2>,
    is_pinching: bool,
    /// Their distance at the last change of zoom.
    spread: f32,
}

impl Fingers {
    pub fn position(&self) -> Option<Vec2> {
        self.down.first().map(|finger| finger.1).or(self.pointed)
    }

    pub(super) fn follow(&mut self, touch: &TouchInput, board: &mut Board) {
        let known = self.down.iter().position(|finger| finger.0 == touch.id);
        self.pointed = None;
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
                    let is_tap = |start: &Vec2| start.distance(touch.position) < FINGER_SLOP;
                    self.pointed = self.undecided.filter(|start| board.sandbox.has_hand() && is_tap(start));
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
}
