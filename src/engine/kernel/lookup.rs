//! Any rule at all, by looking a vector of cells up at once with byte shuffles.
//!
//! A cell's four side neighbours make one nibble, which picks a row of the rule's table. Its four
//! corner neighbours make another, which picks a bit of that row.

use fearless_simd::prelude::*;

use super::{Lanes, Logic, MAX_LANES, Row};
use crate::rule::{Arrangement, CENTRE, Table};

/// Sixteen entries, repeated because shuffles work within each sixteen bytes of a vector.
pub(super) type Entries = [u8; 8 * MAX_LANES];

/// A rule's table, laid out for shuffles.
pub struct Lookup {
    /// By the cell's own state, then the low and high byte of the row.
    rows: [[Entries; 2]; 2],
    /// The bit that each column picks, as the low and the high byte of a row.
    columns: [Entries; 2],
}

impl Lookup {
    pub fn new(table: &Table) -> Self {
        const SIDES: [u8; 4] = [7, 5, 3, 1];
        const CORNERS: [u8; 4] = [8, 6, 2, 0];
        let placed = |nibble: usize, places: [u8; 4]| {
            (0..4).fold(0, |all, bit| all | (nibble as Arrangement >> bit & 1) << places[bit])
        };
        let row = |sides: usize, centre: Arrangement| {
            let lives = |corners| table.lives(centre | placed(sides, SIDES) | placed(corners, CORNERS));
            (0..16).fold(0u16, |row, corners| row | u16::from(lives(corners)) << corners)
        };
        let bytes = |word: &dyn Fn(usize) -> u16| {
            [0, 1].map(|half| std::array::from_fn(|entry| word(entry % 16).to_le_bytes()[half]))
        };
        Self {
            rows: [0, CENTRE].map(|centre| bytes(&|sides| row(sides, centre))),
            columns: bytes(&|corners| 1 << corners),
        }
    }

    /// The next state of bit `BIT` of every byte.
    #[inline(always)]
    fn bit<S: Simd, V: Lanes<S>, const BIT: usize>(
        &self,
        simd: S,
        cells: V,
        sides: &[V; 4],
        corners: &[V; 4],
    ) -> V::ByteVector {
        let [if_dead, if_alive] = self.outcomes(simd, nibble::<S, V, BIT>(sides), nibble::<S, V, BIT>(corners));
        let bit = V::ByteVector::splat(simd, 1 << BIT);
        let none = V::ByteVector::splat(simd, 0);
        let found = (cells.to_bytes() & bit).simd_eq(none).select(if_dead, if_alive);
        found.simd_eq(none).select(none, bit)
    }

    /// Not zero where a dead cell would be born, and not zero where a live one would survive. From the lowest bit, the
    /// sides are north, west, east and south, and the corners north-west, north-east, south-west and south-east.
    #[inline(always)]
    pub(super) fn outcomes<S: Simd, B: SimdInt<S, Element = u8>>(&self, simd: S, sides: B, corners: B) -> [B; 2] {
        let low = pick(simd, &self.columns[0], corners);
        let high = pick(simd, &self.columns[1], corners);
        let [dead, alive] = &self.rows;
        let if_dead = (pick(simd, &dead[0], sides) & low) | (pick(simd, &dead[1], sides) & high);
        let if_alive = (pick(simd, &alive[0], sides) & low) | (pick(simd, &alive[1], sides) & high);
        [if_dead, if_alive]
    }
}

impl Logic for Lookup {
    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>>(&self, simd: S, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V {
        let sides = gather([above.centre, middle.west, middle.east, below.centre]);
        let corners = gather([above.west, above.east, below.west, below.east]);
        macro_rules! bits {
            ($($bit:literal)*) => { $(self.bit::<S, V, $bit>(simd, middle.centre, &sides, &corners))|* };
        }
        V::from_bytes(bits!(0 1 2 3 4 5 6 7))
    }
}

/// Transposes four bit planes: vector `k` holds a nibble for each cell whose position is `k` modulo 4.
#[inline(always)]
fn gather<S: Simd, V: Lanes<S>>([a, b, c, d]: [V; 4]) -> [V; 4] {
    const ALTERNATE_BITS: u64 = u64::MAX / 3;
    const ALTERNATE_PAIRS: u64 = u64::MAX / 5;
    let (a, b) = exchange(a, b, 1, ALTERNATE_BITS);
    let (c, d) = exchange(c, d, 1, ALTERNATE_BITS);
    let (a, c) = exchange(a, c, 2, ALTERNATE_PAIRS);
    let (b, d) = exchange(b, d, 2, ALTERNATE_PAIRS);
    [a, b, c, d]
}

/// Swaps the bits of `high` under `mask` with those of `low` that lie `distance` higher.
#[inline(always)]
fn exchange<S: Simd, V: Lanes<S>>(low: V, high: V, distance: u32, mask: u64) -> (V, V) {
    let different = ((low >> distance) ^ high) & mask;
    (low ^ (different << distance), high ^ different)
}

/// The nibble of the cell at bit `BIT` of each byte.
#[inline(always)]
fn nibble<S: Simd, V: Lanes<S>, const BIT: usize>(gathered: &[V; 4]) -> V::ByteVector {
    ((gathered[BIT % 4] >> (BIT as u32 / 4 * 4)) & (u64::MAX / 17)).to_bytes()
}

/// Looks each byte up among sixteen entries.
#[inline(always)]
pub(super) fn pick<S: Simd, B: SimdInt<S, Element = u8>>(simd: S, entries: &Entries, indices: B) -> B {
    B::from_slice(simd, &entries[..B::LEN]).swizzle_dyn_within_blocks(indices.to_bytes())
}
