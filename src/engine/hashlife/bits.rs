//! Two-state leaves of 16 x 16, and the base case that evolves four of them in SIMD registers.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};

use super::leaf::{Leaf, Run};
use super::table::{Entry, Id, mix};
use crate::engine::kernel::{Bits, Circuit, Logic, Row, with_circuit};
use crate::pattern::{NO_ROWS, Node, Rows};
use crate::rule::Rule;

/// Word `i` holds rows `i`, `i + 4`, `i + 8` and `i + 12`. In the base case, that puts the rows
/// above and below in other registers rather than other lanes.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct BitLeaf([u64; 4]);

impl Entry for BitLeaf {
    type Key = Self;

    fn new(key: Self) -> Self {
        key
    }

    fn key(&self) -> &Self {
        self
    }

    fn hash(&Self([a, b, c, d]): &Self) -> u64 {
        mix(mix(a, b), mix(d, c))
    }
}

impl Leaf for BitLeaf {
    type Kernel = Circuit;
    type Sheet = Rows;

    const LEVEL: usize = 4;
    const BLANK_SHEET: Rows = NO_ROWS;

    fn kernel(rule: &Rule) -> Circuit {
        Circuit::new(rule)
    }

    fn sheet_of(leaf: &Node) -> Rows {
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

    fn centres(run: Run<Circuit>, leaves: &[Self], squares: &[[Id; 4]], centres: &mut Vec<Self>) {
        centres.clear();
        with_circuit!(run.kernel, |simd, phases| {
            for &[nw, ne, sw, se] in squares {
                let four = [&leaves[nw as usize], &leaves[ne as usize], &leaves[sw as usize], &leaves[se as usize]];
                let mut rows = spread(simd, four);
                for generation in 0..run.generations {
                    rows = step(simd, &phases[(generation + usize::from(run.flashed)) % 2], rows);
                }
                centres.push(middle(rows));
            }
        });
    }
}

/// Vector `i` holds the 32-cell rows `i`, `i + 4` and so on.
#[inline(always)]
fn spread<S: Simd>(simd: S, [nw, ne, sw, se]: [&BitLeaf; 4]) -> [Bits<S>; 4] {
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
fn fields<S: Simd>(simd: S, leaf: &BitLeaf) -> u16x16<S> {
    Bits::from_slice(simd, &leaf.0).bitcast()
}

/// Cells wrap and bleed at the edges, but the damage spreads one cell a generation and never
/// reaches the middle.
#[inline(always)]
fn step<S: Simd>(simd: S, logic: &impl Logic, [a, b, c, d]: [Bits<S>; 4]) -> [Bits<S>; 4] {
    let a = with_sides(a);
    let b = with_sides(b);
    let c = with_sides(c);
    let d = with_sides(d);
    let above = d.shuffled(
        &d,
        #[inline(always)]
        |rows, _| rotated::<S, 7>(rows),
    );
    let below = a.shuffled(
        &a,
        #[inline(always)]
        |rows, _| rotated::<S, 1>(rows),
    );
    [
        logic.next(simd, &above, &a, &b),
        logic.next(simd, &a, &b, &c),
        logic.next(simd, &b, &c, &d),
        logic.next(simd, &c, &d, &below),
    ]
}

/// The cells with their neighbours to the west and the east.
#[inline(always)]
fn with_sides<S: Simd>(cells: Bits<S>) -> Row<S> {
    Row::new(cells << 1, cells, cells >> 1)
}

/// Moves each row `LANES` lanes down the vector, and round its end.
#[inline(always)]
fn rotated<S: Simd, const LANES: usize>(rows: Bits<S>) -> Bits<S> {
    let rows: u32x8<S> = rows.bitcast();
    rows.slide::<LANES>(rows).bitcast()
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
