//! Searching random soups for rare objects and long lives.

mod findings;
mod plan;

pub use crate::soup::{Symmetry, USUAL_SIZE};
pub use findings::{CSV_COLUMNS, Find, Findings, Record, Totals, USUAL_RAREST};
pub use plan::{MAX_SIDE, Plan, fresh_prefix, read_densities};

#[cfg(test)]
mod tests;
