//! Engines, which only evolve: each loads a pattern, advances it, and gives a snapshot.

mod algorithm;
mod evolver;
mod hashlife;
mod kernel;
mod list;
mod memory;
mod progress;
mod race;
mod ranged;
mod reference;
mod soup_grid;
mod stepper;
mod thread_pool;
mod tiles;

use serde::{Deserialize, Serialize};

use crate::pattern::{MAX_LEVEL, MAX_SMALL_LEVEL, Pattern};
use crate::rule::Rule;
use crate::world::World;
use algorithm::Description;
pub use evolver::{Advance, Evolver};
pub use memory::give_back_memory;
pub use reference::StateGrid;
pub use soup_grid::{GridOverflow, GridSnapshot, SoupGrid};
pub use stepper::Stepper;

/// Makes [`Engine`] from a list of variants, each with its name and the function that picks its `Algorithm` for a rule.
macro_rules! engines {
    ($($variant:ident, $name:literal => $for_rule:path,)*) => {
        /// The choice of engine. Options files store these names, in lower case.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Engine {
            /// Whichever wins the race.
            #[default]
            Auto,
            $($variant,)*
        }

        impl Engine {
            pub const ALL: [Self; [Engine::Auto, $(Engine::$variant),*].len()] = [Self::Auto, $(Self::$variant),*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    Self::Auto => "auto",
                    $(Self::$variant => $name,)*
                }
            }

            /// `None` for `Auto`, which is no engine of its own.
            fn description(self, rule: &Rule) -> Option<Description> {
                match self {
                    Self::Auto => None,
                    $(Self::$variant => Some($for_rule(rule)),)*
                }
            }
        }
    };
}

// Every engine. Of those that race, the first that can run a world usually starts in the lead.
engines! {
    List, "list" => list::for_rule,
    Tiles, "tiles" => tiles::for_rule,
    HashLife, "hashlife" => hashlife::for_rule,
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
    /// The memory left for all engines together. They get a little even if the process is over its limit.
    fn room(&self) -> usize {
        const LEAST_ROOM: usize = 2 << 20;
        self.max_memory.saturating_sub(self.taken_memory).max(self.max_memory.min(LEAST_ROOM))
    }
}

/// Why an engine cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    #[error("the pattern needs more than the memory limit of {:.1} MB", *.0 as f64 / (1 << 20) as f64)]
    OutOfMemory(usize),
    #[error("the hashlife engine runs only the unbounded plane; use tiles or auto for a bounded world")]
    BoundedWorld,
    #[error("the hashlife engine looks only at the nearest cells; use tiles or auto for Larger than Life")]
    LongRange,
    #[error("the cells are more than 2^60 apart, which only the hashlife engine runs, and not in Larger than Life")]
    TooWide,
    #[error("the pattern has reached the edge of the plane, 2^{MAX_LEVEL} cells across")]
    TooLarge,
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
