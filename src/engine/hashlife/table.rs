//! The hash table of one level's nodes: an arena, and an open-addressed index into it.
//!
//! Any number of threads may look nodes up and add them at once. Growing and compacting need exclusive access.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crate::engine::memory::{at_a_huge_page, prefetch, with_huge_pages};
use crate::engine::thread_pool::ThreadPool;
use crate::job::Pace;

/// A position in a level's arena. Zero is the empty node.
pub type Id = u32;

const ENTRIES_A_YIELD: usize = 1 << 15;
const SLOTS_AN_ENTRY: usize = 2;
/// Linux commits pages only when they are touched, so spare capacity is free, and saves copying.
const ARENA_HEADROOM: usize = if cfg!(all(target_os = "linux", target_pointer_width = "64")) { 16 } else { 1 };
const MIN_CAPACITY: usize = 16;
/// Keys are looked up this many at a time, so that their cache misses overlap.
const PIPELINE: usize = 256;
/// Most batches are no larger than this, and should not pay for clearing longer buffers.
const SHORT_PIPELINE: usize = 32;
/// The most ids that a thread reserves at a time in a shared table.
const MAX_ID_BLOCK: usize = 64;

/// A node as a table holds it. Nodes with equal keys are the same node, and the default is the empty one.
pub trait StoredNode: Clone + Default + Send + Sync {
    type Key: Copy + Default + PartialEq + Send;

    fn key(&self) -> Self::Key;
    /// Initialises a new node, which no other thread can see yet.
    fn set(&self, key: Self::Key);
    fn hash(key: &Self::Key) -> u64;
}

/// A folded multiply: the two halves of the 128-bit product, combined.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

/// The slots of a table. Each is an id, with a fingerprint in the bits that ids do not need, or else zero.
#[derive(Clone, Copy)]
struct Index<'a> {
    slots: &'a [AtomicU32],
    id_mask: u32,
}

impl<'a> Index<'a> {
    #[inline(always)]
    fn of(slots: &'a [AtomicU32]) -> Self {
        // This lets the compiler drop the bounds checks on every access.
        assert!(!slots.is_empty());
        Self { slots, id_mask: (slots.len() / SLOTS_AN_ENTRY - 1) as u32 }
    }

    /// The slot that probing reaches after `steps` steps. The first is even, so that the second is on its cache line.
    #[inline(always)]
    fn place(self, hash: u64, steps: usize) -> usize {
        ((hash >> 32) as usize & !1).wrapping_add(steps) & (self.slots.len() - 1)
    }

    /// Never zero, so that a used slot is never taken for a free one.
    #[inline(always)]
    fn fingerprint(self, hash: u64) -> u32 {
        (hash as u32 | 1 << 31) & !self.id_mask
    }

    /// The id that the first two slots suggest, or else zero.
    #[inline(always)]
    fn guess(self, hash: u64) -> Id {
        let [first, second] =
            [0, 1].map(|steps| self.slots[self.place(hash, steps)].load(Acquire) ^ self.fingerprint(hash));
        let id = first.min(second);
        std::hint::select_unpredictable(id <= self.id_mask, id, 0)
    }

    /// Claims a slot that was free a moment ago. Returns whether it still was.
    #[inline(always)]
    fn fill(self, place: usize, content: u32, is_shared: bool) -> bool {
        if is_shared {
            return self.slots[place].compare_exchange(0, content, Release, Relaxed).is_ok();
        }
        self.slots[place].store(content, Relaxed);
        true
    }
}

/// The ids that one thread has reserved for new nodes of one table. Unused ones stay empty, and out of the index.
#[derive(Default)]
pub struct IdBlock {
    ids: Range<usize>,
    is_shared: bool,
}

impl IdBlock {
    pub fn new(is_shared: bool) -> Self {
        Self { ids: 0..0, is_shared }
    }
}

/// What a table may use to grow.
#[derive(Clone, Copy)]
pub struct GrowthBudget<'a> {
    pub pool: &'a ThreadPool,
    /// The limit for all tables together.
    pub max_memory: usize,
}

impl GrowthBudget<'_> {
    /// How many items to initialise between two yields.
    fn stride<T>(self) -> usize {
        (4 << 20) * self.pool.threads_for(usize::MAX) / size_of::<T>()
    }

    /// Huge pages waste a few megabytes in each table, which a small limit cannot afford.
    fn affords_huge_pages(self) -> bool {
        self.max_memory >= 256 << 20
    }
}

/// A table must grow before more can be added.
pub struct NoRoom;

/// Gives each distinct key one id.
pub struct Table<E> {
    /// The arena. Some entries beyond the used ones are initialised, and empty.
    pub entries: Vec<E>,
    used: AtomicUsize,
    slots: Vec<AtomicU32>,
    /// The slots before this one are padding, which aligns it to a huge page.
    first_slot: usize,
}

