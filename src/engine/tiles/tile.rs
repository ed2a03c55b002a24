//! One tile: its cells, its neighbours, and what a generation changes in it.

use crate::pattern::{Node, Rows};
use crate::rule::Rule;

/// The cells of one tile in one generation: 64 rows of one leaf, or of several side by side.
pub trait Tile: Clone + Send + Sync + 'static {
    /// A rule in the form that steps these tiles.
    type Kernel: Send + Sync;

    const EMPTY: Self;
    /// The memory of one tile: two buffers, a leaf in a snapshot, and bookkeeping.
    const BYTES: usize;
    /// With fewer tiles than this to compute, waking a thread costs more than it saves.
    const TASKS_A_THREAD: usize;
    /// How many a visit computes, unless fewer are left.
    const GENERATIONS: usize = 1;

    fn kernel(rule: &Rule) -> Self::Kernel;

    /// Computes the tasks into `targets`, whose first is tile number `first_tile`.
    fn run(source: &Source<Self>, tasks: &mut [Task], targets: &mut [Self], first_tile: usize);

    fn is_empty(&self) -> bool;

    /// Calls `wake` with the rows that a change can affect in a visit, and the offset of their tile.
    #[inline(always)]
    fn spread(Change { rows, columns }: Change, mut wake: impl FnMut(i64, i64, u64)) {
        let near = rows | rows << 1 | rows >> 1;
        for (dx, is_touched) in [(0, true), (-1, columns & 1 != 0), (1, columns >> 63 != 0)] {
            if is_touched {
                wake(dx, 0, near);
            }
            if is_touched && rows & 1 != 0 {
                wake(dx, -1, 1 << 63);
            }
            if is_touched && rows >> 63 != 0 {
                wake(dx, 1, 1);
            }
        }
    }
}

/// A tile that is one leaf. These can run bounded worlds.
pub trait SquareTile: Tile {
    fn of_leaf(leaf: &Node) -> Self;

    fn to_leaf(&self) -> Node;

    fn state(&self, x: usize, y: usize) -> u8;

    fn set_state(&mut self, x: usize, y: usize, state: u8);

    /// Copies the other tile's states in these `cells`. Returns those that have changed.
    fn copy_from(&mut self, other: &Self, cells: &Rows) -> Rows;
}

/// What every thread reads while a visit is computed.
pub struct Source<'a, T: Tile> {
    pub kernel: &'a T::Kernel,
    pub odd_phase: bool,
    pub generations: usize,
    pub tiles: &'a [T],
    pub links: &'a [Links],
}

impl<T: Tile> Source<'_, T> {
    /// One of a tile's neighbours.
    #[inline(always)]
    pub fn linked(&self, links: &Links, dx: i64, dy: i64) -> &T {
        &self.tiles[links[direction(dx, dy)] as usize]
    }
}

/// The eight neighbours by [`direction`]. Tile 0 is always empty and stands for those that are missing.
pub type Links = [u32; 8];

/// A neighbour's index in [`Links`]. Opposite directions add up to 7.
pub const fn direction(dx: i64, dy: i64) -> usize {
    let index = (dx + 1 + 3 * (dy + 1)) as usize;
    if index > 4 { index - 1 } else { index }
}

/// The rows and the columns of a tile that hold a changed cell.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub rows: u64,
    pub columns: u64,
}

impl Change {
    /// Notes the changed cells of one row.
    #[inline(always)]
    pub fn add(&mut self, y: usize, cells: u64) {
        self.rows |= u64::from(cells != 0) << y;
        self.columns |= cells;
    }

    pub fn of(difference: &Rows) -> Self {
        let rows = difference.iter().enumerate().fold(0, |rows, (y, &row)| rows | u64::from(row != 0) << y);
        Self { rows, columns: difference.iter().fold(0, |columns, row| columns | row) }
    }
}

/// A tile to compute. `change.rows` starts as the rows that might change, and ends as those that did.
#[derive(Clone, Copy)]
pub struct Task {
    pub tile: u32,
    pub change: Change,
}
