//! Shares a generation's work among threads. Each piece is done by one thread and depends only
//! on the generation before, so the result is the same for any number of them.

/// The calling thread and, except on the web, the workers that help it.
pub struct ThreadPool {
    threads: usize,
    /// Started on first need. If the system refuses, the caller does all the work.
    #[cfg(not(target_arch = "wasm32"))]
    workers: std::cell::OnceCell<Option<rayon::ThreadPool>>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> Self {
        Self {
            threads: if cfg!(target_arch = "wasm32") { 1 } else { threads },
            #[cfg(not(target_arch = "wasm32"))]
            workers: std::cell::OnceCell::new(),
        }
    }

    /// How many threads to use for work that is enough for so many.
    pub fn threads_for(&self, enough_for: usize) -> usize {
        self.threads.min(enough_for).max(1)
    }

    /// Does every piece of work, on at most so many threads.
    pub fn run<T: Send>(&self, threads: usize, pieces: Vec<T>, work: impl Fn(T) + Sync) {
        #[cfg(not(target_arch = "wasm32"))]
        if threads > 1
            && let Some(workers) = self.workers()
        {
            let pieces = std::sync::Mutex::new(pieces.into_iter());
            // Workers take from the far end, so that a piece tends to stay in one core's cache.
            let take_first = || pieces.lock().ok()?.next();
            let take_last = || pieces.lock().ok()?.next_back();
            return workers.in_place_scope(|scope| {
                for _ in 1..threads {
                    scope.spawn(|_| std::iter::from_fn(take_last).for_each(&work));
                }
                std::iter::from_fn(take_first).for_each(&work);
            });
        }
        debug_assert!(threads <= self.threads);
        pieces.into_iter().for_each(work);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn workers(&self) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
        self.workers.get_or_init(start).as_ref()
    }
}
