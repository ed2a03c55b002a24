//! Two-state leaves of 32 x 32, and the base case that evolves four of them as a strip.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;

use super::branch::Children;
use super::leaf::{BaseCase, Leaf};
use super::table::{StoredNode, mix};
use crate::engine::kernel::strips::StripRow;
use crate::engine::kernel::{Circuit, MAX_LANES, level};
use crate::pattern::{NO_ROWS, Node, Rows};
use crate::rule::Rule;

const SIDE: usize = 32;
const WORDS: usize = SIDE / 2;
const LOW_HALF: u64 = u32::MAX as u64;

/// Two rows a word, the upper in its low half.
#[derive(Clone, Copy, Default)]
pub struct BitLeaf([u64; WORDS]);

impl PartialEq for BitLeaf {
    /// Branch-free.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |differences, (own, theirs)| differences | (own ^ theirs)) == 0
    }
}

/// A leaf in the hash table, on two whole cache lines.
#[derive(Default)]
#[repr(align(64))]
pub struct StoredBits([AtomicU64; WORDS]);

impl Clone for StoredBits {
    fn clone(&self) -> Self {
        Self(self.key().0.map(AtomicU64::new))
    }
}

impl StoredNode for StoredBits {
    type Key = BitLeaf;

    #[inline(always)]
    fn key(&self) -> BitLeaf {
        BitLeaf(self.0.each_ref().map(|word| word.load(Relaxed)))
    }

    #[inline(always)]
    fn set(&self, leaf: BitLeaf) {
        for (word, cells) in self.0.iter().zip(leaf.0) {
            word.store(cells, Relaxed);
        }
    }

    #[inline(always)]
    fn hash(leaf: &BitLeaf) -> u64 {
        let quarter = |index: usize| {
            let [a, b, c, d] = leaf.0.as_chunks::<4>().0[index];
            mix(mix(a, b), mix(d, c))
        };
        mix(mix(quarter(0), quarter(1)), mix(quarter(3), quarter(2)))
    }
}

impl Leaf for BitLeaf {
    type Stored = StoredBits;
    type Kernel = Circuit;
    type Buffer = Rows;

    const LEVEL: usize = SIDE.ilog2() as usize;
    const BLANK_BUFFER: Rows = NO_ROWS;

    fn kernel(rule: &Rule) -> Circuit {
        Circuit::new(rule)
    }

    fn buffer_of(leaf: &Node) -> Rows {
        *leaf.rows()
    }

    fn node_of(rows: &Rows) -> Node {
        Node::leaf(rows)
    }

    fn cut_from(rows: &Rows, left: usize, top: usize) -> Self {
        Self(std::array::from_fn(|word| {
            rows[top + 2 * word] >> left & LOW_HALF | rows[top + 2 * word + 1] >> left << SIDE
        }))
    }

    fn paste_into(&self, rows: &mut Rows, left: usize, top: usize) {
        for y in 0..SIDE {
            rows[top + y] |= (self.0[y / 2] >> (SIDE * (y % 2)) & LOW_HALF) << left;
        }
    }

    fn centres(run: BaseCase<Circuit>, leaves: &[StoredBits], squares: &[Children], centres: &mut Vec<Self>) {
        centres.clear();
        let mut rows = [StripRow::default(); 2 * SIDE];
        // Only these rows can reach the centre.
        let first = SIDE / 2 - run.generations;
        dispatch!(level(), _simd => {
            for squares in squares.chunks(MAX_LANES) {
                for (lane, square) in squares.iter().enumerate() {
                    for (index, id) in square.ids().into_iter().enumerate() {
                        for (word, cells) in leaves[id as usize].0.iter().enumerate() {
                            rows[index / 2 * SIDE + 2 * word + index % 2].0[lane % MAX_LANES] = cells.load(Relaxed);
                        }
                    }
                }
                for [west, east] in rows.as_chunks_mut().0 {
                    for (west, east) in west.0.iter_mut().zip(&mut east.0) {
                        (*west, *east) = (*west & LOW_HALF | *east << SIDE, *west >> SIDE | *east & !LOW_HALF);
                    }
                }
                run.kernel.run_strips(&mut rows[first..2 * SIDE - first], squares.len(), run.odd_phase, run.generations);
                let pairs = &mut rows[first..].as_chunks_mut().0[..WORDS];
                for [upper, lower] in pairs.iter_mut() {
                    for (upper, lower) in upper.0.iter_mut().zip(lower.0) {
                        *upper = *upper >> (SIDE / 2) & LOW_HALF | lower << (SIDE / 2) & !LOW_HALF;
                    }
                }
                centres.extend((0..squares.len()).map(|lane| Self(std::array::from_fn(|word| pairs[word][0].0[lane % MAX_LANES]))));
            }
        });
    }
}
