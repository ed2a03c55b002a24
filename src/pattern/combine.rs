//! Boolean operations on patterns, and the rectangles they use as masks.

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::{Memo, quadrants};
use super::{LEAF_LEVEL, MIN_LEVEL, Node, Pattern, Rect, bit_range};
use crate::job::Pace;

/// How two patterns' cells are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// The second pattern laid over the first.
    Or,
    /// Exclusive or of each bit of the states, so doing it twice undoes it.
    Xor,
    /// The first pattern where the second has cells.
    And,
    /// The first pattern where the second has none.
    Subtract,
}

impl Pattern {
    /// Every cell of `area`, on this pattern's grid. It takes a few nodes a level, whatever the size.
    pub fn filled_like(&self, area: &Rect) -> Self {
        let relative = area.translated(&-&self.centre);
        let level = (relative.min.bits().max(relative.max.bits()) + 1).max(MIN_LEVEL);
        let half = IBig::ONE << (level - 1);
        let span = |min: &IBig, max: &IBig| Span { start: min + &half, end: max + &half + 1 };
        let spans = [span(&relative.min.x, &relative.max.x), span(&relative.min.y, &relative.max.y)];
        Self::new(fill(level, spans, &mut FxHashMap::default()), level, self.centre.clone())
    }

    /// The result lies on this pattern's grid and shares its untouched subtrees.
    pub fn blend(&self, how: Blend, other: &Self) -> Self {
        if self.is_empty() && matches!(how, Blend::Or | Blend::Xor) {
            return other.clone();
        }
        let Aligned { level, ours, theirs } = self.aligned_with(other);
        Self::new(Memo::at_once(|memo| blend(&ours, &theirs, level, how, memo)), level, self.centre.clone())
    }

    /// Like [`Self::blend`], but yields when the job's time is spent.
    pub async fn blend_paced(&self, how: Blend, other: &Self, pace: &Pace) -> Self {
        if self.is_empty() && matches!(how, Blend::Or | Blend::Xor) {
            return other.clone();
        }
        let Aligned { level, ours, theirs } = self.aligned_with(&other.recentred_paced(&self.centre, pace).await);
        Self::new(Memo::paced(|memo| blend(&ours, &theirs, level, how, memo), pace).await, level, self.centre.clone())
    }

    /// The cells that lie in `area`.
    pub fn inside(&self, area: &Rect) -> Self {
        self.blend(Blend::And, &self.filled_like(area))
    }

    /// The cells that do not lie in `area`.
    pub fn outside(&self, area: &Rect) -> Self {
        self.blend(Blend::Subtract, &self.filled_like(area))
    }

    /// Whether both have exactly the same cells.
    pub(super) fn has_cells_of(&self, other: &Self) -> bool {
        let Aligned { ours, theirs, .. } = self.aligned_with(other);
        equal(&ours, &theirs, &mut FxHashSet::default())
    }

    fn aligned_with(&self, other: &Self) -> Aligned {
        let other = other.recentred(&self.centre);
        let level = self.level.max(other.level);
        Aligned { level, ours: self.root_at(level), theirs: other.root_at(level) }
    }
}

/// Two patterns' roots, with the same centre and level.
struct Aligned {
    level: usize,
    ours: Node,
    theirs: Node,
}

/// A range along one axis, from the node's top-left corner.
#[derive(PartialEq, Eq, Hash)]
struct Span {
    start: IBig,
    end: IBig,
}

/// A node whose cells are alive within both spans, of columns and of rows.
fn fill(level: usize, spans: [Span; 2], memo: &mut FxHashMap<(usize, [Span; 2]), Node>) -> Node {
    let Some(spans) = clipped(spans, level) else { return Node::Empty };
    let key = (level, spans);
    if let Some(node) = memo.get(&key) {
        return node.clone();
    }
    let node = if level == LEAF_LEVEL {
        fill_leaf(&key.1)
    } else {
        let mut children = <[Node; 4]>::default();
        for (index, child) in children.iter_mut().enumerate() {
            *child = fill(level - 1, seen_from_quadrant(&key.1, level, index), memo);
        }
        Node::branch(children)
    };
    memo.insert(key, node.clone());
    node
}

