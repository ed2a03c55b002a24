//! One thread's part in a step.
//!
//! Classic HashLife recurses one node at a time and waits out every cache miss in turn. Here each
//! level works on a batch of nodes, so that hundreds of lookups are in flight together.

use std::sync::atomic::{AtomicBool, Ordering};

use super::branch::{Branch, Children, Future};
use super::leaf::{BaseCase, Leaf};
use super::store::{Frame, Need, Stage};
use super::table::{Id, NoRoom, StoredNode, Table};
use crate::engine::memory::prefetch;

/// A tag with this bit holds the number of the thread that has begun the node.
const CLAIMED: u32 = 1 << 31;
/// A shorter queue is not worth dividing among threads.
const LEAST_SHARE: usize = 12;

/// What all threads share during one slice of a step.
pub struct SliceContext<'a, L: Leaf> {
    pub leaves: &'a Table<L::Stored>,
    pub branches: &'a [Table<Branch>],
    pub kernel: &'a L::Kernel,
    pub odd_phase: bool,
    pub exponent: usize,
    pub max_batch: usize,
    pub threads: usize,
    /// The slice's length, in nodes.
    pub nodes: usize,
    pub is_over: AtomicBool,
}

impl<L: Leaf> SliceContext<'_, L> {
    pub fn is_claim(tag: u32) -> bool {
        tag & CLAIMED != 0
    }

    /// A node runs for a quarter of its width at most, so low levels keep their results when the step grows.
    fn tag(&self, level: usize) -> u32 {
        1 + 2 * self.exponent.min(level - 2) as u32 + u32::from(self.odd_phase)
    }
}

/// Why a thread has stopped.
pub enum Pause {
    Finished,
    SliceIsOver,
    /// A table must grow. The worker will then repeat the same stage.
    NoRoom([Need; 2]),
}

/// The vectors are scratch space for one stage.
pub struct Worker<'a, L: Leaf> {
    context: &'a SliceContext<'a, L>,
    number: usize,
    frames: &'a mut [Frame],
    keys: Vec<Children>,
    ids: Vec<Id>,
    leaves: Vec<L>,
}

impl<'a, L: Leaf> Worker<'a, L> {
    pub fn new(context: &'a SliceContext<'a, L>, number: usize, frames: &'a mut [Frame]) -> Self {
        Self { context, number, frames, keys: Vec::new(), ids: Vec::new(), leaves: Vec::new() }
    }

    pub fn work(mut self) -> Pause {
        let pause = self.empty_frames();
        self.context.is_over.store(true, Ordering::Relaxed);
        pause
    }

    /// Works on the lowest level that has anything to do.
    fn empty_frames(&mut self) -> Pause {
        let mut level = L::BASE_LEVEL;
        let mut work = 0;
        while level < self.frames.len() {
            if self.frames[level].is_idle() {
                level += 1;
                continue;
            }
            if work >= self.context.nodes || self.context.is_over.load(Ordering::Relaxed) {
                return Pause::SliceIsOver;
            }
            if self.frames[level].batch.is_empty() {
                self.take_batch(level);
            }
            let batch = self.frames[level].batch.len();
            let outcome = match self.frames[level].stage {
                _ if batch == 0 => continue,
                _ if level == L::BASE_LEVEL => self.evolve_leaves(),
                Stage::Split => self.split(level),
                Stage::Regroup if self.context.exponent >= level - 2 => self.regroup(level),
                Stage::Regroup => self.crop(level),
                Stage::Join => self.join(level),
            };
            if outcome.is_err() {
                let nodes = 5 * batch * self.context.threads;
                return Pause::NoRoom([level - 1, (level - 2).max(L::LEVEL)].map(|level| Need { level, nodes }));
            }
            work += batch + 1;
            level -= usize::from(!self.frames[level - 1].is_idle());
        }
        Pause::Finished
    }

