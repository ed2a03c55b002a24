//! Searching random soups for rare objects and long lives.

mod findings;
mod plan;
mod state;

pub use crate::soup::{Symmetry, USUAL_SIZE};
pub use findings::{CSV_COLUMNS, Find, Findings, Record, Totals, USUAL_RAREST};
pub use plan::{MAX_SIDE, Plan, fresh_prefix, read_densities};
pub use state::{SearchState, StateError};

#[cfg(test)]
mod tests;
