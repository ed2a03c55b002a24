//! Weighted Life: each of the nine nearest cells has a weight, and the sum decides. Cells age as in Generations.

use super::{Fields, McellRuleError, listed};
use crate::pattern::Symmetry;
use crate::rule::generations::reason_for_dying;
use crate::rule::transition::{self, NeighbourStates, TransitionFunction};
use crate::rule::{Arrangement, CENTRE, Generations, Neighbourhood, Table, TwoState};

/// In reading order.
const PLACES: [&str; 9] = ["nw", "nn", "ne", "ww", "me", "ee", "sw", "ss", "se"];
const MAX_WEIGHT: i64 = 256;

/// A rule such as `NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RS4,RB5`.
#[derive(Debug, PartialEq, Eq)]
pub struct Weighted {
    spelling: String,
    weights: [i64; 9],
    /// The same rule as a table, which is what runs.
    pub as_table: Generations,
}

/// As in MCell, a sum below zero counts as zero.
fn weight_of(arrangement: Arrangement, weights: &[i64; 9]) -> i64 {
    (0..9).filter(|index| arrangement >> (8 - index) & 1 == 1).map(|index| weights[index]).sum::<i64>().max(0)
}

impl Weighted {
    pub(super) fn parse(text: &str) -> Result<Self, McellRuleError> {
        let mut fields = Fields::new(text, "NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RS4,RB5");
        let mut weights = [0; 9];
        for (weight, place) in weights.iter_mut().zip(PLACES) {
            *weight = fields.number(place, -MAX_WEIGHT..=MAX_WEIGHT, (place == "me").then_some(0))?;
        }
        let states = fields.number("hi", 0..=256, Some(0))?.max(2) as usize;
        let survival = fields.numbers("rs", 0..=9 * MAX_WEIGHT)?;
        let mut birth = fields.numbers("rb", 0..=9 * MAX_WEIGHT)?;
        fields.finish()?;
        // MCell ignores RB0.
        birth.retain(|&sum| sum > 0);

        let sums_for = |arrangement| if arrangement & CENTRE == 0 { &birth } else { &survival };
        let table = Table::from_fn(|arrangement| sums_for(arrangement).contains(&weight_of(arrangement, &weights)));
        let places: String = PLACES.iter().zip(weights).map(|(place, weight)| format!("{place}{weight},")).collect();
        let history = if states > 2 { states } else { 0 };
        let spelling =
            format!("{}HI{history}{}{}", places.to_uppercase(), listed("RS", &survival), listed("RB", &birth));
        let base = TwoState { table, neighbourhood: Neighbourhood::Moore };
        Ok(Self { spelling, weights, as_table: Generations { base, states } })
    }
}

impl TransitionFunction for Weighted {
    fn spelling(&self) -> String {
        self.spelling.clone()
    }

    fn states(&self) -> usize {
        self.as_table.states
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        self.as_table.next(around)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        if around.own() > 1 {
            return reason_for_dying(around.own(), self.states());
        }
        let weight = self.count(around);
        let outcome = transition::outcome(around.own() == 1, self.next(around) == 1, weight, None);
        format!("its neighbours weigh {weight}: {outcome}")
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.as_table.has_symmetry(symmetry)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Moore
    }

    fn is_alive(&self, state: u8) -> bool {
        state == 1
    }

    fn count(&self, around: &NeighbourStates) -> i64 {
        weight_of(around.arrangement(|state| state == 1), &self.weights)
    }

    fn state_name(&self, state: u8) -> Option<String> {
        self.as_table.state_name(state)
    }
}
