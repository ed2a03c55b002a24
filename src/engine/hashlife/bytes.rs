//! Leaves of many states, a byte for each cell, and the base case that evolves four of them through the rule's cache.

use super::leaf::{Leaf, Run};
use super::table::{Entry, Id, mix};
use crate::engine::kernel::Cache;
use crate::pattern::{NO_STATES, Node, States};
use crate::rule::Rule;

const SIDE: usize = 4;

/// Four rows, each with its leftmost cell in the lowest byte.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
pub struct ByteLeaf([u32; SIDE]);

impl Entry for ByteLeaf {
    type Key = Self;

    fn new(key: Self) -> Self {
        key
    }

    fn key(&self) -> &Self {
        self
    }

    fn hash(&Self([a, b, c, d]): &Self) -> u64 {
        mix(joined(a, b), joined(c, d))
    }
}

fn joined(left: u32, right: u32) -> u64 {
    u64::from(left) | u64::from(right) << 32
}

impl Leaf for ByteLeaf {
    type Kernel = Cache;
    type Sheet = States;

    const LEVEL: usize = SIDE.ilog2() as usize;
    const BLANK_SHEET: States = NO_STATES;

    fn kernel(rule: &Rule) -> Cache {
        Cache::new(rule)
    }

    fn sheet_of(leaf: &Node) -> States {
        leaf.states()
    }

    fn node_of(states: &States) -> Node {
        Node::of_states(states)
    }

    fn cut_from(states: &States, left: usize, top: usize) -> Self {
        Self(std::array::from_fn(|y| u32::from_le_bytes(std::array::from_fn(|x| states[top + y][left + x]))))
    }

    fn paste_into(&self, states: &mut States, left: usize, top: usize) {
        for (row, cells) in states[top..].iter_mut().zip(self.0) {
            row[left..left + SIDE].copy_from_slice(&cells.to_le_bytes());
        }
    }

    fn centres(run: Run<Cache>, leaves: &[Self], squares: &[[Id; 4]], centres: &mut Vec<Self>) {
        centres.clear();
        for square in squares {
            let [nw, ne, sw, se] = square.map(|id| leaves[id as usize].0);
            let rows: [u64; 8] =
                std::array::from_fn(
                    |y| if y < SIDE { joined(nw[y], ne[y]) } else { joined(sw[y - SIDE], se[y - SIDE]) },
                );
            let centre = match run.generations {
                0 => cropped::<4>(&cropped::<6>(&rows)),
                1 => stepped::<4>(run.kernel, &cropped::<6>(&rows)),
                _ => stepped::<4>(run.kernel, &stepped::<6>(run.kernel, &rows)),
            };
            centres.push(Self(centre.map(|row| row as u32)));
        }
    }
}

/// A square that is two cells wider, without its border.
#[inline(always)]
fn cropped<const WIDTH: usize>(rows: &[u64]) -> [u64; WIDTH] {
    std::array::from_fn(|y| rows[y + 1] >> 8)
}

/// The same a generation later.
#[inline(always)]
fn stepped<const WIDTH: usize>(cache: &Cache, rows: &[u64]) -> [u64; WIDTH] {
    std::array::from_fn(|y| {
        let three = [rows[y], rows[y + 1], rows[y + 2]];
        if three == [0; 3] {
            return 0;
        }
        (0..WIDTH).fold(0, |next, x| next | u64::from(cache.next(three.map(|row| (row >> (8 * x)) as u32))) << (8 * x))
    })
}
