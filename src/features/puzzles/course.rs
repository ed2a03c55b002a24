//! The lessons and puzzles that come with the game. Each chapter is a file of puzzles, saved with their solutions.

use std::sync::OnceLock;

use super::puzzle::{Goal, Puzzle};
use crate::builtin;
use crate::engine::{Evolver, Settings};
use crate::format::Document;
use crate::job::at_once;
use crate::pattern::Pattern;
use crate::world::World;

/// The two ways through the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Lessons,
    Puzzles,
}

macro_rules! chapters {
    ($($track:ident, $title:literal: $file:literal,)*) => {
        &[$((Track::$track, $title, include_str!(concat!("../../../assets/course/", $file, ".rle")))),*]
    };
}

const CHAPTERS: &[(Track, &str, &str)] = chapters! {
    Lessons, "The rules": "rules",
    Lessons, "What the rules make": "creatures",
    Lessons, "Going back": "past",
    Puzzles, "First steps": "first",
    Puzzles, "Stand still": "still",
    Puzzles, "Leave nothing": "nothing",
    Puzzles, "Beats and ships": "beats",
    Puzzles, "Collisions": "collisions",
    Puzzles, "Circuits": "circuits",
    Puzzles, "Backward": "backward",
};

/// One lesson or puzzle.
pub struct Level {
    pub track: Track,
    pub chapter: &'static str,
    pub puzzle: Puzzle,
    /// What its best score is stored under.
    pub key: String,
    pub solved: Document,
    /// For its row in the list.
    pub picture: Pattern,
}

impl Level {
    pub fn title(&self) -> &str {
        &self.solved.about.name
    }

    /// As the player gets it.
    pub fn unsolved(&self) -> Document {
        Document { world: self.solved.world.with_cells(&self.puzzle.fixed), about: self.solved.about.clone() }
    }
}

/// In the order of play.
pub fn course() -> &'static [Level] {
    static LEVELS: OnceLock<Vec<Level>> = OnceLock::new();
    LEVELS.get_or_init(|| {
        let mut levels = Vec::new();
        for &(track, chapter, text) in CHAPTERS {
            for solved in builtin::read(text) {
                let puzzle = Puzzle::read(&solved.about).and_then(Result::ok).expect("tests read every level");
                levels.push(Level {
                    track,
                    chapter,
                    key: puzzle.key(&solved.world.rule),
                    picture: picture_of(&puzzle, &solved.world),
                    puzzle,
                    solved,
                });
            }
        }
        levels
    })
}

/// Without fixed cells, it is what there is to build with, or else what is to come of it.
fn picture_of(puzzle: &Puzzle, solved: &World) -> Pattern {
    match (puzzle.shapes.first(), puzzle.goals.first()) {
        _ if !puzzle.fixed.is_empty() => puzzle.fixed.clone(),
        (Some(shape), _) => shape.cells.clone(),
        (_, Some(Goal::Shape(cells))) => cells.clone(),
        _ => {
            at_once(async |pace| {
                Evolver::new(Settings::default()).advance(solved, &puzzle.generations.into(), pace).await
            })
            .world
            .cells
        }
    }
}
