//! The `tiles` engine: squares of 64 x 64 cells stepped with SIMD, of which only the changing rows are awake.
//!
//! A row is awake if it differs from two generations ago, so still and period-2 regions cost nothing. A busy generation
//! is cut into shares, four for each thread. Only new tiles and the edge of a bounded world are left to one thread.
//! Prefetching square tiles, and waking neighbours without branches, gain nothing measurable. On the plane, they race
//! against [`wide`] ones.

mod bits;
mod bytes;
mod edge;
mod grid;
mod layout;
mod share;
#[cfg(test)]
mod tests;
mod tile;
mod waking;
mod wide;

use std::time::Duration;

use dashu_int::UBig;

use super::algorithm::{Algorithm, Description, Style};
use super::blocks::{Blocks, Kernel};
use super::thread_pool::ThreadPool;
use super::{EngineError, Settings, small_cells};
use crate::job::{Pace, Signal};
use crate::pattern::{Block, Pattern, Place, with_blocks_replaced};
use crate::rule::Rule;
use crate::world::World;
use bits::BitTile;
use bytes::ByteTile;
use grid::Grid;
use layout::Layout;
use share::{Generation, Leftovers};
use waking::GROUP;
use wide::WideTile;

/// Ending on a multiple of this spares HashLife its small steps, should it take over.
const ROUND: usize = 16;

/// The tiles that suit a rule. If there are several kinds, they race each other.
pub fn for_rule(rule: &Rule) -> Vec<Description> {
    match rule.tables() {
        _ if Kernel::suits(rule) => vec![Description::of::<Blocks>()],
        None => vec![Description::of::<Tiles<ByteTile>>()],
        Some(_) if rule.topology.is_bounded() => vec![Description::of::<Tiles<BitTile>>()],
        Some(_) => vec![Description::of::<Tiles<BitTile>>(), Description::of::<Tiles<WideTile>>()],
    }
}

/// A world as a grid of tiles.
struct Tiles<T: Layout> {
    rule: Rule,
    kernel: T::Kernel,
    max_memory: usize,
    thread_pool: ThreadPool,
    grid: Grid<T>,
    /// Which buffers hold the present.
    parity: usize,
    /// The phase of each parity's buffers.
    odd_phases: [bool; 2],
    /// The latest snapshot of each parity. Keeping both makes period-2 regions free to snapshot too.
    snapshots: [Pattern; 2],
    /// How many tiles the last generation computed, which is the best guess for the next.
    busy_tiles: usize,
    /// Those of the last visit, and their allocations.
    leftovers: Leftovers,
}

impl<T: Layout> Algorithm for Tiles<T> {
    const STYLE: Style = Style::Steady { bytes_a_leaf: T::BYTES / T::LEAVES };
    const STRIDE: usize = T::GENERATIONS;

    fn new(rule: &Rule, settings: &Settings) -> Self {
        Self {
            rule: rule.clone(),
            kernel: T::kernel(rule),
            max_memory: settings.max_memory,
            thread_pool: ThreadPool::new(settings.threads),
            grid: Grid::new(),
            parity: 0,
            odd_phases: [false, true],
            snapshots: Default::default(),
            busy_tiles: 0,
            leftovers: Leftovers::default(),
        }
    }

    fn set_memory(&mut self, bytes: usize) {
        self.max_memory = bytes;
    }

    fn bytes(&self) -> usize {
        self.grid.links.len() * T::BYTES
    }

    fn leaves(&self) -> Option<u64> {
        Some((self.grid.links.len() * T::LEAVES) as u64)
    }

    fn is_cramped(&self) -> bool {
        // A visit adds many tiles at once, and a handover needs room for a snapshot beside them.
        T::GENERATIONS > 1 && Algorithm::bytes(self) > self.max_memory / 3
    }

