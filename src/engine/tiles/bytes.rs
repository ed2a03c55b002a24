//! Tiles of many states, a byte for each cell.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::tile::{Change, Source, SquareTile, Task, Tile};
use crate::engine::kernel::{Aging, Cache, level};
use crate::pattern::{NO_ROWS, NO_STATES, Node, Rows, States, set_bits};
use crate::rule::Rule;

const SIDE: usize = 64;

/// Each part is aligned to a cache line.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct ByteTile {
    states: States,
    /// A superset of the cells that differ from two generations before, or were edited. Only their neighbours need a
    /// lookup.
    changed: Rows,
    /// An upper bound on its states.
    highest_state: u8,
}

/// The SIMD kernel where it can run a tile, and otherwise the memo cache.
pub struct Kernel {
    aging: Option<Aging>,
    cache: Cache,
}

impl Tile for ByteTile {
    type Kernel = Kernel;

    const EMPTY: Self = Self { states: NO_STATES, changed: NO_ROWS, highest_state: 0 };
    const BYTES: usize = 14 << 10;
    const TASKS_A_THREAD: usize = if cfg!(test) { 2 } else { 24 };

    fn kernel(rule: &Rule) -> Kernel {
        Kernel { aging: Aging::new(rule), cache: Cache::new(rule) }
    }

    fn run(source: &Source<Self>, tasks: &mut [Task], targets: &mut [Self], first_tile: usize) {
        let mut window = Window([[0; WINDOW_WIDTH]; SIDE + 2]);
        dispatch!(level(), simd => {
            for task in tasks {
                let links = &source.links[task.tile as usize];
                let tile_at = |dx, dy| if (dx, dy) == (0, 0) { &source.tiles[task.tile as usize] } else { source.linked(links, dx, dy) };
                let block = Block([-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| tile_at(dx, dy))));
                let target = &mut targets[task.tile as usize - first_tile];
                let awake = task.change.rows;
                task.change = match &source.kernel.aging {
                    Some(aging) if block.highest_state() <= aging.highest_state => {
                        block.step_in_vectors(simd, aging, awake, &mut window, target)
                    }
                    _ => block.step_cell_by_cell(&source.kernel.cache, awake, &mut window, target),
                };
            }
        });
    }

    fn is_empty(&self) -> bool {
        self.states == NO_STATES
    }
}

impl SquareTile for ByteTile {
    fn of_leaf(leaf: &Node) -> Self {
        Self { states: leaf.states(), highest_state: leaf.highest_state(), ..Self::EMPTY }
    }

    fn to_leaf(&self) -> Node {
        Node::of_states(&self.states)
    }

    fn state(&self, x: usize, y: usize) -> u8 {
        self.states[y][x]
    }

    fn set_state(&mut self, x: usize, y: usize, state: u8) {
        self.states[y][x] = state;
        self.changed[y] |= 1 << x;
        self.highest_state = self.highest_state.max(state);
    }

    fn copy_from(&mut self, other: &Self, cells: &Rows) -> Rows {
        let mut difference = NO_ROWS;
        dispatch!(level(), simd => {
            for (y, differing) in difference.iter_mut().enumerate() {
                for x in [0, 32] {
                    let is_same = load(simd, &self.states[y], x).simd_eq(load(simd, &other.states[y], x));
                    *differing |= u64::from(!(is_same.to_bitmask() as u32)) << x & cells[y];
                }
            }
        });
        for (y, &differing) in difference.iter().enumerate() {
            for x in set_bits(differing) {
                self.set_state(x, y, other.states[y][x]);
            }
        }
        difference
    }
}

/// A tile's row starts here in a window's, which keeps it aligned.
const WINDOW_START: usize = 32;
const WINDOW_WIDTH: usize = 128;

/// A tile's rows with a border of one cell.
#[repr(align(64))]
struct Window([[u8; WINDOW_WIDTH]; SIDE + 2]);

/// A tile amid its neighbours, row by row.
struct Block<'a>([[&'a ByteTile; 3]; 3]);

/// The rows of a window that the `awake` rows of its tile can see.
#[inline(always)]
fn rows_in_sight(awake: u64) -> std::ops::Range<usize> {
    awake.trailing_zeros() as usize..awake.ilog2() as usize + 3
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[u8], x: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &row[x..x + 32])
}

