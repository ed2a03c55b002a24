//! The `tiles` engine: squares of 64 x 64 cells stepped with SIMD, of which only the changing rows are awake.

mod bits;
mod bytes;
mod edge;
mod grid;
mod share;
mod tile;

use std::time::Duration;

use dashu_int::UBig;

use super::algorithm::{Algorithm, Description, Style};
use super::ranged::Blocks;
use super::thread_pool::ThreadPool;
use super::{EngineError, Settings, small_cells};
use crate::job::{Pace, Signal};
use crate::pattern::{Block, Pattern, with_blocks_replaced};
use crate::rule::{Family, Rule};
use crate::world::World;
use bits::BitTile;
use bytes::ByteTile;
use grid::Grid;
use tile::{Source, Task, Tile};

/// The tiles that suit a rule.
pub fn for_rule(rule: &Rule) -> Description {
    match rule.family() {
        Family::Ranged(_) => Description::of::<Blocks>(),
        _ if rule.two_state().is_some() => Description::of::<Tiles<BitTile>>(),
        _ => Description::of::<Tiles<ByteTile>>(),
    }
}

/// A world as a grid of tiles.
struct Tiles<T: Tile> {
    rule: Rule,
    kernel: T::Kernel,
    max_memory: usize,
    thread_pool: ThreadPool,
    grid: Grid<T>,
    /// Which buffers hold the present. Under a rule that flashes, it is also the background's phase.
    parity: usize,
    /// The latest snapshot of each parity. Keeping both makes period-2 regions free to snapshot too.
    snapshots: [Pattern; 2],
    /// Kept between generations only for its allocation.
    tasks: Vec<Task>,
}

impl<T: Tile> Algorithm for Tiles<T> {
    const STYLE: Style = Style::Steady { bytes_a_leaf: T::BYTES };

    fn new(rule: &Rule, settings: &Settings) -> Self {
        Self {
            rule: rule.clone(),
            kernel: T::kernel(rule),
            max_memory: settings.max_memory,
            thread_pool: ThreadPool::new(settings.threads),
            grid: Grid::new(),
            parity: 0,
            snapshots: Default::default(),
            tasks: Vec::new(),
        }
    }

    fn bytes(&self) -> usize {
        self.grid.links.len() * T::BYTES
    }

    fn leaves(&self) -> Option<u64> {
        Some(self.grid.links.len() as u64)
    }

    /// The cost follows what differs from the present.
    async fn load(&mut self, world: &World, pace: &Pace) -> Result<(), EngineError> {
        let cells = small_cells(world)?;
        if cells.root().leaves() > (self.max_memory / T::BYTES) as u64 {
            return Err(EngineError::OutOfMemory(self.max_memory));
        }
        if self.rule.flashes() {
            self.parity = usize::from(world.flashed);
        }
        if cells.centre() != self.snapshots[0].centre() {
            self.grid = Grid::new();
            self.snapshots = [(); 2].map(|()| Pattern::default().translated(cells.centre()));
        }
        if self.grid.len() == 0 {
            self.grid.reserve(cells.root().leaves() as usize * 5 / 4);
        }
        let present = self.snapshot(pace).await;
        for (index, Block { place, leaf }) in cells.blocks_changed_from(&present).enumerate() {
            let tile = self.grid.tile_at(place);
            let change = edge::write(&mut self.grid, &self.rule.topology, self.parity, tile, &T::of_leaf(&leaf));
            self.grid.parities[self.parity].published[tile as usize] = !leaf.is_empty();
            // Edited rows no longer follow from the other buffer, so they must be computed from it afresh.
            if change.rows != 0 {
                self.grid.wake(self.parity ^ 1, tile, change.rows);
            }
            if index % 1024 == 1023 {
                pace.yield_if_due().await;
            }
        }
        self.grid.parities[self.parity].stale.drain(|_| ());
        self.snapshots[self.parity] = cells;
        Ok(())
    }

