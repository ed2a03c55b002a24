//! Converts between a tree and its leaves laid out on the plane, in machine integers relative to the centre.

use super::{LEAF_LEVEL, LEAF_SIDE, MAX_SMALL_LEVEL, MIN_LEVEL, Node, Pattern, Point, set_bits};
use crate::job::Pace;

/// Where a leaf lies, counted in leaves from the pattern's centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub column: i64,
    pub row: i64,
}

impl Place {
    pub fn offset(self, columns: i64, rows: i64) -> Self {
        Self { column: self.column + columns, row: self.row + rows }
    }
}

/// A leaf, or an empty node, in its place.
pub struct Block {
    pub place: Place,
    pub leaf: Node,
}

/// Where a node is in its tree. The root straddles zero, so there the sign of a place picks its quadrant.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Root,
    Inner,
}

/// A row of squares of one level, whose leaves are still to be visited.
struct Strip<'a> {
    level: usize,
    /// Its top row of leaves.
    row: i64,
    /// From the left, each with its first column of leaves.
    nodes: Vec<(i64, &'a Node)>,
}

/// The same square of two patterns, still to be compared.
struct Comparison {
    level: usize,
    /// Its top-left leaf.
    place: Place,
    new: Node,
    old: Node,
}

/// Subtrees with at most this many blocks are built without a pause.
const BLOCKS_A_YIELD: usize = 2048;

impl Pattern {
    /// The same cells about the origin, if all their coordinates are machine integers.
    pub fn small(&self) -> Option<Self> {
        let pattern = self.recentred(&Point::ORIGIN);
        (pattern.level <= MAX_SMALL_LEVEL).then_some(pattern)
    }

    /// The rows of leaves from the top, each as its row and its leaves from the left with their
    /// columns. The level must be at most [`MAX_SMALL_LEVEL`].
    pub fn bands(&self) -> impl Iterator<Item = (i64, Vec<(i64, &Node)>)> {
        let corner = -1 << (self.level - MIN_LEVEL);
        let mut stack = vec![Strip { level: self.level, row: corner, nodes: vec![(corner, &self.root)] }];
        std::iter::from_fn(move || {
            loop {
                let Strip { level, row, mut nodes } = stack.pop()?;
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
                    stack.push(Strip { level: level - 1, row: row + half * south as i64, nodes: halves.collect() });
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
        let place = Place { column: corner, row: corner };
        let mut stack = vec![Comparison { level, place, new: self.root_at(level), old: old.root_at(level) }];
        std::iter::from_fn(move || {
            loop {
                let Comparison { level, place, new, old } = stack.pop()?;
                if new.is(&old) {
                    continue;
                }
                if level == LEAF_LEVEL {
                    return Some(Block { place, leaf: new });
                }
                let half = 1 << (level - MIN_LEVEL);
                for index in (0..4).rev() {
                    stack.push(Comparison {
                        level: level - 1,
                        place: place.offset(half * (index as i64 & 1), half * (index as i64 >> 1)),
                        new: new.children()[index].clone(),
                        old: old.children()[index].clone(),
                    });
                }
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
    let root = graft_paced(&pattern.root_at(level), &twin.root_at(level), level, Depth::Root, &mut blocks, pace).await;
    Pattern::new(root, level, pattern.centre.clone())
}

/// The pattern about the origin that has just these leaves.
pub(super) async fn spread_to_tree(mut blocks: Vec<Block>, pace: &Pace) -> Pattern {
    let level = level_holding(&blocks);
    let root = graft_paced(&Node::Empty, &Node::Empty, level, Depth::Root, &mut blocks, pace).await;
    Pattern::new(root, level, Point::ORIGIN)
}

/// The lowest level at which a root covers all the blocks.
fn level_holding(blocks: &[Block]) -> usize {
    let magnitude = |value: i64| value ^ (value >> 63);
    let all = blocks.iter().fold(0, |all, Block { place, .. }| all | magnitude(place.column) | magnitude(place.row));
    MIN_LEVEL + (64 - all.leading_zeros() as usize)
}

/// Like [`graft`], for a branch with many blocks. It yields when the job's time is spent.
async fn graft_paced(old: &Node, twin: &Node, level: usize, depth: Depth, blocks: &mut [Block], pace: &Pace) -> Node {
    let few = blocks.len() <= BLOCKS_A_YIELD;
    let mut children = <[Node; 4]>::default();
    for (index, blocks) in quarters(blocks, level, depth).into_iter().enumerate() {
        let old = &old.children()[index];
        let twin = &twin.children()[index];
        children[index] = if few {
            graft(old, twin, level - 1, blocks)
        } else {
            Box::pin(graft_paced(old, twin, level - 1, Depth::Inner, blocks, pace)).await
        };
    }
    pace.yield_if_due().await;
    Node::branch_like(children, [old, twin])
}

/// `old` with these blocks put in, sharing what comes out equal to `twin`.
fn graft(old: &Node, twin: &Node, level: usize, blocks: &mut [Block]) -> Node {
    match blocks {
        [] => old.clone(),
        [Block { leaf, .. }, ..] if level == LEAF_LEVEL => {
            let is_equal = |known: &&Node| known.has_planes_of(leaf);
            [twin, old].into_iter().find(is_equal).cloned().unwrap_or_else(|| std::mem::take(leaf))
        }
        _ => {
            let parts = quarters(blocks, level, Depth::Inner);
            let children = std::array::from_fn(|index| {
                graft(&old.children()[index], &twin.children()[index], level - 1, parts[index])
            });
            Node::branch_like(children, [twin, old])
        }
    }
}

/// Sorts blocks into the quadrants of their node.
fn quarters(blocks: &mut [Block], level: usize, depth: Depth) -> [&mut [Block]; 4] {
    let is_root = depth == Depth::Root;
    let is_first_half = |value: i64| (value >> (level - MIN_LEVEL) & 1 == 0) != is_root;
    let (north, south) = partition(blocks, |place| is_first_half(place.row));
    let (nw, ne) = partition(north, |place| is_first_half(place.column));
    let (sw, se) = partition(south, |place| is_first_half(place.column));
    [nw, ne, sw, se]
}

/// Reorders the blocks into those that go first, and the rest.
fn partition(blocks: &mut [Block], goes_first: impl Fn(Place) -> bool) -> (&mut [Block], &mut [Block]) {
    let mut first = 0;
    for index in 0..blocks.len() {
        // Swapping every time is cheaper than a branch that cannot be predicted.
        let is_first = goes_first(blocks[index].place);
        blocks.swap(first, index);
        first += usize::from(is_first);
    }
    blocks.split_at_mut(first)
}
