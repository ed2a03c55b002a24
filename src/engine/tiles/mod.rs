//! The `tiles` engine: 64x64 bitmaps stepped with SIMD, of which only the changing rows are awake.

mod crew;
mod grid;
mod rim;
mod step;

use std::time::Duration;

use dashu_int::UBig;

use super::kernel::Circuit;
use super::{EngineError, Settings, small_cells};
use crate::job::{Pace, Signal};
use crate::pattern::{Node, Pattern, with_blocks_replaced};
use crate::rule::Rule;
use crate::world::World;
use crew::Crew;
use grid::Grid;
use step::{Source, Task};

/// Two buffers, a leaf in a snapshot, and bookkeeping.
pub const BYTES_A_TILE: usize = 2048;
const TILES_A_YIELD: usize = 8192;

pub struct Tiles {
    rule: Rule,
    circuit: Circuit,
    max_memory: usize,
    crew: Crew,
    grid: Grid,
    /// Which buffers hold the present. Under a rule that flashes, it is also the background's phase.
    parity: usize,
    /// The latest snapshot of each parity. Keeping both makes period-2 regions free to snapshot too.
    snapshots: [Pattern; 2],
    tasks: Vec<Task>,
}

impl Tiles {
    pub fn new(rule: &Rule, settings: &Settings) -> Self {
        Self {
            rule: rule.clone(),
            circuit: Circuit::new(rule),
            max_memory: settings.max_memory,
            crew: Crew::new(settings.threads),
            grid: Grid::new(),
            parity: 0,
            snapshots: Default::default(),
            tasks: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.grid.links.len() * BYTES_A_TILE
    }

    /// Takes on `world`, which has this engine's rule. The cost follows what differs from the present.
    pub async fn load(&mut self, world: &World, pace: &Pace) -> Result<(), EngineError> {
        let cells = small_cells(world)?;
        if cells.root().leaves() > (self.max_memory / BYTES_A_TILE) as u64 {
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
        for (index, (place, leaf)) in cells.blocks_changed_from(&present).enumerate() {
            let tile = self.grid.tile_at(place);
            let change = rim::write(&mut self.grid, &self.rule.topology, self.parity, tile, leaf.rows());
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
    pub async fn advance(&mut self, remaining: &mut UBig, until: Duration, pace: &Pace) -> Result<(), EngineError> {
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
                self.parity ^= usize::from(std::mem::take(remaining) & 1u8);
            }
            work += computed + 2 + self.grid.links.len() / 4096;
            // Ending on a round number spares HashLife its small steps, should it take over.
            let is_round = remaining.trailing_zeros().is_some_and(|zeros| zeros >= 3);
            if work >= if is_round { 256 } else { 4096 } {
                work = 0;
                pace.yield_if_due().await;
                if pace.signal() != Signal::Continue || (is_round && pace.worked() >= until) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.grid.len() > self.max_memory / BYTES_A_TILE
    }

    async fn sweep(&mut self, pace: &Pace) {
        let count = self.grid.links.len();
        for first in (1..count).step_by(TILES_A_YIELD) {
            self.grid.sweep(first..count.min(first + TILES_A_YIELD));
            pace.yield_if_due().await;
        }
    }

    /// One generation. Returns how many tiles were awake.
    async fn step(&mut self, pace: &Pace) -> usize {
        let mut tasks = std::mem::take(&mut self.tasks);
        self.grid.take_awake(self.parity, &mut tasks);
        let awake = tasks.len();
        let (topology, next) = (self.rule.topology, self.parity ^ 1);
        if topology.is_bounded() {
            let places = &self.grid.places;
            let on_rim: Vec<Task> =
                tasks.extract_if(.., |task| rim::is_on_rim(&topology, places[task.tile as usize])).collect();
            for (index, task) in on_rim.into_iter().enumerate() {
                let (source, targets) = source_and_targets(&mut self.grid, &self.circuit, self.parity);
                let mut scratch = [targets[task.tile as usize].clone()];
                source.run(&mut [task], &mut scratch, task.tile as usize);
                rim::write(&mut self.grid, &topology, next, task.tile, &scratch[0].0);
                if index % 1024 == 1023 {
                    pace.yield_if_due().await;
                }
            }
        }
        for tasks in tasks.chunks_mut(TILES_A_YIELD) {
            let (source, targets) = source_and_targets(&mut self.grid, &self.circuit, self.parity);
            self.crew.run(source, tasks, targets);
            tasks.iter().for_each(|task| self.grid.note(next, task.tile, task.change));
            if tasks.len() == TILES_A_YIELD {
                pace.yield_if_due().await;
            }
        }
        (self.tasks, self.parity) = (tasks, next);
        awake
    }

    pub async fn snapshot(&mut self, pace: &Pace) -> Pattern {
        let mut stale = Vec::new();
        self.grid.parities[self.parity].stale.drain(|tile| stale.push(tile));
        let mut blocks = Vec::with_capacity(stale.len());
        for tiles in stale.chunks(TILES_A_YIELD) {
            for &tile in tiles {
                let (place, present) = (self.grid.places[tile as usize], &self.grid.parities[self.parity]);
                let rows = &present.tiles[tile as usize].0;
                let leaf = match self.rule.topology.is_bounded() {
                    true => Node::leaf(&rim::confined(&self.rule.topology, place, rows)),
                    false => Node::leaf(rows),
                };
                if !leaf.is_empty() || present.published[tile as usize] {
                    self.grid.parities[self.parity].published[tile as usize] = !leaf.is_empty();
                    blocks.push((place, leaf));
                }
            }
            pace.yield_if_due().await;
        }
        let [present, other] = [self.parity, self.parity ^ 1].map(|parity| &self.snapshots[parity]);
        self.snapshots[self.parity] = with_blocks_replaced(present, other, blocks, pace).await;
        self.snapshots[self.parity].clone()
    }
}

fn source_and_targets<'a>(
    grid: &'a mut Grid,
    circuit: &'a Circuit,
    parity: usize,
) -> (Source<'a>, &'a mut [grid::Tile]) {
    let [even, odd] = &mut grid.parities;
    let (present, next) = if parity == 0 { (even, odd) } else { (odd, even) };
    (Source { circuit, flashed: parity == 1, tiles: &present.tiles, links: &grid.links }, &mut next.tiles)
}
