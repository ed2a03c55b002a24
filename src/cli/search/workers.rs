//! Hands batches of soups to threads, and their results back in order.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use crate::analysis::{Ash, SoupSearcher};
use crate::engine::Settings;
use crate::host::clock;
use crate::job::Job;
use crate::search::Plan;

/// How soon a stop request is noticed, and how long a batch is meant to take.
const SLICE: Duration = Duration::from_millis(20);

/// The number of the batch's first soup, and the results of consecutive soups.
type Batch = (u64, Vec<Ash>);

/// The receiving end of the workers' channel.
pub struct Results {
    receiver: Receiver<Batch>,
    /// Batches that arrived out of order.
    early: BTreeMap<u64, Vec<Ash>>,
    next: u64,
}

impl Results {
    /// The next soups in order, which may be empty for now. `None` once all threads have ended.
    pub fn next_ready(&mut self) -> Option<Vec<Ash>> {
        if let Some(ashes) = self.early.remove(&self.next) {
            self.next += ashes.len() as u64;
            return Some(ashes);
        }
        match self.receiver.recv_timeout(SLICE) {
            Ok((first, ashes)) => self.early.extend([(first, ashes)]),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return None,
        }
        Some(Vec::new())
    }
}

/// The threads end when `take` does, or when the flag is set.
pub fn run<T>(
    plan: &Plan,
    first_soup: u64,
    threads: usize,
    max_memory: usize,
    stop_requested: &AtomicBool,
    take: impl FnOnce(&mut Results) -> T,
) -> T {
    let settings = Settings { max_memory: max_memory / threads, ..Settings::default() };
    let (sender, receiver) = sync_channel(4 * threads);
    let next = &AtomicU64::new(first_soup);
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads) {
            // If some threads cannot be spawned, the others do the work.
            let _ = std::thread::Builder::new()
                .spawn_scoped(scope, move || work(plan, settings, next, &sender, stop_requested));
        }
        let outcome = take(&mut Results { receiver, early: BTreeMap::new(), next: first_soup });
        stop_requested.store(true, Relaxed);
        outcome
    })
}

fn work(plan: &Plan, settings: Settings, next: &AtomicU64, sender: &SyncSender<Batch>, stop_requested: &AtomicBool) {
    let mut job = Job::new(clock, async |pace| {
        let mut searcher = SoupSearcher::new(&plan.rule, settings);
        let mut count = 1;
        loop {
            let began = clock();
            let first = next.fetch_add(count, Relaxed);
            let mut ashes = Vec::new();
            for number in first..(first + count).min(plan.total()) {
                ashes.push(searcher.settle(&plan.cells(number), pace).await);
            }
            if ashes.is_empty() || sender.send((first, ashes)).is_err() {
                return;
            }
            count = if clock() - began < SLICE / 2 { 2 * count } else { count.div_ceil(2) };
            pace.yield_if_due().await;
        }
    });
    while job.run_until(clock() + SLICE).is_none() && !stop_requested.load(Relaxed) {}
}
