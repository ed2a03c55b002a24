//! Stephen Wolfram's elementary rules, laid out on the plane: each row gives birth to the one below it.

use super::table::{CENTRE, Neighbourhood, Table};
use super::transition::{NeighbourStates, TransitionFunction};
use super::two_state::TwoState;
use crate::pattern::Symmetry;

/// A rule such as `W110`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wolfram {
    number: u8,
    pub(super) base: TwoState,
}

/// The number is odd or too high.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("W takes an even number from 0 to 254; under an odd one, a row would be endless")]
pub struct WolframError;

impl Wolfram {
    /// Takes text from `squeezed`. `None` unless it is `w` and digits.
    pub(super) fn parse(text: &str) -> Option<Result<Self, WolframError>> {
        let is_number = |digits: &&str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let digits = text.strip_prefix('w').filter(is_number)?;
        let number = digits.parse::<u8>().ok().filter(|number| number % 2 == 0);
        Some(number.map(Self::numbered).ok_or(WolframError))
    }

    pub(super) fn numbered(number: u8) -> Self {
        let table = Table::from_fn(|arrangement| arrangement & CENTRE != 0 || number >> (arrangement >> 6) & 1 != 0);
        Self { number, base: TwoState { table, neighbourhood: Neighbourhood::Moore } }
    }
}

impl TransitionFunction for Wolfram {
    fn spelling(&self) -> String {
        format!("W{}", self.number)
    }

    fn states(&self) -> usize {
        2
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        self.base.next(around)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        if around.own() != 0 {
            return "live cells never die under this rule".into();
        }
        let above = around.arrangement(|state| state != 0) >> 6;
        let outcome = if self.next(around) == 0 { "stays empty" } else { "is born" };
        format!("{above:03b} above it: {outcome}")
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.base.has_symmetry(symmetry)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Moore
    }

    fn count(&self, around: &NeighbourStates) -> i64 {
        (around.arrangement(|state| state != 0) >> 6).count_ones().into()
    }

    fn state_name(&self, state: u8) -> Option<String> {
        self.base.state_name(state)
    }
}
