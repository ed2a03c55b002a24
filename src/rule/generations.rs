//! Generations: a dying cell passes through the higher states, and blocks births until it is empty.

use super::notation::{NotationError, map_digits, squeezed};
use super::table::Neighbourhood;
use super::transition::{NeighbourStates, TransitionFunction};
use super::two_state::TwoState;
use crate::pattern::Symmetry;

/// A rule such as `345/2/4`. Only state 1 is alive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generations {
    pub base: TwoState,
    pub states: usize,
}

/// Why a Generations rule cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerationsError {
    #[error(transparent)]
    Base(#[from] NotationError),
    #[error("a Generations rule has 2 to 256 states")]
    States,
    #[error("a Generations rule cannot have births without neighbours (B0)")]
    BirthFromNothing,
}

impl Generations {
    /// `None` unless the text gives a number of states.
    pub(super) fn parse(text: &str) -> Option<Result<Self, GenerationsError>> {
        let (base, states) = split(text)?;
        let states = states.parse().ok().filter(|states| (2..=256).contains(states));
        Some(states.ok_or(GenerationsError::States).and_then(|states| Self::new(TwoState::parse(&base)?, states)))
    }

    pub fn new(base: TwoState, states: usize) -> Result<Self, GenerationsError> {
        if base.table.lives(0) {
            return Err(GenerationsError::BirthFromNothing);
        }
        Ok(Self { base, states })
    }
}

/// The two-state rule string, and the digits of the number of states.
fn split(text: &str) -> Option<(String, String)> {
    let digits_at_start = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    if map_digits(text).is_some() {
        let (base, states) = text.rsplit_once('/')?;
        let is_number = !states.is_empty() && digits_at_start(states) == states.len();
        return is_number.then(|| (base.into(), states.into()));
    }
    let text = squeezed(text);
    if let Some(rest) = text.strip_prefix('g') {
        let (states, base) = rest.split_at(digits_at_start(rest));
        return (!states.is_empty() && base.starts_with(['b', 's'])).then(|| (base.into(), states.into()));
    }
    let (base, end) = text.rsplit_once(['/', '_'])?;
    let end = end.strip_prefix(['c', 'g']).unwrap_or(end);
    let (states, neighbourhood) = end.split_at(digits_at_start(end));
    let has_both_halves = base.contains(['/', '_']) || (base.contains('b') && base.contains('s'));
    let is_whole = has_both_halves && !states.is_empty() && ["", "h", "v"].contains(&neighbourhood);
    is_whole.then(|| (format!("{base}{neighbourhood}"), states.into()))
}

/// A cell's next state. `lives` is the two-state rule's result, which applies if the cell is empty or alive.
pub(super) fn aged(state: u8, lives: bool, states: usize) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((usize::from(state) + 1) % states) as u8,
    }
}

/// The reason for a cell that is in a state above 1.
pub(super) fn reason_for_dying(state: u8, states: usize) -> String {
    match states - usize::from(state) {
        1 => "dying: is gone next, whatever its neighbours".into(),
        left => format!("dying: is gone in {left} generations, whatever its neighbours"),
    }
}

/// The name of a state.
pub(super) fn name_of(state: u8, states: usize) -> String {
    match state {
        0 => "dead".into(),
        1 => "alive".into(),
        _ if states == 3 => "dying".into(),
        _ => format!("dying {}", state - 1),
    }
}

impl TransitionFunction for Generations {
    fn spelling(&self) -> String {
        let base = self.base.spelling();
        let suffix = self.base.neighbourhood.suffix();
        match base.strip_prefix('B').and_then(|halves| halves.strip_suffix(suffix)?.split_once("/S")) {
            Some((birth, survival)) => format!("{survival}/{birth}/{}{suffix}", self.states),
            None => format!("{base}/{}", self.states),
        }
    }

    fn states(&self) -> usize {
        self.states
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        aged(around.own(), self.base.table.lives(around.arrangement(|state| state == 1)), self.states)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        match around.own() {
            0 | 1 => self.base.explain(around.arrangement(|state| state == 1), false),
            state => reason_for_dying(state, self.states),
        }
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.base.has_symmetry(symmetry)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.base.neighbourhood
    }

    fn is_alive(&self, state: u8) -> bool {
        state == 1
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(name_of(state, self.states))
    }
}
