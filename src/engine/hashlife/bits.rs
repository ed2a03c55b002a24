//! Two-state leaves of 16 x 16, and the base case that evolves four of them in SIMD registers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::branch::Children;
use super::leaf::{BaseCase, Leaf};
use super::table::{StoredNode, mix};
use crate::engine::kernel::{Bits, Circuit, square, with_circuit};
use crate::pattern::{NO_ROWS, Node, Rows};
use crate::rule::Rule;

/// Word `i` holds rows `i`, `i + 4`, `i + 8` and `i + 12`. In the base case, that puts the rows
/// above and below in other registers rather than other lanes.
#[derive(Clone, Copy, Default)]
pub struct BitLeaf([u64; 4]);

impl PartialEq for BitLeaf {
    /// Branch-free.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |differences, (own, theirs)| differences | (own ^ theirs)) == 0
    }
}

/// A leaf in the hash table, aligned so that it never straddles two cache lines.
#[derive(Default)]
#[repr(align(32))]
pub struct StoredBits([AtomicU64; 4]);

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
    fn hash(&BitLeaf([a, b, c, d]): &BitLeaf) -> u64 {
        mix(mix(a, b), mix(d, c))
    }
}

impl Leaf for BitLeaf {
    type Stored = StoredBits;
    type Kernel = Circuit;
    type Buffer = Rows;

    const LEVEL: usize = 4;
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
            (0..4).fold(0, |all, field| all | (rows[top + word + 4 * field] >> left & 0xffff) << (16 * field))
        }))
    }

    fn paste_into(&self, rows: &mut Rows, left: usize, top: usize) {
        for y in 0..16 {
            rows[top + y] |= (self.0[y % 4] >> (16 * (y / 4)) & 0xffff) << left;
        }
    }

    fn centres(run: BaseCase<Circuit>, leaves: &[StoredBits], squares: &[Children], centres: &mut Vec<Self>) {
        centres.clear();
        with_circuit!(run.kernel, |simd, phases| {
            for square in squares {
                let [nw, ne, sw, se] = square.ids();
                let four = [&leaves[nw as usize], &leaves[ne as usize], &leaves[sw as usize], &leaves[se as usize]];
                let mut rows = spread(simd, four);
                for generation in 0..run.generations {
                    rows = square::step(simd, &phases[(generation + usize::from(run.odd_phase)) % 2], rows);
                }
                centres.push(middle(rows));
            }
        });
    }
}

/// Vector `i` holds the 32-cell rows `i`, `i + 4` and so on.
#[inline(always)]
fn spread<S: Simd>(simd: S, [nw, ne, sw, se]: [&StoredBits; 4]) -> [Bits<S>; 4] {
    let (north_low, north_high) = fields(simd, nw).interleave(fields(simd, ne));
    let (south_low, south_high) = fields(simd, sw).interleave(fields(simd, se));
    let (n0, n1) = north_low.split();
    let (n2, n3) = north_high.split();
    let (s0, s1) = south_low.split();
    let (s2, s3) = south_high.split();
    [n0.combine(s0).bitcast(), n1.combine(s1).bitcast(), n2.combine(s2).bitcast(), n3.combine(s3).bitcast()]
}

/// A leaf's sixteen rows, one a lane.
#[inline(always)]
fn fields<S: Simd>(simd: S, leaf: &StoredBits) -> u16x16<S> {
    Bits::from_slice(simd, &leaf.key().0).bitcast()
}

/// The middle 16x16 cells of a 32x32 square.
#[inline(always)]
fn middle<S: Simd>([a, b, c, d]: [Bits<S>; 4]) -> BitLeaf {
    let words: Bits<S> = middle_rows(a, b).unzip_low(middle_rows(c, d)).bitcast();
    BitLeaf(words.to_array())
}

/// The middle four rows of both vectors, with their middle 16 cells in the low half of each.
#[inline(always)]
fn middle_rows<S: Simd>(first: Bits<S>, second: Bits<S>) -> u16x16<S> {
    (first.slide::<1>(first).split().0.combine(second.slide::<1>(second).split().0) >> 8).bitcast()
}
