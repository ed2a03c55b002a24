//! Rules: what a cell becomes, and the world it lives in.
//!
//! A family is one file or folder that implements [`TransitionFunction`]. It is listed in [`Family`], and `book` reads its strings.

mod alternating;
mod book;
mod file;
mod generations;
mod hexagonal;
mod investigator;
pub mod isotropic;
pub mod margolus;
pub mod marked;
mod mcell;
mod names;
mod notation;
mod ranged;
mod table;
mod topology;
mod transition;
mod two_state;
mod von_neumann;
mod wolfram;

use std::str::FromStr;
use std::sync::Arc;

use crate::edition::IS_SMALL_PLAYER;
use crate::pattern::{Cell, Lattice, Point, Symmetry};
pub use book::{RuleBook, RuleError};
use file::RuleFile;
pub use file::{Icons, MAX_BYTES as MAX_FILE_BYTES, stated_name};
pub use generations::Generations;
use hexagonal::letter as hexagonal_letter;
use investigator::Investigator;
pub use margolus::Margolus;
use marked::Marked;
pub use mcell::{CountTable, Cyclic, OneDimensional};
pub use names::{NamedRule, named_rules};
pub use ranged::{CountSet, Ranged};
pub use table::{ALL_ALIVE, Arrangement, CENTRE, Counts, Neighbourhood, Table};
pub use topology::{MAX_SIDE, Surface, Topology};
pub use transition::{NeighbourStates, TransitionFunction, USUAL_BACKGROUND};
pub use two_state::TwoState;

/// What a cell becomes, and the shape of its world.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}{topology}", self.transition().spelling())]
pub struct Rule {
    family: Family,
    pub topology: Topology,
}

/// The kinds of rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    TwoState(TwoState),
    Wolfram(wolfram::Wolfram),
    Generations(Generations),
    Ranged(Arc<Ranged>),
    Marked(Marked),
    Investigator(Investigator),
    VonNeumann(von_neumann::VonNeumann),
    File(Arc<RuleFile>),
    Hexagonal(hexagonal::Hexagonal),
    Alternating(Arc<alternating::Alternating>),
    Margolus(Margolus),
    Cyclic(Arc<Cyclic>),
    Weighted(Arc<mcell::Weighted>),
    CountTable(Arc<CountTable>),
    OneDimensional(Arc<OneDimensional>),
}

/// With two states, nothing is ever dying.
impl From<Generations> for Family {
    fn from(rule: Generations) -> Self {
        if rule.states == 2 { Self::TwoState(rule.base) } else { Self::Generations(rule) }
    }
}

/// On the unbounded plane.
impl From<Family> for Rule {
    fn from(family: Family) -> Self {
        Self { family, topology: Topology::default() }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Family::TwoState(TwoState::life()).into()
    }
}

impl Rule {
    pub fn family(&self) -> &Family {
        &self.family
    }

    pub fn transition(&self) -> &dyn TransitionFunction {
        match &self.family {
            Family::TwoState(transition) => transition,
            Family::Generations(transition) => transition,
            Family::Marked(transition) => transition,
            _ if IS_SMALL_PLAYER => unreachable!("its rule book refuses the other families"),
            Family::Wolfram(transition) => transition,
            Family::Ranged(transition) => &**transition,
            Family::Investigator(transition) => transition,
            Family::VonNeumann(transition) => transition,
            Family::File(transition) => &**transition,
            Family::Hexagonal(transition) => transition,
            Family::Alternating(transition) => &**transition,
            Family::Margolus(transition) => transition,
            Family::Cyclic(transition) => &**transition,
            Family::Weighted(transition) => &**transition,
            Family::CountTable(transition) => &**transition,
            Family::OneDimensional(transition) => &**transition,
        }
    }

    /// Whether it is a two-state rule in B/S or MAP notation, which is all that the first release ran.
    pub fn is_classic(&self) -> bool {
        matches!(self.family, Family::TwoState(_))
    }

