//! Collects cells in any order into a pattern.

use rustc_hash::FxHashMap;

use super::walk::{Block, Place, spread_to_tree};
use super::{LEAF_LEVEL, LEAF_SIDE, NO_ROWS, Node, Pattern, Rows, bit_range, set_bits};
use crate::job::Pace;

/// The most leaves that a pattern may have when it is built cell by cell: half a gigabyte.
pub const MAX_LEAVES: usize = 1 << 20;

/// Storage grows in chunks, so that a big pattern is never copied while it is read.
const CHUNK: usize = 256;

/// Cells that are not yet a tree.
#[derive(Default)]
pub struct Builder {
    /// Each leaf's number, counted through `chunks`.
    slots: FxHashMap<Place, usize>,
    chunks: Vec<Vec<Rows>>,
    /// For the leaves that have states above 1, each bit of `state ^ 1`. That leaves state 1 blank.
    states: FxHashMap<usize, Vec<Rows>>,
    /// The last entry of `slots` that was used, since the next cell is usually near.
    latest: Option<(Place, usize)>,
}

impl Builder {
    pub fn set(&mut self, x: i64, y: i64) {
        self.set_word(x >> LEAF_LEVEL, y, 1 << (x & (LEAF_SIDE - 1)));
    }

    /// Sets up to 64 cells of row `y`, starting at `x = 64 * column`.
    pub fn set_word(&mut self, column: i64, y: i64, cells: u64) {
        if cells != 0 {
            *self.word(column, y) |= cells;
        }
    }

    /// Sets `length` cells from `(x, y)` rightward.
    pub fn set_run(&mut self, x: i64, y: i64, length: i64) {
        for column in x >> LEAF_LEVEL..=(x + length - 1) >> LEAF_LEVEL {
            let start = x - column * LEAF_SIDE;
            self.set_word(column, y, bit_range(start, start + length));
        }
    }

    /// Puts `length` cells in a state above 0, from `(x, y)` rightward. None of them may have a higher one yet.
    /// Returns how many more bitmaps of 64 x 64 that took than state 1 would have.
    pub fn set_states(&mut self, x: i64, y: i64, length: i64, state: u8) -> usize {
        self.set_run(x, y, length);
        if state == 1 {
            return 0;
        }
        let mut added = 0;
        for column in x >> LEAF_LEVEL..=(x + length - 1) >> LEAF_LEVEL {
            let start = x - column * LEAF_SIDE;
            let slot = self.slot(Place { column, row: y >> LEAF_LEVEL });
            let planes = self.states.entry(slot).or_default();
            let missing = (state.ilog2() as usize + 1).saturating_sub(planes.len());
            planes.extend(std::iter::repeat_n(NO_ROWS, missing));
            added += missing;
            for bit in set_bits((state ^ 1).into()) {
                planes[bit][(y & (LEAF_SIDE - 1)) as usize] |= bit_range(start, start + length);
            }
        }
        added
    }

    /// Sets a cell, and says whether it was dead.
    pub fn insert(&mut self, x: i64, y: i64) -> bool {
        let word = self.word(x >> LEAF_LEVEL, y);
        let bit = 1 << (x & (LEAF_SIDE - 1));
        let was_dead = *word & bit == 0;
        *word |= bit;
        was_dead
    }

    /// The 64 cells of row `y` from `x = 64 * column`.
    fn word(&mut self, column: i64, y: i64) -> &mut u64 {
        let slot = self.slot(Place { column, row: y >> LEAF_LEVEL });
        &mut self.chunks[slot / CHUNK][slot % CHUNK][(y & (LEAF_SIDE - 1)) as usize]
    }

    /// The number of the leaf at this place, which is made if it is missing.
    #[inline]
    fn slot(&mut self, place: Place) -> usize {
        match self.latest {
            Some((latest, slot)) if latest == place => slot,
            _ => {
                let next = self.slots.len();
                let slot = *self.slots.entry(place).or_insert(next);
                if slot == next {
                    self.chunks.resize_with(slot / CHUNK + 1, Vec::new);
                    self.chunks[slot / CHUNK].push(NO_ROWS);
                }
                self.latest = Some((place, slot));
                slot
            }
        }
    }

    /// Equal leaves become one shared leaf.
    pub async fn finish(mut self, pace: &Pace) -> Pattern {
        use std::hash::BuildHasher;
        let mut by_hash = FxHashMap::<u64, Node>::default();
        let mut leaves = Vec::with_capacity(self.slots.len());
        for chunk in self.chunks {
            for rows in &chunk {
                let mut states = self.states.remove(&leaves.len());
                if let Some(planes) = &mut states {
                    planes[0] = std::array::from_fn(|y| planes[0][y] ^ rows[y]);
                }
                let planes = states.as_deref().unwrap_or(std::slice::from_ref(rows));
                let known = by_hash.entry(rustc_hash::FxBuildHasher.hash_one(planes)).or_default();
                *known = Node::leaf_like(planes, [known, &Node::Empty]);
                leaves.push(known.clone());
            }
            pace.yield_if_due().await;
        }
        let blocks =
            self.slots.into_iter().map(|(place, slot)| Block { place, leaf: std::mem::take(&mut leaves[slot]) });
        spread_to_tree(blocks.collect(), pace).await
    }
}
