//! Cells as a value: an immutable quadtree with bitmap leaves that is cheap to clone and shares
//! structure. Every operation visits a shared node once.

mod builder;
mod cell;
mod combine;
mod digest;
mod geometry;
mod lattice;
mod measure;
mod memo;
mod node;
pub mod random;
mod states;
mod transform;
mod walk;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

pub use builder::{Builder, MAX_LEAVES};
pub use cell::Cell;
pub use combine::Blend;
pub use geometry::{Point, Rect, Turn};
pub use lattice::{Lattice, Symmetry, TooManyHexagons};
pub use node::{LEAF_LEVEL, LEAF_SIDE, NO_ROWS, Node, Rows, bit_range, set_bits};
pub use states::{NO_STATES, Site, States};
pub use walk::{Block, Place, with_blocks_replaced};

/// Roots are never leaves, so they always have quadrants.
pub const MIN_LEVEL: usize = LEAF_LEVEL + 1;
/// Up to this level, positions relative to the centre fit an `i64` with room to spare.
pub const MAX_SMALL_LEVEL: usize = 62;
/// Operations recurse through the levels, so this bounds the stack.
pub const MAX_LEVEL: usize = 2048;

/// Cells anywhere on the plane. Those that are not in state 0 are its population.
#[derive(Clone, Debug)]
pub struct Pattern {
    root: Node,
    level: usize,
    /// The top-left cell of the root's south-east quadrant.
    centre: Point,
}

impl Default for Pattern {
    fn default() -> Self {
        Self { root: Node::Empty, level: MIN_LEVEL, centre: Point::ORIGIN }
    }
}

impl Pattern {
    /// Takes a root of at least [`MIN_LEVEL`], and strips its empty border.
    pub fn new(mut root: Node, mut level: usize, centre: Point) -> Self {
        while level > MIN_LEVEL
            && let Some(inner) = root.unpadded()
        {
            root = inner;
            level -= 1;
        }
        Self { root, level, centre }
    }

    /// Takes each cell as `(x, y)`.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut builder = Builder::default();
        for (x, y) in cells {
            builder.set(x, y);
        }
        crate::job::at_once(async |pace| builder.finish(pace).await)
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The root is `2^level` cells wide.
    pub fn level(&self) -> usize {
        self.level
    }

    /// The middle of the tree, which need not be the middle of the cells.
    pub fn centre(&self) -> &Point {
        &self.centre
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// Whether both are clones of one value: a quick test that nothing has changed.
    pub fn is(&self, other: &Self) -> bool {
        self.root.is(&other.root) && self.level == other.level && self.centre == other.centre
    }

    /// The root, padded to `level` about the same centre.
    pub fn root_at(&self, level: usize) -> Node {
        (self.level..level).fold(self.root.clone(), |node, _| node.padded())
    }

    /// The square of `level` that is `index` such squares from the centre.
    pub fn node_at(&self, level: usize, index: &Point) -> Node {
        if level >= self.level {
            // Only the four squares that touch the centre have cells.
            let Some((x @ -1..=0, y @ -1..=0)) = index.small() else { return Node::Empty };
            let quadrant = (x + 1 + 2 * (y + 1)) as usize;
            return self.root_at(level + 1).children()[quadrant].clone();
        }
        let depth = self.level - level;
        let half = IBig::ONE << (depth - 1);
        let from_corner = |value| UBig::try_from(value + &half).ok().filter(|at| at.bit_len() <= depth);
        let Some(x) = from_corner(&index.x) else { return Node::Empty };
        let Some(y) = from_corner(&index.y) else { return Node::Empty };
        let mut node = &self.root;
        for bit in (0..depth).rev() {
            let quadrant = usize::from(x.bit(bit)) + 2 * usize::from(y.bit(bit));
            node = &node.children()[quadrant];
        }
        node.clone()
    }

    #[cfg(test)]
    pub fn contains(&self, cell: &Point) -> bool {
        self.state_at(cell) != 0
    }
}

/// Equal patterns have the same cells in the same places, however their trees are laid out.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || (self.root.population() == other.root.population() && self.has_cells_of(other))
    }
}

#[cfg(test)]
pub mod tests;
