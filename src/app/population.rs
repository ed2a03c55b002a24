//! The cells on the board, as a resource.

use bevy::prelude::*;
use dashu_int::UBig;

use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::sandbox::Tab;

/// The sparse population of the tab that is showing. It is marked as changed only when it has.
#[derive(Resource, Default)]
pub struct Population {
    pub cells: Pattern,
    /// The cells shown before these, on the same grid. They decide what counts as born and died.
    pub previous: Pattern,
    pub rule: Rule,
    pub generation: UBig,
}

impl Population {
    pub fn of(tab: &Tab) -> Self {
        let world = tab.world();
        Self {
            cells: world.cells.clone(),
            previous: tab.previous().clone(),
            rule: world.rule.clone(),
            generation: world.generation.clone(),
        }
    }
}

/// Trees are compared by their addresses, which takes no time however large they are.
impl PartialEq for Population {
    fn eq(&self, other: &Self) -> bool {
        self.cells.is(&other.cells)
            && self.previous.is(&other.previous)
            && self.generation == other.generation
            && self.rule == other.rule
    }
}