impl<E: StoredNode> Default for Table<E> {
    fn default() -> Self {
        let slots = (0..SLOTS_AN_ENTRY * MIN_CAPACITY).map(|_| AtomicU32::new(0)).collect();
        Self { entries: vec![E::default(); MIN_CAPACITY], used: AtomicUsize::new(1), slots, first_slot: 0 }
    }
}

impl<E: StoredNode> Table<E> {
    pub fn len(&self) -> usize {
        self.used.load(Relaxed).min(self.entries.len())
    }

    pub fn capacity(&self) -> usize {
        (self.slots.len() - self.first_slot) / SLOTS_AN_ENTRY
    }

    pub fn has_room(&self, extra: usize) -> bool {
        self.len() + extra <= self.entries.len()
    }

    /// The capacity that would hold `extra` more entries.
    pub fn capacity_for(&self, extra: usize) -> usize {
        (self.len() + extra).next_power_of_two().max(MIN_CAPACITY)
    }

    /// The memory of a table with this capacity.
    pub fn bytes_at(capacity: usize) -> usize {
        capacity.saturating_mul(size_of::<E>() + SLOTS_AN_ENTRY * size_of::<u32>())
    }

    /// Interns keys for a caller that has exclusive access, and has made room for all of them.
    pub fn intern_alone(&mut self, keys: &[E::Key], ids: &mut Vec<Id>) {
        let outcome = self.intern(keys, ids, &mut IdBlock::default());
        debug_assert!(outcome.is_ok());
    }

    /// Appends the id of each key to `ids`, and adds the keys that are new.
    #[inline(never)]
    pub fn intern(&self, keys: &[E::Key], ids: &mut Vec<Id>, id_block: &mut IdBlock) -> Result<(), NoRoom> {
        if !id_block.is_shared {
            id_block.ids = self.len()..self.entries.len();
        }
        let start = ids.len();
        ids.resize(start + keys.len(), 0);
        let outcome = if keys.len() <= SHORT_PIPELINE {
            self.intern_few::<SHORT_PIPELINE>(keys, &mut ids[start..], id_block)
        } else {
            let mut pieces = keys.chunks(PIPELINE).zip(ids[start..].chunks_mut(PIPELINE));
            pieces.try_for_each(|(keys, ids)| self.intern_few::<PIPELINE>(keys, ids, id_block))
        };
        if !id_block.is_shared {
            self.used.store(id_block.ids.start, Relaxed);
        }
        outcome
    }

