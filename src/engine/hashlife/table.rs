//! The distinct nodes of one level: an arena, and an open-addressed index into it.

use super::memory::{prefetch, with_huge_pages};
use crate::job::Pace;

/// A position in a level's arena. Zero is the empty node.
pub type Id = u32;

const ENTRIES_A_BREATH: usize = 1 << 15;
const MIN_CAPACITY: usize = 16;
/// Keys are hashed and prefetched this many at a time, so that their cache misses overlap.
const PIPELINE: usize = 64;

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

pub struct Table<E> {
    pub entries: Vec<E>,
    /// A fingerprint above an id, or zero. The fingerprint's top bits give the home slot, so the
    /// index grows in one sequential pass that never touches the arena.
    slots: Vec<u64>,
}

impl<E: Entry> Default for Table<E> {
    fn default() -> Self {
        let mut table = Self { entries: Vec::with_capacity(MIN_CAPACITY), slots: vec![0; 2 * MIN_CAPACITY] };
        table.intern(&[E::Key::default()], &mut Vec::new());
        table
    }
}

impl<E: Entry> Table<E> {
    /// The index is never more than half full.
    pub fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    pub fn has_room(&self, extra: usize) -> bool {
        self.entries.len() + extra <= self.capacity()
    }

    pub fn capacity_for(&self, extra: usize) -> usize {
        (self.entries.len() + extra).next_power_of_two().max(MIN_CAPACITY)
    }

    pub fn bytes_at(capacity: usize) -> usize {
        capacity.saturating_mul(size_of::<E>() + 2 * size_of::<u64>())
    }

    #[inline(always)]
    fn fingerprint(key: &E::Key) -> u64 {
        (E::hash(key) | 1) << 32
    }

    #[inline(always)]
    fn home(slots: &[u64], fingerprint: u64) -> usize {
        (fingerprint >> (64 - slots.len().trailing_zeros())) as usize
    }

    /// Appends the id of each key to `ids`, adding those that are new. There must be room for all.
    #[inline]
    pub fn intern(&mut self, keys: &[E::Key], ids: &mut Vec<Id>) {
        debug_assert!(self.has_room(keys.len()));
        let (slots, entries) = (&mut self.slots[..], &mut self.entries);
        let last_slot = slots.len() - 1;
        let mut fingerprints = [0; PIPELINE];
        for keys in keys.chunks(PIPELINE) {
            for (fingerprint, key) in fingerprints.iter_mut().zip(keys) {
                *fingerprint = Self::fingerprint(key);
                prefetch(slots, Self::home(slots, *fingerprint));
            }
            for &fingerprint in &fingerprints[..keys.len()] {
                prefetch(entries, slots[Self::home(slots, fingerprint) & last_slot] as Id as usize);
            }
            ids.extend(keys.iter().zip(&fingerprints).map(|(key, &fingerprint)| {
                let mut index = Self::home(slots, fingerprint);
                loop {
                    let slot = &mut slots[index & last_slot];
                    if (*slot ^ fingerprint) >> 32 == 0 && entries[*slot as Id as usize].key() == key {
                        return *slot as Id;
                    }
                    if *slot == 0 {
                        *slot = fingerprint | entries.len() as u64;
                        entries.push(E::new(*key));
                        return *slot as Id;
                    }
                    index += 1;
                }
            }));
        }
    }

    pub async fn grow_to(&mut self, capacity: usize, pace: &Pace) {
        let mut entries = with_huge_pages(Vec::with_capacity(capacity));
        for chunk in self.entries.chunks(ENTRIES_A_BREATH) {
            entries.extend_from_slice(chunk);
            pace.breathe().await;
        }
        self.entries = entries;
        let old_slots = std::mem::replace(&mut self.slots, with_huge_pages(vec![0; 2 * capacity]));
        for chunk in old_slots.chunks(ENTRIES_A_BREATH) {
            chunk.iter().filter(|&&slot| slot != 0).for_each(|&slot| Self::place(&mut self.slots, slot));
            pace.breathe().await;
        }
    }

    fn place(slots: &mut [u64], slot: u64) {
        let mut index = Self::home(slots, slot);
        while slots[index] != 0 {
            index = (index + 1) & (slots.len() - 1);
        }
        slots[index] = slot;
    }

    /// Keeps the entries for which `keep` gives a replacement, and returns their new ids by their old.
    pub async fn compact(&mut self, mut keep: impl FnMut(usize, &E) -> Option<E>, pace: &Pace) -> Vec<Id> {
        self.slots = Vec::new();
        let (mut renumbered, mut kept) = (vec![0; self.entries.len()], 1);
        for (old, new) in renumbered.iter_mut().enumerate().skip(1) {
            if let Some(entry) = keep(old, &self.entries[old]) {
                (self.entries[kept], *new) = (entry, kept as Id);
                kept += 1;
            }
            if old.is_multiple_of(ENTRIES_A_BREATH) {
                pace.breathe().await;
            }
        }
        self.entries.truncate(kept);
        let capacity = self.capacity_for(0);
        self.entries.shrink_to(capacity);
        self.slots = with_huge_pages(vec![0; 2 * capacity]);
        for (id, entry) in self.entries.iter().enumerate() {
            Self::place(&mut self.slots, Self::fingerprint(entry.key()) | id as u64);
            if id.is_multiple_of(ENTRIES_A_BREATH) {
                pace.breathe().await;
            }
        }
        renumbered
    }
}
