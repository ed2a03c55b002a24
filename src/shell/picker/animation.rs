//! The first generations of the shape in hand, played over and over in its preview.

use dashu_int::UBig;

use crate::engine::{Engine, Evolver, Settings};
use crate::job::at_once;
use crate::pattern::{Pattern, Point, Rect};
use crate::rule::Rule;
use crate::shell::animation::RUNNING_TIME;
use crate::world::World;

const MAX_FRAMES: usize = 120;
/// A larger shape would hold up a frame, and be a blur in the preview anyway.
const MAX_LEAVES: u64 = 12;
const MAX_REACH: i64 = 10;
/// The animation ends before the shape strays further than this from where it began, or by half its size if that is more.
const LEAST_MARGIN: i64 = 3;
const FRAMES_A_SECOND: f64 = 8.0;
/// An animation that is no seamless loop rests on its first frame for so many frames, which shows how the shape will be laid.
const RESTING_FRAMES: usize = 6;

/// The frames of one shape under one rule.
pub struct ShapeAnimation {
    rule: Rule,
    frames: Vec<Pattern>,
    is_loop: bool,
    /// All that any frame covers, and the cell that the pointer holds.
    pub area: Rect,
    /// In egui's seconds.
    pub began: f64,
}

impl ShapeAnimation {
    pub fn new(shape: &Pattern, rule: &Rule, now: f64) -> Self {
        let origin = Rect::sized(Point::ORIGIN, 1, 1);
        let bounds = shape.bounds().unwrap_or(origin.clone());
        let mut animation = Self {
            rule: rule.clone(),
            frames: vec![shape.clone()],
            is_loop: false,
            area: bounds.union(&origin),
            began: now,
        };
        let is_quick = shape.root().leaves() <= MAX_LEAVES && rule.transition().reach() <= MAX_REACH;
        if let Some((width, height)) = bounds.size().small().filter(|_| is_quick) {
            animation.shoot(&bounds.grown((width.max(height) / 2).max(LEAST_MARGIN)));
        }
        animation.area = animation.area.grown(1);
        animation
    }

    fn shoot(&mut self, stage: &Rect) {
        let mut evolver = Evolver::new(Settings { engine: Engine::Tiles, threads: 1, ..Settings::default() });
        let mut world = World::new(&self.frames[0], self.rule.unbounded(), UBig::ZERO);
        while self.frames.len() < MAX_FRAMES && world.cells.root().leaves() <= MAX_LEAVES {
            let Ok(next) = at_once(async |pace| evolver.advance(&world, &UBig::ONE, pace).await.finished()) else {
                return;
            };
            world = next;
            self.is_loop = world.cells == self.frames[0];
            let Some(bounds) = world.cells.bounds().filter(|bounds| !self.is_loop && stage.union(bounds) == *stage)
            else {
                return;
            };
            self.area = self.area.union(&bounds);
            self.frames.push(world.cells.clone());
        }
    }

    pub fn is_of(&self, shape: &Pattern, rule: &Rule) -> bool {
        self.frames[0].is(shape) && self.rule == *rule
    }

    /// Nothing once it has stopped, or if the shape never changes.
    pub fn frame_at(&self, now: f64) -> Option<&Pattern> {
        let seconds = Some(now - self.began).filter(|&seconds| seconds < RUNNING_TIME && self.frames.len() > 1)?;
        let rest = if self.is_loop { 0 } else { RESTING_FRAMES };
        let place = (seconds * FRAMES_A_SECOND) as usize % (self.frames.len() + rest);
        self.frames.get(place.saturating_sub(rest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::GLIDER;
    use crate::pattern::tests::picture;

    #[test]
    fn a_blinker_loops_a_glider_flies_a_little_and_a_block_needs_no_frames() {
        let animation = |rows| ShapeAnimation::new(&picture(rows), &Rule::default(), 0.0);
        let blinker = animation("... OOO");
        assert_eq!(
            [0.13, 0.26].map(|time| blinker.frame_at(time).cloned()),
            [".O .O .O", "... OOO"].map(|rows| Some(picture(rows)))
        );
        assert_eq!(blinker.frame_at(31.0), None);
        assert_eq!(animation(GLIDER).frames[8], picture(GLIDER).translated(&Point::new(2, 2)));
        assert_eq!(animation("OO OO").frame_at(1.0), None);
    }
}