    /// The cost is proportional to the difference from the cells that are already loaded.
    async fn load(&mut self, world: &World, pace: &Pace) -> Result<(), EngineError> {
        let cells = small_cells(world)?;
        if cells.root().leaves() > (self.max_memory / T::BYTES * T::LEAVES) as u64 {
            return Err(EngineError::OutOfMemory(self.max_memory));
        }
        let has_other_phase = self.rule.has_phases() && self.odd_phases[self.parity] != world.odd_phase;
        if has_other_phase && T::GENERATIONS == 1 {
            self.parity ^= 1;
        } else if has_other_phase || T::GENERATIONS > 1 && self.grid.len() == 0 {
            self.odd_phases = [world.odd_phase; 2];
            T::wake_all(&mut self.grid);
        }
        if cells.centre() != self.snapshots[0].centre() {
            self.grid = Grid::new();
            self.snapshots = [(); 2].map(|()| Pattern::default().translated(cells.centre()));
        }
        if self.grid.len() == 0 {
            self.grid.reserve(cells.root().leaves() as usize / T::LEAVES * 5 / 4);
        }
        let present = self.snapshot(pace).await;
        for (index, block) in cells.blocks_changed_from(&present).enumerate() {
            let (tile, change) = T::put_leaf(&mut self.grid, &self.rule.topology, self.parity, &block);
            let published = &mut self.grid.parities[self.parity].published[tile as usize];
            *published = !block.leaf.is_empty() || (T::LEAVES > 1 && *published);
            // Edited rows no longer follow from the other buffer, so they must be computed from it afresh.
            if change.rows != 0 {
                self.grid.parities[self.parity ^ 1].flags.wake::<false>(tile, change.rows);
            }
            if index % 1024 == 1023 {
                pace.yield_if_due().await;
            }
        }
        let edited = self.grid.parities[self.parity].flags.take_stale();
        self.busy_tiles = self.busy_tiles.max(edited.len());
        self.snapshots[self.parity] = cells;
        Ok(())
    }

    /// Runs at least one of the `remaining` generations, and goes on until the job has worked for
    /// `until` or is asked to end.
    async fn advance(&mut self, remaining: &mut UBig, until: Duration, pace: &Pace) -> Result<(), EngineError> {
        while !remaining.is_zero() {
            if self.grid.is_due_a_sweep() || self.is_full() {
                self.sweep(pace).await;
            }
            if self.is_full() {
                return Err(EngineError::OutOfMemory(self.max_memory));
            }
            let threads = self.thread_pool.threads_for(self.busy_tiles / T::TASKS_A_THREAD);
            let odd = &*remaining % T::GENERATIONS;
            if odd > 0 {
                self.visit_briefly(odd, threads, pace).await;
                *remaining -= odd;
            } else if self.busy_tiles > Self::TILES_A_YIELD * threads {
                self.step_in_parts(T::GENERATIONS, threads, pace).await;
                *remaining -= T::GENERATIONS;
            } else {
                *remaining -= self.step_for_a_while(remaining, threads);
            }
            if self.busy_tiles == 0 && self.grid.is_asleep() {
                // Nothing can wake again, so only the parity of the visits that remain matters.
                self.parity ^= &*remaining % (2 * T::GENERATIONS) / T::GENERATIONS;
                *remaining = UBig::ZERO;
            }
            pace.yield_if_due().await;
            let is_round = remaining.trailing_zeros().is_some_and(|zeros| zeros >= ROUND.ilog2() as usize);
            if pace.signal() != Signal::Continue || (is_round && pace.worked() >= until) {
                break;
            }
        }
        Ok(())
    }

    async fn snapshot(&mut self, pace: &Pace) -> Pattern {
        let stale = self.grid.parities[self.parity].flags.take_stale();
        let mut blocks = Vec::with_capacity(stale.len());
        for tiles in stale.chunks(Self::TILES_A_YIELD) {
            for &tile in tiles {
                let place = self.grid.places[tile as usize];
                let present = &mut self.grid.parities[self.parity];
                let was_published = std::mem::take(&mut present.published[tile as usize]);
                for index in 0..T::LEAVES {
                    let leaf = present.tiles[tile as usize].leaf(index, &self.rule.topology, place);
                    present.published[tile as usize] |= !leaf.is_empty();
                    if !leaf.is_empty() || was_published {
                        blocks.push(Block {
                            place: Place { column: place.column * T::LEAVES as i64 + index as i64, ..place },
                            leaf,
                        });
                    }
                }
            }
            pace.yield_if_due().await;
        }
        let present = &self.snapshots[self.parity];
        let other = &self.snapshots[self.parity ^ 1];
        self.snapshots[self.parity] = with_blocks_replaced(present, other, blocks, pace).await;
        self.snapshots[self.parity].clone()
    }
}