    /// Its table, if it has two states and looks only at the nearest cells, however it is written.
    pub fn two_state(&self) -> Option<&TwoState> {
        match &self.family {
            Family::TwoState(two_state) => Some(two_state),
            Family::Wolfram(wolfram) => Some(&wolfram.base),
            Family::File(file) => file.two_state.as_ref(),
            Family::Hexagonal(hexagonal) => Some(&hexagonal.0),
            Family::Weighted(weighted) if weighted.states() == 2 => Some(&weighted.as_table.base),
            _ => None,
        }
    }

    /// For each phase, the table of the stored cells, if that is all there is to the rule.
    pub fn tables(&self) -> Option<[Table; 2]> {
        match &self.family {
            Family::Alternating(alternating) => Some(alternating.0.map(|rule| rule.table)),
            _ => self.two_state().map(TwoState::stored_tables),
        }
    }

    /// Whether a cell's next state depends on more than the nine nearest cells: on farther ones, or on its place.
    pub fn needs_blocks(&self) -> bool {
        matches!(self.family, Family::Ranged(_) | Family::Margolus(_) | Family::OneDimensional(_))
            || self.transition().reach() > 1
    }

    /// Whether Golly reads its rule string.
    pub fn is_known_to_golly(&self) -> bool {
        use Family::*;
        !matches!(
            self.family,
            Hexagonal(_) | Alternating(_) | Margolus(_) | Cyclic(_) | Weighted(_) | CountTable(_) | OneDimensional(_)
        )
    }

    /// The rule that undoes this one, if every world has just one past. A wall would swallow what crosses it.
    pub fn inverse(&self) -> Option<Self> {
        let Family::Margolus(margolus) = &self.family else { return None };
        let has_walls = self.topology.is_bounded() && self.topology.surface == Surface::Plane;
        Some(Self { family: Family::Margolus(margolus.inverse().filter(|_| !has_walls)?), ..*self })
    }

    /// The same rule in another world, which it must be able to run in.
    pub fn in_world(&self, topology: Topology) -> Self {
        Self { topology, ..self.clone() }
    }

    /// The same rule on the unbounded plane.
    pub fn unbounded(&self) -> Self {
        self.in_world(Topology::default())
    }

