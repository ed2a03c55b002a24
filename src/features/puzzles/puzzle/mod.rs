//! Puzzles and lessons: fixed cells, a zone to build in, a budget, and goals that are checked by running.
//!
//! A puzzle is a few lines among a pattern's comments, so files, links and autosaves carry it as they are. Whatever
//! cells the pattern has beyond the fixed ones are an attempt at it.

mod goal;
mod judge;
mod shapes;
mod syntax;

use flate2::Crc;

use crate::pattern::{Blend, Pattern, Point, Rect};
use crate::rule::Rule;
pub use goal::{Goal, MAX_PERIOD};
pub use judge::{Fault, Judgement, judge};
pub use syntax::{MAX_GENERATIONS, MAX_TEXT_CHARS, complete, strip};

/// Cells left free around the stage.
const MARGIN: i64 = 2;

/// All that a puzzle's lines say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Puzzle {
    pub question: String,
    pub hint: String,
    /// The text that is shown once the puzzle is solved.
    pub afterword: String,
    pub fixed: Pattern,
    /// Where the player may build. Without a zone, there is only something to watch or to answer.
    pub zone: Option<Rect>,
    /// In shapes if there are any, and otherwise in cells.
    pub budget: Option<u32>,
    pub shapes: Vec<Shape>,
    /// How long it runs before the goals are checked.
    pub generations: u64,
    pub goals: Vec<Goal>,
    pub choices: Vec<Choice>,
    /// The cell that the question is about.
    pub spot: Option<Point>,
    /// More that must be in view.
    pub view: Option<Rect>,
    pub allows_aiming: bool,
    pub shows_why: bool,
    /// The score of its author's solution.
    pub par: Option<u32>,
}

/// A puzzle that is being made. It may lack its question, or break any limit. Its fixed cells are those on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub name: String,
    pub puzzle: Puzzle,
}

/// Something to build with, in any orientation and phase.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub name: String,
    pub cells: Pattern,
}

/// An answer to pick.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub words: String,
    pub is_right: bool,
}

/// Why a puzzle does not let an edit be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is nothing to draw here.")]
    NoZone,
    #[error("Build inside the dashed zone.")]
    OutsideZone,
    #[error("The puzzle's own cells cannot be changed.")]
    Fixed,
    #[error("Go back to the start to build.")]
    NotAtStart,
    #[error("A puzzle keeps its rule and its start.")]
    Setting,
}

impl Puzzle {
    /// Whether the player may flip these cells.
    pub fn admits(&self, flipped: &Pattern) -> Result<(), Refusal> {
        match &self.zone {
            _ if flipped.is_empty() => Ok(()),
            None => Err(Refusal::NoZone),
            Some(zone) if !flipped.outside(zone).is_empty() => Err(Refusal::OutsideZone),
            Some(_) if !flipped.blend(Blend::And, &self.fixed).is_empty() => Err(Refusal::Fixed),
            Some(_) => Ok(()),
        }
    }

    /// The part of a stroke that may be drawn.
    pub fn buildable(&self, stroke: &Pattern) -> Pattern {
        self.zone.as_ref().map(|zone| stroke.inside(zone).blend(Blend::Subtract, &self.fixed)).unwrap_or_default()
    }

    /// What the player has put there.
    pub fn added_in(&self, cells: &Pattern) -> Pattern {
        cells.blend(Blend::Subtract, &self.fixed)
    }

    /// Such as "1 cell" or "2 shapes".
    pub fn counted(&self, count: u32) -> String {
        format!(
            "{count} {}{}",
            if self.shapes.is_empty() { "cell" } else { "shape" },
            if count == 1 { "" } else { "s" }
        )
    }

    /// The generations that it takes to see all its goals met.
    pub fn length(&self) -> u64 {
        let periods = self.goals.iter().map(|goal| if let Goal::Period(period) = goal { *period } else { 0 });
        self.generations + periods.max().unwrap_or(0)
    }

    /// All that there is to see.
    pub fn visible_area(&self) -> Rect {
        let of_goals = self.goals.iter().filter_map(|goal| goal.area().cloned());
        let areas = [self.fixed.bounds(), self.zone.clone(), self.view.clone()].into_iter().flatten().chain(of_goals);
        areas.reduce(|all, area| all.union(&area)).unwrap_or(Rect::sized(Point::ORIGIN, 1, 1)).grown(MARGIN)
    }

    /// What its best score is stored under. Rewording it changes nothing, but any change to the task does.
    pub fn key(&self, rule: &Rule) -> String {
        let mut checksum = Crc::new();
        checksum.update(rule.to_string().as_bytes());
        for line in self.task_lines() {
            checksum.update(line.as_bytes());
        }
        format!("{:08x}", checksum.sum())
    }
}

#[cfg(test)]
mod tests;
