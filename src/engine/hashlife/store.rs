//! Every node that HashLife knows, the steps in progress, and the memory limit on both.

use super::branch::{Branch, Children};
use super::leaf::Leaf;
use super::table::{GrowthBudget, Id, IdBlock, StoredNode, Table};
use crate::engine::memory::give_back_memory;
use crate::engine::thread_pool::ThreadPool;
use crate::job::Pace;

/// What a level's batch needs next.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    /// Cut each of its nodes into nine overlapping parts.
    #[default]
    Split,
    /// The nine have results: group those into four parts.
    Regroup,
    /// The four have results: join those into the node's own.
    Join,
}

/// One thread's work at one level.
#[derive(Default)]
pub struct Frame {
    /// Nodes that lacked a result when they were asked for. One may be there several times.
    pub queue: Vec<Id>,
    /// The queued nodes that another thread had claimed.
    pub left_to_others: Vec<Id>,
    /// The nodes that are being worked on.
    pub batch: Vec<Id>,
    pub stage: Stage,
    /// The batch's parts, a level down.
    pub parts: Vec<Id>,
    /// The ids reserved for new nodes of this level.
    pub id_block: IdBlock,
}

impl Frame {
    /// The lists of its own level's nodes.
    pub fn lists(&mut self) -> [&mut Vec<Id>; 3] {
        [&mut self.queue, &mut self.left_to_others, &mut self.batch]
    }

    pub fn is_idle(&self) -> bool {
        self.batch.is_empty() && self.queue.is_empty() && self.left_to_others.is_empty()
    }
}

/// One thread's frames, by level. They live in the store so that a step can pause, and so that collection can find and
/// renumber them.
pub type Stack = Vec<Frame>;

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
pub struct Store<L: Leaf> {
    pub leaves: Table<L::Stored>,
    /// By level. Those below [`Leaf::BASE_LEVEL`] are unused.
    pub branches: Vec<Table<Branch>>,
    /// One for each thread that has joined the step in progress.
    pub stacks: Vec<Stack>,
    pub thread_pool: ThreadPool,
    /// The present generation.
    pub root: Root,
    /// Counts the times that nodes were renumbered.
    pub epoch: u64,
    pub max_memory: usize,
}

impl<L: Leaf> Store<L> {
    pub fn new(threads: usize, max_memory: usize) -> Self {
        Self {
            leaves: Table::default(),
            branches: Vec::new(),
            stacks: Vec::new(),
            thread_pool: ThreadPool::new(threads),
            root: Root::default(),
            epoch: 0,
            max_memory,
        }
    }

    /// Makes sure that `level` and all below it have a table.
    pub fn add_levels_to(&mut self, level: usize) {
        self.branches.resize_with(self.branches.len().max(level + 1), Table::default);
    }

    pub fn children(&self, level: usize, node: Id) -> [Id; 4] {
        self.branches[level].entries[node as usize].key().ids()
    }

    pub fn bytes(&self) -> usize {
        let branches = self.branches.iter().map(|table| Table::<Branch>::bytes_at(table.capacity()));
        branches.sum::<usize>() + Table::<L::Stored>::bytes_at(self.leaves.capacity())
    }

    /// Makes room for more nodes without moving any, unless that would take more than `limit` bytes.
    pub async fn grow(&mut self, level: usize, extra: usize, limit: usize, pace: &Pace) -> Result<(), Full> {
        let has_room =
            if level == L::LEVEL { self.leaves.has_room(extra) } else { self.branches[level].has_room(extra) };
        if has_room {
            return Ok(());
        }
        let budget = GrowthBudget { pool: &self.thread_pool, max_memory: self.max_memory };
        let spare = limit.saturating_sub(self.bytes());
        if level == L::LEVEL {
            grow_within(&mut self.leaves, extra, spare, budget, pace).await
        } else {
            grow_within(&mut self.branches[level], extra, spare, budget, pace).await
        }
    }

    /// One node. Its level must have room.
    pub fn branch(&mut self, level: usize, children: [Id; 4]) -> Id {
        let mut id = Vec::with_capacity(1);
        self.branches[level].intern_alone(&[Children::new(children)], &mut id);
        id[0]
    }
}

/// Grows a table by `extra` entries, if that takes at most `spare` more bytes.
async fn grow_within<E: StoredNode>(
    table: &mut Table<E>,
    extra: usize,
    spare: usize,
    budget: GrowthBudget<'_>,
    pace: &Pace,
) -> Result<(), Full> {
    let capacity = table.capacity_for(extra);
    // While the table is reallocated, about half of the old one is still held.
    let needed = || Table::<E>::bytes_at(capacity) - Table::<E>::bytes_at(table.capacity()) / 2;
    if capacity > table.capacity() && (needed() > spare || capacity > 1 << 30) {
        return Err(Full);
    }
    let has_moved = capacity > table.capacity();
    table.grow(extra, budget, pace).await;
    if has_moved && Table::<E>::bytes_at(capacity) > budget.max_memory / 32 {
        give_back_memory();
    }
    Ok(())
}
