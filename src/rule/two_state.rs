//! Rules of life and death among the eight nearest cells. Several other families are built on one.

use super::isotropic;
use super::notation::{self, NotationError};
use super::table::{ALL_ALIVE, Arrangement, CENTRE, Counts, Neighbourhood, Table};
use super::transition::{self, NeighbourStates, TransitionFunction};
use crate::pattern::Symmetry;

/// A table, and the neighbourhood that it is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwoState {
    pub table: Table,
    pub neighbourhood: Neighbourhood,
}

impl From<Counts> for TwoState {
    fn from(counts: Counts) -> Self {
        Self { table: counts.table(), neighbourhood: counts.neighbourhood }
    }
}

impl TwoState {
    pub fn life() -> Self {
        static LIFE: std::sync::LazyLock<TwoState> = std::sync::LazyLock::new(|| Counts::LIFE.into());
        *LIFE
    }

    pub(super) fn parse(text: &str) -> Result<Self, NotationError> {
        let (table, neighbourhood) = notation::parse(text)?;
        Ok(Self { table, neighbourhood })
    }

    pub fn is_life(&self) -> bool {
        self.table == Self::life().table
    }

    /// Whether empty space fills and empties in turn, as it does under B0 without S8.
    pub fn flashes(&self) -> bool {
        self.table.lives(0) && !self.table.lives(ALL_ALIVE)
    }

    /// The rule as neighbour counts, if nothing else matters to it.
    pub fn counts(&self) -> Option<Counts> {
        self.table.counts(self.neighbourhood)
    }

    /// The rule for the cells that are stored: those that differ from the background, so that there
    /// are finitely many even under B0. `flashed` is the background's phase.
    pub fn stored_table(&self, flashed: bool) -> Table {
        Table::from_fn(|arrangement| self.stored_lives(arrangement, flashed))
    }

    /// [`Self::stored_table`] for an empty background, then for a flashed one.
    pub fn stored_tables(&self) -> [Table; 2] {
        std::array::from_fn(|phase| self.stored_table(phase == 1))
    }

    /// One entry of [`Self::stored_table`].
    pub(super) fn stored_lives(&self, arrangement: Arrangement, flashed: bool) -> bool {
        let inverted_now = if self.flashes() { flashed } else { self.table.lives(0) };
        let inverted_next = inverted_now != self.flashes();
        self.table.lives(if inverted_now { arrangement ^ ALL_ALIVE } else { arrangement }) != inverted_next
    }

    /// Such as "4 neighbours: dies of overcrowding".
    pub(super) fn explain(&self, arrangement: Arrangement, flashed: bool) -> String {
        let table = self.stored_table(flashed);
        let counts = table.counts(self.neighbourhood);
        let count = self.neighbourhood.count(arrangement).into();
        let survival = counts.map(|counts| counts.survival).filter(|&survival| survival != 0);
        let survival = survival.map(|survival| [survival.trailing_zeros().into(), survival.ilog2().into()]);
        let outcome = transition::outcome(arrangement & CENTRE != 0, table.lives(arrangement), count, survival);
        let arranged = if counts.is_none() && count > 0 { " in this arrangement" } else { "" };
        format!("{}{arranged}: {outcome}", transition::neighbours(count))
    }
}

impl TransitionFunction for TwoState {
    fn spelling(&self) -> String {
        if self.is_life() { "B3/S23".into() } else { notation::spell(&self.table, self.neighbourhood) }
    }

    fn states(&self) -> usize {
        2
    }

    fn next(&self, around: &NeighbourStates) -> u8 {
        self.stored_lives(around.arrangement(|state| state != 0), around.odd_phase).into()
    }

    fn reason(&self, around: &NeighbourStates) -> String {
        self.explain(around.arrangement(|state| state != 0), around.odd_phase)
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let mask = self.neighbourhood.mask() | CENTRE;
        let mut arrangements = (0..=ALL_ALIVE).filter(|arrangement| arrangement & !mask == 0);
        arrangements.all(|each| self.table.lives(each) == self.table.lives(isotropic::turned(each, symmetry)))
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    fn has_phases(&self) -> bool {
        self.flashes()
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(if state == 0 { "dead" } else { "alive" }.into())
    }
}
