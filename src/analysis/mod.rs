//! What a pattern is and what becomes of it. Where it cannot be sure, it says unknown.
//!
//! Its limits count cells and not time, so its answers repeat.
//!
//! | Claim | Proof | In |
//! |---|---|---|
//! | Settled | Every cell is in an object that repeats alone. Wherever two objects will ever pass each other, they are stepped together with all else that is near. On a torus or a Klein bottle, each also meets the copies of all | `fate/objects.rs`, `collision.rs`, `wrapping.rs` |
//! | Settled, without that | The whole world comes back, but for objects that are proved to be leaving | `fate/cycle.rs`, `fate/large.rs` |
//! | A gun, a puffer or a rake | A body comes back with one more of each product. Products and debris are run until they are clear of it and of every stream | `steady.rs` |
//! | A wickstretcher | The world comes back with a longer stretch of wick, which is wider than light can cross meanwhile | `growth/wick.rs` |
//!
//! A forecast is a pure function of a world and a shape. It crops to the shape's light cone, runs the world, the shape
//! and both together, and compares them.

mod box_tree;
mod cells;
mod census;
mod code;
mod collision;
mod compare;
mod examination;
mod fate;
mod footprint;
pub mod forecast;
mod formation;
mod growing_ash;
mod growth;
mod identity;
mod inventory;
mod machines;
mod measures;
mod naming;
mod nearby;
mod object_at;
mod parts;
mod path;
mod rewind;
mod run;
mod separate;
mod sets;
mod simulator;
mod soup_run;
mod soup_searcher;
mod species;
mod steady;
mod templates;
mod touching;
pub mod why;
mod wrapping;

use dashu_int::UBig;

use crate::engine::EngineError;
use crate::number::readable;
pub use cells::{Extent, as_cell, clusters, list_from, oriented, turned};
pub use census::{Survey, Tally, census, survey};
pub use compare::{Comparison, compare};
#[cfg(test)]
pub use examination::named_growth as growth_of;
pub use examination::{Examination, examine};
pub use fate::{Fate, fate_of, run_to_fate};
pub use formation::{Sighting, formations, surroundings};
pub use growth::{Growth, Trend};
pub use identity::{Identity, Repetition, identify, repetition};
pub use measures::Measures;
#[cfg(any(test, all(feature = "player", target_arch = "wasm32")))]
pub use object_at::MACHINE_SURROUNDINGS;
pub use object_at::{POINTER_REACH, cells_of_thing_at, describe_at, nearest_live_cell};
pub use rewind::{MAX_REWIND, generation_before, rewind_objects};
#[cfg(test)]
pub use soup_searcher::MAX_LIFETIME;
pub use soup_searcher::{Ash, ObjectKind, SoupSearcher, StopReason};
pub use templates::prepare_names;

/// The most cells that are taken apart into objects.
const MAX_CELLS: u64 = 2_000_000;

/// Why a question about a pattern has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    #[error("there are no cells")]
    NoCells,
    #[error("it dies out in generation {0}")]
    DiesOut(u64),
    #[error("it does not come back to this shape within {0} generations, where the search gave up")]
    DoesNotRepeat(UBig),
    #[error("there are more than {} cells, which is too many to take apart", readable(MAX_CELLS))]
    TooManyCells,
    #[error("the pattern is more than 2^60 cells across, which is too wide to take apart")]
    TooWide,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

#[cfg(test)]
mod tests;
