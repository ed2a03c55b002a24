//! Strips of 64 columns, one in each lane of the widest vector that the processor has, run for several generations.
//!
//! The rows above and below are other vectors, so nothing moves between lanes. Each generation spoils one more column on
//! either side, and leaves out one more row at the top and at the bottom.

use fearless_simd::prelude::*;

use super::{Circuit, Lanes, Logic, MAX_LANES, Row, load_lanes, store_lanes, with_circuit};

/// The same row of each strip, on a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct StripRow(pub [u64; MAX_LANES]);

/// Turns eight rows of each of eight strips into a [`StripRow`] for each row, or back.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, square: &mut [StripRow; MAX_LANES]) {
    let length = S::u64s::LEN;
    let before = *square;
    for top in (0..MAX_LANES).step_by(length) {
        for left in (0..MAX_LANES).step_by(length) {
            let mut rows = [S::u64s::splat(simd, 0); MAX_LANES];
            for y in 0..length {
                rows[y] = load_lanes(simd, &before[top + y].0, left);
            }
            for _ in 0..length.ilog2() {
                let unmixed = rows;
                for y in 0..length / 2 {
                    (rows[2 * y], rows[2 * y + 1]) = unmixed[y].interleave(unmixed[y + length / 2]);
                }
            }
            for y in 0..length {
                store_lanes(rows[y], &mut square[left + y].0, top);
            }
        }
    }
}

impl Circuit {
    /// Runs the first `strips`, which must have an even number of rows. What is left of their rows then begins at the first.
    pub fn run_strips(&self, rows: &mut [StripRow], strips: usize, odd_phase: bool, generations: usize) {
        #[inline(always)]
        fn natively<S: Simd>(simd: S, logic: &impl Logic, rows: &mut [StripRow], strips: usize) {
            step::<S, S::u64s>(simd, logic, rows, strips);
        }
        with_circuit!(self, |simd, phases| {
            for generation in 0..generations {
                let length = rows.len() - 2 * generation;
                natively(simd, &phases[(generation + usize::from(odd_phase)) % 2], &mut rows[..length], strips);
            }
        });
    }
}

/// One generation, which has two rows fewer. Two rows a turn save moving the sums from register to register.
#[inline(always)]
fn step<S: Simd, V: Lanes<S>>(simd: S, logic: &impl Logic, rows: &mut [StripRow], strips: usize) {
    let pairs = rows.as_chunks_mut::<2>().0;
    for first in (0..strips.min(MAX_LANES)).step_by(V::LEN) {
        let Some((mut upper, rest)) = pairs.split_first_mut() else { return };
        let mut above = load::<S, V>(simd, &upper[0], first);
        let mut middle = load::<S, V>(simd, &upper[1], first);
        for lower in rest {
            let below = load(simd, &lower[0], first);
            store_lanes(logic.next(simd, &above, &middle, &below), &mut upper[0].0, first);
            let lowest = load(simd, &lower[1], first);
            store_lanes(logic.next(simd, &middle, &below, &lowest), &mut upper[1].0, first);
            (above, middle, upper) = (below, lowest, lower);
        }
    }
}

#[inline(always)]
fn load<S: Simd, V: Lanes<S>>(simd: S, row: &StripRow, first: usize) -> Row<V> {
    let cells: V = load_lanes(simd, &row.0, first);
    Row::new(cells << 1, cells, cells >> 1)
}

#[cfg(test)]
mod tests {
    use fearless_simd::u64x8;
    use proptest::prelude::*;

    use super::*;
    use crate::pattern::tests::seeded;
    use crate::rule::tests::any_rule;

    proptest! {
        #![proptest_config(seeded(32))]

        /// A processor without such vectors makes them of narrower ones.
        #[test]
        fn vectors_of_512_bits_give_the_same_cells(rule in any_rule(), cells: [[u64; MAX_LANES]; 6]) {
            fn widely<S: Simd>(simd: S, logic: &impl Logic, rows: &mut [StripRow]) {
                step::<S, u64x8<S>>(simd, logic, rows, MAX_LANES);
            }
            let circuit = Circuit::new(&rule);
            let [mut own, mut wide] = [cells.map(StripRow); 2];
            circuit.run_strips(&mut own, MAX_LANES, false, 1);
            with_circuit!(&circuit, |simd, phases| widely(simd, &phases[0], &mut wide));
            prop_assert_eq!(own.map(|row| row.0), wide.map(|row| row.0));
        }
    }
}
