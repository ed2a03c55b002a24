//! Which rows of which tiles are to be computed next. Threads wake each other's tiles as they go.
//!
//! `SHARED` says whether other threads are doing so too, which costs a locked instruction for each new flag.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::tile::{Change, Links, Task, Tile, direction};
use crate::pattern::set_bits;

/// This many tiles share one word of a bit set.
pub const GROUP: usize = 64;

#[inline(always)]
fn set<const SHARED: bool>(word: &AtomicU64, bits: u64) {
    let old = word.load(Relaxed);
    if !SHARED {
        word.store(old | bits, Relaxed);
    } else if old | bits != old {
        word.fetch_or(bits, Relaxed);
    }
}

/// Reads and clears a word that no other thread is using.
#[inline(always)]
fn take(word: &AtomicU64) -> u64 {
    let bits = word.load(Relaxed);
    word.store(0, Relaxed);
    bits
}

/// A set of tile numbers that is read in order, which keeps memory access sequential.
#[derive(Default)]
pub struct TileSet(Vec<AtomicU64>);

impl TileSet {
    #[inline(always)]
    fn insert<const SHARED: bool>(&self, tile: u32) {
        set::<SHARED>(&self.0[tile as usize / GROUP], 1 << (tile as usize % GROUP));
    }

    /// How many each group has.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|word| word.load(Relaxed).count_ones() as usize)
    }

    /// Empties some groups, and visits what they held.
    #[inline(always)]
    pub fn drain(&self, groups: Range<usize>, mut visit: impl FnMut(u32)) {
        for (group, word) in groups.clone().zip(&self.0[groups]).filter(|(_, word)| word.load(Relaxed) != 0) {
            for bit in set_bits(take(word)) {
                visit((group * GROUP + bit) as u32);
            }
        }
    }
}

/// The awake and stale flags for the buffers of one parity.
#[derive(Default)]
pub struct TileFlags {
    rows: Vec<AtomicU64>,
    pub awake: TileSet,
    /// Changed since the last snapshot of this parity.
    stale: TileSet,
}

impl TileFlags {
    pub fn resize(&mut self, tiles: usize) {
        self.rows.resize_with(tiles, AtomicU64::default);
        self.awake.0.resize_with(tiles.div_ceil(GROUP), AtomicU64::default);
        self.stale.0.resize_with(tiles.div_ceil(GROUP), AtomicU64::default);
    }

    pub fn is_awake(&self, tile: usize) -> bool {
        self.rows[tile].load(Relaxed) != 0
    }

    /// Marks rows of a tile to be computed from this parity's buffer.
    #[inline(always)]
    pub fn wake<const SHARED: bool>(&self, tile: u32, rows: u64) {
        set::<SHARED>(&self.rows[tile as usize], rows);
        self.awake.insert::<SHARED>(tile);
    }

    /// Moves the awake tiles of some groups into `tasks`, in order of their numbers.
    #[inline(always)]
    pub fn take_awake(&self, groups: Range<usize>, tasks: &mut Vec<Task>) {
        tasks.clear();
        self.awake.drain(groups, |tile| {
            tasks.push(Task { tile, change: Change { rows: take(&self.rows[tile as usize]), columns: 0 } });
        });
    }

    pub fn take_stale(&mut self) -> Vec<u32> {
        let mut tiles = Vec::new();
        self.stale.drain(0..self.stale.0.len(), |tile| tiles.push(tile));
        tiles
    }
}

/// Rows to wake in a tile that does not exist yet.
pub struct Missing {
    pub beside: u32,
    pub dx: i64,
    pub dy: i64,
    pub rows: u64,
}

/// Wakes the rows that a changed cell can affect.
pub struct TileWaker<'a, const SHARED: bool> {
    pub flags: &'a TileFlags,
    pub links: &'a [Links],
    pub missing: &'a mut Vec<Missing>,
}

impl<const SHARED: bool> TileWaker<'_, SHARED> {
    #[inline(always)]
    pub fn note<T: Tile>(&mut self, tile: u32, change: Change) {
        if change.rows == 0 {
            return;
        }
        self.flags.stale.insert::<SHARED>(tile);
        T::spread(
            change,
            #[inline(always)]
            |dx, dy, rows| match if (dx, dy) == (0, 0) { tile } else { self.links[tile as usize][direction(dx, dy)] } {
                0 => self.missing.push(Missing { beside: tile, dx, dy, rows }),
                woken => self.flags.wake::<SHARED>(woken, rows),
            },
        );
    }
}
