//! What HashLife needs of the squares at the bottom of its tree.

use super::branch::Children;
use super::table::StoredNode;
use crate::pattern::Node;
use crate::rule::Rule;

/// A square of cells that is held as cells, and not as four smaller squares.
pub trait Leaf: Copy + Default + PartialEq + Send + 'static {
    /// The leaf's representation in the hash table.
    type Stored: StoredNode<Key = Self>;
    /// A rule in the form that steps these leaves.
    type Kernel: Send + Sync;
    /// A pattern's leaf in the form that is quickest to cut up and to put together.
    type Buffer;

    /// A leaf is `2^LEVEL` cells wide.
    const LEVEL: usize;
    /// The level whose children are leaves.
    const BASE_LEVEL: usize = Self::LEVEL + 1;
    const BLANK_BUFFER: Self::Buffer;

    fn kernel(rule: &Rule) -> Self::Kernel;

    /// Replaces `centres` by the middle of each square of four leaves, after the run.
    fn centres(run: BaseCase<Self::Kernel>, leaves: &[Self::Stored], squares: &[Children], centres: &mut Vec<Self>);

    fn buffer_of(leaf: &Node) -> Self::Buffer;

    fn node_of(buffer: &Self::Buffer) -> Node;

    /// The part of a buffer whose top-left corner is `(left, top)`.
    fn cut_from(buffer: &Self::Buffer, left: usize, top: usize) -> Self;

    /// Puts these cells on a blank part of a buffer, with their top-left corner at `(left, top)`.
    fn paste_into(&self, buffer: &mut Self::Buffer, left: usize, top: usize);
}

/// How far a base case runs, and under which rule.
pub struct BaseCase<'a, K> {
    pub kernel: &'a K,
    pub odd_phase: bool,
    /// At most half a leaf's width.
    pub generations: usize,
}
