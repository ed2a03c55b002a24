//! The quadtree beneath a pattern. A node of level `n` is a square `2^n` cells wide.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use crate::job::aside;

/// The level of a leaf, which is 64 cells wide.
pub const LEAF_LEVEL: usize = 6;
pub const LEAF_SIDE: i64 = 1 << LEAF_LEVEL;

/// A leaf's cells, top row first. The lowest bit of a row is its leftmost cell.
pub type Rows = [u64; LEAF_SIDE as usize];
pub const NO_ROWS: Rows = [0; LEAF_SIDE as usize];

/// A square whose cells are all in state 0 is always `Empty`, whatever its level.
#[derive(Clone, Debug, Default)]
pub enum Node {
    #[default]
    Empty,
    /// All its cells are in state 0 or 1.
    Leaf(Arc<Leaf>),
    /// At least one of its cells is in a higher state.
    StateLeaf(Arc<StateLeaf>),
    Branch(Arc<Branch>),
}

/// The population comes first, in the cache line of the reference count: most visits read nothing else.
#[derive(Debug)]
#[repr(C)]
pub struct Leaf {
    population: u64,
    rows: Rows,
}

/// A leaf with states above 1. It is a separate type so that two-state leaves need no room for bit planes.
#[derive(Debug)]
pub struct StateLeaf {
    population: u64,
    highest_state: u8,
    /// The cells that are not in state 0.
    rows: Rows,
    /// The bit planes of the states, the lowest first. The last is not blank.
    planes: Box<[Rows]>,
}

/// Four quadrants, and the totals beneath them.
#[derive(Debug)]
pub struct Branch {
    /// North-west, north-east, south-west, south-east: bit 0 of the index is east, bit 1 south.
    children: [Node; 4],
    population: u64,
    leaves: u64,
    highest_state: u8,
}

impl Drop for Branch {
    /// Freeing a large tree takes longer than a frame.
    fn drop(&mut self) {
        const MANY_LEAVES: u64 = 512;
        if self.leaves > MANY_LEAVES && aside::is_spared() {
            let children = std::mem::take(&mut self.children);
            aside::chore(move || drop(children));
        }
    }
}

static NO_CHILDREN: [Node; 4] = [const { Node::Empty }; 4];

impl Node {
    pub fn leaf(rows: &Rows) -> Self {
        match dispatch!(Level::new(), simd => count_cells(simd, rows)) {
            0 => Self::Empty,
            population => Self::Leaf(Arc::new(Leaf { rows: *rows, population })),
        }
    }

    /// A leaf from the bit planes of its states, the lowest first. There are at most eight.
    pub fn of_planes(planes: &[Rows]) -> Self {
        let used = planes.iter().rposition(|plane| *plane != NO_ROWS).map_or(0, |last| last + 1);
        match &planes[..used] {
            [] => Self::Empty,
            [rows] => Self::leaf(rows),
            planes => {
                let rows = std::array::from_fn(|y| planes.iter().fold(0, |all, plane| all | plane[y]));
                let population = dispatch!(Level::new(), simd => count_cells(simd, &rows));
                let highest_state = highest_in(planes, rows);
                Self::StateLeaf(Arc::new(StateLeaf { population, highest_state, rows, planes: planes.into() }))
            }
        }
    }

    pub fn branch(children: [Self; 4]) -> Self {
        let mut population = 0u64;
        let mut leaves = 0u64;
        let mut highest_state = 0;
        for child in &children {
            population = population.saturating_add(child.population());
            leaves = leaves.saturating_add(child.leaves());
            highest_state = highest_state.max(child.highest_state());
        }
        if population == 0 {
            return Self::Empty;
        }
        Self::Branch(Arc::new(Branch { children, population, leaves, highest_state }))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// Saturates at `u64::MAX`.
    pub fn population(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population,
            Self::StateLeaf(leaf) => leaf.population,
            Self::Branch(branch) => branch.population,
        }
    }

