//! A digest of a pattern that ignores its place, its turns and its mirror images.
//!
//! The cells are the terms `state · a^x · b^y` of a polynomial `P`, modulo a prime. A shift multiplies `P(a, b)` by some
//! `s` and `P(a², b²)` by `s²`, so `P(a, b)² / P(a², b²)` stays the same, and no other pattern has that quotient. A turn
//! is only another choice of `a` and `b`. So no cell is moved, and a node that recurs is read once.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::{Cell, LEAF_LEVEL, LEAF_SIDE, Lattice, Node, Pattern, set_bits};
use crate::job::Pace;

const PRIME: u64 = (1 << 61) - 1;
/// `a` and `b`. Digests are compared from one release to the next, so these never change.
const BASES: [u64; 2] = [0x243f_6a88_85a3_08d3 % PRIME, 0x1319_8a2e_0370_7344];

fn product(one: u64, other: u64) -> u64 {
    let whole = u128::from(one) * u128::from(other);
    ((whole as u64 & PRIME) + (whole >> 61) as u64) % PRIME
}

fn power(base: u64, exponent: i64) -> u64 {
    let exponent = exponent.rem_euclid(PRIME as i64 - 1);
    (0..61)
        .rev()
        .fold(1, |result, bit| product(product(result, result), if exponent >> bit & 1 == 1 { base } else { 1 }))
}

impl Pattern {
    /// Sixteen hexadecimal digits.
    pub async fn digest(&self, lattice: Lattice, pace: &Pace) -> String {
        let mut points = Vec::new();
        for symmetry in lattice.symmetries() {
            let steps = [Cell::new(1, 0), Cell::new(0, 1)].map(|step| symmetry.apply(step));
            let point = steps.map(|Cell { x, y }| product(power(BASES[0], x), power(BASES[1], y)));
            points.extend([point, point.map(|base| product(base, base))]);
        }
        let values = self.polynomial_at(&points, pace).await;
        let quotient = |&[plain, squared]: &[u64; 2]| product(product(plain, plain), power(squared, -1));
        let least = values.as_chunks().0.iter().map(quotient).min().unwrap_or_default();
        // A single cell's quotient is its state, which would not look like a digest.
        Sha256::digest(least.to_le_bytes())[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Goes down the tree a level at a time. A node's weight at each point is the sum of the terms of all its places.
    async fn polynomial_at(&self, points: &[[u64; 2]], pace: &Pace) -> Vec<u64> {
        let doubled =
            |steps: &Vec<[u64; 2]>| Some(steps.iter().map(|step| step.map(|base| product(base, base))).collect());
        let steps: Vec<_> = std::iter::successors(Some(points.to_vec()), doubled).take(self.level).collect();
        let mut nodes = vec![(&self.root, vec![1; points.len()])];
        for steps in steps[LEAF_LEVEL..].iter().rev() {
            let mut children = FxHashMap::<usize, (&Node, Vec<u64>)>::default();
            for (node, weights) in nodes {
                for (quadrant, child) in node.children().iter().enumerate().filter(|(_, child)| !child.is_empty()) {
                    let (_, sums) = children.entry(child.address()).or_insert_with(|| (child, vec![0; points.len()]));
                    for ((sum, &weight), &[across, down]) in sums.iter_mut().zip(&weights).zip(steps) {
                        let offset = [1, across, down, product(across, down)][quadrant];
                        *sum = (*sum + product(weight, offset)) % PRIME;
                    }
                }
                pace.yield_if_due().await;
            }
            nodes = children.into_values().collect();
        }
        let powers = |base| std::array::from_fn(|exponent| power(base, exponent as i64));
        let tables: Vec<[Powers; 2]> = points.iter().map(|point| point.map(powers)).collect();
        let mut values = vec![0; points.len()];
        for (leaf, weights) in nodes {
            for ((value, weight), table) in values.iter_mut().zip(weights).zip(&tables) {
                *value = (*value + product(weight, value_of_leaf(leaf, table))) % PRIME;
            }
            pace.yield_if_due().await;
        }
        values
    }
}

type Powers = [u64; LEAF_SIDE as usize];

fn value_of_leaf(leaf: &Node, [across, down]: &[Powers; 2]) -> u64 {
    let mut value = 0u128;
    for (bit, rows) in leaf.planes().iter().enumerate() {
        for (&row, &down) in rows.iter().zip(down).filter(|&(&row, _)| row != 0) {
            let sum: u128 = set_bits(row).map(|x| u128::from(across[x])).sum();
            value += u128::from(product((sum % u128::from(PRIME)) as u64, down)) << bit;
        }
    }
    (value % u128::from(PRIME)) as u64
}

#[cfg(test)]
mod tests {
    use dashu_int::IBig;
    use proptest::prelude::*;

    use super::*;
    use crate::job::at_once;
    use crate::pattern::tests::{any_pattern, picture, seeded};
    use crate::pattern::{Blend, Point, Turn};

    fn digest(cells: &Pattern, lattice: Lattice) -> String {
        at_once(async |pace| cells.digest(lattice, pace).await)
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn a_digest_ignores_place_and_turns_and_nothing_else(cells in any_pattern(), x in -99..99i64, y in -99..99i64) {
            let far = cells.translated(&Point::new((IBig::ONE << 90) + x, y)).recentred(&Point::ORIGIN);
            for turn in Turn::all() {
                prop_assert_eq!(digest(&far.turned(turn), Lattice::Square), digest(&cells, Lattice::Square));
            }
            let changed = cells.blend(Blend::Xor, &Pattern::from_cells([(x, y)]));
            prop_assert_ne!(digest(&changed, Lattice::Square), digest(&cells, Lattice::Square));
        }
    }

    #[test]
    fn states_count_and_hexagons_have_their_own_turns() {
        let hook = picture("OOO O..");
        assert_ne!(digest(&hook.mapped(|state| 2 * state), Lattice::Square), digest(&hook, Lattice::Square));
        let turned = hook.turned_on(Lattice::Hexagonal, Turn::CLOCKWISE).unwrap();
        assert_eq!(digest(&turned, Lattice::Hexagonal), digest(&hook, Lattice::Hexagonal));
        assert_ne!(digest(&turned, Lattice::Square), digest(&hook, Lattice::Square));
    }
}
