//! Cyclic rules: a cell moves on to the next state when enough neighbours have it, and from the last back to 0.

use super::{Fields, McellRuleError};
use crate::pattern::Symmetry;
use crate::rule::Neighbourhood;
use crate::rule::ranged::Shape;
use crate::rule::transition::{self, Colour, NeighbourStates, TransitionFunction, USUAL_BACKGROUND};

const MAX_RANGE: i64 = 10;

/// A rule such as `R1/T3/C3/NM`.
#[derive(Debug, PartialEq, Eq)]
pub struct Cyclic {
    pub shape: Shape,
    pub threshold: u16,
    states: usize,
    /// In Greenberg and Hastings's variant, only state 0 waits for its neighbours.
    pub is_excitable: bool,
}

impl Cyclic {
    pub(super) fn parse(text: &str) -> Result<Self, McellRuleError> {
        let mut fields = Fields::new(text, "R1/T3/C3/NM");
        let range = fields.number("r", 1..=MAX_RANGE, None)?;
        let threshold = fields.number("t", 1..=4 * range * (range + 1), None)? as u16;
        let states = fields.number("c", 2..=256, None)? as usize;
        let letter = if !fields.has("nm") && fields.has("nn") { "N" } else { "M" };
        let is_excitable = fields.has("gh");
        fields.finish()?;
        let shape = Shape::parse(letter, range).expect("both shapes exist at these ranges");
        Ok(Self { shape, threshold, states, is_excitable })
    }

    fn successor(&self, state: u8) -> u8 {
        ((usize::from(state) + 1) % self.states) as u8
    }
}

impl TransitionFunction for Cyclic {
    fn spelling(&self) -> String {
        let Self { shape, threshold, states, is_excitable } = self;
        format!("R{}/T{threshold}/C{states}/N{}{}", shape.reach, shape.spelling, if *is_excitable { "/GH" } else { "" })
    }

    fn states(&self) -> usize {
        self.states
    }

    fn states_in_soups(&self) -> usize {
        self.states
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        let moves_on = (self.is_excitable && around.own() != 0) || self.count(around) >= self.threshold.into();
        if moves_on { self.successor(around.own()) } else { around.own() }
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        let change = transition::change(self, around);
        if self.is_excitable && around.own() != 0 {
            return format!("{change}, whatever its neighbours");
        }
        let neighbours = transition::neighbours(self.count(around));
        format!("{neighbours} in state {}, and it takes {}: {change}", self.successor(around.own()), self.threshold)
    }

    fn has_symmetry(&self, _: Symmetry) -> bool {
        true
    }

    fn neighbourhood(&self) -> Neighbourhood {
        if self.shape.spelling == "N" { Neighbourhood::VonNeumann } else { Neighbourhood::Moore }
    }

    fn reach(&self) -> i64 {
        self.shape.reach
    }

    /// The neighbours that are in the next state.
    fn count(&self, around: &NeighbourStates) -> i64 {
        let successor = self.successor(around.own());
        self.shape.neighbours().filter(|&(offset, _)| around.at(offset) == successor).count() as i64
    }

    /// Round the colour wheel.
    fn colours(&self) -> Option<Vec<Colour>> {
        let hue = |state: usize| {
            let angle = std::f32::consts::TAU * state as f32 / self.states as f32;
            [0.0f32, 2.1, 4.2].map(|shift| (150.0 + 100.0 * (angle - shift).cos()) as u8)
        };
        Some([USUAL_BACKGROUND].into_iter().chain((1..self.states).map(hue)).collect())
    }
}
