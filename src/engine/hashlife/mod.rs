//! The `hashlife` engine: Gosper's algorithm, which computes each distinct piece of space and time
//! once. It runs every rule of the nearest cells, on the unbounded plane only.
//!
//! Its leaves are 32 x 32, and it works on each level in batches, so that many cache misses are in flight at once. Every
//! thread starts from the root and defers the nodes that another has claimed; they share only lock-free hash tables.
//! About half of its time is lookups. Other batch sizes and step sizes gain nothing, and placing a node near its children
//! is slower.

mod bits;
mod branch;
mod bridge;
mod bytes;
mod collect;
mod leaf;
mod step;
mod store;
mod table;
mod worker;

use std::time::Duration;

use dashu_int::UBig;

use super::algorithm::{Algorithm, Description, Style};
use super::{EngineError, Settings};
use crate::job::{Pace, Signal};
use crate::pattern::{MAX_LEVEL, MIN_LEVEL, Pattern, Point, Rows};
use crate::rule::Rule;
use crate::world::World;
use bits::BitLeaf;
use bridge::{Bridge, exported_bytes};
use bytes::ByteLeaf;
use leaf::Leaf;
use step::{Step, Unfinished};
use store::{Full, Need, Root, Store};

/// The two-state base case runs 2^4 generations, so smaller steps save nothing.
const FIRST_EXPONENT: usize = 4;
/// Each doubling of the run is split into several steps, since one long step computes much that short ones never need.
const STEPS_A_DOUBLING: usize = 3;
/// When someone is waiting to see each step, steps shrink once they take this long.
const LONG_STEP: Duration = Duration::from_millis(200);

/// HashLife with the leaves that suit a rule.
pub fn for_rule(rule: &Rule) -> Description {
    if rule.tables().is_some() {
        Description::of::<HashLife<BitLeaf>>()
    } else {
        Description::of::<HashLife<ByteLeaf>>()
    }
}

/// Estimates the size of a pattern's leaf: a bit plane for each bit of a state, plus an occupancy plane if there are
/// more than two states.
fn leaf_bytes(states: usize) -> usize {
    const OVERHEAD: usize = 48;
    let planes = (states - 1).ilog2() as usize + 1;
    size_of::<Rows>() * (planes + usize::from(states > 2)) + OVERHEAD
}

/// A world as a hash-consed quadtree, whose nodes memoise their results.
struct HashLife<L: Leaf> {
    kernel: L::Kernel,
    /// Whether odd and even generations follow different tables.
    has_phases: bool,
    /// The background's phase.
    odd_phase: bool,
    /// The memory limit for the store and the snapshots together.
    max_memory: usize,
    /// What a pattern's leaf takes under this rule.
    leaf_bytes: usize,
    store: Store<L>,
    bridge: Bridge,
    centre: Point,
    /// Steps start small and double, which gives early progress and measures the pattern cheaply.
    max_exponent: usize,
    steps_at_max: usize,
}

impl<L: Leaf> Algorithm for HashLife<L> {
    const STYLE: Style = Style::Leaping;

    fn check(rule: &Rule) -> Result<(), EngineError> {
        if rule.needs_blocks() {
            return Err(EngineError::LongRange);
        }
        if rule.topology.is_bounded() {
            return Err(EngineError::BoundedWorld);
        }
        Ok(())
    }

    fn new(rule: &Rule, settings: &Settings) -> Self {
        Self {
            kernel: L::kernel(rule),
            has_phases: rule.has_phases(),
            odd_phase: false,
            max_memory: settings.max_memory,
            leaf_bytes: leaf_bytes(rule.states()),
            store: Store::new(settings.threads, settings.max_memory),
            bridge: Bridge::default(),
            centre: Point::ORIGIN,
            max_exponent: FIRST_EXPONENT,
            steps_at_max: 0,
        }
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.bridge.bytes()
    }

    fn set_memory(&mut self, bytes: usize) {
        self.max_memory = bytes;
    }

    fn prepare_for_trial(&mut self) {
        self.max_exponent = FIRST_EXPONENT;
    }

    /// Keeps the memoised results of earlier worlds, which stay useful.
    async fn load(&mut self, world: &World, pace: &Pace) -> Result<(), EngineError> {
        let cells = &world.cells;
        let max_memory = self.max_memory;
        self.store.max_memory = self.room_for_store();
        let mut root = self.bridge.import(&mut self.store, cells.root(), cells.level(), pace).await;
        if root.is_err() {
            self.store = Store::new(self.store.thread_pool.threads_for(usize::MAX), self.store.max_memory);
            self.bridge = Bridge::default();
            root = self.bridge.import(&mut self.store, cells.root(), cells.level(), pace).await;
        }
        let id = root.map_err(|Full| EngineError::OutOfMemory(max_memory))?;
        self.store.root = Root { id, level: cells.level() };
        self.centre = cells.centre().clone();
        self.odd_phase = world.odd_phase;
        Ok(())
    }

