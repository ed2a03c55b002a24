//! The cells on the board, as a resource.

use bevy::prelude::*;
use dashu_int::UBig;

use crate::pattern::Pattern;
use crate::picture::{Scheme, Traces};
use crate::rule::Rule;
use crate::sandbox::Sandbox;

/// The sparse population of the tab that is showing. It is marked as changed only when it has.
#[derive(Resource, Default)]
pub struct Population {
    pub cells: Pattern,
    /// The cells shown before these, on the same grid. They decide what counts as born and died.
    pub previous: Pattern,
    /// A longer past, for the colour schemes that show one.
    pub past: Option<Traces>,
    pub rule: Rule,
    pub generation: UBig,
}

impl Population {
    pub fn of(sandbox: &Sandbox) -> Self {
        let tab = sandbox.tab();
        let world = tab.world();
        Self {
            cells: world.cells.clone(),
            previous: tab.previous().clone(),
            past: (sandbox.options.scheme != Scheme::Changes).then(|| tab.traces(sandbox.options.scheme)),
            rule: world.rule.clone(),
            generation: world.generation.clone(),
        }
    }

    /// What the board is coloured from.
    pub fn traces(&self) -> Traces {
        self.past.clone().unwrap_or_else(|| Traces::of_change(&self.previous, &self.cells))
    }
}

/// Trees are compared by their addresses, which takes no time however large they are.
impl PartialEq for Population {
    fn eq(&self, other: &Self) -> bool {
        self.cells.is(&other.cells)
            && self.previous.is(&other.previous)
            && self.past == other.past
            && self.generation == other.generation
            && self.rule == other.rule
    }
}
