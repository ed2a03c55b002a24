//! Searching random soups for rare objects and long lives.

mod findings;
mod plan;
mod symmetry;

pub use findings::{CSV_COLUMNS, Find, Findings, Record, Totals};
pub use plan::{MAX_SIDE, Plan, USUAL_SIZE, fresh_prefix, read_densities};
pub use symmetry::Symmetry;

#[cfg(test)]
mod tests;
