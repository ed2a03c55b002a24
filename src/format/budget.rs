//! The resource limits for reading one file. All the files of an archive share them, even those that turn out to be
//! bad, so that a small file can never cost much time or memory.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{MAX_BYTES, MAX_ENTRIES};
use crate::number::readable;
use crate::pattern::{LEAF_LEVEL, MAX_LEAVES};

/// A resource that is limited while a file is read. As an error, it is the limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// Bytes after decompression, from archives and folders.
    Bytes,
    Files,
    Shapes,
    Lines,
    /// Live cells that the file lists one by one, as opposed to sharing them in a tree.
    Cells,
    /// Squares of 64 x 64 with live cells.
    Blocks,
    /// See [`Footprint`].
    Regions,
    Nodes,
}

impl Limit {
    const COUNT: usize = Self::Nodes as usize + 1;

    /// The most that is allowed.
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
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = readable(self.most());
        match self {
            Self::Bytes => write!(out, "it holds more than the limit of {} MB", MAX_BYTES >> 20),
            Self::Files => write!(out, "it holds more than the limit of {most} files"),
            Self::Shapes => write!(out, "it holds more than the limit of {most} shapes"),
            Self::Lines => write!(out, "it has more than the limit of {most} lines"),
            Self::Cells => write!(out, "it spells out more than the limit of {most} live cells"),
            Self::Blocks => write!(out, "its cells fill more than the limit of {most} blocks of 64 x 64"),
            Self::Regions => write!(out, "its cells are scattered over more than the limit of {most} regions"),
            Self::Nodes => write!(out, "it has more than the limit of {most} nodes"),
        }
    }
}

/// How much of each limit one reading has used. Clones share the totals.
#[derive(Clone, Default)]
pub struct Budget(Rc<Usage>);

/// What has been spent, and the first limit that was passed.
#[derive(Default)]
struct Usage {
    spent: [Cell<u64>; Limit::COUNT],
    passed: Cell<Option<Limit>>,
}

impl Budget {
    /// Charges without checking, for hot loops that call [`Self::check`] soon after.
    pub fn note(&self, limit: Limit, amount: u64) {
        let spent = &self.0.spent[limit as usize];
        spent.set(spent.get().saturating_add(amount));
        if spent.get() > limit.most() && self.0.passed.get().is_none() {
            self.0.passed.set(Some(limit));
        }
    }

    /// Fails from the moment that any limit is passed.
    pub fn check(&self) -> Result<(), Limit> {
        match self.0.passed.get() {
            Some(limit) => Err(limit),
            None => Ok(()),
        }
    }

    /// Notes the amount, then checks every limit.
    pub fn spend(&self, limit: Limit, amount: u64) -> Result<(), Limit> {
        self.note(limit, amount);
        self.check()
    }
}

/// Counts the blocks of a pattern that is being read cell by cell, and the regions that hold them: squares of 8 x 8
/// blocks, of 8 x 8 of those, and so on. Regions approximate the quadtree above the blocks, which takes far more memory
/// than they do when cells are far apart.
#[derive(Default)]
pub struct Footprint {
    /// Where each region is in `parts`.
    indices: FxHashMap<Region, usize>,
    /// For each region, a bit for each of its 64 parts that is in use.
    parts: Vec<u64>,
    /// The region touched last and its index, which saves most look-ups.
    latest: Option<(Region, usize)>,
}

/// A square of 8 x 8 blocks in tier 0, and of 8 x 8 regions of the tier below in any other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Region {
    tier: u8,
    column: i64,
    row: i64,
}

impl Footprint {
    /// Notes that cell row `y` has something in this column of blocks.
    pub fn touch(&mut self, column: i64, y: i64, budget: &Budget) {
        let row = y >> LEAF_LEVEL;
        let region = Region { tier: 0, column: column >> 3, row: row >> 3 };
        let index = match self.latest {
            Some((latest, index)) if latest.column == region.column && latest.row == region.row => index,
            _ => self.index_of(region, budget),
        };
        self.latest = Some((region, index));
        let part = 1 << ((row & 7) * 8 + (column & 7));
        if self.parts[index] & part == 0 {
            self.parts[index] |= part;
            budget.note(Limit::Blocks, 1);
        }
    }

    /// Finds the region, or adds it with the regions around it.
    fn index_of(&mut self, region: Region, budget: &Budget) -> usize {
        let next = self.parts.len();
        let index = *self.indices.entry(region).or_insert(next);
        if index == next {
            self.parts.push(0);
            budget.note(Limit::Regions, 1);
            let outer = Region { tier: region.tier + 1, column: region.column >> 3, row: region.row >> 3 };
            if outer.column != region.column || outer.row != region.row {
                self.index_of(outer, budget);
            }
        }
        index
    }
}
