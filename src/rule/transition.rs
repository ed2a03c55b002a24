//! The transition function, which every family of rules implements, and helpers for explaining it.

use super::table::{Arrangement, CENTRE, Neighbourhood};
use crate::pattern::{Cell, Lattice, Symmetry};

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The colour of state 0 where a rule does not care.
pub const USUAL_BACKGROUND: Colour = [0x30; 3];

/// How a cell's next state follows from those around it. Engines have faster ways, and are tested against this one.
pub trait TransitionFunction {
    /// The rule string, without a world.
    fn spelling(&self) -> String;

    /// How many states there are, from 2 to 256.
    fn states(&self) -> usize;

    /// The next state of the cell in the middle.
    fn next(&self, around: &NeighbourStates) -> u8;

    /// Why the cell in the middle gets that state, such as "3 neighbours: is born".
    fn reason(&self, around: &NeighbourStates) -> String;

    /// Whether turning or mirroring any pattern in this way changes nothing about its life.
    fn has_symmetry(&self, symmetry: Symmetry) -> bool;

    /// Which of the eight nearest cells matter.
    fn neighbourhood(&self) -> Neighbourhood;

    /// How far away a cell can be and matter, in rows or in columns.
    fn reach(&self) -> i64 {
        1
    }

    fn lattice(&self) -> Lattice {
        if self.neighbourhood() == Neighbourhood::Hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// Whether odd and even generations follow different tables.
    fn has_phases(&self) -> bool {
        false
    }

    /// Whether a cell in this state is alive, as opposed to empty, dying or a mark.
    fn is_alive(&self, state: u8) -> bool {
        state != 0
    }

    /// Whether the number of live neighbours helps to explain anything.
    fn counts_neighbours(&self) -> bool {
        true
    }

    /// How many live neighbours the cell in the middle has.
    fn count(&self, around: &NeighbourStates) -> i64 {
        self.neighbourhood().count(around.arrangement(|state| self.is_alive(state))).into()
    }

    /// What a state is called, if it has a name.
    fn state_name(&self, _state: u8) -> Option<String> {
        None
    }

    /// How many of the lowest states a random population has. Dying cells and marks come by themselves.
    fn states_in_soups(&self) -> usize {
        2
    }

    /// A colour for each state, where colours have a meaning that everyone knows.
    fn colours(&self) -> Option<Vec<Colour>> {
        None
    }
}

/// A cell among those within a rule's reach of it.
#[derive(Clone, Copy)]
pub struct NeighbourStates<'a> {
    /// Rows of states, one after another.
    pub states: &'a [u8],
    pub width: usize,
    /// Where the cell is in `states`.
    pub index: usize,
    /// Whether this is the second of the two steps of a rule with phases.
    pub odd_phase: bool,
    /// Its [parity](super::Topology::parity), which matters among triangles and Margolus's blocks.
    pub parity: Cell,
}

impl<'a> NeighbourStates<'a> {
    /// Three rows of three states.
    pub fn nearest(states: &'a [u8; 9]) -> Self {
        Self { states, width: 3, index: 4, odd_phase: false, parity: Cell::ORIGIN }
    }

    pub fn own(&self) -> u8 {
        self.states[self.index]
    }

    /// The state of the cell at this offset.
    pub fn at(&self, offset: Cell) -> u8 {
        self.states[(self.index as i64 + offset.y * self.width as i64 + offset.x) as usize]
    }

    /// Which of the nine nearest cells pass a test.
    pub fn arrangement(&self, test: impl Fn(u8) -> bool) -> Arrangement {
        (0..9)
            .fold(0, |all, index| all << 1 | Arrangement::from(test(self.at(Cell::new(index % 3 - 1, index / 3 - 1)))))
    }

    /// Whether any neighbour passes a test.
    pub fn is_beside(&self, neighbourhood: Neighbourhood, test: impl Fn(u8) -> bool) -> bool {
        self.arrangement(test) & neighbourhood.mask() & !CENTRE != 0
    }
}

/// Such as "1 neighbour" or "3 neighbours".
pub fn neighbours(count: i64) -> String {
    format!("{count} neighbour{}", if count == 1 { "" } else { "s" })
}

/// What a cell has just done, given the counts with which it would have survived, the lowest and the highest.
pub fn outcome(is_alive: bool, lives: bool, count: i64, survival: Option<[i64; 2]>) -> &'static str {
    match (is_alive, lives, survival) {
        (true, true, _) => "survives",
        (false, true, _) => "is born",
        (false, false, _) => "stays empty",
        (_, _, Some([fewest, _])) if count < fewest => "dies of loneliness",
        (_, _, Some([_, most])) if count > most => "dies of overcrowding",
        _ => "dies under this rule",
    }
}

/// A state by its name, or else by its number.
pub fn named(transition: &dyn TransitionFunction, state: u8) -> String {
    transition.state_name(state).unwrap_or_else(|| format!("state {state}"))
}

/// Such as "becomes electron head" or "stays wire".
pub fn change(transition: &dyn TransitionFunction, around: &NeighbourStates) -> String {
    let next = transition.next(around);
    format!("{} {}", if next == around.own() { "stays" } else { "becomes" }, named(transition, next))
}

/// Colours from their codes, each `0xrrggbb`.
pub fn colours(codes: &[u32]) -> Vec<Colour> {
    codes.iter().map(|code| [16, 8, 0].map(|shift| (code >> shift) as u8)).collect()
}
