//! Shares work among threads. The caller must make sure that the result is the same for any number of them.

/// Workers that take the work over from the calling thread. The web has none.
pub struct ThreadPool {
    threads: usize,
    /// Started lazily. If the threads cannot be spawned, the caller does all the work.
    #[cfg(not(target_arch = "wasm32"))]
    workers: std::sync::OnceLock<Option<rayon::ThreadPool>>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> Self {
        Self {
            threads: if cfg!(target_arch = "wasm32") { 1 } else { threads },
            #[cfg(not(target_arch = "wasm32"))]
            workers: std::sync::OnceLock::new(),
        }
    }

    /// How many threads to use for work that could keep `enough_for` of them busy.
    pub fn threads_for(&self, enough_for: usize) -> usize {
        self.threads.min(enough_for).max(1)
    }

    /// Moves work to a worker, unless it is for one thread. From there, [`Self::run`] finds the others still awake.
    pub fn enter<R: Send>(&self, threads: usize, work: impl FnOnce() -> R + Send) -> R {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(workers) = self.workers(threads) {
            return workers.install(work);
        }
        debug_assert!(threads <= self.threads);
        work()
    }

    /// Does every piece of work, side by side unless it is for one thread. The results are in the pieces' order.
    pub fn run<T: Send, R: Send>(&self, threads: usize, pieces: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(workers) = self.workers(threads) {
            use rayon::prelude::*;
            return workers.install(|| pieces.into_par_iter().with_max_len(1).map(&work).collect());
        }
        debug_assert!(threads <= self.threads);
        pieces.into_iter().map(work).collect()
    }

    /// Resizes a vector in parallel. Most of the time goes to the kernel's zeroing of fresh pages, which threads can
    /// share.
    pub fn lengthen<T: Default + Send>(&self, items: &mut Vec<T>, length: usize) {
        #[cfg(not(target_arch = "wasm32"))]
        {
            use rayon::prelude::*;
            let least = (1 << 20) / size_of::<T>();
            if let Some(workers) = self.workers(self.threads_for(length.saturating_sub(items.len()) / least)) {
                let more = (items.len()..length).into_par_iter().with_min_len(least).map(|_| T::default());
                workers.install(|| items.par_extend(more));
            }
        }
        items.resize_with(length.max(items.len()), T::default);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn workers(&self, threads: usize) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        (threads > 1).then(|| self.workers.get_or_init(start).as_ref())?
    }
}