    /// Hits and misses alternate unpredictably, so they are told apart without a branch.
    #[inline(always)]
    fn intern_few<const MOST: usize>(
        &self,
        keys: &[E::Key],
        ids: &mut [Id],
        id_block: &mut IdBlock,
    ) -> Result<(), NoRoom> {
        let index = Index::of(&self.slots[self.first_slot..]);
        let entries = &self.entries[..];
        let mut hashes = [0; MOST];
        let mut misses = [0u8; MOST];
        let mut count = 0;
        for (key, hash) in keys.iter().zip(&mut hashes) {
            *hash = E::hash(key);
            prefetch(index.slots, index.place(*hash, 0));
        }
        for (id, &hash) in ids.iter_mut().zip(&hashes) {
            *id = index.guess(hash);
            prefetch(entries, *id as usize);
        }
        for (place, (key, &id)) in keys.iter().zip(&*ids).enumerate() {
            misses[count % MOST] = place as u8;
            count += usize::from(entries[id as usize].key() != *key);
        }
        for place in misses[..count].iter().map(|&place| usize::from(place)) {
            ids[place] = self.find_or_add(index, keys[place], hashes[place % MOST], id_block)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn find_or_add(&self, index: Index, key: E::Key, hash: u64, id_block: &mut IdBlock) -> Result<Id, NoRoom> {
        // Another key with the same fingerprint can spoil the guess for the empty key.
        if key == E::Key::default() {
            return Ok(0);
        }
        let fingerprint = index.fingerprint(hash);
        let mut steps = 0;
        loop {
            let place = index.place(hash, steps);
            let content = index.slots[place].load(Acquire);
            if content != 0 {
                let id = content ^ fingerprint;
                if id <= index.id_mask && self.entries[id as usize].key() == key {
                    return Ok(id);
                }
                steps += 1;
                continue;
            }
            if id_block.ids.is_empty() {
                self.refill(id_block)?;
            }
            let id = id_block.ids.start;
            self.entries[id].set(key);
            if index.fill(place, fingerprint | id as Id, id_block.is_shared) {
                id_block.ids.start += 1;
                return Ok(id as Id);
            }
            self.entries[id].set(E::Key::default());
        }
    }

    #[cold]
    fn refill(&self, id_block: &mut IdBlock) -> Result<(), NoRoom> {
        let count = (self.entries.len() / 256).clamp(1, MAX_ID_BLOCK);
        let first = if id_block.is_shared { self.used.fetch_add(count, Relaxed) } else { self.entries.len() };
        if first >= self.entries.len() {
            return Err(NoRoom);
        }
        id_block.ids = first..(first + count).min(self.entries.len());
        Ok(())
    }

    /// Makes room for at least `extra` more entries.
    pub async fn grow(&mut self, extra: usize, budget: GrowthBudget<'_>, pace: &Pace) {
        let capacity = self.capacity_for(extra);
        *self.used.get_mut() = self.len();
        if capacity > self.capacity() {
            self.slots = Vec::new();
            if self.entries.capacity() < capacity {
                let room = (capacity * ARENA_HEADROOM).min(budget.max_memory / 4 / size_of::<E>());
                let entries = Vec::with_capacity(room.max(capacity));
                let mut entries = if budget.affords_huge_pages() { with_huge_pages(entries) } else { entries };
                for chunk in self.entries.chunks(ENTRIES_A_YIELD) {
                    entries.extend_from_slice(chunk);
                    pace.yield_if_due().await;
                }
                self.entries = entries;
            }
            self.index(capacity, budget, pace).await;
        }
        // Initialises a little at a time, since touching the memory commits it.
        let ahead = (self.len() / 4).min(budget.stride::<E>());
        let length = (self.len() + extra + ahead).min(self.capacity());
        budget.pool.lengthen(&mut self.entries, length);
    }

    /// Rebuilds the index from the entries.
    async fn index(&mut self, capacity: usize, budget: GrowthBudget<'_>, pace: &Pace) {
        let count = SLOTS_AN_ENTRY * capacity;
        let mut slots = if budget.affords_huge_pages() { at_a_huge_page(count) } else { Vec::with_capacity(count) };
        let start = slots.len();
        let count = start + count;
        // Fills in order, since scattered first touches would make the kernel zero every huge page at once.
        while slots.len() < count {
            let length = count.min(slots.len() + budget.stride::<AtomicU32>());
            budget.pool.lengthen(&mut slots, length);
            pace.yield_if_due().await;
        }
        let threads = budget.pool.threads_for(self.len() / ENTRIES_A_YIELD);
        let pieces: Vec<_> =
            (0..).step_by(ENTRIES_A_YIELD).zip(self.entries[..self.len()].chunks(ENTRIES_A_YIELD)).collect();
        for pieces in pieces.chunks(if threads == 1 { 1 } else { 8 * threads }) {
            budget.pool.run(threads, pieces.into(), |(first, entries)| {
                list(Index::of(&slots[start..]), first, entries, threads > 1)
            });
            pace.yield_if_due().await;
        }
        self.slots = slots;
        self.first_slot = start;
    }

    /// Keeps the entries for which `keep` gives a replacement, and returns their new ids by their old.
    pub async fn compact(
        &mut self,
        mut keep: impl FnMut(usize, &E) -> Option<E>,
        budget: GrowthBudget<'_>,
        pace: &Pace,
    ) -> Vec<Id> {
        self.slots = Vec::new();
        let mut renumbered = vec![0; self.len()];
        let mut kept = 1;
        for (old, new) in renumbered.iter_mut().enumerate().skip(1) {
            if let Some(entry) = keep(old, &self.entries[old]) {
                self.entries[kept] = entry;
                *new = kept as Id;
                kept += 1;
            }
            if old.is_multiple_of(ENTRIES_A_YIELD) {
                pace.yield_if_due().await;
            }
        }
        self.entries.truncate(kept);
        *self.used.get_mut() = kept;
        let capacity = self.capacity_for(0);
        self.entries.shrink_to(capacity);
        self.index(capacity, budget, pace).await;
        renumbered
    }
}

/// Puts distinct entries into the index. The first has the id `first`.
fn list<E: StoredNode>(index: Index, first: Id, entries: &[E], is_shared: bool) {
    let mut hashes = [0; PIPELINE];
    for (first, entries) in (first..).step_by(PIPELINE).zip(entries.chunks(PIPELINE)) {
        for (hash, entry) in hashes.iter_mut().zip(entries) {
            *hash = E::hash(&entry.key());
            prefetch(index.slots, index.place(*hash, 0));
        }
        for ((id, &hash), entry) in (first..).zip(&hashes).zip(entries) {
            // A lookup that finds nothing guesses the empty node, so that needs no slot.
            let mut is_listed = entry.key() == E::Key::default();
            let mut steps = 0;
            while !is_listed {
                let place = index.place(hash, steps);
                is_listed =
                    index.slots[place].load(Relaxed) == 0 && index.fill(place, index.fingerprint(hash) | id, is_shared);
                steps += 1;
            }
        }
    }
}
