//! A small reaction as rows of bits, for running a million collisions.

use crate::pattern::{Cell, Site, set_bits};
use crate::rule::Table;

/// A reaction that grows beyond this has sent something away, or will take too long to clean itself up.
pub const MAX_SIDE: usize = 56;
/// The longest period that is noticed.
pub const MAX_PERIOD: usize = 32;
const MAX_GENERATIONS: usize = 640;

/// Four cells of the next generation, for each three rows of six.
pub struct Lookup(Vec<u8>);

impl Lookup {
    pub fn new(table: &Table) -> Self {
        // A row's lowest bit is its leftmost cell, and an arrangement's highest bit is its first.
        let lives: Vec<u8> = (0..512u16).map(|bits| u8::from(table.lives(bits.reverse_bits() >> 7))).collect();
        let cell = |rows: usize| lives[rows & 7 | (rows >> 6 & 7) << 3 | (rows >> 12 & 7) << 6];
        Self((0..1 << 18).map(|rows| (0..4).map(|x| cell(rows >> x) << x).sum::<u8>()).collect())
    }
}

/// Cells, counted from the corner of their bounding box.
#[derive(Clone)]
pub struct Board {
    pub corner: Cell,
    pub width: usize,
    pub height: usize,
    rows: [u64; 64],
}

impl Board {
    /// `None` if they are spread too widely.
    pub fn of(cells: impl Iterator<Item = Cell> + Clone) -> Option<Self> {
        let corner = cells.clone().reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
        let mut board = Self { corner, width: 0, height: 0, rows: [0; 64] };
        for Cell { x, y } in cells.map(|cell| cell - corner) {
            board.width = board.width.max(x as usize + 1);
            board.height = board.height.max(y as usize + 1);
            if board.width.max(board.height) > MAX_SIDE {
                return None;
            }
            board.rows[y as usize] |= 1 << x;
        }
        Some(board)
    }

    /// Its cells, wherever it is.
    pub fn shape(&self) -> &[u64] {
        &self.rows[..self.height]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let cells =
            self.shape().iter().zip(0..).flat_map(|(&row, y)| set_bits(row).map(move |x| Cell::new(x as i64, y)));
        cells.map(|cell| cell + self.corner).collect::<Vec<_>>().into_iter()
    }

    pub fn sites(&self) -> Vec<Site> {
        self.cells().map(Site::from).collect()
    }

    /// Whether this cell has a neighbour in common with a live one.
    pub fn is_near(&self, cell: Cell) -> bool {
        let Cell { x, y } = cell - self.corner;
        let is_about = |at: i64, side: usize| (-2..side as i64 + 2).contains(&at);
        is_about(x, self.width)
            && is_about(y, self.height)
            && self.rows[(y - 2).max(0) as usize..(y + 3) as usize].iter().any(|row| row << 4 >> (x + 2) & 31 != 0)
    }

    /// Goes on by a generation, and says whether it still fits.
    pub fn step(&mut self, lookup: &Lookup) -> bool {
        let lookup = &lookup.0[..1 << 18];
        let [mut above, mut middle] = [0u64; 2];
        let [mut top, mut height] = [0; 2];
        let mut columns = 0;
        for y in 0..self.height + 2 {
            let below = self.rows[y] << 2;
            let mut rest = above | middle | below;
            let mut row = 0;
            let mut x = 0;
            while rest != 0 {
                // Empty stretches are skipped.
                x = x.max(rest.trailing_zeros().saturating_sub(2));
                let index = above >> x & 63 | (middle >> x & 63) << 6 | (below >> x & 63) << 12;
                row |= u64::from(lookup[index as usize]) << x;
                rest &= u64::MAX << (x + 4);
                x += 4;
            }
            [above, middle] = [middle, below];
            self.rows[y] = 0;
            if row != 0 {
                top = if columns == 0 { y } else { top };
                self.rows[y - top] = row;
                height = y - top + 1;
                columns |= row;
            }
        }
        let left = columns.trailing_zeros() % 64;
        self.rows[..height].iter_mut().for_each(|row| *row >>= left);
        self.corner = self.corner + Cell::new(i64::from(left) - 1, top as i64 - 1);
        self.width = (64 - (columns >> left).leading_zeros()) as usize;
        self.height = height;
        self.width.max(height) <= MAX_SIDE
    }

    /// Shows each generation in turn, from this one through a whole period of what it becomes. Gives that, unless it
    /// grows too large or takes too long.
    pub fn run(mut self, lookup: &Lookup, mut visit: impl FnMut(&Self)) -> Option<Self> {
        let mut earlier = self.clone();
        for generation in 1..=MAX_GENERATIONS {
            visit(&self);
            if !self.step(lookup) {
                break;
            }
            if self.width == earlier.width && self.shape() == earlier.shape() {
                return Some(self);
            }
            if generation % MAX_PERIOD == 0 {
                earlier = self.clone();
            }
        }
        None
    }
}
