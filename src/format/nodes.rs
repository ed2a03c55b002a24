//! Trees of cells as a numbered list of nodes, for `.viv` files and autosaves. A node that several
//! patterns share is written once.
//!
//! | Node | Bytes; integers are little-endian |
//! |---|---|
//! | Leaf | `L`, then 64 rows of 64 bits from the top; a row's lowest bit is its leftmost cell |
//! | Leaf with states | `S`, a byte for the number of planes, then each plane as a leaf's rows. A plane is one bit of the states, the lowest first |
//! | Branch | `B`, then the 32-bit numbers of its north-west, north-east, south-west and south-east quadrants |
//!
//! Nodes count from 1, and 0 is an empty quadrant. Children come before their parent, so the last node is the root.

use rustc_hash::FxHashMap;

use super::budget::{Budget, Limit};
use super::error::{Cause, ReadError};
use crate::job::Pace;
use crate::pattern::{LEAF_LEVEL, MAX_LEVEL, MIN_LEVEL, Node, Pattern, Point, Rows};

pub(super) const LEAF: u8 = b'L';
const STATE_LEAF: u8 = b'S';
pub(super) const BRANCH: u8 = b'B';
const NODES_A_YIELD: usize = 256;

/// Appends nodes to a buffer. It knows them by address, so the patterns must outlive it.
pub struct NodeWriter<'a> {
    out: &'a mut Vec<u8>,
    /// Numbers by address, of only those nodes that can come up again.
    shared: FxHashMap<usize, u32>,
    nodes: u32,
    /// How many leaves have been asked for, to report progress against.
    leaves: usize,
}

impl<'a> NodeWriter<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, shared: FxHashMap::default(), nodes: 0, leaves: 0 }
    }

    /// Writes the nodes that are new, and gives the number of the pattern's root.
    pub async fn add(&mut self, pattern: &Pattern, pace: &Pace) -> u32 {
        let leaves = pattern.root().leaves().try_into().unwrap_or(usize::MAX);
        self.leaves = self.leaves.saturating_add(leaves);
        self.add_tree(pattern.root(), pace).await
    }

    async fn add_tree(&mut self, node: &Node, pace: &Pace) -> u32 {
        if let Some(&number) = self.shared.get(&node.address()) {
            return number;
        }
        match node {
            Node::Empty => return 0,
            Node::Leaf(_) | Node::StateLeaf(_) => {
                match node.planes().len() {
                    1 => self.out.push(LEAF),
                    planes => self.out.extend([STATE_LEAF, planes as u8]),
                }
                self.out.extend(node.planes().as_flattened().iter().flat_map(|row| row.to_le_bytes()));
            }
            Node::Branch(_) => {
                let mut numbers = [0; 4];
                for (number, child) in numbers.iter_mut().zip(node.children()) {
                    *number = Box::pin(self.add_tree(child, pace)).await;
                }
                self.out.push(BRANCH);
                self.out.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
            }
        }
        self.nodes += 1;
        if node.is_shared() {
            self.shared.insert(node.address(), self.nodes);
        }
        if (self.nodes as usize).is_multiple_of(NODES_A_YIELD) {
            pace.reached(self.out.len() / size_of::<Rows>(), self.leaves).await;
        }
        self.nodes
    }
}

/// The nodes that a [`NodeWriter`] wrote, by number. Number 0 is the empty node.
pub struct NodeTable(Vec<Tree>);

/// A node with its level.
struct Tree {
    level: usize,
    node: Node,
}

impl NodeTable {
    pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Self, ReadError> {
        Self::read_within(bytes, None, pace).await
    }

    /// Like [`Self::read`], and charges each node to the budget if there is one.
    pub(super) async fn read_within(bytes: &[u8], budget: Option<&Budget>, pace: &Pace) -> Result<Self, ReadError> {
        let mut table = Self(vec![Tree { level: MIN_LEVEL, node: Node::Empty }]);
        let mut rest = bytes;
        while !rest.is_empty() {
            let (planes, body) = match rest {
                [BRANCH, body @ ..] => (0, body),
                [LEAF, body @ ..] => (1, body),
                [STATE_LEAF, planes @ 2..=8, body @ ..] => (usize::from(*planes), body),
                _ => return Err(damaged()),
            };
            let length = if planes == 0 { size_of::<[u32; 4]>() } else { planes * size_of::<Rows>() };
            let (body, after) = body.split_at_checked(length).ok_or_else(damaged)?;
            let tree = if planes == 0 { table.branch(body) } else { Some(leaf(body)) };
            if let Some(budget) = budget {
                budget.spend(Limit::Nodes, 1)?;
            }
            table.0.push(tree.ok_or_else(damaged)?);
            rest = after;
            if table.0.len().is_multiple_of(NODES_A_YIELD) {
                pace.reached(bytes.len() - rest.len(), bytes.len()).await;
            }
        }
        Ok(table)
    }

    /// The number of the node that was written last.
    pub(super) fn last_number(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    /// The pattern that has this node for its root.
    pub fn pattern(&self, root: u32, centre: Point) -> Result<Pattern, ReadError> {
        let tree = self.0.get(root as usize).filter(|tree| tree.level >= MIN_LEVEL).ok_or_else(damaged)?;
        Ok(Pattern::new(tree.node.clone(), tree.level, centre))
    }

    /// Its children must be earlier nodes, all of one level.
    fn branch(&self, body: &[u8]) -> Option<Tree> {
        let numbers = body.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes));
        let mut level = None;
        let mut children = <[Node; 4]>::default();
        for (child, number) in children.iter_mut().zip(numbers).filter(|&(_, number)| number != 0) {
            let tree = self.0.get(number as usize)?;
            if *level.get_or_insert(tree.level) != tree.level {
                return None;
            }
            *child = tree.node.clone();
        }
        let level = level.filter(|&level| level < MAX_LEVEL)? + 1;
        Some(Tree { level, node: Node::branch(children) })
    }
}

fn leaf(body: &[u8]) -> Tree {
    let rows: Vec<u64> = body.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect();
    Tree { level: LEAF_LEVEL, node: Node::of_planes(rows.as_chunks().0) }
}

pub(super) fn damaged() -> ReadError {
    ReadError::new(Cause::Damaged)
}