    /// Claims nodes that nobody has begun, or if there are none, those that others have not finished.
    fn take_batch(&mut self, level: usize) {
        let SliceContext { max_batch, threads, .. } = *self.context;
        let nodes = &self.context.branches[level].entries[..];
        let finished = self.context.tag(level);
        let own = Future { result: 0, tag: CLAIMED | self.number as u32 };
        let Frame { queue, left_to_others, batch, .. } = &mut self.frames[level];
        let joins_in = queue.is_empty();
        if joins_in {
            std::mem::swap(queue, left_to_others);
        }
        // Others may have the same queue, and should find some of it left.
        let share = if joins_in { queue.len() } else { queue.len().div_ceil(threads).max(LEAST_SHARE) };
        let taken = queue.len().saturating_sub(share.min(max_batch));
        if threads == 1 {
            // Repeats are unpredictable, so this is written without a branch.
            batch.resize(queue.len() - taken, 0);
            let mut count = 0;
            for id in queue.drain(taken..) {
                let future = nodes[id as usize].future();
                let is_finished = future.tag == finished;
                batch[count] = id;
                count += usize::from(!is_finished & (future.tag != own.tag));
                nodes[id as usize].set_future(std::hint::select_unpredictable(is_finished, future, own));
            }
            return batch.truncate(count);
        }
        for id in queue.drain(taken..) {
            let node = &nodes[id as usize];
            let future = node.future();
            if future.tag == finished || future.tag == own.tag {
                continue;
            }
            let is_free = joins_in || !SliceContext::<L>::is_claim(future.tag);
            if is_free && node.replace_future(future, own) { batch.push(id) } else { left_to_others.push(id) }
        }
    }

    /// Fills `leaves` with the centres of the squares in `keys`, advanced by `generations`.
    fn gather_centres(&mut self, generations: usize) {
        let run = BaseCase { kernel: self.context.kernel, odd_phase: self.context.odd_phase, generations };
        L::centres(run, &self.context.leaves.entries, &self.keys, &mut self.leaves);
    }

    /// Fills `keys` with the children of the batch's nodes, and prefetches those from `below`.
    fn gather_children<E>(&mut self, level: usize, below: &[E]) {
        let nodes = &self.context.branches[level].entries[..];
        self.keys.clear();
        self.keys.extend(self.frames[level].batch.iter().map(|&node| {
            let children = nodes[node as usize].key();
            for id in children.ids() {
                prefetch(below, id as usize);
            }
            children
        }));
    }

    /// Appends the ids of the nodes in `keys` to `ids`.
    fn intern(&mut self, level: usize) -> Result<(), NoRoom> {
        self.context.branches[level].intern(&self.keys, &mut self.ids, &mut self.frames[level].id_block)
    }

    /// Fills `ids` with those of `leaves`.
    fn intern_leaves(&mut self) -> Result<(), NoRoom> {
        self.ids.clear();
        self.context.leaves.intern(&self.leaves, &mut self.ids, &mut self.frames[L::LEVEL].id_block)
    }

    /// The base case: computes the batch's results from their cells.
    fn evolve_leaves(&mut self) -> Result<(), NoRoom> {
        self.gather_children(L::BASE_LEVEL, &self.context.leaves.entries);
        self.gather_centres(1 << self.context.exponent.min(L::LEVEL - 1));
        self.intern_leaves()?;
        self.finish_batch(L::BASE_LEVEL);
        Ok(())
    }

    /// The parts are each node's four corners, then each node's north, west, middle, east and south.
    fn split(&mut self, level: usize) -> Result<(), NoRoom> {
        let below = &self.context.branches[level - 1].entries[..];
        self.gather_children(level, below);
        self.ids.clear();
        self.ids.extend(self.keys.iter().flat_map(|children| children.ids()));
        self.keys.clear();
        self.keys.extend(self.ids.as_chunks::<4>().0.iter().flat_map(|corners| {
            let [nw, ne, sw, se] = corners.map(|corner| below[corner as usize].key());
            let [north, south] = [nw.beside(ne), sw.beside(se)];
            [north, nw.above(sw), north.above(south), ne.above(se), south]
        }));
        self.intern(level - 1)?;
        self.request_parts(level, Stage::Regroup);
        Ok(())
    }

