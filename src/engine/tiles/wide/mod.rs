//! Tiles of 192 x 64 cells in two states, for long runs. A visit computes eight generations.
//!
//! A tile is four [strips](crate::engine::kernel::strips) of 48 columns, which leaves room for a border of eight. What
//! sleeps or wakes here is not a row, but a band of eight rows of one strip. So where other tiles have a bit for each
//! row, these have a byte for each strip, with a bit for each band.

mod visit;

use super::tile::{Change, Source, Task, Tile};
use crate::engine::kernel::Circuit;
use crate::pattern::{Rows, bit_range};
use crate::rule::Rule;

const STRIPS: usize = 4;
const BANDS: usize = 8;
const BORDER: usize = 8;
const STRIP_WIDTH: usize = 64 - 2 * BORDER;
const OWN_CELLS: u64 = ((1 << STRIP_WIDTH) - 1) << BORDER;
const WEST_EDGE: u64 = ((1 << BORDER) - 1) << BORDER;
const EAST_EDGE: u64 = ((1 << BORDER) - 1) << STRIP_WIDTH;
/// The first band of each strip.
const TOP_BANDS: u64 = 0x0101_0101;
const BOTTOM_BANDS: u64 = TOP_BANDS << (BANDS - 1);
const ALL_BANDS: u64 = TOP_BANDS * 0xff;

/// Eight rows of a strip. The borders are empty here.
type Band = [u64; BORDER];

#[derive(Clone)]
#[repr(align(64))]
pub struct WideTile([[Band; BANDS]; STRIPS]);

impl Tile for WideTile {
    type Kernel = Circuit;

    const EMPTY: Self = Self([[[0; BORDER]; BANDS]; STRIPS]);
    const BYTES: usize = 8 << 10;
    const TASKS_A_THREAD: usize = if cfg!(test) { 2 } else { 24 };
    const GENERATIONS: usize = BORDER;

    fn kernel(rule: &Rule) -> Circuit {
        Circuit::new(rule)
    }

    fn run(source: &Source<Self>, tasks: &mut [Task], targets: &mut [Self], first_tile: usize) {
        visit::run(source, tasks, targets, first_tile);
    }

    fn is_empty(&self) -> bool {
        self.0 == Self::EMPTY.0
    }

    /// A change can reach the next band in a visit, and the next strip if it is at that edge.
    #[inline(always)]
    fn spread(Change { rows: bands, columns }: Change, mut wake: impl FnMut(i64, i64, u64)) {
        let [at_west, at_east] = [columns & ALL_BANDS, columns >> 32];
        let own = (bands | at_west >> BANDS | at_east << BANDS) & ALL_BANDS;
        let last_strip = (STRIPS - 1) * BANDS;
        for (dx, bands) in [(0, own), (-1, at_west << last_strip & ALL_BANDS), (1, at_east >> last_strip)] {
            if bands != 0 {
                wake(dx, 0, bands | (bands & !TOP_BANDS) >> 1 | (bands & !BOTTOM_BANDS) << 1);
            }
            if bands & TOP_BANDS != 0 {
                wake(dx, -1, (bands & TOP_BANDS) << (BANDS - 1));
            }
            if bands & BOTTOM_BANDS != 0 {
                wake(dx, 1, (bands & BOTTOM_BANDS) >> (BANDS - 1));
            }
        }
    }
}

impl WideTile {
    pub fn leaf_rows(&self, index: usize) -> Rows {
        let [west, east] = [index, index + 1].map(|strip| self.0[strip].as_flattened());
        let start = leaf_start(index);
        std::array::from_fn(|y| west[y] >> start | east[y] >> BORDER << (64 - BORDER - start))
    }

    pub fn set_leaf(&mut self, index: usize, leaf: &Rows) -> Change {
        let before = self.clone();
        let start = leaf_start(index);
        let in_west = 64 - BORDER - start;
        for (row, cells) in self.0[index].as_flattened_mut().iter_mut().zip(leaf) {
            *row = *row & bit_range(0, start as i64) | cells << start & OWN_CELLS;
        }
        for (row, cells) in self.0[index + 1].as_flattened_mut().iter_mut().zip(leaf) {
            *row = *row & !(u64::MAX >> in_west << BORDER) | cells >> in_west << BORDER;
        }
        self.difference(&before)
    }

    /// All its cells, as if they had just been born.
    pub fn occupied(&self) -> Change {
        self.difference(&Self::EMPTY)
    }

    fn difference(&self, other: &Self) -> Change {
        let mut change = Change::default();
        for (band, (own, other)) in self.0.as_flattened().iter().zip(other.0.as_flattened()).enumerate() {
            let columns = own.iter().zip(other).fold(0, |columns, (own, other)| columns | own ^ other);
            note(&mut change, u64::from(columns != 0) << band, [WEST_EDGE, EAST_EDGE].map(|edge| columns & edge != 0));
        }
        change
    }
}

/// A leaf lies across the strip of the same index and the next. This is its first bit in the former.
fn leaf_start(index: usize) -> usize {
    BORDER + index * (64 - STRIP_WIDTH)
}

/// Adds changed bands. The two halves of `columns` have those that changed at their west edge, and at their east edge.
#[inline(always)]
fn note(change: &mut Change, bands: u64, [at_west, at_east]: [bool; 2]) {
    change.rows |= bands;
    change.columns |= bands * (u64::from(at_west) | u64::from(at_east) << 32);
}
