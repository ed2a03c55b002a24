//! Every node that HashLife knows, the step in progress, and the memory limit on both.

use super::leaf::Leaf;
use super::table::{Entry, Id, Table, mix};
use crate::job::Pace;

/// A node above the leaves, with the future that was last computed for it.
#[derive(Clone, Copy)]
pub struct Branch {
    /// North-west, north-east, south-west, south-east, a level down.
    pub children: [Id; 4],
    /// The middle of this node, a level down, some generations later.
    pub result: Id,
    /// Says how many generations, and from which background phase. Zero means that there is no result.
    pub tag: u32,
}

impl Entry for Branch {
    type Key = [Id; 4];

    fn new(children: [Id; 4]) -> Self {
        Self { children, result: 0, tag: 0 }
    }

    fn key(&self) -> &[Id; 4] {
        &self.children
    }

    fn hash(&[a, b, c, d]: &[Id; 4]) -> u64 {
        mix(u64::from(a) << 32 | u64::from(b), u64::from(c) << 32 | u64::from(d))
    }
}

/// What a level's batch needs next.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    /// Cut each node of the next batch into nine overlapping parts.
    #[default]
    Split,
    /// The nine have results: group those into four parts.
    Regroup,
    /// The four have results: join those into the node's own.
    Join,
}

/// The work in progress at one level. Together the frames are the step's stack, which lives here
/// so that a step can pause, and so that collection can find and renumber it.
#[derive(Default)]
pub struct Frame {
    /// Nodes that need a result. The last `batch` of them are being worked on.
    pub queue: Vec<Id>,
    pub batch: usize,
    pub stage: Stage,
    /// The batch's parts, a level down.
    pub parts: Vec<Id>,
}

/// The node that holds the whole pattern.
#[derive(Clone, Copy, Default)]
pub struct Root {
    pub id: Id,
    pub level: usize,
}

/// Room that is wanted for new nodes on one level.
#[derive(Clone, Copy)]
pub struct Need {
    pub level: usize,
    pub nodes: usize,
}

/// The memory limit leaves no room, even after collection.
pub struct Full;

/// All nodes, by level.
pub struct Store<L> {
    pub leaves: Table<L>,
    /// By level. Those below [`Leaf::BASE_LEVEL`] are unused.
    pub branches: Vec<Table<Branch>>,
    pub frames: Vec<Frame>,
    /// The present generation.
    pub root: Root,
    /// Counts the times that nodes were renumbered.
    pub epoch: u64,
    pub max_memory: usize,
}

impl<L: Leaf> Store<L> {
    pub fn new(max_memory: usize) -> Self {
        Self {
            leaves: Table::default(),
            branches: Vec::new(),
            frames: Vec::new(),
            root: Root::default(),
            epoch: 0,
            max_memory,
        }
    }

    /// Makes sure that `level` and all below it have a table and a frame.
    pub fn add_levels_to(&mut self, level: usize) {
        let count = self.branches.len().max(level + 1);
        self.branches.resize_with(count, Table::default);
        self.frames.resize_with(count, Frame::default);
    }

    pub fn children(&self, level: usize, node: Id) -> [Id; 4] {
        self.branches[level].entries[node as usize].children
    }

    pub fn bytes(&self) -> usize {
        let branches = self.branches.iter().map(|table| Table::<Branch>::bytes_at(table.capacity()));
        branches.sum::<usize>() + Table::<L>::bytes_at(self.leaves.capacity())
    }

    #[inline]
    pub fn has_room(&self, level: usize, extra: usize) -> bool {
        if level == L::LEVEL { self.leaves.has_room(extra) } else { self.branches[level].has_room(extra) }
    }

    /// Makes room for more nodes without moving any, unless that would take more than `limit` bytes.
    pub async fn grow(&mut self, level: usize, extra: usize, limit: usize, pace: &Pace) -> Result<(), Full> {
        if self.has_room(level, extra) {
            return Ok(());
        }
        let spare = limit.saturating_sub(self.bytes());
        if level == L::LEVEL {
            grow_within(&mut self.leaves, extra, spare, pace).await
        } else {
            grow_within(&mut self.branches[level], extra, spare, pace).await
        }
    }

    /// One node. Its level must have room.
    pub fn branch(&mut self, level: usize, children: [Id; 4]) -> Id {
        let mut id = Vec::with_capacity(1);
        self.branches[level].intern(&[children], &mut id);
        id[0]
    }
}

/// Makes room for `extra` entries, if that takes at most `spare` more bytes.
async fn grow_within<E: Entry>(table: &mut Table<E>, extra: usize, spare: usize, pace: &Pace) -> Result<(), Full> {
    let capacity = table.capacity_for(extra);
    // While the table moves, about half of the old one is still held.
    let needed = Table::<E>::bytes_at(capacity) - Table::<E>::bytes_at(table.capacity()) / 2;
    if needed > spare || capacity > 1 << 30 {
        return Err(Full);
    }
    table.grow_to(capacity, pace).await;
    Ok(())
}