    /// Fills `keys` with four overlapping squares of each node's nine results.
    fn gather_quarters(&mut self, level: usize) {
        let frame = &self.frames[level];
        let below = &self.context.branches[level - 1].entries[..];
        let (corners, others) = frame.parts.split_at(4 * frame.batch.len());
        let result = |part: Id| below[part as usize].future().result;
        self.keys.clear();
        self.keys.extend(corners.as_chunks::<4>().0.iter().zip(others.as_chunks::<5>().0).flat_map(
            |(corners, others)| {
                let [nw, ne, sw, se] = corners.map(result);
                let [north, west, middle, east, south] = others.map(result);
                [
                    [nw, north, west, middle],
                    [north, ne, middle, east],
                    [west, middle, sw, south],
                    [middle, east, south, se],
                ]
                .map(Children::new)
            },
        ));
    }

    /// Makes four parts from each node's nine results, and asks for their results.
    fn regroup(&mut self, level: usize) -> Result<(), NoRoom> {
        self.gather_quarters(level);
        self.ids.clear();
        self.intern(level - 1)?;
        self.request_parts(level, Stage::Join);
        Ok(())
    }

    /// For a node that is larger than the step needs: its quarters' middles, with no more time passing.
    fn crop(&mut self, level: usize) -> Result<(), NoRoom> {
        self.gather_quarters(level);
        if level - 2 == L::LEVEL {
            self.gather_centres(0);
            self.intern_leaves()?;
        } else {
            let nodes = &self.context.branches[level - 2].entries[..];
            for id in self.keys.iter().flat_map(|key| key.ids()) {
                prefetch(nodes, id as usize);
            }
            for key in &mut self.keys {
                let [nw, ne, sw, se] = key.ids().map(|id| nodes[id as usize].key());
                *key = nw.beside(ne).above(sw.beside(se));
            }
            self.ids.clear();
            self.intern(level - 2)?;
        }
        self.keys.clear();
        self.keys.extend(self.ids.as_chunks().0.iter().copied().map(Children::new));
        self.finish_with_keys(level)
    }

    /// Makes each node's result from those of its four parts.
    fn join(&mut self, level: usize) -> Result<(), NoRoom> {
        let below = &self.context.branches[level - 1].entries[..];
        let fours = self.frames[level].parts.as_chunks::<4>().0;
        self.keys.clear();
        self.keys.extend(fours.iter().map(|four| Children::new(four.map(|part| below[part as usize].future().result))));
        self.finish_with_keys(level)
    }

    /// Makes `ids` the batch's parts, queues those that lack a result, and says what follows once they have one.
    fn request_parts(&mut self, level: usize, then: Stage) {
        let nodes = &self.context.branches[level - 1].entries[..];
        let finished = self.context.tag(level - 1);
        let queue = &mut self.frames[level - 1].queue;
        queue.resize(self.ids.len(), 0);
        let mut queued = 0;
        // Hits and misses alternate unpredictably, so this is written without a branch. The empty node stays empty.
        for &id in &self.ids {
            queue[queued] = id;
            queued += usize::from((nodes[id as usize].future().tag != finished) & (id != 0));
        }
        queue.truncate(queued);
        // Threads with the same queue start far apart in it.
        queue.rotate_left(queued * self.number / self.context.threads);
        std::mem::swap(&mut self.frames[level].parts, &mut self.ids);
        self.frames[level].stage = then;
    }

    /// Gives the batch the results whose children are in `keys`.
    fn finish_with_keys(&mut self, level: usize) -> Result<(), NoRoom> {
        self.ids.clear();
        self.intern(level - 1)?;
        self.finish_batch(level);
        Ok(())
    }

    /// Gives the batch the results in `ids`.
    fn finish_batch(&mut self, level: usize) {
        let frame = &mut self.frames[level];
        let nodes = &self.context.branches[level].entries[..];
        let tag = self.context.tag(level);
        for (node, &result) in frame.batch.drain(..).zip(&self.ids) {
            nodes[node as usize].set_future(Future { result, tag });
        }
        frame.parts.clear();
        frame.stage = Stage::Split;
    }
}
