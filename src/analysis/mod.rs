//! What a pattern is and what becomes of it. Where it cannot be sure, it says unknown.

mod cells;
mod census;
mod code;
mod encounter;
mod fate;
mod identity;
mod names;
mod parts;
mod physics;
mod separate;
mod sets;
mod species;
pub mod why;

use dashu_int::UBig;

use crate::engine::EngineError;
use crate::number::readable;
pub use census::{Census, census, describe_at};
pub use fate::{Fate, fate_of, run_to_fate};
pub use identity::{Identity, identify, repetition};

/// The most cells that are taken apart into objects.
const MAX_CELLS: u64 = 2_000_000;

/// Why a question about a pattern has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    #[error("there are no cells")]
    NoCells,
    #[error("it dies out in generation {0}")]
    DiesOut(u64),
    #[error("it does not come back to this shape within {0} generations")]
    DoesNotRepeat(UBig),
    #[error("there are more than {} cells, which is too many to take apart", readable(MAX_CELLS))]
    TooManyCells,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

#[cfg(test)]
mod tests;
