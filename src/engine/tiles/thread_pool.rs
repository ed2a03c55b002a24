//! Shares a generation's tiles among threads. Each tile is written by one thread and depends only
//! on the generation before, so the result is the same for any number of them.

use super::step::Source;
use super::tile::{Task, Tile};

/// Below this, waking a thread costs more than it saves.
#[cfg(not(target_arch = "wasm32"))]
const TASKS_A_THREAD: usize = if cfg!(test) { 4 } else { 400 };

/// The calling thread and, except on the web, the workers that help it.
pub struct ThreadPool {
    #[cfg(not(target_arch = "wasm32"))]
    threads: usize,
    /// Started on first need. If the system refuses, the caller does all the work.
    #[cfg(not(target_arch = "wasm32"))]
    workers: std::cell::OnceCell<Option<rayon::ThreadPool>>,
}

#[cfg(target_arch = "wasm32")]
impl ThreadPool {
    pub fn new(_threads: usize) -> Self {
        Self {}
    }

    pub fn run(&self, source: Source, tasks: &mut [Task], targets: &mut [Tile]) {
        source.run(tasks, targets, 0);
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl ThreadPool {
    pub fn new(threads: usize) -> Self {
        Self { threads, workers: std::cell::OnceCell::new() }
    }

    /// The tasks must be in order of their tiles.
    pub fn run(&self, source: Source, tasks: &mut [Task], targets: &mut [Tile]) {
        let threads = self.threads.min(tasks.len() / TASKS_A_THREAD);
        let workers = if threads > 1 { self.workers() } else { None };
        let Some(workers) = workers else {
            return source.run(tasks, targets, 0);
        };
        let shares = std::sync::Mutex::new(Share::split(tasks, targets, threads * 16).into_iter());
        // Workers take from the far end, so that a tile tends to stay in one core's cache.
        let take_first = || shares.lock().ok()?.next();
        let take_last = || shares.lock().ok()?.next_back();
        workers.in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| {
                    while let Some(share) = take_last() {
                        share.run(source);
                    }
                });
            }
            while let Some(share) = take_first() {
                share.run(source);
            }
        });
    }

    fn workers(&self) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
        self.workers.get_or_init(start).as_ref()
    }
}

/// Some tasks, and the run of tiles that only they write to.
#[cfg(not(target_arch = "wasm32"))]
struct Share<'a> {
    tasks: &'a mut [Task],
    targets: &'a mut [Tile],
    /// The number of the first of `targets`.
    first_tile: usize,
}

#[cfg(not(target_arch = "wasm32"))]
impl<'a> Share<'a> {
    /// Cuts the work into at most `count` shares.
    fn split(tasks: &'a mut [Task], mut targets: &'a mut [Tile], count: usize) -> Vec<Self> {
        let mut shares = Vec::with_capacity(count);
        let mut first_tile = 0;
        for tasks in tasks.chunks_mut(tasks.len().div_ceil(count)) {
            let end = tasks[tasks.len() - 1].tile as usize + 1;
            let (own, rest) = targets.split_at_mut(end - first_tile);
            shares.push(Self { tasks, targets: own, first_tile });
            targets = rest;
            first_tile = end;
        }
        shares
    }

    fn run(self, source: Source) {
        source.run(self.tasks, self.targets, self.first_tile);
    }
}
