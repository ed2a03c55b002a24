//! Runs any rule on the 3 x 3 neighbourhood through a memo cache. Real patterns have few distinct neighbourhoods.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::rule::{NeighbourStates, Rule};

const SLOTS: usize = 1 << 16;

/// A rule with a cache of its latest results, which all threads share.
pub struct Cache {
    rule: Rule,
    /// The bytes of a key that hold neighbours.
    mask: u64,
    /// A slot's index and its top 56 bits together determine the key, so a hit is never a collision. The lowest byte is
    /// the next state. Zero marks a free slot.
    slots: Box<[AtomicU64; SLOTS]>,
}

/// The eight cells around the middle one, a byte each. Each row is three states, the leftmost in the lowest byte.
#[inline(always)]
fn key_of([above, middle, below]: [u32; 3]) -> u64 {
    let sides = (middle & 0xff) | (middle >> 8 & 0xff00);
    u64::from(above & 0xff_ffff) | u64::from(sides) << 24 | u64::from(below) << 40
}

impl Cache {
    pub fn new(rule: &Rule) -> Self {
        let neighbours = rule.transition().neighbourhood().mask();
        let row = |y: usize| u32::from_le_bytes([2, 1, 0, 9].map(|x| 0xff * (neighbours >> (6 - 3 * y + x) & 1) as u8));
        let slots: Box<[AtomicU64]> = (0..SLOTS).map(|_| AtomicU64::new(0)).collect();
        Self {
            rule: rule.clone(),
            mask: key_of([0, 1, 2].map(row)),
            slots: slots.try_into().expect("it has that length"),
        }
    }

    /// The next state of the cell in the middle of three rows. Each has three states from its lowest byte up.
    #[inline(always)]
    pub fn next(&self, rows: [u32; 3]) -> u8 {
        // Both steps are invertible, so no two keys have the same hash.
        let hash = ((key_of(rows) & self.mask) ^ 0x243f_6a88_85a3_08d3).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let own = u64::from(rows[1] & 0xff00);
        let slot = &self.slots[((hash >> 48) ^ own) as usize];
        let question = hash << 16 | own;
        let known = slot.load(Ordering::Relaxed);
        if known & !0xff == question && known != 0 {
            return known as u8;
        }
        let answer = self.ask(rows);
        slot.store(question | u64::from(answer), Ordering::Relaxed);
        answer
    }

    #[cold]
    #[inline(never)]
    fn ask(&self, rows: [u32; 3]) -> u8 {
        let states = std::array::from_fn(|index| rows[index / 3].to_le_bytes()[index % 3]);
        self.rule.transition().next(&NeighbourStates::nearest(&states))
    }
}
