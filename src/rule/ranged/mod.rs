//! Larger than Life and HROT: rules that count cells farther away than the eight nearest. Cells age as in Generations.

mod counts;
mod notation;
mod shape;

use super::generations::{aged, name_of, reason_for_dying};
use super::table::Neighbourhood;
use super::topology::Topology;
use super::transition::{self, NeighbourStates, TransitionFunction};
use crate::pattern::{Cell, Lattice, Symmetry};
pub use counts::CountSet;
pub use shape::Shape;

/// A rule such as `R5,C0,M1,S34..58,B34..45,NM`.
#[derive(Debug, PartialEq, Eq)]
pub struct Ranged {
    spelling: String,
    states: usize,
    pub shape: Shape,
    /// How much a cell in each state counts.
    pub state_weights: [u8; 256],
    /// For the cells that are stored, by the background's phase.
    pub phases: [Thresholds; 2],
    flashes: bool,
}

/// The counts with which a cell is born, and those with which it survives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thresholds {
    pub birth: CountSet,
    pub survival: CountSet,
}

/// The longest rule string. It leaves room for a world and a size in a header of 4,000 characters.
pub(super) const MAX_SPELLING: usize = 3800;

/// Why a Larger than Life rule cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RangedError {
    #[error("write Larger than Life like R5,C0,M1,S34..58,B34..45,NM or like R2,C2,S7-12,B8-9,11")]
    Form,
    #[error("the range of this neighbourhood is 1 to {0}")]
    Range(i64),
    #[error("written out it has more than {MAX_SPELLING} characters, which no file's header holds")]
    TooLong,
    #[error("there are at most 256 states")]
    States,
    #[error("\"N{0}\" is not a neighbourhood")]
    UnknownShape(String),
    #[error("at this range N@ takes {0} hexadecimal digits")]
    CustomDigits(usize),
    #[error("at this range NW takes {0} weights, all of one hexadecimal digit or all of two")]
    WeightDigits(usize),
    #[error("{0:?} is not a hexadecimal digit")]
    NotHexadecimal(char),
    #[error("state weights are a digit for each of the {0} states, and the first is 0")]
    StateWeights(usize),
    #[error("the interval from {0} to {1} is reversed")]
    Reversed(u32, u32),
    #[error("a cell counts at most {most}, not {count}")]
    CountTooHigh { count: u32, most: u32 },
    #[error("births without neighbours (B0) need a rule with two states")]
    BirthFromNothing,
    #[error("Larger than Life runs only on a plane or a torus without a shift")]
    World,
}

impl Thresholds {
    /// For each phase of the background, the rule for the cells that differ from it.
    fn stored(self, size: u32, most: u32) -> [Self; 2] {
        let Self { birth, survival } = &self;
        if !birth.contains(0) {
            return [self.clone(), self];
        }
        let mirrored = Self { birth: survival.mirrored(size), survival: birth.mirrored(size) };
        let opposite = |of: &Self| Self { birth: of.birth.complement(most), survival: of.survival.complement(most) };
        if survival.contains(size.into()) {
            [opposite(&mirrored), opposite(&mirrored)]
        } else {
            [opposite(&self), mirrored]
        }
    }
}

impl Ranged {
    /// The world that it runs in when it is asked for this one. Each side is at least twice the reach.
    pub(super) fn fitted(&self, topology: Topology) -> Result<Topology, RangedError> {
        if !topology.is_plain() {
            return Err(RangedError::World);
        }
        Ok(Topology { size: topology.size.map(|side| side.max(2 * self.shape.reach)), ..topology })
    }
}

impl TransitionFunction for Ranged {
    fn spelling(&self) -> String {
        self.spelling.clone()
    }

    fn states(&self) -> usize {
        self.states
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        let Thresholds { birth, survival } = &self.phases[usize::from(around.odd_phase)];
        let counts = if around.own() == 0 { birth } else { survival };
        aged(around.own(), counts.contains(self.count(around)), self.states)
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        let state = around.own();
        if state > 1 {
            return reason_for_dying(state, self.states);
        }
        let count = self.count(around);
        let survival = self.phases[usize::from(around.odd_phase)].survival.ends();
        let outcome = transition::outcome(state == 1, self.next(around) == 1, count, survival);
        if !self.shape.is_even() || self.state_weights.iter().map(|&weight| u32::from(weight)).sum::<u32>() != 1 {
            return format!("its neighbours weigh {count}: {outcome}");
        }
        let itself = if state == 1 && self.shape.weight(Cell::ORIGIN) != 0 { ", counting itself" } else { "" };
        format!("{}{itself}: {outcome}", transition::neighbours(count))
    }

    /// A triangle's shape and its inverse count as one only when they are mirrored from left to right.
    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let keeps_up_up = symmetry.apply(Cell::new(0, 1)) == Cell::new(0, 1);
        (keeps_up_up || !self.shape.is_triangular)
            && self.shape.neighbours().all(|(offset, weight)| self.shape.weight(symmetry.apply(offset)) == weight)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Moore
    }

    fn reach(&self) -> i64 {
        self.shape.reach
    }

    fn lattice(&self) -> Lattice {
        if self.shape.is_hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    fn has_phases(&self) -> bool {
        self.flashes
    }

    fn is_alive(&self, state: u8) -> bool {
        state == 1
    }

    fn count(&self, around: &NeighbourStates) -> i64 {
        let down = if around.parity.x != around.parity.y && self.shape.is_triangular { -1 } else { 1 };
        let weighed = |(Cell { x, y }, weight): (Cell, i64)| {
            weight * i64::from(self.state_weights[usize::from(around.at(Cell::new(x, y * down)))])
        };
        self.shape.neighbours().map(weighed).sum()
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(name_of(state, self.states))
    }
}
