//! Two rules that take turns.

use super::notation::NotationError;
use super::table::Neighbourhood;
use super::transition::{NeighbourStates, TransitionFunction};
use super::two_state::TwoState;
use crate::pattern::Symmetry;

/// A rule such as `B3/S23|B36/S23`. The first makes the step from an even generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alternating(pub(super) [TwoState; 2]);

/// Why two rules cannot take turns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AlternatingError {
    #[error("only two rules like B3/S23 can take turns: {0}")]
    Half(#[from] NotationError),
    #[error("rules that take turns need the same neighbourhood")]
    Neighbourhoods,
    #[error("rules that take turns cannot have births without neighbours (B0)")]
    BirthFromNothing,
}

impl Alternating {
    pub(super) fn parse(first: &str, second: &str) -> Result<Self, AlternatingError> {
        let half = |text: &str| match text.trim() {
            "" => Err(NotationError::NoHalves),
            text => TwoState::parse(super::names::spelling_of(text).unwrap_or(text)),
        };
        let [even, odd] = [half(first)?, half(second)?];
        if even.neighbourhood != odd.neighbourhood {
            return Err(AlternatingError::Neighbourhoods);
        }
        if even.table.lives(0) || odd.table.lives(0) {
            return Err(AlternatingError::BirthFromNothing);
        }
        Ok(Self([even, odd]))
    }

    fn at_turn(&self, around: &NeighbourStates) -> &TwoState {
        &self.0[usize::from(around.odd_phase)]
    }
}

impl TransitionFunction for Alternating {
    fn spelling(&self) -> String {
        self.0.map(|rule| rule.spelling()).join("|")
    }

    fn states(&self) -> usize {
        2
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        self.at_turn(around).next(around)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        let rule = self.at_turn(around);
        format!("{} (it is the turn of {})", rule.reason(around), rule.spelling())
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.0.iter().all(|rule| rule.has_symmetry(symmetry))
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.0[0].neighbourhood
    }

    fn has_phases(&self) -> bool {
        true
    }

    fn state_name(&self, state: u8) -> Option<String> {
        self.0[0].state_name(state)
    }
}
