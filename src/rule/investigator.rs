//! Investigator: a two-state rule among fixed cells that feed, kill or mislead their neighbours.

use super::marked::base_spelling;
use super::table::{Arrangement, Neighbourhood};
use super::transition::{self, Colour, NeighbourStates, TransitionFunction};
use super::two_state::TwoState;
use crate::pattern::Symmetry;

/// The states that every cell takes for alive.
const ALIVE: [u8; 9] = [1, 2, 4, 6, 8, 10, 12, 15, 16];
const KILLERS: [u8; 6] = [2, 3, 6, 7, 14, 16];
const BREEDERS: [u8; 5] = [8, 9, 12, 13, 14];
/// Beside these, a birth needs a neighbour in state 1.
const CATALYSTS: [u8; 2] = [15, 16];

const NAMES: [&str; 21] = [
    "dead",
    "alive",
    "live killer",
    "dead killer",
    "always alive",
    "always dead",
    "blinking killer, on",
    "blinking killer, off",
    "live breeder",
    "dead breeder",
    "blinking, on",
    "blinking, off",
    "blinking breeder, on",
    "blinking breeder, off",
    "killer and breeder",
    "catalyst",
    "killer catalyst",
    "alive to the dead",
    "alive to the living",
    "blinking, alive to the dead",
    "blinking, alive to the living",
];
const COLOURS: [u32; 21] = [
    0x000000, 0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600, 0x968000, 0x82c800,
    0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8, 0x00987f, 0x00493b,
];

/// A rule such as `LifeInvestigator`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Investigator {
    /// The base rule, which never alternates the background as B0 does.
    pub(super) base: TwoState,
}

/// What decides a cell's next state.
enum Cause {
    ItsOwnState,
    Killer,
    Breeder,
    CatalystsAlone,
    /// The base rule, from these live cells.
    Neighbours(Arrangement),
}

impl Investigator {
    fn cause(&self, around: &NeighbourStates) -> Cause {
        let is_beside = |states: &[u8]| around.is_beside(self.base.neighbourhood, |state| states.contains(&state));
        let with = |also: [u8; 2]| around.arrangement(|state| ALIVE.contains(&state) || also.contains(&state));
        match around.own() {
            0 if is_beside(&BREEDERS) => Cause::Breeder,
            0 if is_beside(&CATALYSTS) && !is_beside(&[1]) => Cause::CatalystsAlone,
            0 => Cause::Neighbours(with([17, 19])),
            1 if is_beside(&KILLERS) => Cause::Killer,
            1 => Cause::Neighbours(with([18, 20])),
            _ => Cause::ItsOwnState,
        }
    }
}

impl TransitionFunction for Investigator {
    fn spelling(&self) -> String {
        format!("{}Investigator", base_spelling(&self.base))
    }

    fn states(&self) -> usize {
        NAMES.len()
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        match (self.cause(around), around.own()) {
            (Cause::ItsOwnState, state @ (6 | 10 | 12 | 19)) => state + 1,
            (Cause::ItsOwnState, state @ (7 | 11 | 13 | 20)) => state - 1,
            (Cause::ItsOwnState, state) => state,
            (Cause::Killer | Cause::CatalystsAlone, _) => 0,
            (Cause::Breeder, _) => 1,
            (Cause::Neighbours(arrangement), _) => self.base.stored_lives(arrangement, false).into(),
        }
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        match self.cause(around) {
            Cause::ItsOwnState => format!("{}, whatever its neighbours", transition::change(self, around)),
            Cause::Killer => "beside a killer: dies".into(),
            Cause::Breeder => "beside a breeder: is born".into(),
            Cause::CatalystsAlone => "beside a catalyst, but no live cell: stays empty".into(),
            Cause::Neighbours(arrangement) => self.base.explain(arrangement, false),
        }
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.base.has_symmetry(symmetry)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.base.neighbourhood
    }

    fn is_alive(&self, state: u8) -> bool {
        ALIVE.contains(&state)
    }

    fn state_name(&self, state: u8) -> Option<String> {
        NAMES.get(usize::from(state)).map(|&name| name.into())
    }

    fn colours(&self) -> Option<Vec<Colour>> {
        Some(transition::colours(&COLOURS))
    }
}
