//! One step of a power of two generations.
//!
//! Classic HashLife recurses one node at a time and waits out every cache miss in turn. Here each
//! level works on a batch of nodes, so that hundreds of lookups are in flight together.

use std::time::Duration;

use super::leaf::{Leaf, Run};
use super::memory::prefetch;
use super::store::{Branch, Full, Need, Root, Stage, Store};
use super::table::Id;
use crate::job::{Pace, Signal};

const MAX_BATCH: usize = 256;
const NODES_A_YIELD: usize = 2048;

/// Why a step ended without a result.
pub enum Unfinished {
    Interrupted,
    Full,
}

/// A step of `2^exponent` generations. The vectors are scratch space for one batch.
pub struct Step<'a, L: Leaf> {
    store: &'a mut Store<L>,
    kernel: &'a L::Kernel,
    flashed: bool,
    exponent: usize,
    keys: Vec<[Id; 4]>,
    ids: Vec<Id>,
    leaves: Vec<L>,
}

impl<'a, L: Leaf> Step<'a, L> {
    pub fn new(store: &'a mut Store<L>, kernel: &'a L::Kernel, flashed: bool, exponent: usize) -> Self {
        Self { store, kernel, flashed, exponent, keys: Vec::new(), ids: Vec::new(), leaves: Vec::new() }
    }

    /// Replaces the root by its result. If it cannot finish, the root and all finished results remain.
    pub async fn run(mut self, until: Duration, pace: &Pace) -> Result<(), Unfinished> {
        let Root { id: root, level: top } = self.store.root;
        let tag = self.tag(top);
        request(&mut self.store.branches[top].entries, &[root], tag, &mut self.store.frames[top].queue);
        let outcome = self.empty_queues(top, until, pace).await;
        if outcome.is_ok() {
            // A collection may have renumbered the root meanwhile.
            let result = self.store.branches[top].entries[self.store.root.id as usize].result;
            self.store.root = Root { id: result, level: top - 1 };
        }
        for (frame, table) in self.store.frames.iter_mut().zip(&mut self.store.branches) {
            for node in frame.queue.drain(..) {
                table.entries[node as usize].tag = 0;
            }
            frame.parts.clear();
            frame.stage = Stage::Split;
        }
        outcome
    }

    /// Works on the lowest level that has a queue, until the level `top` has none.
    async fn empty_queues(&mut self, top: usize, until: Duration, pace: &Pace) -> Result<(), Unfinished> {
        // A small limit cannot hold the parts of a large batch on every level.
        let max_batch = (self.store.max_memory / top / 8192).clamp(1, MAX_BATCH);
        let mut level = top;
        let mut work = 0;
        while level <= top {
            let frame = &mut self.store.frames[level];
            if frame.queue.is_empty() {
                level += 1;
                continue;
            }
            if frame.stage == Stage::Split {
                frame.batch = frame.queue.len().min(max_batch);
            }
            let batch = frame.batch;
            let stage = frame.stage;
            let needs = [
                Need { level: level - 1, nodes: 5 * batch },
                Need { level: (level - 2).max(L::LEVEL), nodes: 4 * batch },
            ];
            if !needs.iter().all(|need| self.store.has_room(need.level, need.nodes)) {
                self.store.make_room(&needs, pace).await.map_err(|Full| Unfinished::Full)?;
            }
            match stage {
                _ if level == L::BASE_LEVEL => self.evolve_leaves(),
                Stage::Split => self.split(level),
                Stage::Regroup if self.exponent >= level - 2 => self.regroup(level),
                Stage::Regroup => self.crop(level),
                Stage::Join => self.join(level),
            }
            if !self.store.frames[level - 1].queue.is_empty() {
                level -= 1;
            }
            work += batch + 1;
            if work >= NODES_A_YIELD {
                work = 0;
                pace.yield_if_due().await;
                if pace.signal() == Signal::Stop || pace.worked() >= until {
                    return Err(Unfinished::Interrupted);
                }
            }
        }
        Ok(())
    }

    /// A node runs for a quarter of its width at most, so low levels keep their results when the step grows.
    fn tag(&self, level: usize) -> u32 {
        1 + 2 * self.exponent.min(level - 2) as u32 + u32::from(self.flashed)
    }

    /// Fills `leaves` with the middles of the squares in `keys`, so many generations on.
    fn gather_centres(&mut self, generations: usize) {
        let run = Run { kernel: self.kernel, flashed: self.flashed, generations };
        L::centres(run, &self.store.leaves.entries, &self.keys, &mut self.leaves);
    }

    /// Fills `keys` with the children of the batch's nodes, and starts loading those.
    fn gather_children(&mut self, level: usize) {
        let frame = &self.store.frames[level];
        let nodes = &self.store.branches[level].entries;
        self.keys.clear();
        let batch = &frame.queue[frame.queue.len() - frame.batch..];
        self.keys.extend(batch.iter().map(|&node| nodes[node as usize].children));
        if level == L::BASE_LEVEL {
            for &id in self.keys.as_flattened() {
                prefetch(&self.store.leaves.entries, id as usize);
            }
        } else {
            let below = &self.store.branches[level - 1].entries;
            for &id in self.keys.as_flattened() {
                prefetch(below, id as usize);
            }
        }
    }