// These three are kept out of `fill`'s stack frame, of which the deepest tree needs two thousand.

/// The part of the spans within a node, if there is any.
#[inline(never)]
fn clipped(spans: [Span; 2], level: usize) -> Option<[Span; 2]> {
    let side = IBig::ONE << level;
    let spans = spans.map(|Span { start, end }| Span { start: start.max(IBig::ZERO), end: end.min(side.clone()) });
    spans.iter().all(|Span { start, end }| start < end).then_some(spans)
}

#[inline(never)]
fn seen_from_quadrant(spans: &[Span; 2], level: usize, quadrant: usize) -> [Span; 2] {
    [0, 1].map(|axis| {
        let Span { start, end } = &spans[axis];
        let skipped = IBig::from(quadrant >> axis & 1) << (level - 1);
        Span { start: start - &skipped, end: end - &skipped }
    })
}

#[inline(never)]
fn fill_leaf(spans: &[Span; 2]) -> Node {
    let small = |value: &IBig| i64::try_from(value).unwrap_or(0);
    let [columns, rows] = spans.each_ref().map(|Span { start, end }| bit_range(small(start), small(end)));
    Node::leaf(&std::array::from_fn(|y| columns * (rows >> y & 1)))
}

fn blend(a: &Node, b: &Node, level: usize, how: Blend, memo: &mut Memo<[usize; 2]>) -> Option<Node> {
    // Recognising a full node makes masking with a rectangle cost only its outline.
    let is_full = 1u64.checked_shl(2 * level as u32) == Some(b.population());
    match how {
        Blend::And if is_full => return Some(a.clone()),
        Blend::Subtract if is_full => return Some(Node::Empty),
        Blend::Or | Blend::And if a.is(b) => return Some(a.clone()),
        Blend::Xor | Blend::Subtract if a.is(b) => return Some(Node::Empty),
        Blend::And if a.is_empty() || b.is_empty() => return Some(Node::Empty),
        Blend::Or | Blend::Xor if a.is_empty() => return Some(b.clone()),
        _ if a.is_empty() || b.is_empty() => return Some(a.clone()),
        _ => {}
    }
    let key = [a.address(), b.address()];
    let may_recur = a.is_shared() || b.is_shared();
    let visit = match memo.recall(&key) {
        Ok(node) => return Some(node),
        Err(visit) => visit,
    };
    let node = match a {
        Node::Leaf(_) | Node::StateLeaf(_) => blend_leaves(a, b, how),
        _ => {
            let children = quadrants(|index| blend(&a.children()[index], &b.children()[index], level - 1, how, memo))?;
            Node::branch_like(children, [a, b])
        }
    };
    memo.keep(key, node, visit, may_recur)
}

#[inline(never)]
fn blend_leaves(a: &Node, b: &Node, how: Blend) -> Node {
    let covered = b.rows();
    let blended = Node::from_each_plane(&[a, b], |bit| {
        let ours = a.plane(bit);
        let theirs = b.plane(bit);
        std::array::from_fn(|y| match how {
            Blend::Or => (ours[y] & !covered[y]) | theirs[y],
            Blend::Xor => ours[y] ^ theirs[y],
            Blend::And => ours[y] & covered[y],
            Blend::Subtract => ours[y] & !covered[y],
        })
    });
    [a, b].into_iter().find(|known| known.has_planes_of(&blended)).cloned().unwrap_or(blended)
}

/// Whether two nodes have the same cells. `proved` holds the pairs of addresses seen so far.
fn equal(a: &Node, b: &Node, proved: &mut FxHashSet<(usize, usize)>) -> bool {
    match a {
        _ if a.is(b) => true,
        _ if a.population() != b.population() => false,
        Node::Leaf(_) | Node::StateLeaf(_) => a.has_planes_of(b),
        // A pair seen before was equal, or the comparison would have ended there.
        _ if !proved.insert((a.address(), b.address())) => true,
        _ => a.children().iter().zip(b.children()).all(|(a, b)| equal(a, b, proved)),
    }
}
