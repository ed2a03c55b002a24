//! Ends a subcommand with a message once it needs more memory than it may have.
//!
//! The engines keep to the limit by themselves, and stop at a finished generation. This guards all the rest, so that no
//! reader, writer or analysis has to count bytes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::interrupt;
use crate::host;

/// The memory that a subcommand may always use beyond the program itself, however low its limit.
const LEAST_ROOM: usize = 12 << 20;
/// No process fills memory faster than this.
const BYTES_A_MICROSECOND: usize = 8 << 10;
/// With this share of the allowance left, memory is nearly full. Windows copies a vector that grows, and so needs room
/// for it twice.
const SIXTEENTHS_TO_SPARE: usize = if cfg!(windows) { 10 } else { 2 };
const SHORTEST_SLEEP: Duration = Duration::from_micros(200);
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

/// Whether a subcommand is running, and not the window.
static IS_GUARDED: AtomicBool = AtomicBool::new(false);
/// The resident size at which memory is nearly full.
static NEARLY_FULL: AtomicUsize = AtomicUsize::new(usize::MAX);

/// Whether memory is nearly exhausted, so that work should switch to a leaner method before the guard ends the process.
pub fn is_nearly_full() -> bool {
    host::memory_in_use() > NEARLY_FULL.load(Ordering::Relaxed)
}

/// From here on, the process ends with exit code 1 rather than pass the limit by a quarter, or fill the machine.
pub fn guard(limit: Option<usize>) {
    IS_GUARDED.store(true, Ordering::Relaxed);
    // If no thread can be spawned, memory is exhausted too, and `Allocator` will report that.
    let _ = std::thread::Builder::new().stack_size(256 << 10).spawn(move || watch(limit));
}

/// Watches what is resident and not what is allocated, since vectors and tables reserve much that they never touch.
fn watch(limit: Option<usize>) {
    let megabytes = |bytes: usize| bytes as f64 / (1 << 20) as f64;
    let (most, message) = match (limit, host::memory().and_then(|bytes| usize::try_from(bytes).ok())) {
        (Some(limit), _) => (
            limit.saturating_add(limit / 6).max(host::memory_in_use() + LEAST_ROOM),
            format!("this needs more than the memory limit of {:.1} MB", megabytes(limit)),
        ),
        (None, Some(all)) => {
            (all / 10 * 9, format!("this needs more than the {:.0} MB of memory that there is", megabytes(all)))
        }
        (None, None) => return,
    };
    NEARLY_FULL.store(most - most.saturating_sub(host::memory_in_use()) / 16 * SIXTEENTHS_TO_SPARE, Ordering::Relaxed);
    while let Some(room) = most.checked_sub(host::memory_in_use()) {
        let until_full = Duration::from_micros((room / BYTES_A_MICROSECOND) as u64);
        std::thread::sleep(until_full.clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
    }
    interrupt::exit_because(&message);
}

/// The system allocator. If it fails in a subcommand, as under `ulimit -v`, an error message replaces the abort.
pub struct Allocator;

#[inline(always)]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() && IS_GUARDED.load(Ordering::Relaxed) {
        interrupt::exit_without_allocating("error: this needs more memory than the system will give\n");
    }
    block
}

#[expect(unsafe_code)]
// SAFETY: every call goes to `System` unchanged, and `checked` either returns its answer or never returns.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as for `alloc`; the block came from `System`.
        checked(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
