//! The clock, the cores and the memory.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::engine::Settings;

/// The time since the first call.
pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The machine's memory in bytes, or its container's.
pub fn memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let bytes = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (bytes > 0).then_some(bytes)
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
