//! Engines, which only evolve: each loads a pattern, advances it, and gives a snapshot.
//!
//! `list` is the simple reference that the others are tested against. `auto` lets one engine lead, and gives the other
//! trials in a small share of the time. A new engine is a folder that implements `Algorithm`, listed in [`Engine`].
//!
//! With more states, the engines keep a byte for each cell. Rules that count neighbours have a SIMD kernel, and rule
//! tables go through a cache of the neighbourhoods that they have met. Larger than Life runs on `blocks`: a square
//! neighbourhood rolls 16-bit counts from row to row, and other shapes use summed-area tables.

mod algorithm;
mod blocks;
mod evolver;
mod hashlife;
mod kernel;
mod list;
mod memory;
mod progress;
mod race;

mod reference;
mod soup_grid;
mod stepper;
mod thread_pool;
mod tiles;

use serde::{Deserialize, Serialize};

use crate::edition::IS_SMALL_PLAYER;
use crate::pattern::{MAX_LEVEL, MAX_SMALL_LEVEL, Pattern};
use crate::rule::Rule;
use crate::world::World;
use algorithm::Description;
pub use evolver::{Advance, Evolver};
pub use memory::give_back_memory;
pub use reference::StateGrid;
pub use soup_grid::{GridOverflow, GridSnapshot, SoupGrid};
pub use stepper::Stepper;

/// The choice of engine. Options files store these names, in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    /// Whichever wins the race.
    #[default]
    Auto,
    List,
    Tiles,
    HashLife,
}

impl Engine {
    /// Of those that race, the first that can run a world usually starts in the lead.
    pub const ALL: [Self; 4] = [Self::Auto, Self::List, Self::Tiles, Self::HashLife];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its `Algorithm`s for a rule. `Auto` has none of its own.
    fn descriptions(self, rule: &Rule) -> Vec<Description> {
        match self {
            Self::Auto => Vec::new(),
            Self::HashLife => vec![hashlife::for_rule(rule)],
            _ if IS_SMALL_PLAYER => Vec::new(),
            Self::List => vec![list::for_rule(rule)],
            Self::Tiles => tiles::for_rule(rule),
        }
    }
}

/// Which engine runs, and how much of the machine it may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub engine: Engine,
    pub threads: usize,
    /// In bytes.
    pub max_memory: usize,
    /// How much of the limit the rest of the process uses.
    pub taken_memory: usize,
}

/// Modest enough for any machine and for the browser.
impl Default for Settings {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: 1, max_memory: 512 << 20, taken_memory: 0 }
    }
}

impl Settings {
    /// What the engines have between them. A limit that the process has passed already still leaves them a little.
    pub fn room(&self) -> usize {
        const LEAST_ROOM: usize = 2 << 20;
        self.max_memory.saturating_sub(self.taken_memory).max(self.max_memory.min(LEAST_ROOM))
    }
}

/// Why an engine cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    #[error("the pattern needs more than the memory limit of {} MB", megabytes(*.0))]
    OutOfMemory(usize),
    /// Other work has the rest.
    #[error("the pattern needs more than its share of the memory limit, {} MB", megabytes(*.0))]
    OutOfShare(usize),
    #[error("the hashlife engine runs only the unbounded plane; use tiles or auto for a bounded world")]
    BoundedWorld,
    #[error(
        "the hashlife engine looks only at the nearest cells, and not at their places; use tiles or auto for this rule"
    )]
    LongRange,
    #[error("the cells are more than 2^60 apart, which only the hashlife engine runs, and not under every rule")]
    TooWide,
    #[error("the pattern has reached the edge of the plane, 2^{MAX_LEVEL} cells across")]
    TooLarge,
}

/// To one decimal, without the code for printing floats, which the small player lacks.
fn megabytes(bytes: usize) -> String {
    let tenths = (bytes as f64 * 10.0 / f64::from(1 << 20)).round() as u64;
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// The cells in a tree whose coordinates are machine integers, and absolute in a bounded world.
pub fn small_cells(world: &World) -> Result<Pattern, EngineError> {
    let cells = match world.cells.level() {
        _ if world.rule.topology.is_bounded() => world.cells.small(),
        ..=MAX_SMALL_LEVEL => Some(world.cells.clone()),
        _ => Some(world.cells.compact()).filter(|cells| cells.level() <= MAX_SMALL_LEVEL),
    };
    cells.ok_or(EngineError::TooWide)
}

#[cfg(test)]
pub mod tests;
