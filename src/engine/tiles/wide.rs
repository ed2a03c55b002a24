//! Tiles of 192 x 64 cells in two states, for busy regions. A visit computes eight generations.
//!
//! A tile is four [strips](crate::engine::kernel::strips) of 48 columns, which leaves room for a border of eight.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::tile::{Change, Source, Task, Tile};
use crate::engine::kernel::strips::{StripRow, strips_at_once};
use crate::engine::kernel::{Bits, Circuit, level};
use crate::engine::memory::prefetch;
use crate::pattern::{Rows, bit_range};
use crate::rule::Rule;

const HEIGHT: usize = 64;
const STRIPS: usize = 4;
const BORDER: usize = 8;
const STRIP_WIDTH: usize = 64 - 2 * BORDER;
const OWN_CELLS: u64 = ((1 << STRIP_WIDTH) - 1) << BORDER;
const LEAF_BYTES: usize = 8;
const STRIP_BYTES: usize = STRIP_WIDTH / 8;

/// The borders are empty here.
#[derive(Clone)]
#[repr(align(64))]
pub struct WideTile([[u64; STRIPS]; HEIGHT]);

impl Tile for WideTile {
    type Kernel = Circuit;

    const EMPTY: Self = Self([[0; STRIPS]; HEIGHT]);
    const BYTES: usize = 8 << 10;
    const TASKS_A_THREAD: usize = if cfg!(test) { 2 } else { 12 };
    const GENERATIONS: usize = BORDER;

    fn kernel(rule: &Rule) -> Circuit {
        Circuit::new(rule)
    }

    fn run(source: &Source<Self>, tasks: &mut [Task], targets: &mut [Self], first_tile: usize) {
        let mut window = [StripRow::default(); HEIGHT + 2 * BORDER];
        dispatch!(level(), simd => {
            for tasks in tasks.chunks_mut(strips_at_once().div_ceil(STRIPS)) {
                let awake = tasks.iter().fold(0, |rows, task| rows | task.change.rows);
                // Rows are woken next to a change, and it reaches further in a visit.
                let top = (awake.trailing_zeros() as usize).saturating_sub(BORDER - 1) & !1;
                let bottom = (awake.ilog2() as usize + BORDER).next_multiple_of(2).min(HEIGHT);
                let window = &mut window[..bottom - top + 2 * source.generations];
                for (index, task) in tasks.iter().enumerate() {
                    source.gather(simd, task.tile as usize, HEIGHT + top - source.generations, window, index * STRIPS);
                }
                // What the next lines and the next visit read arrives while this one computes.
                for task in &*tasks {
                    prefetch(targets, task.tile as usize - first_tile);
                    prefetch(source.tiles, task.tile as usize + 2);
                }
                source.kernel.run_strips(window, tasks.len() * STRIPS, source.odd_phase, source.generations);
                for (index, task) in tasks.iter_mut().enumerate() {
                    let target = &mut targets[task.tile as usize - first_tile];
                    task.change = target.take(simd, top, &window[..bottom - top], index * STRIPS);
                }
            }
        });
    }

    fn is_empty(&self) -> bool {
        self.0 == Self::EMPTY.0
    }
}

impl Source<'_, WideTile> {
    /// Fills a tile's lanes of the window. Its first row is counted from the top of the tile above.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, tile: usize, mut first: usize, mut window: &mut [StripRow], lane: usize) {
        let links = &self.links[tile];
        while !window.is_empty() {
            let (dy, y) = ((first / HEIGHT) as i64 - 1, first % HEIGHT);
            let own = if dy == 0 { &self.tiles[tile] } else { self.linked(links, 0, dy) };
            let sides = self.linked(links, -1, dy).0[y..].iter().zip(&self.linked(links, 1, dy).0[y..]);
            let part;
            (part, window) = window.split_at_mut(window.len().min(HEIGHT - y));
            first += part.len();
            for ((row, own), (west, east)) in part.iter_mut().zip(&own.0[y..]).zip(sides) {
                let own = Bits::from_slice(simd, own);
                let west = Bits::from_slice(simd, west).slide::<3>(own);
                let east = own.slide::<1>(Bits::from_slice(simd, east));
                (own | west >> STRIP_WIDTH as u32 | east << STRIP_WIDTH as u32)
                    .store_slice(&mut row.0[lane..lane + STRIPS]);
            }
        }
    }
}

impl WideTile {
    /// Takes its lanes of the rows, from row `top` on.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, top: usize, window: &[StripRow], lane: usize) -> Change {
        let mut rows = 0;
        let mut columns = Bits::splat(simd, 0);
        for ((y, own), row) in (top..).zip(&mut self.0[top..]).zip(window) {
            let next = Bits::from_slice(simd, &row.0[lane..lane + STRIPS]) & OWN_CELLS;
            let changed = next ^ Bits::from_slice(simd, own);
            next.store_slice(own);
            // On WebAssembly only the signed comparison is a vector instruction.
            rows |= u64::from(changed.cast_signed().simd_eq(0).any_false()) << y;
            columns |= changed;
        }
        as_change(rows, columns.to_array())
    }

    pub fn leaf_rows(&self, index: usize) -> Rows {
        self.0.map(|strips| u64::from_le_bytes(bytes_of(strips).as_chunks().0[index]))
    }

    pub fn set_leaf(&mut self, index: usize, leaf: &Rows) -> Change {
        let before = self.clone();
        for (strips, cells) in self.0.iter_mut().zip(leaf) {
            let mut bytes = bytes_of(*strips);
            bytes.as_chunks_mut::<LEAF_BYTES>().0[index] = cells.to_le_bytes();
            for (strip, &[a, b, c, d, e, f]) in strips.iter_mut().zip(bytes.as_chunks().0) {
                *strip = u64::from_le_bytes([0, a, b, c, d, e, f, 0]);
            }
        }
        self.difference(&before)
    }

    /// All its cells, as if they had just been born.
    pub fn occupied(&self) -> Change {
        self.difference(&Self::EMPTY)
    }

    fn difference(&self, other: &Self) -> Change {
        let mut rows = 0;
        let mut columns = [0; STRIPS];
        for (y, (own, other)) in self.0.iter().zip(&other.0).enumerate() {
            rows |= u64::from(own != other) << y;
            columns = std::array::from_fn(|strip| columns[strip] | own[strip] ^ other[strip]);
        }
        as_change(rows, columns)
    }
}

/// A row of a tile, without the borders.
fn bytes_of(strips: [u64; STRIPS]) -> [u8; STRIPS * STRIP_BYTES] {
    let mut bytes = [0; STRIPS * STRIP_BYTES];
    for (part, strip) in bytes.chunks_mut(STRIP_BYTES).zip(strips) {
        part.copy_from_slice(&strip.to_le_bytes()[1..=STRIP_BYTES]);
    }
    bytes
}

/// Neighbours are woken by a change in an outermost row or column, so one that can reach them in a visit counts as that.
#[inline(always)]
fn as_change(rows: u64, [west, .., east]: [u64; STRIPS]) -> Change {
    let ends = |first: u64, last: u64| u64::from(first != 0) | u64::from(last != 0) << 63;
    let border = BORDER as i64;
    Change {
        rows: rows | ends(rows & bit_range(0, border), rows & bit_range(64 - border, 64)),
        columns: ends(west & bit_range(border, 2 * border), east & bit_range(64 - 2 * border, 64 - border)),
    }
}