    /// The leaves beneath, counting a shared one each time it occurs. Saturates at `u64::MAX`.
    pub fn leaves(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) | Self::StateLeaf(_) => 1,
            Self::Branch(branch) => branch.leaves,
        }
    }

    /// The highest state of any of its cells.
    pub fn highest_state(&self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::StateLeaf(leaf) => leaf.highest_state,
            Self::Branch(branch) => branch.highest_state,
        }
    }

    /// A leaf's cells that are not in state 0. Any other node gives blank rows.
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            Self::StateLeaf(leaf) => &leaf.rows,
            Self::Empty | Self::Branch(_) => &NO_ROWS,
        }
    }

    /// The bit planes of a leaf's states, the lowest first.
    pub fn planes(&self) -> &[Rows] {
        match self {
            Self::Leaf(leaf) => std::slice::from_ref(&leaf.rows),
            Self::StateLeaf(leaf) => &leaf.planes,
            Self::Empty | Self::Branch(_) => &[],
        }
    }

    /// Whether two leaves have the same cells.
    pub fn has_planes_of(&self, other: &Self) -> bool {
        self.population() == other.population() && self.planes() == other.planes()
    }

    /// One bit plane of a leaf's states. Those above the highest are blank.
    pub fn plane(&self, bit: usize) -> &Rows {
        self.planes().get(bit).unwrap_or(&NO_ROWS)
    }

    /// The leaf whose planes are made one by one from those of some leaves, as many as any of those has.
    pub fn from_each_plane(sources: &[&Self], plane: impl Fn(usize) -> Rows) -> Self {
        match sources.iter().map(|leaf| leaf.planes().len()).max() {
            None | Some(..=1) => Self::leaf(&plane(0)),
            Some(count) => Self::of_planes(&(0..count).map(plane).collect::<Vec<_>>()),
        }
    }

    /// A branch's quadrants. Any other node gives empty ones.
    pub fn children(&self) -> &[Self; 4] {
        if let Self::Branch(branch) = self { &branch.children } else { &NO_CHILDREN }
    }

    /// Identifies the node for as long as it lives, so that work on a shared node is done once.
    pub fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf) as usize,
            Self::StateLeaf(leaf) => Arc::as_ptr(leaf) as usize,
            Self::Branch(branch) => Arc::as_ptr(branch) as usize,
        }
    }

    /// Whether both are the very same node. Equal cells are not enough.
    pub fn is(&self, other: &Self) -> bool {
        self.address() == other.address()
    }

    /// Whether a walk can meet this node again. One that has a single owner need not be remembered.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::StateLeaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    /// The memory that this node takes, without its children.
    pub fn bytes(&self) -> usize {
        const ALLOCATION_OVERHEAD: usize = 32;
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => size_of::<Leaf>() + ALLOCATION_OVERHEAD,
            Self::StateLeaf(leaf) => size_of::<StateLeaf>() + size_of_val(&*leaf.planes) + 2 * ALLOCATION_OVERHEAD,
            Self::Branch(_) => size_of::<Branch>() + ALLOCATION_OVERHEAD,
        }
    }

    /// Like [`Self::branch`], but shares one of `known` if it has the very same children.
    pub fn branch_like(children: [Self; 4], known: [&Self; 2]) -> Self {
        let matches = |node: &&Self| node.children().iter().zip(&children).all(|(old, new)| old.is(new));
        known.into_iter().find(matches).cloned().unwrap_or_else(|| Self::branch(children))
    }

    /// This branch in the middle of an empty one a level higher.
    pub fn padded(&self) -> Self {
        Self::branch(std::array::from_fn(|quadrant| {
            let mut children = NO_CHILDREN.clone();
            children[3 - quadrant] = self.children()[quadrant].clone();
            Self::branch(children)
        }))
    }

    /// The middle of this node, a level lower, if nothing lies outside it.
    pub fn unpadded(&self) -> Option<Self> {
        let inner = |quadrant: usize| &self.children()[quadrant].children()[3 - quadrant];
        let only_inner = self.children().iter().enumerate().all(|(quadrant, child)| {
            child.children().iter().enumerate().all(|(index, node)| index == 3 - quadrant || node.is_empty())
        });
        only_inner.then(|| Self::branch(std::array::from_fn(|quadrant| inner(quadrant).clone())))
    }
}

#[inline(always)]
fn count_cells<S: Simd>(simd: S, rows: &Rows) -> u64 {
    let mut counts = u64x4::splat(simd, 0);
    for band in rows.chunks_exact(4) {
        counts += u64x4::from_slice(simd, band).count_ones();
    }
    counts.reduce_sum()
}

/// From the highest bit down, it narrows the `candidates` to those that have the bit, if any do.
fn highest_in(planes: &[Rows], mut candidates: Rows) -> u8 {
    let mut highest = 0;
    for (bit, plane) in planes.iter().enumerate().rev() {
        let with_bit = std::array::from_fn(|y| candidates[y] & plane[y]);
        if with_bit != NO_ROWS {
            highest |= 1 << bit;
            candidates = with_bit;
        }
    }
    highest
}

/// The positions of the set bits, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A word with bits `start..end` set, after clamping both to the word.
pub fn bit_range(start: i64, end: i64) -> u64 {
    let below = |bit: i64| if bit >= 64 { u64::MAX } else { (1 << bit.max(0)) - 1 };
    below(end) & !below(start)
}
