//! History and Super: a two-state rule whose cells also carry marks. The odd states are alive.

use super::table::{CENTRE, Neighbourhood};
use super::transition::{self, Colour, NeighbourStates, TransitionFunction};
use super::two_state::TwoState;
use crate::pattern::{Cell, Symmetry, set_bits};

/// A dead cell that was once alive.
pub const ONCE_ALIVE: u8 = 2;
pub const MARKED_ALIVE: u8 = 3;
pub const MARKED_DEAD: u8 = 4;
/// A cell that never changes and kills its neighbours. No other mark has any effect on life.
pub const BOUNDARY: u8 = 6;

const NAMES: [&str; 26] = [
    "dead",
    "alive",
    "once alive",
    "marked alive",
    "marked dead",
    "alive from the start",
    "boundary",
    "second mark, alive",
    "second mark, dead",
    "first trail, alive",
    "first trail, dead",
    "second trail, alive",
    "second trail, dead",
    "alive without a trail",
    "spark",
    "first colour, alive",
    "fuse",
    "second colour, alive",
    "first label",
    "third colour, alive",
    "second label",
    "fourth colour, alive",
    "third label",
    "fifth colour, alive",
    "hidden label",
    "sixth colour, alive",
];
const HISTORY_COLOURS: [u32; 7] = [0x303030, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];
const SUPER_COLOURS: [u32; 26] = [
    0x303030, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080,
    0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80,
    0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];

/// Which marks there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    History,
    /// History's seven states, and nineteen more.
    Super,
}

/// A rule such as `LifeHistory`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marked {
    /// The base rule, which never alternates the background as B0 does.
    pub base: TwoState,
    pub marking: Marking,
}

/// How a base rule is written before `History`, `Super` or `Investigator`.
pub(super) fn base_spelling(base: &TwoState) -> String {
    if base.is_life() { "Life".into() } else { base.spelling() }
}

fn is_odd(state: u8) -> bool {
    state % 2 == 1
}

/// What a live cell leaves behind.
fn remains(state: u8) -> u8 {
    match state {
        1 | 3 | 7 | 9 | 11 => state + 1,
        5 => MARKED_DEAD,
        _ => 0,
    }
}

impl Marked {
    /// The state of a cell that is born without a mark of its own, which follows from those of its parents.
    fn newborn(&self, around: &NeighbourStates) -> u8 {
        let parents = around.arrangement(is_odd) & self.base.neighbourhood.mask();
        let state_of = |bit: usize| around.at(Cell::new(1 - bit as i64 % 3, 1 - bit as i64 / 3));
        let states = set_bits(parents.into()).fold(0u32, |states, bit| states | 1 << state_of(bit));
        let Some(highest) = states.checked_ilog2() else { return 1 };
        let others = states ^ 1 << highest;
        let is_inherited = match highest {
            9 | 11 => others == 0 || others == 1 << 7,
            13.. => others == 0 || others == 1 << MARKED_ALIVE,
            _ => false,
        };
        let trailless = 1 << 7 | u32::MAX << 13;
        match highest {
            _ if is_inherited => highest as u8,
            _ if states & !trailless == 0 => 13,
            _ => 1,
        }
    }
}

impl TransitionFunction for Marked {
    fn spelling(&self) -> String {
        let word = if self.marking == Marking::History { "History" } else { "Super" };
        format!("{}{word}", base_spelling(&self.base))
    }

    fn states(&self) -> usize {
        if self.marking == Marking::History { HISTORY_COLOURS.len() } else { SUPER_COLOURS.len() }
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        let is_beside = |wanted: u8| around.is_beside(self.base.neighbourhood, |state| state == wanted);
        let arrangement = around.arrangement(is_odd);
        let lives = self.base.stored_lives(arrangement, false);
        let is_beside_life = arrangement & self.base.neighbourhood.mask() != 0;
        match around.own() {
            BOUNDARY => BOUNDARY,
            7 | 8 | 13.. if is_beside(BOUNDARY) => 0,
            state if is_odd(state) && lives && !is_beside(BOUNDARY) => state,
            state if is_odd(state) => remains(state),
            state @ (MARKED_DEAD | 8) if lives => state - 1,
            _ if lives => self.newborn(around),
            14 => 0,
            16 if is_beside_life || is_beside(14) => 14,
            18 if is_beside(22) => 22,
            20 if is_beside(18) => 18,
            22 if is_beside(20) => 20,
            24 if is_beside_life || is_beside(14) || is_beside(18) => 18,
            state => state,
        }
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        let own = around.own();
        let next = self.next(around);
        let arrangement = around.arrangement(is_odd);
        if own == BOUNDARY {
            return "a boundary: never changes".into();
        }
        if !is_odd(next) && next != own && around.is_beside(self.base.neighbourhood, |state| state == BOUNDARY) {
            return format!("beside a boundary: {}", transition::change(self, around));
        }
        let life = self.base.explain(arrangement, false);
        let is_plain = next == own || next == 1 || (arrangement & CENTRE != 0 && [0, ONCE_ALIVE].contains(&next));
        if is_plain { life } else { format!("{life}, and {}", transition::change(self, around)) }
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.base.has_symmetry(symmetry)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.base.neighbourhood
    }

    fn is_alive(&self, state: u8) -> bool {
        is_odd(state)
    }

    fn state_name(&self, state: u8) -> Option<String> {
        NAMES.get(usize::from(state)).map(|&name| name.into())
    }

    fn colours(&self) -> Option<Vec<Colour>> {
        Some(transition::colours(if self.marking == Marking::History { &HISTORY_COLOURS } else { &SUPER_COLOURS }))
    }
}
