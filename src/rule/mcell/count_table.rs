//! MCell's "rules table": the next state for each state and each number of firing neighbours.

use super::McellRuleError;
use crate::pattern::Symmetry;
use crate::rule::transition::{self, NeighbourStates, TransitionFunction};
use crate::rule::{Arrangement, CENTRE, Neighbourhood};

/// Five numbers are Evans's spelling of Larger than Life.
pub(super) const FEWEST_NUMBERS: usize = 6;
/// A row has an entry for each count from 0 to 9.
const ROW: usize = 10;

/// A rule such as `1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1`.
#[derive(Debug, PartialEq, Eq)]
pub struct CountTable {
    neighbourhood: Neighbourhood,
    counts_itself: bool,
    /// Whether every odd state fires, and not state 1 alone.
    odd_states_fire: bool,
    /// A row for each state.
    entries: Vec<u8>,
}

impl CountTable {
    pub(super) fn parse(text: &str) -> Result<Self, McellRuleError> {
        let numbers: Option<Vec<u8>> = text.split_terminator(',').map(|digits| digits.parse::<u8>().ok()).collect();
        let Some(&[shape @ (1 | 2), own @ (0 | 1), odd @ (0 | 1), ref entries @ ..]) = numbers.as_deref() else {
            return Err(McellRuleError::Table);
        };
        let highest = entries.iter().copied().fold(1, u8::max);
        let states = entries.len().div_ceil(ROW).max(usize::from(highest) + 1);
        if states > 256 {
            return Err(McellRuleError::Table);
        }
        let mut entries = entries.to_vec();
        entries.resize(states * ROW, 0);
        // MCell keeps empty space empty, whatever the table says.
        entries[0] = 0;
        let neighbourhood = if shape == 1 { Neighbourhood::Moore } else { Neighbourhood::VonNeumann };
        Ok(Self { neighbourhood, counts_itself: own == 1, odd_states_fire: odd == 1, entries })
    }

    #[inline(always)]
    pub fn fires(&self, state: u8) -> bool {
        state & if self.odd_states_fire { 1 } else { u8::MAX } == 1
    }

    /// The cells that are counted if they fire.
    pub fn counted(&self) -> Arrangement {
        self.neighbourhood.mask() | if self.counts_itself { CENTRE } else { 0 }
    }

    #[inline(always)]
    pub fn entry(&self, state: u8, count: u8) -> u8 {
        self.entries[usize::from(state) * ROW + usize::from(count)]
    }
}

impl TransitionFunction for CountTable {
    /// Zeros at the end are left out, unless they are needed to give the number of states.
    fn spelling(&self) -> String {
        let shape = if self.neighbourhood == Neighbourhood::Moore { 1 } else { 2 };
        let switches = [shape, self.counts_itself.into(), self.odd_states_fire.into()];
        let names_last_state = self.states() == 2 || self.entries.contains(&((self.states() - 1) as u8));
        let fewest = if names_last_state { FEWEST_NUMBERS - switches.len() } else { self.entries.len() - ROW + 1 };
        let length = self.entries.iter().rposition(|&state| state != 0).map_or(0, |last| last + 1).max(fewest);
        switches.iter().chain(&self.entries[..length]).map(u8::to_string).collect::<Vec<_>>().join(",")
    }

    fn states(&self) -> usize {
        self.entries.len() / ROW
    }

    fn states_in_soups(&self) -> usize {
        self.states()
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        self.entry(around.own(), self.count(around) as u8)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        let itself = if self.counts_itself && self.fires(around.own()) { ", counting itself" } else { "" };
        format!("{} firing{itself}: {}", transition::neighbours(self.count(around)), transition::change(self, around))
    }

    fn has_symmetry(&self, _: Symmetry) -> bool {
        true
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    fn count(&self, around: &NeighbourStates) -> i64 {
        (around.arrangement(|state| self.fires(state)) & self.counted()).count_ones().into()
    }
}
