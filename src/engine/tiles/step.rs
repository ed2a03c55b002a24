//! One generation of one tile.

use fearless_simd::prelude::*;

use super::tile::{Change, Links, Task, Tile, direction};
use crate::engine::kernel::{Bits, Circuit, Logic, Row, with_circuit};
use crate::pattern::Rows;

/// A vector holds a band of four rows.
const BANDS: usize = 16;

/// What every thread reads while a generation is computed.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub circuit: &'a Circuit,
    pub flashed: bool,
    pub tiles: &'a [Tile],
    pub links: &'a [Links],
}

impl Source<'_> {
    /// Computes the tasks into `targets`, whose first is tile number `first_tile`.
    pub fn run(&self, tasks: &mut [Task], targets: &mut [Tile], first_tile: usize) {
        with_circuit!(self.circuit, |simd, phases| {
            let logic = &phases[usize::from(self.flashed)];
            for task in tasks {
                let tile = task.tile as usize;
                task.change = self.step(simd, logic, tile, task.change.rows, &mut targets[tile - first_tile].0);
            }
        });
    }

    /// Computes the `awake` rows of one tile into `target`.
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, logic: &impl Logic, tile: usize, awake: u64, target: &mut Rows) -> Change {
        let links = &self.links[tile];
        let level = [self.linked(links, -1, 0), &self.tiles[tile].0, self.linked(links, 1, 0)];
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

    /// The cells of one neighbour.
    #[inline(always)]
    fn linked(&self, links: &Links, dx: i64, dy: i64) -> &Rows {
        &self.tiles[links[direction(dx, dy)] as usize].0
    }

    /// The three neighbours above or below, from west to east.
    #[inline(always)]
    fn beyond(&self, links: &Links, dy: i64) -> [&Rows; 3] {
        [self.linked(links, -1, dy), self.linked(links, 0, dy), self.linked(links, 1, dy)]
    }
}

/// The four rows from `y` on.
#[inline(always)]
fn load<S: Simd>(simd: S, rows: &Rows, y: usize) -> Bits<S> {
    Bits::from_slice(simd, &rows[y..y + 4])
}

/// The four rows that start one above a band, from three tiles side by side.
#[inline(always)]
fn inner<S: Simd>(simd: S, [west, own, east]: [&Rows; 3], band: usize) -> Row<S> {
    let y = band * 4 - 1;
    with_sides(load(simd, west, y), load(simd, own, y), load(simd, east, y))
}

/// The last row of the upper tiles and the first three of the lower ones.
#[inline(always)]
fn seam<S: Simd>(simd: S, upper: [&Rows; 3], lower: [&Rows; 3]) -> Row<S> {
    with_sides(
        load(simd, upper[0], 60).slide::<3>(load(simd, lower[0], 0)),
        load(simd, upper[1], 60).slide::<3>(load(simd, lower[1], 0)),
        load(simd, upper[2], 60).slide::<3>(load(simd, lower[2], 0)),
    )
}

/// A band of rows, with the cells that shift in from the tiles on both sides.
#[inline(always)]
fn with_sides<S: Simd>(west: Bits<S>, own: Bits<S>, east: Bits<S>) -> Row<S> {
    Row::new((own << 1) | (west >> 63), own, (own >> 1) | (east << 63))
}
