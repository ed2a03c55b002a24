//! Generations and History on 32 cells at once, a byte each. A two-state table says who lives, and a cell's own state
//! then says what it becomes.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::lookup::{Entries, Lookup, pick};
use crate::rule::marked::BOUNDARY;
use crate::rule::{Family, Rule};

/// By the state of a History cell: what it becomes if it dies or stays dead, and if it is born or survives.
const MARKS: [[u8; BOUNDARY as usize]; 2] = [[0, 2, 2, 4, 4, 4], [1, 1, 1, 3, 3, 5]];

/// A rule in which a cell's neighbours matter only as alive or not.
pub struct Aging {
    lookup: Lookup,
    kind: Kind,
    /// The kernel is valid wherever no cell has a higher state than this.
    pub highest_state: u8,
}

/// How a cell's state changes when it lives or dies.
enum Kind {
    Generations,
    /// [`MARKS`], laid out for shuffles.
    Marked([Entries; 2]),
}

impl Aging {
    pub fn new(rule: &Rule) -> Option<Self> {
        let (base, kind, highest_state) = match rule.family() {
            Family::Generations(rule) => (rule.base, Kind::Generations, (rule.states - 1) as u8),
            Family::Weighted(rule) => (rule.as_table.base, Kind::Generations, (rule.as_table.states - 1) as u8),
            Family::Marked(rule) => {
                let marks = MARKS.map(|next| std::array::from_fn(|state| next.get(state % 16).copied().unwrap_or(0)));
                (rule.base, Kind::Marked(marks), BOUNDARY - 1)
            }
            _ => return None,
        };
        Some(Self { lookup: Lookup::new(&base.stored_table(false)), kind, highest_state })
    }

    /// 1 for each cell that is alive, and 0 for the others.
    #[inline(always)]
    pub fn alive<S: Simd>(&self, simd: S, states: u8x32<S>) -> u8x32<S> {
        let one = u8x32::splat(simd, 1);
        match self.kind {
            Kind::Generations => states.simd_eq(one).select(one, u8x32::splat(simd, 0)),
            Kind::Marked(_) => states & one,
        }
    }

    /// The next states, given [`Self::alive`] for the nine nearest cells in reading order.
    #[inline(always)]
    pub fn next<S: Simd>(&self, simd: S, states: u8x32<S>, alive: [u8x32<S>; 9]) -> u8x32<S> {
        let zero = u8x32::splat(simd, 0);
        let one = u8x32::splat(simd, 1);
        let [north_west, north, north_east, west, own, east, south_west, south, south_east] = alive;
        let sides = nibble([north, west, east, south]);
        let corners = nibble([north_west, north_east, south_west, south_east]);
        let [if_dead, if_alive] = self.lookup.outcomes(simd, sides, corners);
        let dies = own.simd_eq(zero).select(if_dead, if_alive).simd_eq(zero);
        match &self.kind {
            Kind::Generations => {
                let is_gone = states.simd_eq(zero) | states.simd_eq(u8x32::splat(simd, self.highest_state));
                (dies | states.simd_gt(one)).select(is_gone.select(zero, states + one), one)
            }
            Kind::Marked([dead, alive]) => dies.select(pick(simd, dead, states), pick(simd, alive, states)),
        }
    }
}

/// Four bits, the lowest first. It doubles by adding, since bytes cannot be shifted in vectors.
#[inline(always)]
fn nibble<S: Simd>([a, b, c, d]: [u8x32<S>; 4]) -> u8x32<S> {
    let high = d + d + c;
    let middle = high + high + b;
    middle + middle + a
}
