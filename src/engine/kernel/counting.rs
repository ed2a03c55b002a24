//! The kernel for outer-totalistic rules, which only count neighbours.

use fearless_simd::prelude::*;

use super::{Lanes, Logic, MAX_LANES, Row, Sum, load_lanes};
use crate::rule::Counts;

pub const MOORE: u8 = 8;
pub const HEXAGONAL: u8 = 6;
pub const VON_NEUMANN: u8 = 4;

/// The rule as a polynomial modulo 2 in the bits of the count and the cell itself, which takes
/// two operations a term where a tree of selections takes three.
pub struct Counting<const NEIGHBOURS: u8> {
    /// By the count bits in a term: its coefficient without the cell, and with it.
    terms: [[[u64; MAX_LANES]; 2]; 9],
}

impl<const NEIGHBOURS: u8> Counting<NEIGHBOURS> {
    pub fn new(counts: Counts) -> Self {
        let coefficient = |outcomes: u16, term: u16| {
            let subsets = (0..=term).filter(|subset| subset & !term == 0);
            [u64::MAX * u64::from(subsets.fold(0, |sum, subset| sum ^ outcomes >> subset & 1)); MAX_LANES]
        };
        let outcomes = [counts.birth, counts.birth ^ counts.survival];
        Self { terms: std::array::from_fn(|term| outcomes.map(|outcomes| coefficient(outcomes, term as u16))) }
    }

    /// One term's coefficient, given the cell.
    #[inline(always)]
    fn term<S: Simd, V: Lanes<S>>(&self, simd: S, index: usize, cell: V) -> V {
        let [without, with] = &self.terms[index];
        load_lanes::<S, V>(simd, without, 0) ^ (cell & load_lanes::<S, V>(simd, with, 0))
    }

    /// The four terms from `first` on.
    #[inline(always)]
    fn quarter<S: Simd, V: Lanes<S>>(&self, simd: S, first: usize, cell: V, ones: V, twos: V) -> V {
        let low = self.term(simd, first, cell) ^ (ones & self.term(simd, first + 1, cell));
        let high = self.term(simd, first + 2, cell) ^ (ones & self.term(simd, first + 3, cell));
        low ^ (twos & high)
    }
}

impl<const NEIGHBOURS: u8> Logic for Counting<NEIGHBOURS> {
    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>>(&self, simd: S, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V {
        let none = V::splat(simd, 0);
        let (upper, lower) = match NEIGHBOURS {
            MOORE => (above.all, below.all),
            HEXAGONAL => (Sum::of_two(above.west, above.centre), Sum::of_two(below.centre, below.east)),
            _ => (Sum { ones: above.centre, twos: none }, Sum { ones: below.centre, twos: none }),
        };
        let low = Sum::of_three(upper.ones, lower.ones, middle.sides.ones);
        let high = Sum::of_three(upper.twos, lower.twos, middle.sides.twos);
        let carried = Sum::of_two(high.ones, low.twos);
        let cell = middle.centre;
        let ones = low.ones;
        let twos = carried.ones;
        let fours = high.twos ^ carried.twos;
        let eights = high.twos & carried.twos;
        let next = self.quarter(simd, 0, cell, ones, twos) ^ (fours & self.quarter(simd, 4, cell, ones, twos));
        if NEIGHBOURS == MOORE { next ^ (eights & self.term(simd, 8, cell)) } else { next }
    }
}
