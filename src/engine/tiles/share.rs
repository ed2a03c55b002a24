//! Cuts a generation's tiles into shares that threads can compute side by side.

use super::tile::{Source, Task, Tile};
use crate::engine::thread_pool::ThreadPool;

/// Some tasks, and the run of tiles that only they write to.
struct Share<'a, T> {
    tasks: &'a mut [Task],
    targets: &'a mut [T],
    /// The number of the first of `targets`.
    first_tile: usize,
}

/// Computes the tasks, which must be in order of their tiles.
pub fn run<T: Tile>(pool: &ThreadPool, source: &Source<T>, tasks: &mut [Task], mut targets: &mut [T]) {
    let threads = pool.threads_for(tasks.len() / T::TASKS_A_THREAD);
    if threads == 1 {
        return T::run(source, tasks, targets, 0);
    }
    let mut shares = Vec::with_capacity(threads * 16);
    let mut first_tile = 0;
    for tasks in tasks.chunks_mut(tasks.len().div_ceil(threads * 16)) {
        let end = tasks[tasks.len() - 1].tile as usize + 1;
        let (own, rest) = targets.split_at_mut(end - first_tile);
        shares.push(Share { tasks, targets: own, first_tile });
        targets = rest;
        first_tile = end;
    }
    pool.run(threads, shares, |share| T::run(source, share.tasks, share.targets, share.first_tile));
}
