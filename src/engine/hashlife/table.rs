//! The distinct nodes of one level: an arena, and an open-addressed index into it.

use super::memory::{prefetch, with_huge_pages};
use crate::job::Pace;

/// A position in a level's arena. Zero is the empty node.
pub type Id = u32;

const ENTRIES_A_YIELD: usize = 1 << 15;
const SLOTS_AN_ENTRY: usize = 2;
/// Linux gives pages only as they are touched, so room to grow into is free, and saves copying.
const ARENA_HEADROOM: usize = if cfg!(all(target_os = "linux", target_pointer_width = "64")) { 4 } else { 1 };
const MIN_CAPACITY: usize = 16;
/// Keys are hashed and prefetched this many at a time, so that their cache misses overlap.
const PIPELINE: usize = 64;

/// A node as a table holds it. Nodes with equal keys are the same node.
pub trait Entry: Copy {
    type Key: Copy + Default + PartialEq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
}

/// The two halves of a full product, folded together.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

/// How a hash becomes a place in an index of some size, and a fingerprint.
#[derive(Clone, Copy)]
struct Layout {
    last_slot: usize,
    id_mask: u32,
}

impl Layout {
    fn of(slots: &[u32]) -> Self {
        Self { last_slot: slots.len() - 1, id_mask: (slots.len() / SLOTS_AN_ENTRY - 1) as u32 }
    }

    /// The slot where the search for a hash starts.
    #[inline(always)]
    fn home(self, hash: u64) -> usize {
        (hash >> 32) as usize & self.last_slot
    }

    #[inline(always)]
    fn after(self, index: usize) -> usize {
        (index + 1) & self.last_slot
    }

    /// Never zero, so that a used slot is never taken for a free one.
    #[inline(always)]
    fn fingerprint(self, hash: u64) -> u32 {
        (hash as u32 | 1 << 31) & !self.id_mask
    }
}

/// Gives each distinct key one id.
pub struct Table<E> {
    pub entries: Vec<E>,
    /// An id, with a fingerprint in the bits that ids do not need; or zero.
    slots: Vec<u32>,
}

impl<E: Entry> Default for Table<E> {
    fn default() -> Self {
        let mut table =
            Self { entries: Vec::with_capacity(MIN_CAPACITY), slots: vec![0; SLOTS_AN_ENTRY * MIN_CAPACITY] };
        table.intern(&[E::Key::default()], &mut Vec::new());
        table
    }
}

impl<E: Entry> Table<E> {
    pub fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_AN_ENTRY
    }

    pub fn has_room(&self, extra: usize) -> bool {
        self.entries.len() + extra <= self.capacity()
    }

    /// The capacity that would hold `extra` more entries.
    pub fn capacity_for(&self, extra: usize) -> usize {
        (self.entries.len() + extra).next_power_of_two().max(MIN_CAPACITY)
    }

    /// The memory of a table with this capacity.
    pub fn bytes_at(capacity: usize) -> usize {
        capacity.saturating_mul(size_of::<E>() + SLOTS_AN_ENTRY * size_of::<u32>())
    }

    /// Appends the id of each key to `ids`, adding those that are new. There must be room for all.
    #[inline]
    pub fn intern(&mut self, keys: &[E::Key], ids: &mut Vec<Id>) {
        debug_assert!(self.has_room(keys.len()));
        let slots = &mut self.slots[..];
        let entries = &mut self.entries;
        let layout = Layout::of(slots);
        let mut hashes = [0; PIPELINE];
        for keys in keys.chunks(PIPELINE) {
            for (hash, key) in hashes.iter_mut().zip(keys) {
                *hash = E::hash(key);
                prefetch(slots, layout.home(*hash));
            }
            for hash in &mut hashes[..keys.len()] {
                let home = layout.home(*hash);
                let fingerprint = layout.fingerprint(*hash);
                // Loading a stranger's entry would waste the memory's time.
                let [first, second] = [home, layout.after(home)].map(|index| slots[index] ^ fingerprint);
                let likely = first.min(second);
                prefetch(entries, if likely <= layout.id_mask { likely as usize } else { 0 });
            }
            ids.extend(keys.iter().zip(&hashes).map(|(key, &hash)| {
                let mut index = layout.home(hash);
                let fingerprint = layout.fingerprint(hash);
                loop {
                    let id = slots[index] ^ fingerprint;
                    if id <= layout.id_mask && entries[id as usize].key() == key {
                        return id;
                    }
                    if slots[index] == 0 {
                        let id = entries.len() as Id;
                        slots[index] = fingerprint | id;
                        entries.push(E::new(*key));
                        return id;
                    }
                    index = layout.after(index);
                }
            }));
        }
    }

    pub async fn grow_to(&mut self, capacity: usize, pace: &Pace) {
        self.slots = Vec::new();
        if self.entries.capacity() < capacity {
            let mut entries = with_huge_pages(Vec::with_capacity(capacity * ARENA_HEADROOM));
            for chunk in self.entries.chunks(ENTRIES_A_YIELD) {
                entries.extend_from_slice(chunk);
                pace.yield_if_due().await;
            }
            self.entries = entries;
        }
        self.index(capacity, pace).await;
    }

    /// Builds the slots afresh from the entries.
    async fn index(&mut self, capacity: usize, pace: &Pace) {
        let count = SLOTS_AN_ENTRY * capacity;
        let mut slots = with_huge_pages(Vec::with_capacity(count));
        // In order, since scattered first touches would have the system clear every huge page at once.
        while slots.len() < count {
            slots.resize(count.min(slots.len() + 16 * ENTRIES_A_YIELD), 0);
            pace.yield_if_due().await;
        }
        let layout = Layout::of(&slots);
        let mut hashes = [0; PIPELINE];
        for (first, entries) in (0..).step_by(PIPELINE).zip(self.entries.chunks(PIPELINE)) {
            for (hash, entry) in hashes.iter_mut().zip(entries) {
                *hash = E::hash(entry.key());
                prefetch(&slots, layout.home(*hash));
            }
            for (id, &hash) in (first..).zip(&hashes[..entries.len()]) {
                let mut index = layout.home(hash);
                while slots[index] != 0 {
                    index = layout.after(index);
                }
                slots[index] = layout.fingerprint(hash) | id;
            }
            if (first as usize).is_multiple_of(ENTRIES_A_YIELD) {
                pace.yield_if_due().await;
            }
        }
        self.slots = slots;
    }

    /// Keeps the entries for which `keep` gives a replacement, and returns their new ids by their old.
    pub async fn compact(&mut self, mut keep: impl FnMut(usize, &E) -> Option<E>, pace: &Pace) -> Vec<Id> {
        self.slots = Vec::new();
        let mut renumbered = vec![0; self.entries.len()];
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
        let capacity = self.capacity_for(0);
        self.entries.shrink_to(capacity);
        self.index(capacity, pace).await;
        renumbered
    }
}
