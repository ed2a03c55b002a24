//! The limits on one reading. All the files of an archive share them, even those that turn out to
//! be bad, so that a few bytes can never cost much time or memory.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{MAX_BYTES, MAX_ENTRIES};
use crate::number::readable;
use crate::pattern::{LEAF_LEVEL, MAX_LEAVES};

#[derive(Clone, Copy)]
pub enum Limit {
    /// What comes out of archives and folders.
    Bytes,
    Files,
    Shapes,
    Lines,
    /// Live cells that are spelled out, as opposed to shared in a tree.
    Cells,
    Blocks,
    Regions,
    Nodes,
}

impl Limit {
    const COUNT: usize = Self::Nodes as usize + 1;

    pub const fn most(self) -> u64 {
        match self {
            Self::Bytes => MAX_BYTES as u64,
            Self::Files | Self::Shapes => MAX_ENTRIES as u64,
            Self::Lines => 12_000_000,
            Self::Cells => 500_000_000,
            Self::Blocks => MAX_LEAVES as u64,
            Self::Regions => 1_200_000,
            Self::Nodes => 5_000_000,
        }
    }

    pub fn refusal(self) -> String {
        let most = readable(self.most());
        match self {
            Self::Bytes => format!("it holds more than the limit of {} MB", MAX_BYTES >> 20),
            Self::Files => format!("it holds more than the limit of {most} files"),
            Self::Shapes => format!("it holds more than the limit of {most} shapes"),
            Self::Lines => format!("it has more than the limit of {most} lines"),
            Self::Cells => format!("it spells out more than the limit of {most} live cells"),
            Self::Blocks => format!("its cells fill more than the limit of {most} blocks of 64 x 64"),
            Self::Regions => format!("its cells are scattered over more than the limit of {most} regions"),
            Self::Nodes => format!("it has more than the limit of {most} nodes"),
        }
    }
}

/// Clones share one account.
#[derive(Clone, Default)]
pub struct Budget(Rc<Account>);

#[derive(Default)]
struct Account {
    spent: [Cell<u64>; Limit::COUNT],
    passed: Cell<Option<Limit>>,
}

impl Budget {
    /// For loops that are too hot to fail, and call [`Self::check`] soon after.
    pub fn note(&self, limit: Limit, amount: u64) {
        let spent = &self.0.spent[limit as usize];
        spent.set(spent.get().saturating_add(amount));
        if spent.get() > limit.most() && self.0.passed.get().is_none() {
            self.0.passed.set(Some(limit));
        }
    }

    /// Fails from the moment that any limit is passed.
    pub fn check(&self) -> Result<(), String> {
        self.0.passed.get().map_or(Ok(()), |limit| Err(limit.refusal()))
    }

    pub fn spend(&self, limit: Limit, amount: u64) -> Result<(), String> {
        self.note(limit, amount);
        self.check()
    }
}

/// Counts the blocks of a pattern that is being spelled out, and the regions that hold them: squares
/// of 8 x 8 blocks, of 8 x 8 of those, and so on. Regions stand for the tree above the blocks, which
/// takes far more memory than they do when cells are far apart.
#[derive(Default)]
pub struct Footprint {
    /// By tier, column and row: where to find which of the region's 64 parts are in use.
    regions: FxHashMap<(u8, i64, i64), usize>,
    parts: Vec<u64>,
    latest: Option<((i64, i64), usize)>,
}

impl Footprint {
    /// Notes that cell row `y` has something in this column of blocks.
    pub fn touch(&mut self, column: i64, y: i64, budget: &Budget) {
        let row = y >> LEAF_LEVEL;
        let place = (column >> 3, row >> 3);
        let index = match self.latest {
            Some((latest, index)) if latest == place => index,
            _ => self.region(0, place, budget),
        };
        self.latest = Some((place, index));
        let part = 1 << ((row & 7) * 8 + (column & 7));
        if self.parts[index] & part == 0 {
            self.parts[index] |= part;
            budget.note(Limit::Blocks, 1);
        }
    }

    fn region(&mut self, tier: u8, (column, row): (i64, i64), budget: &Budget) -> usize {
        let next = self.parts.len();
        let index = *self.regions.entry((tier, column, row)).or_insert(next);
        if index == next {
            self.parts.push(0);
            budget.note(Limit::Regions, 1);
            if (column >> 3, row >> 3) != (column, row) {
                self.region(tier + 1, (column >> 3, row >> 3), budget);
            }
        }
        index
    }
}
