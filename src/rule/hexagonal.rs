//! Isotropic hexagonal rules, whose letters are chemistry's: ortho, meta and para.

use super::notation;
use super::table::{Arrangement, Neighbourhood};
use super::transition::{NeighbourStates, TransitionFunction};
use super::two_state::TwoState;
use crate::pattern::Symmetry;

/// The bits of the six neighbours, clockwise from north.
const RING: [u8; 6] = [7, 3, 0, 1, 5, 8];

/// A rule such as `B2o/S2m34H`. Golly runs the same rule only as a MAP, so a MAP keeps its own spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hexagonal(pub(super) TwoState);

/// The letter of two, three or four neighbours.
pub(super) fn letter(arrangement: Arrangement) -> Option<char> {
    let count = Neighbourhood::Hexagonal.count(arrangement);
    // Four neighbours are named for the two that are missing.
    let is_marked = |index: usize| (arrangement >> RING[index % 6] & 1 == 1) != (count == 4);
    let pairs_at = |distance| (0..6).filter(|&index| is_marked(index) && is_marked(index + distance)).count();
    match (count, pairs_at(1), pairs_at(2)) {
        (2 | 4, 1, _) | (3, 2, _) => Some('o'),
        (2 | 4, _, 1) | (3, 1, _) => Some('m'),
        (2..=4, ..) => Some('p'),
        _ => None,
    }
}

impl TransitionFunction for Hexagonal {
    fn spelling(&self) -> String {
        notation::spell_with_letters(&self.0.table, Neighbourhood::Hexagonal)
    }

    fn states(&self) -> usize {
        2
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        self.0.next(around)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        match letter(around.arrangement(|state| state != 0)) {
            Some(letter) => format!("{} ({}{letter})", self.0.reason(around), self.count(around)),
            None => self.0.reason(around),
        }
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.0.has_symmetry(symmetry)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Hexagonal
    }

    fn has_phases(&self) -> bool {
        self.0.flashes()
    }

    fn state_name(&self, state: u8) -> Option<String> {
        self.0.state_name(state)
    }
}
