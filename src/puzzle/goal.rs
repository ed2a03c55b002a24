//! A puzzle's goals, and their syntax.

use std::fmt;

use crate::format::snippet;
use crate::pattern::{Pattern, Point, Rect};

pub const MAX_PERIOD: u64 = 1000;
/// No area is wider or higher than this, nor further from the origin than its square.
pub const MAX_SIDE: i64 = 2000;

/// One condition. All but the last two are about the world after the puzzle's generations.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    Empty,
    /// It repeats in place with just this period. A still life's is 1.
    Period(u64),
    Spaceship,
    /// Only these cells are left, wherever and however they lie.
    Shape(Pattern),
    AtLeast(u64),
    AtMost(u64),
    /// Live cells enter the area this many separate times.
    Reach(Rect, u64),
    /// Nothing in the area ever changes.
    Protect(Rect),
}

/// Four numbers: the left column, the top row, the width and the height.
pub fn read_area(words: &[&str]) -> Option<Rect> {
    let numbers: Vec<i64> = words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [x, y, width @ 1..=MAX_SIDE, height @ 1..=MAX_SIDE] = numbers[..] else { return None };
    (x.unsigned_abs().max(y.unsigned_abs()) <= MAX_SIDE.pow(2) as u64)
        .then(|| Rect::sized(Point::new(x, y), width, height))
}

pub fn spelled(area: &Rect) -> String {
    format!("{} {} {} {}", area.min.x, area.min.y, area.size().x, area.size().y)
}

impl Goal {
    pub fn area(&self) -> Option<&Rect> {
        match self {
            Self::Reach(area, _) | Self::Protect(area) => Some(area),
            _ => None,
        }
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (keyword, rest) = words.split_first()?;
        let count = |word: &str| word.parse::<u64>().ok();
        Some(match (keyword.to_lowercase().as_str(), rest) {
            ("empty", []) => Self::Empty,
            ("still", []) => Self::Period(1),
            ("period", [period]) => Self::Period(count(period).filter(|period| (1..=MAX_PERIOD).contains(period))?),
            ("spaceship", []) => Self::Spaceship,
            ("shape", [cells]) => Self::Shape(snippet::read(cells).filter(|cells| !cells.is_empty())?),
            ("at", ["least", cells]) => Self::AtLeast(count(cells)?),
            ("at", ["most", cells]) => Self::AtMost(count(cells)?),
            ("reach", [_, _, _, _]) => Self::Reach(read_area(rest)?, 1),
            ("reach", [area @ .., times]) => Self::Reach(read_area(area)?, count(times)?.max(1)),
            ("protect", _) => Self::Protect(read_area(rest)?),
            _ => return None,
        })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "empty"),
            Self::Period(1) => write!(out, "still"),
            Self::Period(period) => write!(out, "period {period}"),
            Self::Spaceship => write!(out, "spaceship"),
            Self::Shape(cells) => write!(out, "shape {}", snippet::write(cells).concat()),
            Self::AtLeast(cells) => write!(out, "at least {cells}"),
            Self::AtMost(cells) => write!(out, "at most {cells}"),
            Self::Reach(area, times) => write!(out, "reach {} {times}", spelled(area)),
            Self::Protect(area) => write!(out, "protect {}", spelled(area)),
        }
    }
}
