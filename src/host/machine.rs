//! The clock, the cores and the memory.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::engine::Settings;

/// The time since the first call.
pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn ask_about_this_process<T>(question: impl FnOnce(&Process) -> Option<T>) -> Option<T> {
    let own = sysinfo::get_current_pid().ok()?;
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    question(system.process(own)?)
}

/// The machine's memory in bytes, or its container's, or what `ulimit -v` allows.
pub fn memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // The system-wide limits are those of the root cgroup, which miss a container that shares the host's cgroup
    // namespace.
    let limits = ask_about_this_process(Process::cgroup_limits);
    let total = limits.map_or(system.total_memory(), |limits| limits.total_memory);
    Some(total.min(address_space().unwrap_or(u64::MAX))).filter(|&bytes| bytes > 0)
}

/// Only Linux has this file.
fn address_space() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    limits.lines().find_map(|line| line.strip_prefix("Max address space"))?.split_whitespace().next()?.parse().ok()
}

/// This process's resident memory, or 0 if the system does not report it.
pub fn memory_in_use() -> usize {
    ask_about_this_process(|process| process.memory().try_into().ok()).unwrap_or(0)
}

/// Every core, and a quarter of the memory.
pub fn engine_settings() -> Settings {
    let modest = Settings::default();
    Settings {
        threads: std::thread::available_parallelism().map_or(1, usize::from),
        max_memory: memory().and_then(|bytes| (bytes / 4).try_into().ok()).unwrap_or(modest.max_memory),
        ..modest
    }
}