impl Block<'_> {
    #[inline(always)]
    fn highest_state(&self) -> u8 {
        self.0.as_flattened().iter().fold(0, |highest, tile| highest.max(tile.highest_state))
    }

    /// The three tiles that hold a row of the window, and which of their rows it is.
    #[inline(always)]
    fn across(&self, window_row: usize) -> (&[&ByteTile; 3], usize) {
        let y = window_row + SIDE - 1;
        (&self.0[y / SIDE], y % SIDE)
    }

    /// The window holds 1 for each live cell.
    #[inline(always)]
    fn step_in_vectors<S: Simd>(
        &self,
        simd: S,
        aging: &Aging,
        awake: u64,
        window: &mut Window,
        target: &mut ByteTile,
    ) -> Change {
        for index in rows_in_sight(awake) {
            let ([west, own, east], y) = self.across(index);
            let row = &mut window.0[index];
            aging.alive(simd, load(simd, &west.states[y], 32)).store_slice(&mut row[..32]);
            aging.alive(simd, load(simd, &own.states[y], 0)).store_slice(&mut row[32..64]);
            aging.alive(simd, load(simd, &own.states[y], 32)).store_slice(&mut row[64..96]);
            aging.alive(simd, load(simd, &east.states[y], 0)).store_slice(&mut row[96..]);
        }
        let mut change = Change::default();
        for y in set_bits(awake) {
            let [above, middle, below] = [&window.0[y], &window.0[y + 1], &window.0[y + 2]];
            let mut changed = 0;
            for x in [0, 32] {
                let [west, own, east] = [WINDOW_START + x - 1, WINDOW_START + x, WINDOW_START + x + 1];
                #[rustfmt::skip]
                let alive = [
                    load(simd, above, west), load(simd, above, own), load(simd, above, east),
                    load(simd, middle, west), load(simd, middle, own), load(simd, middle, east),
                    load(simd, below, west), load(simd, below, own), load(simd, below, east),
                ];
                let next = aging.next(simd, load(simd, &self.0[1][1].states[y], x), alive);
                changed |= u64::from(!(next.simd_eq(load(simd, &target.states[y], x)).to_bitmask() as u32)) << x;
                next.store_slice(&mut target.states[y][x..x + 32]);
            }
            target.changed[y] = changed;
            change.add(y, changed);
        }
        target.highest_state = target.highest_state.max(aging.highest_state);
        change
    }

    /// The window holds the states.
    #[inline(always)]
    fn step_cell_by_cell(&self, cache: &Cache, awake: u64, window: &mut Window, target: &mut ByteTile) -> Change {
        let mut beside_changes = [0; SIDE + 2];
        for index in rows_in_sight(awake) {
            let ([west, own, east], y) = self.across(index);
            let row = &mut window.0[index];
            row[WINDOW_START - 1] = west.states[y][SIDE - 1];
            row[WINDOW_START..][..SIDE].copy_from_slice(&own.states[y]);
            row[WINDOW_START + SIDE] = east.states[y][0];
            let changed = own.changed[y];
            beside_changes[index] =
                changed | changed << 1 | changed >> 1 | west.changed[y] >> 63 | east.changed[y] << 63;
        }
        let mut change = Change::default();
        let mut highest_state = target.highest_state;
        for y in set_bits(awake) {
            // The target's own changes count too: they include edits, which no neighbour's change would predict.
            let in_doubt = beside_changes[y] | beside_changes[y + 1] | beside_changes[y + 2] | target.changed[y];
            let mut changed = 0;
            for x in set_bits(in_doubt) {
                let three = |row: &[u8; WINDOW_WIDTH]| {
                    u32::from_le_bytes(std::array::from_fn(|at| row[WINDOW_START - 1 + x % SIDE + at]))
                };
                let next = cache.next([three(&window.0[y]), three(&window.0[y + 1]), three(&window.0[y + 2])]);
                changed |= u64::from(std::mem::replace(&mut target.states[y][x % SIDE], next) != next) << x;
                highest_state = highest_state.max(next);
            }
            target.changed[y] = changed;
            change.add(y, changed);
        }
        target.highest_state = highest_state;
        change
    }
}
