//! What a pattern is and what becomes of it. Where it cannot be sure, it says unknown.

mod cells;
mod census;
mod encounter;
mod fate;
mod identity;
mod names;
mod separate;
mod sets;
mod species;
pub mod why;

pub use census::{Census, census, describe_at};
pub use fate::{Fate, fate_of, run_to_fate};
pub use identity::{Identity, identify, repetition};

#[cfg(test)]
mod tests;