    /// The base case: computes the batch's results from their cells.
    fn evolve_leaves(&mut self) {
        self.gather_children(L::BASE_LEVEL);
        self.gather_centres(1 << self.exponent.min(L::LEVEL - 1));
        self.ids.clear();
        self.store.leaves.intern(&self.leaves, &mut self.ids);
        self.finish_batch(L::BASE_LEVEL);
    }

    /// The parts are each node's four corners, then each node's north, west, middle, east and south.
    fn split(&mut self, level: usize) {
        self.gather_children(level);
        let parts = &mut self.store.frames[level].parts;
        let below = &mut self.store.branches[level - 1];
        parts.clear();
        parts.extend_from_slice(self.keys.as_flattened());
        self.keys.clear();
        for corners in parts.as_chunks::<4>().0 {
            let [nw, ne, sw, se] = corners.map(|corner| below.entries[corner as usize].children);
            self.keys.extend_from_slice(&[
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ]);
        }
        below.intern(&self.keys, parts);
        self.request_parts(level, Stage::Regroup);
    }

    /// Fills `keys` with four overlapping squares of each node's nine results.
    fn gather_quarters(&mut self, level: usize) {
        let frame = &self.store.frames[level];
        let below = &self.store.branches[level - 1].entries;
        let (corners, others) = frame.parts.split_at(4 * frame.batch);
        let result = |part: Id| below[part as usize].result;
        self.keys.clear();
        for (corners, others) in corners.as_chunks::<4>().0.iter().zip(others.as_chunks::<5>().0) {
            let [nw, ne, sw, se] = corners.map(result);
            let [north, west, middle, east, south] = others.map(result);
            self.keys.extend_from_slice(&[
                [nw, north, west, middle],
                [north, ne, middle, east],
                [west, middle, sw, south],
                [middle, east, south, se],
            ]);
        }
    }

    /// Makes four parts from each node's nine results, and asks for their results.
    fn regroup(&mut self, level: usize) {
        self.gather_quarters(level);
        let parts = &mut self.store.frames[level].parts;
        parts.clear();
        self.store.branches[level - 1].intern(&self.keys, parts);
        self.request_parts(level, Stage::Join);
    }

    /// For a node that is larger than the step needs: its quarters' middles, with no more time passing.
    fn crop(&mut self, level: usize) {
        self.gather_quarters(level);
        self.ids.clear();
        if level - 2 == L::LEVEL {
            self.gather_centres(0);
            self.store.leaves.intern(&self.leaves, &mut self.ids);
        } else {
            let table = &mut self.store.branches[level - 2];
            for &id in self.keys.as_flattened() {
                prefetch(&table.entries, id as usize);
            }
            for key in &mut self.keys {
                *key = std::array::from_fn(|quadrant| table.entries[key[quadrant] as usize].children[3 - quadrant]);
            }
            table.intern(&self.keys, &mut self.ids);
        }
        self.keys.clear();
        self.keys.extend_from_slice(self.ids.as_chunks().0);
        self.finish_with_keys(level);
    }

    /// Makes each node's result from those of its four parts.
    fn join(&mut self, level: usize) {
        let parts = &self.store.frames[level].parts;
        let below = &self.store.branches[level - 1].entries;
        self.keys.clear();
        self.keys.extend(parts.as_chunks::<4>().0.iter().map(|four| four.map(|part| below[part as usize].result)));
        self.finish_with_keys(level);
    }

    /// Queues the batch's parts a level down, and says what follows once they have results.
    fn request_parts(&mut self, level: usize, then: Stage) {
        let tag = self.tag(level - 1);
        let (lower, upper) = self.store.frames.split_at_mut(level);
        request(&mut self.store.branches[level - 1].entries, &upper[0].parts, tag, &mut lower[level - 1].queue);
        upper[0].stage = then;
    }

    /// Gives the batch the results whose children are in `keys`.
    fn finish_with_keys(&mut self, level: usize) {
        self.ids.clear();
        self.store.branches[level - 1].intern(&self.keys, &mut self.ids);
        self.finish_batch(level);
    }

    /// Gives the batch the results in `ids`.
    fn finish_batch(&mut self, level: usize) {
        let frame = &mut self.store.frames[level];
        let nodes = &mut self.store.branches[level].entries;
        let rest = frame.queue.len() - frame.batch;
        for (&node, &result) in frame.queue[rest..].iter().zip(&self.ids) {
            nodes[node as usize].result = result;
        }
        frame.queue.truncate(rest);
        frame.parts.clear();
        frame.stage = Stage::Split;
    }
}

/// Queues those of `wanted` that lack a result with this tag. Tagging them now queues each only once.
fn request(nodes: &mut [Branch], wanted: &[Id], tag: u32, queue: &mut Vec<Id>) {
    // The empty node's result is always empty.
    nodes[0].tag = tag;
    // Hits and misses alternate unpredictably, so this loop is written without a branch.
    queue.resize(wanted.len(), 0);
    let mut queued = 0;
    for &id in wanted {
        queue[queued] = id;
        queued += usize::from(std::mem::replace(&mut nodes[id as usize].tag, tag) != tag);
    }
    queue.truncate(queued);
}
