//! Collects cells in any order into a pattern.

use rustc_hash::FxHashMap;

use super::walk::{Block, Place, spread_to_tree};
use super::{LEAF_LEVEL, LEAF_SIDE, NO_ROWS, Node, Pattern, Rows, bit_range};
use crate::job::Pace;

/// The most leaves that a pattern may have when it is spelled out cell by cell: half a gigabyte.
pub const MAX_LEAVES: usize = 1 << 20;

/// Storage grows in chunks, so that a big pattern is never copied while it is read.
const CHUNK: usize = 256;

/// Cells that are not yet a tree.
#[derive(Default)]
pub struct Builder {
    /// Each leaf's number, counted through `chunks`.
    slots: FxHashMap<Place, usize>,
    chunks: Vec<Vec<Rows>>,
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

    /// Sets a cell, and says whether it was dead.
    pub fn insert(&mut self, x: i64, y: i64) -> bool {
        let word = self.word(x >> LEAF_LEVEL, y);
        let bit = 1 << (x & (LEAF_SIDE - 1));
        let was_dead = *word & bit == 0;
        *word |= bit;
        was_dead
    }

    /// The 64 cells of row `y` from `x = 64 * column`. Their leaf is made if it is missing.
    fn word(&mut self, column: i64, y: i64) -> &mut u64 {
        let place = Place { column, row: y >> LEAF_LEVEL };
        let slot = match self.latest {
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
        };
        &mut self.chunks[slot / CHUNK][slot % CHUNK][(y & (LEAF_SIDE - 1)) as usize]
    }

    /// Equal leaves become one shared leaf.
    pub async fn finish(self, pace: &Pace) -> Pattern {
        use std::hash::BuildHasher;
        let mut by_hash = FxHashMap::<u64, Node>::default();
        let mut leaves = Vec::with_capacity(self.slots.len());
        for chunk in self.chunks {
            for rows in &chunk {
                let known = by_hash.entry(rustc_hash::FxBuildHasher.hash_one(rows)).or_default();
                *known = Node::leaf_like(rows, [known, &Node::Empty]);
                leaves.push(known.clone());
            }
            pace.yield_if_due().await;
        }
        let blocks =
            self.slots.into_iter().map(|(place, slot)| Block { place, leaf: std::mem::take(&mut leaves[slot]) });
        spread_to_tree(blocks.collect(), pace).await
    }
}
