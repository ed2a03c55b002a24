//! One tile: its cells, its neighbours, and what a generation changes in it.

use crate::pattern::Rows;

/// The cells of one tile in one generation, aligned to a cache line.
#[derive(Clone)]
#[repr(align(64))]
pub struct Tile(pub Rows);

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