    /// Takes one step out of the `remaining` generations, which must not be zero. It gives up, with
    /// nothing lost but time, once the job has worked for `until` or is asked to stop.
    async fn advance(&mut self, remaining: &mut UBig, until: Duration, pace: &Pace) -> Result<(), EngineError> {
        let out_of_memory = EngineError::OutOfMemory(self.max_memory);
        self.store.max_memory = self.room_for_store();
        let mut exponent = self.max_exponent.min(remaining.trailing_zeros().unwrap_or(0));
        let start = pace.worked();
        loop {
            self.frame_root(exponent, pace).await?;
            match self.step(exponent, until, pace).await {
                Ok(()) => break,
                Err(Unfinished::Interrupted) => return Ok(()),
                Err(Unfinished::Full) if exponent == 0 => return Err(out_of_memory),
                Err(Unfinished::Full) => {
                    exponent /= 2;
                    self.max_exponent = exponent;
                }
            }
        }
        *remaining -= UBig::ONE << exponent;
        if self.has_phases && exponent == 0 {
            self.odd_phase = !self.odd_phase;
        }
        let took = if pace.signal() == Signal::Continue { Duration::ZERO } else { pace.worked() - start };
        if took > LONG_STEP {
            self.max_exponent = exponent.saturating_sub(1).max(FIRST_EXPONENT);
        } else if took < LONG_STEP / 2 && exponent == self.max_exponent {
            self.steps_at_max = (self.steps_at_max + 1) % STEPS_A_DOUBLING;
            if self.steps_at_max == 0 {
                self.max_exponent += 1;
            }
        }
        Ok(())
    }

    async fn snapshot(&mut self, pace: &Pace) -> Pattern {
        let spare = self.max_memory.saturating_sub(Algorithm::bytes(self));
        if exported_bytes(&self.store, self.store.root, self.leaf_bytes, spare, pace).await > spare {
            self.store.forget_results(pace).await;
        }
        let root = self.bridge.export(&self.store, pace).await;
        Pattern::new(root, self.store.root.level, self.centre.clone())
    }
}

impl<L: Leaf> HashLife<L> {
    fn room_for_store(&self) -> usize {
        self.max_memory.saturating_sub(self.bridge.bytes()).max(self.max_memory / 4)
    }

    /// A generation counts as reached only if there is room for its snapshot.
    async fn step(&mut self, exponent: usize, until: Duration, pace: &Pace) -> Result<(), Unfinished> {
        let step = Step { store: &mut self.store, kernel: &self.kernel, odd_phase: self.odd_phase, exponent };
        let root = Root { id: step.run(until, pace).await?, level: self.store.root.level - 1 };
        let room = self.max_memory / 2;
        if exported_bytes(&self.store, root, self.leaf_bytes, room, pace).await > room {
            return Err(Unfinished::Full);
        }
        self.store.root = root;
        Ok(())
    }

    /// Gives the root just enough empty border that nothing can leave its middle during the step.
    async fn frame_root(&mut self, exponent: usize, pace: &Pace) -> Result<(), EngineError> {
        let out_of_memory = EngineError::OutOfMemory(self.store.max_memory);
        while self.store.root.level > MIN_LEVEL && self.has_empty_border() {
            let needs = [Need { level: self.store.root.level - 1, nodes: 1 }];
            self.store.make_room(&needs, pace).await.map_err(|Full| out_of_memory.clone())?;
            let Root { id: root, level } = self.store.root;
            let quadrants = self.store.children(level, root);
            let middle = std::array::from_fn(|index| self.store.children(level - 1, quadrants[index])[3 - index]);
            self.store.root = Root { id: self.store.branch(level - 1, middle), level: level - 1 };
        }
        let top = (self.store.root.level + 2).max(exponent + 3);
        if top > MAX_LEVEL {
            return Err(EngineError::TooLarge);
        }
        self.store.add_levels_to(top);
        for level in self.store.root.level..top {
            let needs = [Need { level, nodes: 4 }, Need { level: level + 1, nodes: 1 }];
            self.store.make_room(&needs, pace).await.map_err(|Full| out_of_memory.clone())?;
            let quadrants = self.store.children(level, self.store.root.id);
            let padded = std::array::from_fn(|index| {
                self.store.branch(level, std::array::from_fn(|at| if at == 3 - index { quadrants[index] } else { 0 }))
            });
            self.store.root = Root { id: self.store.branch(level + 1, padded), level: level + 1 };
        }
        Ok(())
    }

    /// Whether all the root's cells lie in its middle.
    fn has_empty_border(&self) -> bool {
        let Root { id: root, level } = self.store.root;
        self.store.children(level, root).into_iter().enumerate().all(|(index, quadrant)| {
            let parts = self.store.children(level - 1, quadrant);
            (0..4).all(|at| at == 3 - index || parts[at] == 0)
        })
    }
}
