//! A world: cells, a rule and a generation.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::rule::marked::BOUNDARY;

/// Cells, with the rule that they follow and the generation that they are in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// Never has cells outside a bounded world, or in a state that the rule lacks.
    pub cells: Pattern,
    pub rule: Rule,
    pub generation: UBig,
    /// Whether the next step is the second of the two that take turns under a rule [with phases](Rule::has_phases). It is
    /// separate from the generation, so that resetting the counter does not change what happens next.
    pub odd_phase: bool,
}

impl World {
    /// The phase follows the generation's parity, as in Golly's files.
    pub fn new(cells: &Pattern, rule: Rule, generation: UBig) -> Self {
        Self { cells: confined(cells, &rule), odd_phase: rule.has_phases() && generation.bit(0), rule, generation }
    }

    /// Whether both are clones of one value: a quick test that nothing has changed.
    pub fn is(&self, other: &Self) -> bool {
        self.cells.is(&other.cells)
            && self.generation == other.generation
            && self.odd_phase == other.odd_phase
            && self.rule == other.rule
    }

    /// This world with other cells, less any that lie outside it.
    pub fn with_cells(&self, cells: &Pattern) -> Self {
        Self { cells: confined(cells, &self.rule), ..self.clone() }
    }

    /// Cells that would lie outside the new rule's world are first moved to its middle.
    pub fn with_rule(&self, rule: Rule) -> Self {
        let cells = rule.topology.fitted_in(&self.cells).mapped(|state| rule.state_from(&self.rule, state));
        Self { odd_phase: self.odd_phase && rule.has_phases(), ..Self::new(&cells, rule, self.generation.clone()) }
    }

    /// Just the live cells under the base rule, if there are marks and none of them has any effect on life.
    pub fn without_idle_marks(&self) -> Self {
        let has_boundary = || !self.cells.mapped(|state| (state == BOUNDARY).into()).is_empty();
        match self.rule.unmarked() {
            Some(base) if self.cells.highest_state() < BOUNDARY || !has_boundary() => self.with_rule(base),
            _ => self.clone(),
        }
    }

    /// The world whose future is this one's past, if the rule is reversible. Done twice, it changes nothing.
    pub fn time_reversed(&self) -> Option<Self> {
        Some(Self { rule: self.rule.inverse()?, odd_phase: !self.odd_phase, ..self.clone() })
    }

    /// This world some generations on, when its cells have become `cells`.
    pub fn later(&self, generations: &UBig, cells: Pattern) -> Self {
        let odd_phase = self.rule.has_phases() && self.odd_phase != generations.bit(0);
        Self { cells, rule: self.rule.clone(), generation: &self.generation + generations, odd_phase }
    }
}

/// Without the cells outside the rule's world, and with state 1 for any that it lacks.
fn confined(cells: &Pattern, rule: &Rule) -> Pattern {
    let cells = rule.topology.confine(cells);
    let states = rule.states();
    if usize::from(cells.highest_state()) < states {
        return cells;
    }
    cells.mapped(|state| if usize::from(state) < states { state } else { 1 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::tests::picture;

    #[test]
    fn the_same_cells_on_the_other_background_are_another_world() {
        let world = World::new(&picture("OOO"), "B03/S23".parse().unwrap(), UBig::ZERO);
        let odd_phase = World { odd_phase: true, ..world.clone() };
        assert!(world.is(&world.clone()));
        assert!(!world.is(&odd_phase));
    }
}
