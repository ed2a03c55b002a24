//! The lessons and puzzles that come with the game. Each chapter is a file of puzzles, saved with their solutions.

use std::sync::OnceLock;

use super::puzzle::Puzzle;
use crate::builtin;
use crate::format::Document;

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
                levels.push(Level { track, chapter, key: puzzle.key(&solved.world.rule), puzzle, solved });
            }
        }
        levels
    })
}
