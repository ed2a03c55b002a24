//! Cells with their states, from 0 to 255.

use rustc_hash::FxHashMap;

use super::{Builder, Cell, LEAF_LEVEL, LEAF_SIDE, NO_ROWS, Node, Pattern, Point};

const SIDE: usize = LEAF_SIDE as usize;
/// The lowest bit of each byte.
const LOW_BITS: u64 = u64::MAX / 255;

/// A leaf's cells as a byte each, top row first.
pub type States = [[u8; SIDE]; SIDE];
pub const NO_STATES: States = [[0; SIDE]; SIDE];

/// A cell that is not in state 0. Sites sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub cell: Cell,
    pub state: u8,
}

impl Site {
    pub fn moved(self, by: Cell) -> Self {
        Self { cell: self.cell + by, ..self }
    }
}

/// The cell in state 1.
impl From<Cell> for Site {
    fn from(cell: Cell) -> Self {
        Self { cell, state: 1 }
    }
}

impl From<Site> for Cell {
    fn from(site: Site) -> Self {
        site.cell
    }
}

impl Node {
    pub fn of_states(states: &States) -> Self {
        /// Brings the lowest bit of each byte together in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let used_bits = states.as_flattened().iter().fold(0, |all, state| all | state);
        let mut planes = vec![NO_ROWS; 8 - used_bits.leading_zeros() as usize];
        for (bit, plane) in planes.iter_mut().enumerate() {
            for (row, states) in plane.iter_mut().zip(states) {
                let eights = states.as_chunks::<8>().0;
                let gathered =
                    |eight: [u8; 8]| (u64::from_le_bytes(eight) >> bit & LOW_BITS).wrapping_mul(GATHER) >> 56;
                *row = u64::from_le_bytes(std::array::from_fn(|index| gathered(eights[index]) as u8));
            }
        }
        Self::of_planes(&planes)
    }

    /// A leaf's cells. Any other node gives blank ones.
    pub fn states(&self) -> States {
        /// Bit n of byte n.
        const DIAGONAL: u64 = 0x8040_2010_0804_0201;
        let mut states = NO_STATES;
        for (bit, plane) in self.planes().iter().enumerate() {
            for (row, states) in plane.iter().zip(&mut states).filter(|&(&row, _)| row != 0) {
                for (byte, eight) in row.to_le_bytes().into_iter().zip(states.as_chunks_mut::<8>().0) {
                    let spread = (((u64::from(byte) * LOW_BITS) & DIAGONAL) + 0x7f * LOW_BITS) >> 7 & LOW_BITS;
                    *eight = (u64::from_le_bytes(*eight) | spread << bit).to_le_bytes();
                }
            }
        }
        states
    }

    /// The state of one of a leaf's cells.
    pub fn state_at(&self, x: usize, y: usize) -> u8 {
        self.planes().iter().rev().fold(0, |state, plane| state << 1 | (plane[y] >> x & 1) as u8)
    }
}

impl Pattern {
    /// No cell may be given twice.
    pub fn from_sites(sites: impl IntoIterator<Item = Site>) -> Self {
        let mut builder = Builder::default();
        for Site { cell, state } in sites {
            builder.set_states(cell.x, cell.y, 1, state);
        }
        crate::job::at_once(async |pace| builder.finish(pace).await)
    }

    pub fn highest_state(&self) -> u8 {
        self.root.highest_state()
    }

    pub fn state_at(&self, cell: &Point) -> u8 {
        let relative = cell - &self.centre;
        let leaf = self.node_at(LEAF_LEVEL, &Point::new(&relative.x >> LEAF_LEVEL, &relative.y >> LEAF_LEVEL));
        let [x, y] = [&relative.x, &relative.y].map(|value| usize::from(value & (LEAF_SIDE as u8 - 1)));
        leaf.state_at(x, y)
    }

    /// [`Self::cells`] with their states.
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        let within_leaf = |value: i64| (value & (LEAF_SIDE - 1)) as usize;
        self.map_cells(move |cell, leaf| Site { cell, state: leaf.state_at(within_leaf(cell.x), within_leaf(cell.y)) })
    }

    /// With each cell in the state that `change` gives for its own. Cells in state 0 stay as they are.
    pub fn mapped(&self, change: impl Fn(u8) -> u8) -> Self {
        let mut table = [0; 256];
        for state in 1..=self.highest_state() {
            table[usize::from(state)] = change(state);
        }
        let unchanged = table.iter().zip(0..=u8::MAX).take_while(|&(&new, old)| new == old).count();
        let mut mapping = Mapping { table, unchanged, memo: FxHashMap::default() };
        Self::new(mapping.node(&self.root), self.level, self.centre.clone())
    }
}

/// A change of states under way.
struct Mapping {
    table: [u8; 256],
    /// How many of the lowest states stay as they are.
    unchanged: usize,
    memo: FxHashMap<usize, Node>,
}

impl Mapping {
    fn node(&mut self, node: &Node) -> Node {
        if usize::from(node.highest_state()) < self.unchanged {
            return node.clone();
        }
        if let Some(mapped) = self.memo.get(&node.address()) {
            return mapped.clone();
        }
        let mapped = match node {
            Node::Branch(_) => Node::branch(node.children().each_ref().map(|child| self.node(child))),
            leaf => self.leaf(leaf),
        };
        if node.is_shared() {
            self.memo.insert(node.address(), mapped.clone());
        }
        mapped
    }

    /// Kept out of the recursion's stack frame.
    #[inline(never)]
    fn leaf(&self, leaf: &Node) -> Node {
        let mut states = leaf.states();
        for state in states.as_flattened_mut() {
            *state = self.table[usize::from(*state)];
        }
        Node::of_states(&states)
    }
}