    /// Runs at least one of the `remaining` generations, and goes on until the job has worked for
    /// `until` or is asked to end.
    async fn advance(&mut self, remaining: &mut UBig, until: Duration, pace: &Pace) -> Result<(), EngineError> {
        let mut work = 0;
        while !remaining.is_zero() {
            if self.grid.is_due_a_sweep() || self.is_full() {
                self.sweep(pace).await;
            }
            if self.is_full() {
                return Err(EngineError::OutOfMemory(self.max_memory));
            }
            let computed = self.step(pace).await;
            *remaining -= 1u8;
            if computed == 0 && self.grid.is_asleep() {
                // Nothing can wake again, so only the parity of the generations that remain matters.
                self.parity ^= usize::from(&*remaining & 1u8);
                *remaining = UBig::ZERO;
            }
            work += computed + 2 + self.grid.links.len() / 4096;
            // Ending on a round number spares HashLife its small steps, should it take over.
            let is_round = remaining.trailing_zeros().is_some_and(|zeros| zeros >= 3);
            let work_a_yield = if is_round { 256 } else { 4096 };
            if work >= work_a_yield {
                work = 0;
                pace.yield_if_due().await;
                if pace.signal() != Signal::Continue || (is_round && pace.worked() >= until) {
                    break;
                }
            }
        }
        Ok(())
    }

    async fn snapshot(&mut self, pace: &Pace) -> Pattern {
        let mut stale = Vec::new();
        self.grid.parities[self.parity].stale.drain(|tile| stale.push(tile));
        let mut blocks = Vec::with_capacity(stale.len());
        for tiles in stale.chunks(Self::TILES_A_YIELD) {
            for &tile in tiles {
                let place = self.grid.places[tile as usize];
                let present = &mut self.grid.parities[self.parity];
                let leaf = edge::confined(&self.rule.topology, place, &present.tiles[tile as usize]);
                if !leaf.is_empty() || present.published[tile as usize] {
                    present.published[tile as usize] = !leaf.is_empty();
                    blocks.push(Block { place, leaf });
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

impl<T: Tile> Tiles<T> {
    /// Larger tiles take longer in proportion.
    const TILES_A_YIELD: usize = (16 << 20) / T::BYTES;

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

    /// One generation. Returns how many tiles were awake.
    async fn step(&mut self, pace: &Pace) -> usize {
        let mut tasks = std::mem::take(&mut self.tasks);
        self.grid.take_awake(self.parity, &mut tasks);
        let awake = tasks.len();
        let topology = self.rule.topology;
        let next = self.parity ^ 1;
        if topology.is_bounded() {
            let places = &self.grid.places;
            let on_edge: Vec<Task> =
                tasks.extract_if(.., |task| edge::is_on_edge(&topology, places[task.tile as usize])).collect();
            for (index, task) in on_edge.into_iter().enumerate() {
                let (source, targets) = source_and_targets(&mut self.grid, &self.kernel, self.parity);
                let mut scratch = [targets[task.tile as usize].clone()];
                T::run(&source, &mut [task], &mut scratch, task.tile as usize);
                edge::write(&mut self.grid, &topology, next, task.tile, &scratch[0]);
                if index % 1024 == 1023 {
                    pace.yield_if_due().await;
                }
            }
        }
        for tasks in tasks.chunks_mut(Self::TILES_A_YIELD) {
            let (source, targets) = source_and_targets(&mut self.grid, &self.kernel, self.parity);
            share::run(&self.thread_pool, &source, tasks, targets);
            for task in &*tasks {
                self.grid.note(next, task.tile, task.change);
            }
            if tasks.len() == Self::TILES_A_YIELD {
                pace.yield_if_due().await;
            }
        }
        self.tasks = tasks;
        self.parity = next;
        awake
    }
}

/// The buffers of this parity to read, and those of the other to write.
fn source_and_targets<'a, T: Tile>(
    grid: &'a mut Grid<T>,
    kernel: &'a T::Kernel,
    parity: usize,
) -> (Source<'a, T>, &'a mut [T]) {
    let [mut present, mut next] = grid.parities.each_mut();
    if parity == 1 {
        std::mem::swap(&mut present, &mut next);
    }
    let source = Source { kernel, flashed: parity == 1, tiles: &present.tiles, links: &grid.links };
    (source, &mut next.tiles)
}
