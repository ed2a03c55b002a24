//! Moving, turning and mirroring patterns.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, LEAF_SIDE, NO_ROWS, Node, Pattern, Point, Rows, Turn, set_bits};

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
        // The centre is a corner between cells, so a negated axis puts it on its cell's other side.
        let centre = turn.point(&self.centre).offset(turn.negate_x.into(), turn.negate_y.into());
        Self { root: turn_node(&self.root, turn, &mut FxHashMap::default()), level: self.level, centre }
    }

    /// The same cells in the same places, in a tree with another centre.
    pub fn recentred(&self, centre: &Point) -> Self {
        if *centre == self.centre {
            return self.clone();
        }
        let moved = centre - &self.centre;
        // The new root is a window on a padded root twice its size, which holds all the cells.
        let level = self.level.max(moved.bits() + 1) + 1;
        let corner = |moved: IBig| (moved + (IBig::ONE << (level - 1))).into_parts().1;
        let mut window = Window { x: corner(moved.x), y: corner(moved.y), memo: FxHashMap::default() };
        let padded = self.root_at(level + 1);
        Self::new(window.cut(padded.children().each_ref(), level), level, centre.clone())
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
    memo: FxHashMap<[usize; 4], Node>,
}

impl Window {
    /// The part of `four`, which are quadrants of this level, that the window shows.
    fn cut(&mut self, four: [&Node; 4], level: usize) -> Node {
        let on_grid = |offset: &UBig| offset.trailing_zeros().is_none_or(|zeros| zeros >= level);
        if four.iter().all(|node| node.is_empty()) || (on_grid(&self.x) && on_grid(&self.y)) {
            return four[0].clone();
        }
        let key = four.map(Node::address);
        if let Some(node) = self.memo.get(&key) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            self.cut_leaf(four)
        } else {
            let left = usize::from(self.x.bit(level - 1));
            let top = usize::from(self.y.bit(level - 1));
            let grandchild = |x: usize, y: usize| &four[x / 2 + y / 2 * 2].children()[x % 2 + y % 2 * 2];
            Node::branch(std::array::from_fn(|index| {
                let x = left + index % 2;
                let y = top + index / 2;
                self.cut(std::array::from_fn(|part| grandchild(x + part % 2, y + part / 2)), level - 1)
            }))
        };
        self.memo.insert(key, node.clone());
        node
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

fn turn_node(node: &Node, turn: Turn, memo: &mut FxHashMap<usize, Node>) -> Node {
    if let Some(turned) = memo.get(&node.address()) {
        return turned.clone();
    }
    let turned = match node {
        Node::Empty => Node::Empty,
        Node::Leaf(_) | Node::StateLeaf(_) => turn_leaf(node, turn),
        Node::Branch(_) => Node::branch(std::array::from_fn(|index| {
            let x = (index % 2) ^ usize::from(turn.negate_x);
            let y = (index / 2) ^ usize::from(turn.negate_y);
            turn_node(&node.children()[if turn.swap { y + 2 * x } else { x + 2 * y }], turn, memo)
        })),
    };
    memo.insert(node.address(), turned.clone());
    turned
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
