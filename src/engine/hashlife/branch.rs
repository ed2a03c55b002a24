//! An inner node of the quadtree, with its memoised result.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::table::{Id, StoredNode, mix};

/// North-west, north-east, south-west and south-east, a level down. They are packed as a table compares them.
#[derive(Clone, Copy, Default)]
pub struct Children {
    pub north: u64,
    pub south: u64,
}

impl Children {
    #[inline(always)]
    pub fn new([nw, ne, sw, se]: [Id; 4]) -> Self {
        Self { north: u64::from(nw) | u64::from(ne) << 32, south: u64::from(sw) | u64::from(se) << 32 }
    }

    #[inline(always)]
    pub fn ids(self) -> [Id; 4] {
        [self.north as Id, (self.north >> 32) as Id, self.south as Id, (self.south >> 32) as Id]
    }

    /// The square that lies across the border between this one and its neighbour to the east.
    #[inline(always)]
    pub fn beside(self, east: Self) -> Self {
        Self { north: self.north >> 32 | east.north << 32, south: self.south >> 32 | east.south << 32 }
    }

    /// Likewise with its neighbour to the south.
    #[inline(always)]
    pub fn above(self, south: Self) -> Self {
        Self { north: self.south, south: south.north }
    }
}

impl PartialEq for Children {
    /// Branch-free.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.north ^ other.north) | (self.south ^ other.south) == 0
    }
}

/// A node's memoised result.
#[derive(Clone, Copy, Default)]
pub struct Future {
    /// The middle of the node, a level down, some generations later.
    pub result: Id,
    /// Encodes the number of generations and the background phase, or else the thread that has claimed the node. Zero
    /// means that there is no result.
    pub tag: u32,
}

impl Future {
    #[inline(always)]
    fn packed(self) -> u64 {
        u64::from(self.result) | u64::from(self.tag) << 32
    }
}

/// An inner node. Its children never change once other threads can see it.
#[derive(Default)]
pub struct Branch {
    north: AtomicU64,
    south: AtomicU64,
    future: AtomicU64,
}

impl Branch {
    pub fn new(children: Children, future: Future) -> Self {
        Self { north: children.north.into(), south: children.south.into(), future: future.packed().into() }
    }

    #[inline(always)]
    pub fn future(&self) -> Future {
        let packed = self.future.load(Acquire);
        Future { result: packed as Id, tag: (packed >> 32) as u32 }
    }

    #[inline(always)]
    pub fn set_future(&self, future: Future) {
        self.future.store(future.packed(), Release);
    }

    /// A compare-and-swap: it fails if another thread has changed the future meanwhile, perhaps to a result.
    #[inline(always)]
    pub fn replace_future(&self, old: Future, new: Future) -> bool {
        self.future.compare_exchange(old.packed(), new.packed(), Relaxed, Relaxed).is_ok()
    }
}

impl Clone for Branch {
    fn clone(&self) -> Self {
        Self::new(self.key(), self.future())
    }
}

impl StoredNode for Branch {
    type Key = Children;

    #[inline(always)]
    fn key(&self) -> Children {
        Children { north: self.north.load(Relaxed), south: self.south.load(Relaxed) }
    }

    #[inline(always)]
    fn set(&self, children: Children) {
        self.north.store(children.north, Relaxed);
        self.south.store(children.south, Relaxed);
    }

    #[inline(always)]
    fn hash(children: &Children) -> u64 {
        mix(children.north, children.south)
    }
}
