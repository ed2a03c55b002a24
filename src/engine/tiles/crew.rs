//! Shares a generation's tiles among threads. Each tile is written by one thread and depends only
//! on the generation before, so the result is the same for any number of them.

use super::grid::Tile;
use super::step::{Source, Task};

/// Below this, waking a thread costs more than it saves.
#[cfg(not(target_arch = "wasm32"))]
const TASKS_A_THREAD: usize = if cfg!(test) { 4 } else { 400 };

pub struct Crew {
    #[cfg(not(target_arch = "wasm32"))]
    threads: usize,
    /// Started on first need. If the system refuses, the caller does all the work.
    #[cfg(not(target_arch = "wasm32"))]
    helpers: std::cell::OnceCell<Option<rayon::ThreadPool>>,
}

#[cfg(target_arch = "wasm32")]
impl Crew {
    pub fn new(_threads: usize) -> Self {
        Self {}
    }

    pub fn run(&self, source: Source, tasks: &mut [Task], targets: &mut [Tile]) {
        source.run(tasks, targets, 0);
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { threads, helpers: std::cell::OnceCell::new() }
    }

    /// The tasks must be in order of their tiles.
    pub fn run(&self, source: Source, tasks: &mut [Task], mut targets: &mut [Tile]) {
        let threads = self.threads.min(tasks.len() / TASKS_A_THREAD);
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
        let Some(helpers) = (threads > 1).then(|| self.helpers.get_or_init(start).as_ref()).flatten() else {
            return source.run(tasks, targets, 0);
        };
        let mut first_tile = 0;
        let shares = tasks.chunks_mut(tasks.len().div_ceil(threads * 16)).map(|tasks| {
            let end = tasks[tasks.len() - 1].tile as usize + 1;
            let own;
            (own, targets) = std::mem::take(&mut targets).split_at_mut(end - first_tile);
            (tasks, own, std::mem::replace(&mut first_tile, end))
        });
        // Helpers take from the far end, so that a tile tends to stay in one core's cache.
        let shares = std::sync::Mutex::new(shares.collect::<Vec<_>>().into_iter());
        let work = |from_front: bool| {
            let take =
                || shares.lock().ok().and_then(|mut rest| if from_front { rest.next() } else { rest.next_back() });
            std::iter::from_fn(take).for_each(|(tasks, targets, first_tile)| source.run(tasks, targets, first_tile));
        };
        helpers.in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| work(false)));
            work(true);
        });
    }
}
