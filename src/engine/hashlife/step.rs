//! One step of a power of two generations, run in slices between which tables grow and the job can pause.
//!
//! Every thread starts from the root, and they share only the hash tables. Each defers the nodes that another has
//! claimed, and joins in on those once it has nothing else. So no thread ever blocks, and duplicated work gives the
//! same nodes.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::branch::Future;
use super::leaf::Leaf;
use super::store::{Frame, Full, Root, Store};
use super::table::{Id, IdBlock};
use super::worker::{Pause, SliceContext, Worker};
use crate::job::{Pace, Signal};

const MAX_BATCH: usize = 256;
/// No more threads take part than can have batches of this size.
const LEAST_SHARED_BATCH: usize = 32;
/// In nodes. Other threads join a step that outlasts its first slice.
const FIRST_SLICE: usize = if cfg!(test) { 256 } else { 2048 };
const SHARED_SLICE: usize = 8 * FIRST_SLICE;

/// Why a step ended without a result.
pub enum Unfinished {
    Interrupted,
    Full,
}

/// A step of `2^exponent` generations.
pub struct Step<'a, L: Leaf> {
    pub store: &'a mut Store<L>,
    pub kernel: &'a L::Kernel,
    pub odd_phase: bool,
    pub exponent: usize,
}

impl<L: Leaf> Step<'_, L> {
    /// Gives the root's result, a level down. Even if it cannot finish, all finished results remain.
    pub async fn run(mut self, until: Duration, pace: &Pace) -> Result<Id, Unfinished> {
        let outcome = self.run_slices(until, pace).await;
        for stack in self.store.stacks.drain(..) {
            for (frame, table) in stack.iter().zip(&self.store.branches) {
                for node in frame.batch.iter().map(|&node| &table.entries[node as usize]) {
                    if SliceContext::<L>::is_claim(node.future().tag) {
                        node.set_future(Future::default());
                    }
                }
            }
        }
        // A collection may have renumbered the root meanwhile.
        let Root { id, level } = self.store.root;
        outcome.map(|()| self.store.branches[level].entries[id as usize].future().result)
    }

    async fn run_slices(&mut self, until: Duration, pace: &Pace) -> Result<(), Unfinished> {
        let top = self.store.root.level;
        // A small memory limit cannot hold the parts of large batches on every level.
        let room = self.store.max_memory / top / 8192;
        let threads = self.store.thread_pool.threads_for(room / LEAST_SHARED_BATCH);
        self.enlist(1);
        loop {
            let pauses = self.run_slice((room / threads).clamp(1, MAX_BATCH));
            if pauses.iter().any(|pause| matches!(pause, Pause::Finished)) {
                return Ok(());
            }
            for pause in pauses {
                match pause {
                    Pause::NoRoom(needs) => {
                        self.store.make_room(&needs, pace).await.map_err(|Full| Unfinished::Full)?
                    }
                    _ => self.enlist(threads),
                }
            }
            pace.yield_if_due().await;
            if pace.signal() == Signal::Stop || pace.worked() >= until {
                return Err(Unfinished::Interrupted);
            }
        }
    }

    fn enlist(&mut self, threads: usize) {
        let Root { id, level } = self.store.root;
        self.store.stacks.resize_with(threads, || {
            let mut stack: Vec<Frame> = (0..=level).map(|_| Frame::default()).collect();
            stack[level].queue.push(id);
            stack
        });
    }

    /// Runs one slice of the step. All threads stop when any one does.
    fn run_slice(&mut self, max_batch: usize) -> Vec<Pause> {
        let Store { leaves, branches, stacks, thread_pool, .. } = &mut *self.store;
        let threads = stacks.len();
        let context = SliceContext::<L> {
            leaves,
            branches,
            kernel: self.kernel,
            odd_phase: self.odd_phase,
            exponent: self.exponent,
            max_batch,
            threads,
            nodes: if threads == 1 { FIRST_SLICE } else { SHARED_SLICE },
            is_over: AtomicBool::new(false),
        };
        for frame in stacks.iter_mut().flatten() {
            frame.id_block = IdBlock::new(threads > 1);
        }
        thread_pool.run(threads, stacks.iter_mut().enumerate().collect(), |(number, stack)| {
            Worker::new(&context, number, stack).work()
        })
    }
}
