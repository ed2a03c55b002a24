//! Every way in which two gliders meet, and every way in which one more meets a reaction.

use rustc_hash::FxHashSet;

use super::board::{Board, Lookup};
use super::glider::{self, Glider, HEADINGS};
use crate::analysis::oriented;
use crate::pattern::{Cell, Symmetry};

/// How long before their meeting gliders are known to be in a later one's way.
const APPROACH: i64 = 32;

/// Gliders that first come near each other at time 0, and their reaction when the last has come near.
#[derive(Clone)]
pub struct Collision {
    pub gliders: Vec<Glider>,
    pub board: Board,
}

/// A collision, generation by generation.
pub struct History {
    gliders: Vec<Glider>,
    /// From [`APPROACH`] generations before time 0.
    boards: Vec<Board>,
}

impl History {
    pub fn of(pair: &Collision, lookup: &Lookup) -> Self {
        Self::in_flight(&pair.gliders, 0).going_on_as(0, pair, lookup)
    }

    /// This one up to a time, and then the collision, until that repeats or grows too large. A later glider would only do
    /// what an earlier one does.
    pub fn going_on_as(&self, time: i64, collision: &Collision, lookup: &Lookup) -> Self {
        let start = (APPROACH + time) as usize;
        let mut history = Self { gliders: collision.gliders.clone(), boards: self.boards[..start].into() };
        collision.board.clone().run(lookup, |board| history.boards.push(board.clone()));
        let repeats = |end: usize| {
            let earlier = &history.boards[start..end];
            earlier.iter().any(|board| board.shape() == history.boards[end].shape())
        };
        // Four more, since a ship that is left takes that long to show each side of itself.
        let end = (start..history.boards.len()).find(|&end| repeats(end));
        history.boards.truncate(end.map_or(usize::MAX, |end| end + 4));
        history
    }

    fn in_flight(gliders: &[Glider], end: i64) -> Self {
        let boards = (-APPROACH..end).filter_map(|time| Board::of(glider::cells(gliders, time))).collect();
        Self { gliders: gliders.into(), boards }
    }

    pub fn times(&self) -> std::ops::Range<i64> {
        0..self.boards.len() as i64 - APPROACH
    }

    pub fn board(&self, time: i64) -> &Board {
        &self.boards[(time + APPROACH) as usize]
    }

    /// With each glider that comes near at this time and no earlier.
    pub fn with_one_more(&self, time: i64) -> impl Iterator<Item = Collision> {
        let board = self.board(time);
        let span = |side: usize| -5..side as i64 + 5;
        let places =
            span(board.height).flat_map(move |y| span(board.width).map(move |x| board.corner + Cell::new(x, y)));
        let gliders = places.flat_map(move |place| {
            HEADINGS
                .into_iter()
                .flat_map(move |heading| (0..4).map(move |age| Glider { heading, time: time - age, place }))
        });
        let is_near =
            |glider: &Glider, time: i64| glider.cells(time).iter().any(|&cell| self.board(time).is_near(cell));
        let arrivals = gliders
            .filter(move |glider| is_near(glider, time) && !(-APPROACH..time).rev().any(|time| is_near(glider, time)));
        arrivals.filter_map(move |glider| {
            let board = Board::of(board.cells().chain(glider.cells(time)))?;
            Some(Collision { gliders: self.gliders.iter().copied().chain([glider]).collect(), board })
        })
    }
}

/// Each meeting of two gliders, once up to these symmetries. Some only brush past each other.
pub fn pairs(symmetries: &[Symmetry]) -> Vec<Collision> {
    let mut seen = FxHashSet::default();
    let mut pairs = Vec::new();
    for heading in HEADINGS {
        for time in 0..4 {
            let history = History::in_flight(&[Glider { heading, time, place: Cell::ORIGIN }], 1);
            pairs.extend(history.with_one_more(0).filter(|collision| {
                seen.insert(symmetries.iter().map(|&each| oriented(&collision.board.sites(), each)).min())
            }));
        }
    }
    pairs
}
