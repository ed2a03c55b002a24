//! Writes each distinct node once.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::{BITMAP_LEVEL, root_centre};
use crate::format::about::CommentPrefixes;
use crate::format::budget::Limit;
use crate::format::error::WriteError;
use crate::format::spec::ToWrite;
use crate::format::{Document, MAX_BYTES};
use crate::job::Pace;
use crate::pattern::{LEAF_LEVEL, MAX_LEAVES, MAX_LEVEL, Node, Rows, States};
use crate::rule::Family;

const SHARDS: usize = 64;
/// No node has this number, so a key that holds it cannot be a branch's.
const NO_NODE: u32 = u32::MAX;

pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let Document { world, about } = what.first;
    out.extend(format!("[M2] (Vivarium)\n#R {}\n", world.rule).bytes());
    if !world.generation.is_zero() {
        out.extend(format!("#G {}\n", world.generation).bytes());
    }
    out.extend(about.lines(CommentPrefixes::GOLLY).bytes());
    let cells = world.cells.recentred(&root_centre());
    if cells.level() > MAX_LEVEL {
        return Err(WriteError::OffThePlane);
    }
    let mut writer = Writer {
        out,
        has_bitmaps: matches!(world.rule.family(), Family::TwoState(_) | Family::Wolfram(_)),
        by_address: FxHashMap::default(),
        by_content: vec![FxHashMap::default(); SHARDS],
        nodes: 0,
        leaves: 0,
    };
    writer.tree(cells.root(), cells.level(), pace).await?;
    Ok(())
}

/// Numbers nodes as it writes them, and finds those that it has written before.
struct Writer<'a> {
    out: &'a mut Vec<u8>,
    /// Whether the tree ends in 8x8 bitmaps, and not in states. Golly decides by the rule's family, whatever the cells.
    has_bitmaps: bool,
    by_address: FxHashMap<usize, u32>,
    /// Sharded, since one large map would stall a frame each time it grew.
    by_content: Vec<FxHashMap<[u32; 4], u32>>,
    nodes: u32,
    leaves: usize,
}

impl Writer<'_> {
    /// Writes what is new of a tree, and gives the number of its root.
    async fn tree(&mut self, node: &Node, level: usize, pace: &Pace) -> Result<u32, WriteError> {
        if let Some(&number) = self.by_address.get(&node.address()) {
            return Ok(number);
        }
        let number = match node {
            Node::Empty => 0,
            Node::Leaf(_) | Node::StateLeaf(_) => {
                let before = self.nodes;
                let number = self.leaf(node);
                if number > before {
                    self.leaves += 1 + if node.highest_state() > 1 { node.planes().len() } else { 0 };
                }
                number
            }
            Node::Branch(_) => {
                let mut quadrants = [0; 4];
                for (number, child) in quadrants.iter_mut().zip(node.children()) {
                    *number = Box::pin(self.tree(child, level - 1, pace)).await?;
                }
                pace.yield_if_due().await;
                self.branch(level, quadrants)
            }
        };
        self.by_address.insert(node.address(), number);
        // Refuses to write a file that would pass the reader's limits.
        let is_over =
            self.out.len() > MAX_BYTES || u64::from(self.nodes) > Limit::Nodes.most() || self.leaves > MAX_LEAVES;
        if is_over {
            return Err(WriteError::NeedsViv);
        }
        Ok(number)
    }

    /// Kept out of the recursion's stack frame.
    #[inline(never)]
    fn leaf(&mut self, leaf: &Node) -> u32 {
        if self.has_bitmaps {
            self.part(leaf.rows(), LEAF_LEVEL, 0, 0)
        } else {
            self.states(&leaf.states(), LEAF_LEVEL, 0, 0)
        }
    }

    /// Like [`Self::part`], down to squares of four states.
    fn states(&mut self, states: &States, level: usize, left: usize, top: usize) -> u32 {
        let half = 1 << (level - 1);
        let corners = [(left, top), (left + half, top), (left, top + half), (left + half, top + half)];
        if level > 1 {
            let quadrants = corners.map(|(left, top)| self.states(states, level - 1, left, top));
            return self.branch(level, quadrants);
        }
        match corners.map(|(x, y)| states[y][x]) {
            [0, 0, 0, 0] => 0,
            [nw, ne, sw, se] => self.number([u32::from_le_bytes([nw, ne, sw, se]), 0, NO_NODE, 0], |out| {
                write!(out, "1 {nw} {ne} {sw} {se}").expect("writing to memory cannot fail");
            }),
        }
    }

    /// The same for the square of a leaf that has this level and corner.
    fn part(&mut self, rows: &Rows, level: usize, left: usize, top: usize) -> u32 {
        if level > BITMAP_LEVEL {
            let half = 1 << (level - 1);
            let quadrants = std::array::from_fn(|index| {
                self.part(rows, level - 1, left + index % 2 * half, top + index / 2 * half)
            });
            return self.branch(level, quadrants);
        }
        let cells = u64::from_le_bytes(std::array::from_fn(|y| (rows[top + y] >> left) as u8));
        if cells == 0 {
            return 0;
        }
        let key = [cells as u32, (cells >> 32) as u32, NO_NODE, 0];
        self.number(key, |out| {
            let height = cells.ilog2() as usize / 8 + 1;
            for row in cells.to_le_bytes().into_iter().take(height) {
                let width = 8 - row.leading_zeros();
                out.extend((0..width).map(|x| if row >> x & 1 == 0 { b'.' } else { b'*' }));
                out.push(b'$');
            }
        })
    }

    fn branch(&mut self, level: usize, quadrants: [u32; 4]) -> u32 {
        if quadrants == [0; 4] {
            return 0;
        }
        let [nw, ne, sw, se] = quadrants;
        self.number(quadrants, |out| write!(out, "{level} {nw} {ne} {sw} {se}").expect("writing to memory cannot fail"))
    }

    /// The number of the node with this content. `write` is called only if it is new.
    fn number(&mut self, key: [u32; 4], write: impl FnOnce(&mut Vec<u8>)) -> u32 {
        let shard = (key[0] ^ key[1] ^ key[2] ^ key[3]) as usize % self.by_content.len();
        *self.by_content[shard].entry(key).or_insert_with(|| {
            write(self.out);
            self.out.push(b'\n');
            self.nodes += 1;
            self.nodes
        })
    }
}
