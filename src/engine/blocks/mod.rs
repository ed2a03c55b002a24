//! The `tiles` engine for the rules that have a [`Kernel`], such as Larger than Life. Its tiles grow with the range.

mod area;
mod counter;
mod field;
mod kernel;
mod square;

use std::time::Duration;

use dashu_int::UBig;
use rustc_hash::FxHashSet;

use super::algorithm::{Algorithm, Style};
use super::thread_pool::ThreadPool;
use super::{EngineError, Settings, small_cells};
use crate::job::{Pace, Signal};
use crate::pattern::{Block, Cell, LEAF_LEVEL, LEAF_SIDE, NO_STATES, Node, Pattern, Place, Site, with_blocks_replaced};
use crate::rule::{Rule, Topology};
use crate::world::World;
use area::{Area, Patch};
use field::Field;
pub use kernel::Kernel;
use kernel::Phase;

const BYTES_A_LEAF: usize = 12 << 10;
/// In additions, as [`Kernel::cost`] has them.
const COST_A_THREAD: usize = if cfg!(test) { 1 } else { 1 << 20 };
const COST_A_YIELD: usize = 1 << 25;
const GENERATIONS_A_SWEEP: u64 = 32;

/// A world as a field of blocks.
pub struct Blocks {
    rule: Rule,
    kernel: Kernel,
    field: Field,
    phase: Phase,
    max_memory: usize,
    thread_pool: ThreadPool,
    snapshot: Pattern,
    /// The top-left cell of each leaf that has changed since the snapshot.
    stale: FxHashSet<Cell>,
    steps: u64,
}

impl Algorithm for Blocks {
    const STYLE: Style = Style::Steady { bytes_a_leaf: BYTES_A_LEAF };

    fn new(rule: &Rule, settings: &Settings) -> Self {
        Self {
            rule: rule.clone(),
            kernel: Kernel::new(rule),
            field: Field::new(rule.transition().reach(), &rule.topology),
            phase: Phase { odd_phase: false, parity: Cell::ORIGIN },
            max_memory: settings.max_memory,
            thread_pool: ThreadPool::new(settings.threads),
            snapshot: Pattern::default(),
            stale: FxHashSet::default(),
            steps: 0,
        }
    }

    fn set_memory(&mut self, bytes: usize) {
        self.max_memory = bytes;
    }

    fn bytes(&self) -> usize {
        self.field.bytes()
    }

    /// The cost is proportional to the difference from the cells that are already loaded.
    async fn load(&mut self, world: &World, pace: &Pace) -> Result<(), EngineError> {
        let cells = small_cells(world)?;
        let mut present = self.snapshot(pace).await;
        // The field is taken out meanwhile, so that a failure leaves an empty engine and not half a world.
        let blank = Field::new(self.rule.transition().reach(), &self.rule.topology);
        let mut field = std::mem::replace(&mut self.field, blank);
        self.snapshot = Pattern::default().translated(cells.centre());
        if cells.centre() != present.centre() {
            field = Field::new(self.rule.transition().reach(), &self.rule.topology);
            present = self.snapshot.clone();
        }
        for (index, Block { place, leaf }) in cells.blocks_changed_from(&present).enumerate() {
            let area = Area::square(Cell::new(place.column, place.row) * LEAF_SIDE, LEAF_SIDE);
            field.write(&Patch { area, states: leaf.states().as_flattened().into() });
            if field.bytes() > self.max_memory {
                return Err(EngineError::OutOfMemory(self.max_memory));
            }
            if index % 256 == 255 {
                pace.yield_if_due().await;
            }
        }
        self.phase = Phase { odd_phase: world.odd_phase, parity: self.rule.topology.parity(cells.centre()) };
        self.field = field;
        self.snapshot = cells;
        Ok(())
    }

    async fn advance(&mut self, remaining: &mut UBig, until: Duration, pace: &Pace) -> Result<(), EngineError> {
        while !remaining.is_zero() {
            if self.steps.is_multiple_of(GENERATIONS_A_SWEEP) || self.bytes() > self.max_memory {
                self.field.sweep();
            }
            if self.bytes() > self.max_memory {
                return Err(EngineError::OutOfMemory(self.max_memory));
            }
            let is_at_rest = !self.step(pace).await;
            *remaining = if is_at_rest { UBig::ZERO } else { &*remaining - 1u8 };
            pace.yield_if_due().await;
            if pace.signal() != Signal::Continue || pace.worked() >= until {
                break;
            }
        }
        Ok(())
    }

    async fn snapshot(&mut self, pace: &Pace) -> Pattern {
        let mut blocks = Vec::with_capacity(self.stale.len());
        for corner in std::mem::take(&mut self.stale) {
            let mut states = NO_STATES;
            if let Some(block) = self.field.block_at(corner) {
                for (y, row) in (0..).zip(&mut states) {
                    row.copy_from_slice(block.run(corner + Cell::new(0, y), LEAF_SIDE as usize));
                }
            }
            let place = Place { column: corner.x >> LEAF_LEVEL, row: corner.y >> LEAF_LEVEL };
            blocks.push(Block { place, leaf: Node::of_states(&states) });
            if blocks.len().is_multiple_of(256) {
                pace.yield_if_due().await;
            }
        }
        self.snapshot = with_blocks_replaced(&self.snapshot, &self.snapshot, blocks, pace).await;
        self.snapshot.clone()
    }
}

impl Blocks {
    /// One generation. Says whether there was anything to compute.
    async fn step(&mut self, pace: &Pace) -> bool {
        if self.rule.has_phases() {
            self.field.wake_all();
        }
        let areas = self.field.plan();
        let mut results: Vec<Option<Patch>> = areas.iter().map(|_| None).collect();
        let mut pieces = areas.iter().zip(&mut results).peekable();
        while pieces.peek().is_some() {
            let mut cost = 0;
            let mut batch = Vec::new();
            while let Some(piece) = pieces.next_if(|_| cost < COST_A_YIELD * self.thread_pool.threads_for(usize::MAX)) {
                cost = self.kernel.cost(*piece.0).saturating_add(cost);
                batch.push(piece);
            }
            let Self { kernel, field, phase, thread_pool, .. } = &*self;
            let threads = thread_pool.threads_for(batch.len().min(cost / COST_A_THREAD));
            thread_pool.run(threads, batch, |(&area, result)| *result = kernel.step(&field.window(area), *phase));
            pace.yield_if_due().await;
        }
        for patch in results.into_iter().flatten() {
            if let Some(changed) = self.field.write(&patch) {
                self.stale.extend(changed.squares(LEAF_LEVEL).map(|leaf| leaf.start));
            }
        }
        self.phase.odd_phase ^= self.rule.has_phases();
        self.steps += 1;
        !areas.is_empty()
    }
}

/// One generation of a list of sites in reading order, on the unbounded plane.
pub fn next_generation(sites: &[Site], rule: &Rule, kernel: &Kernel, odd_phase: bool) -> Vec<Site> {
    let mut field = Field::new(rule.transition().reach(), &Topology::default());
    for site in sites {
        field.set(*site);
    }
    let mut next = Vec::new();
    for area in field.plan() {
        let Some(patch) = kernel.step(&field.window(area), Phase { odd_phase, parity: Cell::ORIGIN }) else { continue };
        let area = patch.area;
        for (y, row) in (area.start.y..).zip(patch.states.chunks(area.width())) {
            let sites = (area.start.x..).zip(row).map(|(x, &state)| Site { cell: Cell::new(x, y), state });
            next.extend(sites.filter(|site| site.state != 0));
        }
    }
    next.sort_unstable();
    next
}
