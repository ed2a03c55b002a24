//! Moving, turning and mirroring patterns.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::memo::{Memo, quadrants};
use super::{LEAF_LEVEL, LEAF_SIDE, NO_ROWS, Node, Pattern, Point, Rows, Turn, set_bits};
use crate::job::Pace;

impl Pattern {
    pub fn translated(&self, by: &Point) -> Self {
        Self { centre: &self.centre + by, ..self.clone() }
    }

    /// The same cells with the top-left corner of their bounding box at the origin.
    pub fn at_origin(&self) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| self.translated(&-&bounds.min))
    }

    /// Turns or mirrors the pattern about cell (0, 0).
    pub fn turned(&self, turn: Turn) -> Self {
        self.with_turned_root(Memo::at_once(|memo| turn_node(&self.root, turn, memo)), turn)
    }

    /// Like [`Self::turned`], but yields when the job's time is spent.
    pub async fn turned_paced(&self, turn: Turn, pace: &Pace) -> Self {
        self.with_turned_root(Memo::paced(|memo| turn_node(&self.root, turn, memo), pace).await, turn)
    }

    fn with_turned_root(&self, root: Node, turn: Turn) -> Self {
        // The centre is a corner between cells, so a negated axis puts it on its cell's other side.
        let centre = turn.point(&self.centre).offset(turn.negate_x.into(), turn.negate_y.into());
        Self { root, level: self.level, centre }
    }

    /// The same cells in the same places, in a tree with another centre.
    pub fn recentred(&self, centre: &Point) -> Self {
        let Some(window) = Window::on(self, centre) else { return self.clone() };
        Self::new(Memo::at_once(|memo| window.root(memo)), window.level, centre.clone())
    }

    /// Like [`Self::recentred`], but yields when the job's time is spent.
    pub async fn recentred_paced(&self, centre: &Point, pace: &Pace) -> Self {
        let Some(window) = Window::on(self, centre) else { return self.clone() };
        Self::new(Memo::paced(|memo| window.root(memo), pace).await, window.level, centre.clone())
    }

    /// The same cells in a tree no deeper than their own extent needs.
    pub fn compact(&self) -> Self {
        let Some(bounds) = self.bounds() else { return Self::default() };
        // Keeping to the old grid shares every node up to the pattern's own size.
        let grid = bounds.size().bits().max(LEAF_LEVEL);
        let moved = &bounds.centre() - &self.centre;
        self.recentred(&(&self.centre + &Point::new(moved.x >> grid << grid, moved.y >> grid << grid)))
    }
}

/// Cuts a node out of four of its own size, `x` and `y` cells (modulo that size) from their corner.
struct Window {
    x: UBig,
    y: UBig,
    /// The old root, padded to twice the size of the new one, which holds all the cells.
    padded: Node,
    level: usize,
    /// Up to this level, the window lies on the old grid.
    shared_levels: usize,
}

impl Window {
    /// `None` if the pattern has that centre already.
    fn on(pattern: &Pattern, centre: &Point) -> Option<Self> {
        let moved = Some(centre - &pattern.centre).filter(|moved| *moved != Point::ORIGIN)?;
        let level = pattern.level.max(moved.bits() + 1) + 1;
        let [x, y] = [moved.x, moved.y].map(|moved| (moved + (IBig::ONE << (level - 1))).into_parts().1);
        let shared_levels = (&x | &y).trailing_zeros().unwrap_or(level);
        Some(Self { x, y, padded: pattern.root_at(level + 1), level, shared_levels })
    }

    fn root(&self, memo: &mut Memo<[usize; 4]>) -> Option<Node> {
        self.cut(self.padded.children().each_ref(), self.level, memo)
    }

    /// The part of `four`, which are quadrants of this level, that the window shows.
    fn cut(&self, four: [&Node; 4], level: usize, memo: &mut Memo<[usize; 4]>) -> Option<Node> {
        if level <= self.shared_levels || four.iter().all(|node| node.is_empty()) {
            return Some(four[0].clone());
        }
        let key = four.map(Node::address);
        let visit = match memo.recall(&key) {
            Ok(node) => return Some(node),
            Err(visit) => visit,
        };
        let node = if level == LEAF_LEVEL {
            self.cut_leaf(four)
        } else {
            let left = usize::from(self.x.bit(level - 1));
            let top = usize::from(self.y.bit(level - 1));
            let grandchild = |x: usize, y: usize| &four[x / 2 + y / 2 * 2].children()[x % 2 + y % 2 * 2];
            Node::branch(quadrants(|index| {
                let x = left + index % 2;
                let y = top + index / 2;
                self.cut(std::array::from_fn(|part| grandchild(x + part % 2, y + part / 2)), level - 1, memo)
            })?)
        };
        memo.keep(key, node, visit, four.iter().any(|node| node.is_shared()))
    }

    #[inline(never)]
    fn cut_leaf(&self, four: [&Node; 4]) -> Node {
        let [left, top] = [&self.x, &self.y].map(|offset| usize::from(offset & (LEAF_SIDE as u8 - 1)));
        Node::from_each_plane(&four, |bit| {
            let four = four.map(|leaf| leaf.plane(bit));
            std::array::from_fn(|y| {
                let pair = (top + y) / 64 * 2;
                let y = (top + y) % 64;
                ((u128::from(four[pair + 1][y]) << 64 | u128::from(four[pair][y])) >> left) as u64
            })
        })
    }
}

fn turn_node(node: &Node, turn: Turn, memo: &mut Memo<usize>) -> Option<Node> {
    if node.is_empty() {
        return Some(Node::Empty);
    }
    let visit = match memo.recall(&node.address()) {
        Ok(turned) => return Some(turned),
        Err(visit) => visit,
    };
    let turned = match node {
        Node::Branch(_) => Node::branch(quadrants(|index| {
            let x = (index % 2) ^ usize::from(turn.negate_x);
            let y = (index / 2) ^ usize::from(turn.negate_y);
            turn_node(&node.children()[if turn.swap { y + 2 * x } else { x + 2 * y }], turn, memo)
        })?),
        leaf => turn_leaf(leaf, turn),
    };
    memo.keep(node.address(), turned, visit, node.is_shared())
}

#[inline(never)]
fn turn_leaf(leaf: &Node, turn: Turn) -> Node {
    Node::from_each_plane(&[leaf], |bit| turn_plane(leaf.plane(bit), turn))
}

fn turn_plane(plane: &Rows, turn: Turn) -> Rows {
    let mut rows = *plane;
    if turn.swap {
        rows = NO_ROWS;
        for (y, &row) in plane.iter().enumerate() {
            for x in set_bits(row) {
                rows[x] |= 1 << y;
            }
        }
    }
    if turn.negate_x {
        rows = rows.map(u64::reverse_bits);
    }
    if turn.negate_y {
        rows.reverse();
    }
    rows
}
