//! Tiles of two states, a bit for each cell.

use fearless_simd::prelude::*;

use super::tile::{Change, Links, Source, SquareTile, Task, Tile};
use crate::engine::kernel::{Bits, Circuit, Logic, Row, with_circuit};
use crate::pattern::{NO_ROWS, Node, Rows};
use crate::rule::Rule;

/// A vector holds a band of four rows.
const BANDS: usize = 16;

/// It is aligned to a cache line.
#[derive(Clone)]
#[repr(align(64))]
pub struct BitTile(Rows);

impl Tile for BitTile {
    type Kernel = Circuit;

    const EMPTY: Self = Self(NO_ROWS);
    const BYTES: usize = 2048;
    const TASKS_A_THREAD: usize = if cfg!(test) { 4 } else { 100 };

    fn kernel(rule: &Rule) -> Circuit {
        Circuit::new(rule)
    }

    fn run(source: &Source<Self>, tasks: &mut [Task], targets: &mut [Self], first_tile: usize) {
        with_circuit!(source.kernel, |simd, phases| {
            let logic = &phases[usize::from(source.odd_phase)];
            for task in tasks {
                let tile = task.tile as usize;
                task.change = source.step(simd, logic, tile, task.change.rows, &mut targets[tile - first_tile].0);
            }
        });
    }

    fn is_empty(&self) -> bool {
        self.0 == NO_ROWS
    }
}

impl SquareTile for BitTile {
    fn of_leaf(leaf: &Node) -> Self {
        Self(*leaf.rows())
    }

    fn to_leaf(&self) -> Node {
        Node::leaf(&self.0)
    }

    fn state(&self, x: usize, y: usize) -> u8 {
        (self.0[y] >> x & 1) as u8
    }

    fn set_state(&mut self, x: usize, y: usize, state: u8) {
        self.0[y] = self.0[y] & !(1 << x) | u64::from(state) << x;
    }

    fn copy_from(&mut self, other: &Self, cells: &Rows) -> Rows {
        let difference = std::array::from_fn(|y| (self.0[y] ^ other.0[y]) & cells[y]);
        for (row, toggled) in self.0.iter_mut().zip(difference) {
            *row ^= toggled;
        }
        difference
    }
}

impl Source<'_, BitTile> {
    /// Computes the `awake` rows of one tile into `target`.
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, logic: &impl Logic, tile: usize, awake: u64, target: &mut Rows) -> Change {
        let links = &self.links[tile];
        let level = [&self.linked(links, -1, 0).0, &self.tiles[tile].0, &self.linked(links, 1, 0).0];
        let first = awake.trailing_zeros() as usize / 4 % BANDS;
        let last = awake.ilog2() as usize / 4;
        let mut upper = if first == 0 { seam(simd, self.beyond(links, -1), level) } else { inner(simd, level, first) };
        let mut rows = 0;
        let mut columns = Bits::splat(simd, 0);
        macro_rules! band {
            ($band:expr, $lower:expr) => {
                let y = $band * 4;
                let lower = $lower;
                let middle = upper.shuffled(
                    &lower,
                    #[inline(always)]
                    |a, b| a.slide::<1>(b),
                );
                let below = upper.shuffled(
                    &lower,
                    #[inline(always)]
                    |a, b| a.slide::<2>(b),
                );
                let next = logic.next(simd, &upper, &middle.with_centre(load(simd, level[1], y)), &below);
                let changed = next ^ load(simd, target, y);
                next.store_slice(&mut target[y..y + 4]);
                // On WebAssembly only the signed comparison is a vector instruction.
                rows |= (changed.cast_signed().simd_eq(0).to_bitmask() ^ 0b1111) << y;
                columns |= changed;
            };
        }
        for band in first..(last + 1).min(BANDS - 1) {
            let lower = inner(simd, level, band + 1);
            band!(band, lower);
            upper = lower;
        }
        if last == BANDS - 1 {
            band!(last, seam(simd, level, self.beyond(links, 1)));
        }
        let [a, b, c, d] = columns.to_array();
        Change { rows, columns: a | b | c | d }
    }

    /// The three neighbours above or below, from west to east.
    #[inline(always)]
    fn beyond(&self, links: &Links, dy: i64) -> [&Rows; 3] {
        [&self.linked(links, -1, dy).0, &self.linked(links, 0, dy).0, &self.linked(links, 1, dy).0]
    }
}

/// The four rows from `y` on.
#[inline(always)]
fn load<S: Simd>(simd: S, rows: &Rows, y: usize) -> Bits<S> {
    Bits::from_slice(simd, &rows[y..y + 4])
}

/// The four rows that start one above a band, from three tiles side by side.
#[inline(always)]
fn inner<S: Simd>(simd: S, [west, own, east]: [&Rows; 3], band: usize) -> Row<Bits<S>> {
    let y = band * 4 - 1;
    with_sides(load(simd, west, y), load(simd, own, y), load(simd, east, y))
}

/// The last row of the upper tiles and the first three of the lower ones.
#[inline(always)]
fn seam<S: Simd>(simd: S, upper: [&Rows; 3], lower: [&Rows; 3]) -> Row<Bits<S>> {
    with_sides(
        load(simd, upper[0], 60).slide::<3>(load(simd, lower[0], 0)),
        load(simd, upper[1], 60).slide::<3>(load(simd, lower[1], 0)),
        load(simd, upper[2], 60).slide::<3>(load(simd, lower[2], 0)),
    )
}

/// A band of rows, with the cells that shift in from the tiles on both sides.
#[inline(always)]
fn with_sides<S: Simd>(west: Bits<S>, own: Bits<S>, east: Bits<S>) -> Row<Bits<S>> {
    Row::new((own << 1) | (west >> 63), own, (own >> 1) | (east << 63))
}
