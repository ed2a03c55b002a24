//! Between a tree and its leaves laid out on the plane, in machine integers relative to the centre.

use super::{LEAF_LEVEL, LEAF_SIDE, MAX_SMALL_LEVEL, MIN_LEVEL, Node, Pattern, Point, set_bits};
use crate::job::Pace;

/// A leaf and its column and row, counted in leaves from the pattern's centre.
pub type Block = ((i64, i64), Node);

/// Subtrees with at most this many blocks are built without a pause.
const BLOCKS_A_YIELD: usize = 2048;

impl Pattern {
    /// The same cells about the origin, if all their coordinates are machine integers.
    pub fn small(&self) -> Option<Self> {
        Some(self.recentred(&Point::ORIGIN)).filter(|pattern| pattern.level <= MAX_SMALL_LEVEL)
    }

    /// The rows of leaves from the top, each as its row and its leaves from the left with their
    /// columns. The level must be at most [`MAX_SMALL_LEVEL`].
    pub fn bands(&self) -> impl Iterator<Item = (i64, Vec<(i64, &Node)>)> {
        let corner = -1 << (self.level - MIN_LEVEL);
        let mut stack = vec![(self.level, corner, vec![(corner, &self.root)])];
        std::iter::from_fn(move || {
            loop {
                let (level, row, mut nodes) = stack.pop()?;
                nodes.retain(|(_, node)| !node.is_empty());
                if nodes.is_empty() {
                    continue;
                }
                if level == LEAF_LEVEL {
                    return Some((row, nodes));
                }
                let half = 1 << (level - MIN_LEVEL);
                for south in [1, 0] {
                    let halves = nodes.iter().flat_map(|&(column, node)| {
                        [0, 1].map(|east| (column + half * east as i64, &node.children()[2 * south + east]))
                    });
                    stack.push((level - 1, row + half * south as i64, halves.collect()));
                }
            }
        })
    }

    /// Every live cell relative to the centre, in reading order. See [`Self::bands`] for the limit.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.bands().flat_map(|(row, leaves)| {
            let mut cells = Vec::new();
            for y in 0..LEAF_SIDE {
                for (column, leaf) in &leaves {
                    let xs = set_bits(leaf.rows()[y as usize]).map(|x| column * LEAF_SIDE + x as i64);
                    cells.extend(xs.map(|x| (x, row * LEAF_SIDE + y)));
                }
            }
            cells
        })
    }

    /// The leaves of this pattern that are not the very leaves of `old`, which has the same centre.
    /// Where only `old` has a leaf, the block is empty. See [`Self::bands`] for the limit.
    pub fn blocks_changed_from<'a>(&self, old: &Self) -> impl Iterator<Item = Block> + 'a {
        let level = self.level.max(old.level);
        let corner = -1 << (level - MIN_LEVEL);
        let mut stack = vec![(level, (corner, corner), self.root_at(level), old.root_at(level))];
        std::iter::from_fn(move || {
            loop {
                let (level, (column, row), new, old) = stack.pop()?;
                if new.is(&old) {
                    continue;
                }
                if level == LEAF_LEVEL {
                    return Some(((column, row), new));
                }
                let half = 1 << (level - MIN_LEVEL);
                stack.extend((0..4).rev().map(|index| {
                    let place = (column + half * (index as i64 & 1), row + half * (index as i64 >> 1));
                    (level - 1, place, new.children()[index].clone(), old.children()[index].clone())
                }));
            }
        })
    }
}

/// `pattern` with these leaves put in. Subtrees that come out equal to those of `twin`, which has
/// the same centre, are shared with it.
pub async fn with_blocks_replaced(pattern: &Pattern, twin: &Pattern, mut blocks: Vec<Block>, pace: &Pace) -> Pattern {
    if blocks.is_empty() {
        return pattern.clone();
    }
    let level = level_holding(&blocks).max(pattern.level).max(twin.level);
    let root = graft_paced(&pattern.root_at(level), &twin.root_at(level), level, true, &mut blocks, pace).await;
    Pattern::new(root, level, pattern.centre.clone())
}

pub(super) async fn spread_to_tree(mut blocks: Vec<Block>, pace: &Pace) -> (Node, usize) {
    let level = level_holding(&blocks);
    (graft_paced(&Node::Empty, &Node::Empty, level, true, &mut blocks, pace).await, level)
}

fn level_holding(blocks: &[Block]) -> usize {
    let magnitude = |value: i64| value ^ (value >> 63);
    let all = blocks.iter().fold(0, |all, ((column, row), _)| all | magnitude(*column) | magnitude(*row));
    MIN_LEVEL + (64 - all.leading_zeros() as usize)
}

async fn graft_paced(old: &Node, twin: &Node, level: usize, is_root: bool, blocks: &mut [Block], pace: &Pace) -> Node {
    let few = blocks.len() <= BLOCKS_A_YIELD;
    let mut children = <[Node; 4]>::default();
    for (index, blocks) in quarters(blocks, level, is_root).into_iter().enumerate() {
        let (old, twin) = (&old.children()[index], &twin.children()[index]);
        children[index] = match few {
            true => graft(old, twin, level - 1, blocks),
            false => Box::pin(graft_paced(old, twin, level - 1, false, blocks, pace)).await,
        };
    }
    pace.yield_if_due().await;
    Node::branch_like(children, [old, twin])
}

fn graft(old: &Node, twin: &Node, level: usize, blocks: &mut [Block]) -> Node {
    match blocks {
        [] => old.clone(),
        [(_, leaf), ..] if level == LEAF_LEVEL => {
            let is_equal = |known: &&Node| known.population() == leaf.population() && known.rows() == leaf.rows();
            [twin, old].into_iter().find(is_equal).cloned().unwrap_or_else(|| std::mem::take(leaf))
        }
        _ => {
            let parts = quarters(blocks, level, false);
            let children = std::array::from_fn(|index| {
                graft(&old.children()[index], &twin.children()[index], level - 1, parts[index])
            });
            Node::branch_like(children, [twin, old])
        }
    }
}

/// Sorts blocks into the quadrants of their node. The root straddles zero, so there the sign decides.
fn quarters(blocks: &mut [Block], level: usize, is_root: bool) -> [&mut [Block]; 4] {
    let is_first_half = |value: i64| (value >> (level - MIN_LEVEL) & 1 == 0) != is_root;
    let (north, south) = partition(blocks, |(_, row)| is_first_half(row));
    let ((nw, ne), (sw, se)) =
        (partition(north, |(column, _)| is_first_half(column)), partition(south, |(column, _)| is_first_half(column)));
    [nw, ne, sw, se]
}

fn partition(blocks: &mut [Block], goes_first: impl Fn((i64, i64)) -> bool) -> (&mut [Block], &mut [Block]) {
    let mut first = 0;
    for index in 0..blocks.len() {
        // Swapping every time is cheaper than a branch that cannot be predicted.
        let is_first = goes_first(blocks[index].0);
        blocks.swap(first, index);
        first += usize::from(is_first);
    }
    blocks.split_at_mut(first)
}
