//! Leaves of many states, a byte for each cell, and the base case that evolves four of them through the rule's cache.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::branch::Children;
use super::leaf::{BaseCase, Leaf};
use super::table::{StoredNode, mix};
use crate::engine::kernel::Cache;
use crate::pattern::{NO_STATES, Node, States};
use crate::rule::Rule;

const SIDE: usize = 4;

/// Four rows, each with its leftmost cell in the lowest byte.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
pub struct ByteLeaf([u32; SIDE]);

/// Two rows a word.
#[derive(Default)]
pub struct StoredBytes([AtomicU64; 2]);

impl Clone for StoredBytes {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|word| word.load(Relaxed).into()))
    }
}

impl StoredNode for StoredBytes {
    type Key = ByteLeaf;

    #[inline(always)]
    fn key(&self) -> ByteLeaf {
        let [upper, lower] = self.0.each_ref().map(|word| word.load(Relaxed));
        ByteLeaf([upper as u32, (upper >> 32) as u32, lower as u32, (lower >> 32) as u32])
    }

    #[inline(always)]
    fn set(&self, ByteLeaf([a, b, c, d]): ByteLeaf) {
        self.0[0].store(joined(a, b), Relaxed);
        self.0[1].store(joined(c, d), Relaxed);
    }

    #[inline(always)]
    fn hash(&ByteLeaf([a, b, c, d]): &ByteLeaf) -> u64 {
        mix(joined(a, b), joined(c, d))
    }
}

fn joined(left: u32, right: u32) -> u64 {
    u64::from(left) | u64::from(right) << 32
}

impl Leaf for ByteLeaf {
    type Stored = StoredBytes;
    type Kernel = Cache;
    type Buffer = States;

    const LEVEL: usize = SIDE.ilog2() as usize;
    const BLANK_BUFFER: States = NO_STATES;

    fn kernel(rule: &Rule) -> Cache {
        Cache::new(rule)
    }

    fn buffer_of(leaf: &Node) -> States {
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

    fn centres(run: BaseCase<Cache>, leaves: &[StoredBytes], squares: &[Children], centres: &mut Vec<Self>) {
        centres.clear();
        for square in squares {
            let [nw, ne, sw, se] = square.ids().map(|id| leaves[id as usize].key().0);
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

/// The interior of a square that has a border of one cell.
#[inline(always)]
fn cropped<const WIDTH: usize>(rows: &[u64]) -> [u64; WIDTH] {
    std::array::from_fn(|y| rows[y + 1] >> 8)
}

/// The interior of such a square a generation later.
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
