//! The symmetries that a pattern can be asked to have within its box.

use std::str::FromStr;

use crate::pattern::{Cell, Turn};

/// One of [`BoxSymmetry::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxSymmetry {
    pub name: &'static str,
    /// As other search programs write it.
    code: &'static str,
    /// The numbers of its turns, but the identity.
    turns: &'static [u8],
}

/// A name that is not among them.
#[derive(Debug, thiserror::Error)]
#[error("the symmetries are {}", BoxSymmetry::ALL.map(|each| format!("{} ({})", each.name, each.code)).join(", "))]
pub struct UnknownSymmetry;

impl BoxSymmetry {
    pub const NONE: Self = Self::new("none", "C1", &[]);
    pub const ALL: [Self; 10] = [
        Self::NONE,
        Self::new("left-right", "D2|", &[2]),
        Self::new("top-bottom", "D2-", &[4]),
        Self::new("diagonal", "D2\\", &[1]),
        Self::new("antidiagonal", "D2/", &[7]),
        Self::new("half-turn", "C2", &[6]),
        Self::new("quarter-turn", "C4", &[3, 5, 6]),
        Self::new("both-mirrors", "D4+", &[2, 4, 6]),
        Self::new("both-diagonals", "D4X", &[1, 6, 7]),
        Self::new("eightfold", "D8", &[1, 2, 3, 4, 5, 6, 7]),
    ];

    const fn new(name: &'static str, code: &'static str, turns: &'static [u8]) -> Self {
        Self { name, code, turns }
    }

    pub fn turns(self) -> impl Iterator<Item = Turn> {
        self.turns.iter().map(|&number| Turn::numbered(number))
    }

    /// The first in reading order of a cell and its images.
    pub(super) fn original(self, cell: Cell, size: Cell) -> Cell {
        self.turns().map(|turn| turned_in_box(cell, turn, size)).fold(cell, Cell::min)
    }
}

/// The cell's image about the middle of a box whose corner is the origin.
pub(super) fn turned_in_box(cell: Cell, turn: Turn, size: Cell) -> Cell {
    let (x, y) = turn.apply((cell.x, cell.y));
    Cell::new(x + i64::from(turn.negate_x) * (size.x - 1), y + i64::from(turn.negate_y) * (size.y - 1))
}

impl FromStr for BoxSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let is_meant = |each: &Self| [each.name, each.code].iter().any(|name| name.eq_ignore_ascii_case(text));
        Self::ALL.into_iter().find(is_meant).ok_or(UnknownSymmetry)
    }
}
