//! MCell's one-dimensional rules, laid out on the plane as Wolfram's are: each row makes the one below it, and stays.

use super::{Fields, McellRuleError, listed};
use crate::pattern::{Cell, Symmetry};
use crate::rule::generations::{aged, name_of};
use crate::rule::transition::{self, Colour, NeighbourStates, TransitionFunction, USUAL_BACKGROUND};
use crate::rule::wolfram::Wolfram;
use crate::rule::{Family, Neighbourhood};

/// A rule such as `R2,W1C2A4798` or `1D,R2,C0,M1,S2,S4,B2,B4`.
#[derive(Debug, PartialEq, Eq)]
pub struct OneDimensional {
    spelling: String,
    /// What each live cell of the row above adds to the sum, from the left.
    pub weights: Vec<u16>,
    /// By the sum: whether the cell is alive if the one above it is empty, and if that is alive.
    lives: Vec<[bool; 2]>,
    /// The empty state, the live one and the dying ones.
    ages: usize,
}

impl OneDimensional {
    /// A bit for each arrangement, as in Wolfram's numbers.
    pub(super) fn binary(text: &str) -> Result<Self, McellRuleError> {
        let mut fields = Fields::new(text, "R2,W1C2A4798");
        let range = fields.number("r", 1..=4, None)?;
        let code = fields.take("w").concat();
        fields.finish()?;
        let code = code.trim_start_matches('0');
        let length = 1 << (2 * range - 1);
        let digits: Option<Vec<u32>> = code.chars().rev().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() <= length).ok_or(McellRuleError::Code(length))?;
        let lives = |sum: usize| [digits.get(sum / 4).is_some_and(|digit| digit >> (sum % 4) & 1 == 1); 2];
        Ok(Self {
            spelling: format!("R{range},W{:0>1}", code.to_uppercase()),
            weights: (0..=2 * range).rev().map(|place| 1 << place).collect(),
            lives: (0..4 * length).map(lives).collect(),
            ages: 2,
        })
    }

    /// Counts for survival and birth, as in Generations.
    pub(super) fn totalistic(text: &str) -> Result<Self, McellRuleError> {
        let mut fields = Fields::new(text, "1D,R2,C0,M1,S2,S4,B2,B4");
        let range = fields.number("r", 1..=10, None)?;
        let ages = fields.number("c", 0..=255, Some(0))?.max(2);
        let middle = fields.number("m", 0..=1, Some(1))?;
        let [survival, birth] = [fields.numbers("s", 0..=21)?, fields.numbers("b", 0..=21)?];
        fields.finish()?;
        let history = if ages > 2 { ages } else { 0 };
        Ok(Self {
            spelling: format!("1D,R{range},C{history},M{middle}{}{}", listed("S", &survival), listed("B", &birth)),
            weights: (-range..=range).map(|x| if x == 0 { middle as u16 } else { 1 }).collect(),
            lives: (0..=2 * range + 1).map(|sum| [birth.contains(&sum), survival.contains(&sum)]).collect(),
            ages: ages as usize,
        })
    }

    /// An elementary rule is Golly's `W`, where that can run it.
    pub(super) fn into_family(self) -> Family {
        if self.weights == [4, 2, 1] && self.off_state().is_none() {
            let number = self.lives.iter().rev().fold(0, |number, &[lives, _]| number << 1 | u8::from(lives));
            return Family::Wolfram(Wolfram::numbered(number));
        }
        Family::OneDimensional(self.into())
    }

    /// Where dead cells give birth, a row would be endless. Such a rule has a last state for the dead cells of a row, and
    /// only the columns that begin with a cell go on.
    pub fn off_state(&self) -> Option<u8> {
        self.lives[0][0].then_some(self.ages as u8)
    }

    /// The state that an empty cell takes, under a cell in this state and a row with this sum.
    pub fn state_below(&self, above: u8, sum: u16) -> u8 {
        let off = self.off_state();
        if above == 0 && off.is_some() {
            return 0;
        }
        let above = if Some(above) == off { 0 } else { above };
        match aged(above, self.lives[usize::from(sum)][usize::from(above == 1)], self.ages) {
            0 => off.unwrap_or(0),
            state => state,
        }
    }

    pub fn highest_sum(&self) -> u16 {
        self.weights.iter().sum()
    }

    /// The weights of the live cells above.
    fn above(&self, around: &NeighbourStates) -> impl Iterator<Item = u16> {
        let weights = (-self.reach()..).zip(&self.weights);
        weights.map(move |(x, weight)| weight * u16::from(around.at(Cell::new(x, -1)) == 1))
    }
}

impl TransitionFunction for OneDimensional {
    fn spelling(&self) -> String {
        self.spelling.clone()
    }

    fn states(&self) -> usize {
        self.ages + usize::from(self.off_state().is_some())
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        match around.own() {
            0 => self.state_below(around.at(Cell::new(0, -1)), self.above(around).sum()),
            state => state,
        }
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        if around.own() != 0 {
            return "a row never changes once it is made".into();
        }
        let row: String = self.above(around).map(|weight| if weight > 0 { '1' } else { '0' }).collect();
        format!("{row} above it: {}", transition::change(self, around))
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        symmetry == Symmetry::IDENTITY
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Moore
    }

    fn reach(&self) -> i64 {
        self.weights.len() as i64 / 2
    }

    fn is_alive(&self, state: u8) -> bool {
        state == 1
    }

    fn count(&self, around: &NeighbourStates) -> i64 {
        self.above(around).filter(|&weight| weight > 0).count() as i64
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(if Some(state) == self.off_state() { "off".into() } else { name_of(state, self.ages) })
    }

    /// Dying cells fade, and those that are off are hardly seen.
    fn colours(&self) -> Option<Vec<Colour>> {
        let fading = |age: usize| [0xf2, 0xc1 - (0x90 * (age - 1) / self.ages) as u8, 0x4e];
        let off = self.off_state().map(|_| [0x44; 3])?;
        Some([USUAL_BACKGROUND].into_iter().chain((1..self.ages).map(fading)).chain([off]).collect())
    }
}