impl<T: Layout> Tiles<T> {
    /// Larger tiles take longer in proportion.
    const TILES_A_YIELD: usize = (16 << 20) / T::BYTES / T::GENERATIONS.div_ceil(4);

    fn is_full(&self) -> bool {
        self.grid.len() > self.max_memory / T::BYTES
    }

    /// Frees the tiles that are empty and asleep.
    async fn sweep(&mut self, pace: &Pace) {
        let count = self.grid.links.len();
        for first in (1..count).step_by(Self::TILES_A_YIELD) {
            self.grid.sweep(first..count.min(first + Self::TILES_A_YIELD));
            pace.yield_if_due().await;
        }
    }

    /// Runs whole generations until the job is due to yield. Returns how many.
    fn step_for_a_while(&mut self, remaining: &UBig, threads: usize) -> usize {
        let most = usize::try_from(remaining).unwrap_or(usize::MAX) / T::GENERATIONS;
        let odd = remaining % ROUND;
        // Handing the work to other threads takes a while too.
        let least_work = if threads == 1 { 256 } else { Self::TILES_A_YIELD * threads };
        let most_work = Self::TILES_A_YIELD * threads * if threads == 1 { 1 } else { 4 };
        let most_tiles = self.max_memory / T::BYTES;
        let Self { grid, parity, busy_tiles, leftovers, .. } = self;
        let generation = Generation {
            kernel: &self.kernel,
            topology: &self.rule.topology,
            pool: &self.thread_pool,
            generations: T::GENERATIONS,
            odd_phases: self.odd_phases,
        };
        let visits = self.thread_pool.enter(threads, || {
            let mut work = 0;
            for count in 1..=most {
                *busy_tiles =
                    generation.compute(grid, *parity, 0..grid.links.len().div_ceil(GROUP), threads, leftovers);
                *parity ^= 1;
                work += *busy_tiles + 2 + grid.links.len() / 4096;
                let enough = if count * T::GENERATIONS % ROUND == odd { least_work } else { most_work };
                if work >= enough || *busy_tiles == 0 || grid.len() > most_tiles {
                    return count;
                }
            }
            most
        });
        visits * T::GENERATIONS
    }

    /// A visit of fewer generations than usual. What sleeps through one kind of visit need not through another.
    async fn visit_briefly(&mut self, generations: usize, threads: usize, pace: &Pace) {
        T::wake_all(&mut self.grid);
        self.busy_tiles = self.grid.links.len();
        self.step_in_parts(generations, threads, pace).await;
        self.odd_phases = self.odd_phases.map(|odd_phase| odd_phase != (generations % 2 == 1));
        T::wake_all(&mut self.grid);
    }

    /// Runs one visit that is too long to compute without yielding.
    async fn step_in_parts(&mut self, generations: usize, threads: usize, pace: &Pace) {
        let generation = Generation {
            kernel: &self.kernel,
            topology: &self.rule.topology,
            pool: &self.thread_pool,
            generations,
            odd_phases: self.odd_phases,
        };
        let groups = self.grid.links.len().div_ceil(GROUP);
        let length = (groups * threads).div_ceil(self.busy_tiles.div_ceil(Self::TILES_A_YIELD));
        self.busy_tiles = 0;
        for first in (0..groups).step_by(length) {
            let part = first..groups.min(first + length);
            self.busy_tiles += generation.compute(&mut self.grid, self.parity, part, threads, &mut self.leftovers);
            pace.yield_if_due().await;
        }
        self.parity ^= 1;
    }
}
