//! Cells as a value: an immutable quadtree with bitmap leaves that is cheap to clone and shares
//! structure. Every operation visits a shared node once.

mod builder;
mod combine;
mod geometry;
mod measure;
mod node;
pub mod random;
mod transform;
mod walk;

pub use builder::{Builder, MAX_LEAVES};
pub use combine::Blend;
pub use geometry::{Point, Rect, Turn};
pub use node::{LEAF_LEVEL, LEAF_SIDE, NO_ROWS, Node, Rows, bit_range, set_bits};
pub use walk::with_blocks_replaced;

/// Roots are never leaves, so they always have quadrants.
pub const MIN_LEVEL: usize = LEAF_LEVEL + 1;
/// Up to this level, positions relative to the centre fit an `i64` with room to spare.
pub const MAX_SMALL_LEVEL: usize = 62;
/// Operations recurse through the levels, so this bounds the stack.
pub const MAX_LEVEL: usize = 2048;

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
            (root, level) = (inner, level - 1);
        }
        Self { root, level, centre }
    }

    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut builder = Builder::default();
        cells.into_iter().for_each(|(x, y)| builder.set(x, y));
        crate::job::at_once(async |pace| builder.finish(pace).await)
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn level(&self) -> usize {
        self.level
    }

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
        use dashu_int::ops::BitTest;
        if level >= self.level {
            let touches_centre = index.small().filter(|&(x, y)| (-1..=0).contains(&x) && (-1..=0).contains(&y));
            return touches_centre.map_or(Node::Empty, |(x, y)| {
                self.root_at(level + 1).children()[(x + 1 + 2 * (y + 1)) as usize].clone()
            });
        }
        let depth = self.level - level;
        let half = dashu_int::IBig::ONE << (depth - 1);
        let from_corner = |value| dashu_int::UBig::try_from(value + &half).ok().filter(|at| at.bit_len() <= depth);
        let (Some(x), Some(y)) = (from_corner(&index.x), from_corner(&index.y)) else { return Node::Empty };
        let descend = |bit| usize::from(x.bit(bit)) + 2 * usize::from(y.bit(bit));
        (0..depth).rev().fold(&self.root, |node, bit| &node.children()[descend(bit)]).clone()
    }

    pub fn contains(&self, cell: &Point) -> bool {
        let relative = cell - &self.centre;
        let leaf = self.node_at(LEAF_LEVEL, &Point::new(&relative.x >> LEAF_LEVEL, &relative.y >> LEAF_LEVEL));
        let within = |value: &dashu_int::IBig| usize::from(value & (LEAF_SIDE as u8 - 1));
        leaf.rows()[within(&relative.y)] >> within(&relative.x) & 1 != 0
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
