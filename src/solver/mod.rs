//! Finds patterns to order: a [`parent`], a [`complete`]d drawing, an oscillator or a ship ([`find`]), and a [`recipe`].
//!
//! The first three lay out a [`spacetime`], which gives a [`network`]. A [`portfolio`] of [`backtracking`] and clause
//! [`learning`] searches that, both with the rule's [`inference`] table, and the solution is made [`tidy`].
//!
//! Backtracking goes line by line along the short side, and remembers the last lines of what led nowhere. Clause
//! learning wins on wide pictures. They run side by side, and the first to end answers.

mod assignment;
mod backtracking;
mod effort;
mod frontier;
mod inference;
mod learning;
mod listing;
mod network;
mod parent;
mod periodic;
mod portfolio;
mod recipe;
mod spacetime;
mod strategy;
mod symmetry;
mod task;
mod tidy;

use crate::engine::{EngineError, Evolver, Settings};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::Pattern;
use crate::world::World;
pub use effort::Effort;
pub use listing::find_all;
pub use parent::parent;
pub use periodic::{Painted, Wanted, complete, find};
pub use recipe::{NO_RECIPE, recipe};
pub use symmetry::BoxSymmetry;

/// The most generations back, the longest period, and the widest margin.
pub const MAX_GENERATIONS: usize = 100;
pub const MAX_MARGIN: usize = 100;

/// A margin that is nearly always enough, for so many generations or such a period.
pub fn usual_margin(generations: usize) -> usize {
    (generations + 2).min(MAX_MARGIN)
}

/// What a search comes to.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a search gives one")]
pub enum Answer {
    /// After so many generations the world is the target, or itself again.
    Found {
        world: World,
        generations: usize,
    },
    /// A complete search found nothing.
    None,
    /// The cells in the target's box have no parent, whatever lies around them: it is a Garden of Eden.
    Orphan,
    GaveUp,
}

/// Why a question cannot be asked.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SolverError {
    #[error("the solver needs a rule of two states among the nearest cells, and {0} is not one")]
    Rule(String),
    #[error("there are no cells")]
    NoCells,
    #[error(
        "the search would have more than {} unknown cells in all its generations; ask for less",
        readable(spacetime::MAX_UNKNOWN_CELLS)
    )]
    TooLarge,
    #[error("the symmetry {0} needs a square box")]
    BoxNotSquare(&'static str),
    #[error("a pattern with the symmetry {0} cannot move that way")]
    MovementLacksSymmetry(&'static str),
    #[error("the rule does not have the symmetry {0}")]
    RuleLacksSymmetry(&'static str),
    #[error("recipes are made of Life's glider, which does not fly under {0}")]
    NoGlider(String),
    #[error("what the search found does not work when it is run, which is a fault in Vivarium")]
    Refuted,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Runs what was found on an engine, which shares no code with the search.
async fn confirm(world: World, generations: usize, expected: &Pattern, pace: &Pace) -> Result<Answer, SolverError> {
    let later = Evolver::new(Settings::default()).advance(&world, &generations.into(), pace).await.finished()?;
    if later.cells == *expected { Ok(Answer::Found { world, generations }) } else { Err(SolverError::Refuted) }
}

#[cfg(test)]
mod tests;