    /// Its well-known name, whatever the world.
    pub fn name(&self) -> Option<&'static str> {
        let spelling = self.transition().spelling();
        named_rules().find(|rule| rule.spelling == spelling).map(|rule| rule.name)
    }

    /// How many states there are, from 2 to 256.
    pub fn states(&self) -> usize {
        self.transition().states()
    }

    /// How many of the lowest states a random population has.
    pub fn states_in_soups(&self) -> usize {
        self.transition().states_in_soups()
    }

    /// The state to draw in at first. In WireWorld that is the wire, since an electron needs one.
    pub fn usual_state(&self) -> u8 {
        if self.states() == 4 && self.transition().spelling().eq_ignore_ascii_case("WireWorld") { 3 } else { 1 }
    }

    /// What a state is called: by its name, or else by its number.
    pub fn state_name(&self, state: u8) -> String {
        transition::named(self.transition(), state)
    }

    pub fn lattice(&self) -> Lattice {
        self.transition().lattice()
    }

    /// The turns and mirrorings that change nothing about any pattern's life.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        self.lattice().symmetries().into_iter().filter(|&symmetry| self.transition().has_symmetry(symmetry)).collect()
    }

    /// Whether cells behave as in Conway's Life, in whatever world.
    pub fn is_life(&self) -> bool {
        self.two_state().is_some_and(TwoState::is_life)
    }

    /// Whether odd and even generations differ: B0 flashes the background, two rules take turns, or Margolus's blocks shift.
    pub fn has_phases(&self) -> bool {
        self.transition().has_phases()
    }

    /// Whether a pattern that is moved by an odd number of cells may be another pattern, as among triangles.
    pub fn minds_parity(&self) -> bool {
        self.misalignment_at(Cell::new(1, 0)) != Cell::ORIGIN
    }

    /// How far a cell lies right of and below the nearest one that the rule treats as it does the plane's origin.
    pub fn misalignment(&self, cell: &Point) -> Cell {
        self.misalignment_at(self.topology.parity(cell))
    }

    /// The same for a cell of this parity.
    pub fn misalignment_at(&self, parity: Cell) -> Cell {
        match &self.family {
            Family::Ranged(ranged) if ranged.shape.is_triangular => Cell::new(parity.x ^ parity.y, 0),
            Family::Margolus(_) => parity,
            _ => Cell::ORIGIN,
        }
    }

    /// That nearest cell.
    pub fn aligned(&self, cell: &Point) -> Point {
        let Cell { x, y } = self.misalignment(cell);
        cell.offset(-x, -y)
    }

    /// The births and survivals that it is built on, if it is built on any.
    pub fn base(&self) -> Option<TwoState> {
        match self.family {
            Family::TwoState(base)
            | Family::Hexagonal(hexagonal::Hexagonal(base))
            | Family::Generations(Generations { base, .. })
            | Family::Marked(Marked { base, .. })
            | Family::Investigator(Investigator { base }) => Some(base),
            _ => None,
        }
    }

    /// The rule string for other births and survivals with this rule's states, in its world. It may be one that cannot
    /// be run, and reading it then says why.
    pub fn spelled_with_base(&self, base: TwoState) -> String {
        let family = match self.family {
            Family::Generations(Generations { states, .. }) => Family::Generations(Generations { base, states }),
            Family::Marked(Marked { marking, .. }) => Family::Marked(Marked { base, marking }),
            Family::Investigator(_) => Family::Investigator(Investigator { base }),
            _ => Family::TwoState(base),
        };
        Self { family, ..*self }.to_string()
    }

    /// The rule without its marks, if it is History or Super.
    pub fn unmarked(&self) -> Option<Self> {
        let Family::Marked(Marked { base, .. }) = self.family else { return None };
        Some(Self { family: Family::TwoState(base), ..*self })
    }

    /// The History rule that is based on this one, if there can be one.
    pub fn with_history(&self) -> Option<Self> {
        let Family::TwoState(base) = self.family else { return None };
        let family = Family::Marked(Marked { base, marking: marked::Marking::History });
        (!base.flashes()).then_some(Self { family, ..*self })
    }

    /// The rule file that must travel with a pattern for it to run elsewhere. `None` for a built-in rule.
    pub fn definition(&self) -> Option<&str> {
        let (Family::File(file), false) = (&self.family, IS_SMALL_PLAYER) else { return None };
        let definition = file.definition.as_str();
        (names::built_in_file(&file.spelling()) != Some(definition)).then_some(definition)
    }

    /// The rule that was written as this string and this [`Self::definition`].
    pub fn restored(text: &str, definition: Option<&str>) -> Result<Self, RuleError> {
        RuleBook::default().with_definition(definition.unwrap_or_default()).rule(text)
    }

    /// Its pictures of states, the smallest first.
    pub fn icons(&self) -> &[Icons] {
        if let Family::File(file) = &self.family { &file.icons } else { &[] }
    }

    /// The state here for a cell that had `state` under another rule. It is the same one if that can mean the same, and
    /// otherwise just alive or empty.
    pub fn state_from(&self, other: &Self, state: u8) -> u8 {
        let loses_marks = other.unmarked().is_some() && self.unmarked().is_none();
        if usize::from(state) < self.states() && !loses_marks {
            state
        } else {
            other.transition().is_alive(state).into()
        }
    }

    /// Calls `visit` with each ghost of a cell: a place outside the world, but within the rule's reach of it, where the
    /// joined edges show that cell again.
    pub fn ghosts_of(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        if !self.needs_blocks() {
            return self.topology.ghosts_of(cell.x, cell.y, |x, y| visit(Cell::new(x, y)));
        }
        let reach = self.transition().reach();
        let Topology { surface: Surface::Torus, size: [width, height], .. } = self.topology else { return };
        let is_near = |value: i64, side: i64| side == 0 || (-reach..side + reach).contains(&(value + side / 2));
        for ghost in self.topology.copies().into_iter().map(|shift| cell + shift) {
            if ghost != cell && is_near(ghost.x, width) && is_near(ghost.y, height) {
                visit(ghost);
            }
        }
    }
}

/// With only the rule files that are built in.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        RuleBook::default().rule(text)
    }
}

#[cfg(test)]
pub mod tests;
