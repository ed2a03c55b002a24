//! A board of fixed size for running small soups one after another, under a rule of two states.
//!
//! A tile of 24 x 24 cells and a border of four fill a [`square`], so one visit runs four generations. A tile is awake
//! if anything within its border differs from four generations ago.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::kernel::{Bits, Circuit, Logic, level, square, with_circuit};
use crate::pattern::{Cell, Site, bit_range, set_bits};
use crate::rule::Rule;

/// Tiles across and down. The outermost stay empty.
const TILES: usize = 64;
const RIM: u64 = 1 | 1 << (TILES - 1);
const SIDE: usize = 24;
const BORDER: usize = 4;
/// How many of a vector's eight rows are the tile's own.
const LANES: usize = SIDE / 4;
/// The middle tile then holds a soup of 16 x 16 at the origin.
const OFFSET: i64 = (TILES / 2 * SIDE + BORDER) as i64;
const OWN_CELLS: u32 = ((1 << SIDE) - 1) << BORDER;

/// A column of tiles. Array `i` holds the rows `i`, `i + 4` and so on, from index 1. So eight consecutive elements are
/// one vector of a square, with the border above and below.
type Column = [[u32; TILES * LANES + 8]; 4];

/// A set of tiles: for each column, a bit for each row.
#[derive(Clone, Copy)]
struct TileSet {
    rows: [u64; TILES],
    /// A superset of the columns that have tiles in the set.
    columns: u64,
}

impl TileSet {
    const EMPTY: Self = Self { rows: [0; TILES], columns: 0 };

    fn insert(&mut self, column: usize, rows: u64) {
        self.rows[column] |= rows;
        self.columns |= u64::from(rows != 0) << column;
    }

    fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        set_bits(self.columns).flat_map(|column| set_bits(self.rows[column]).map(move |row| (column, row)))
    }

    /// The columns and the rows that have tiles in the set.
    fn spans(&self) -> [u64; 2] {
        let add = |[columns, rows]: [u64; 2], column: usize| {
            [columns | u64::from(self.rows[column] != 0) << column, rows | self.rows[column]]
        };
        set_bits(self.columns).fold([0; 2], add)
    }
}

/// A live cell has reached the edge of the grid.
#[derive(Debug)]
pub struct GridOverflow;

/// All the cells of a grid at one moment.
#[derive(Default)]
pub struct GridSnapshot(Vec<(u8, u8, [[u32; LANES]; 4])>);

/// The outermost tiles on one side, with nothing near them.
pub struct BorderTiles {
    /// The outward direction.
    pub heading: Cell,
    /// Its columns and its rows, a bit each.
    spans: [u64; 2],
}

/// The cells, double-buffered.
pub struct SoupGrid {
    circuit: Circuit,
    buffers: [Box<[Column; TILES]>; 2],
    awake: TileSet,
    occupied: TileSet,
    /// The tiles that may have cells in either buffer.
    used: TileSet,
}

impl SoupGrid {
    /// `None` for a rule that the grid cannot run.
    pub fn new(rule: &Rule) -> Option<Self> {
        rule.two_state().filter(|_| !rule.has_phases() && !rule.topology.is_bounded())?;
        let buffer = || vec![[[0; TILES * LANES + 8]; 4]; TILES].try_into().ok();
        let [awake, occupied, used] = [TileSet::EMPTY; 3];
        Some(Self { circuit: Circuit::new(rule), buffers: [buffer()?, buffer()?], awake, occupied, used })
    }

    /// Replaces all its cells.
    pub fn fill(&mut self, cells: &[Site]) -> Result<(), GridOverflow> {
        self.clear([u64::MAX; 2]);
        for site in cells {
            let [x, y] = position(site.cell).ok_or(GridOverflow)?;
            self.buffers[0][x / SIDE][y % 4][y / 4 + 1] |= 1 << (x % SIDE + BORDER);
            self.occupied.insert(x / SIDE, 1 << (y / SIDE));
        }
        self.wake_all();
        Ok(())
    }

    /// It is quickest for multiples of four.
    pub fn advance(&mut self, generations: usize) -> Result<(), GridOverflow> {
        for _ in 0..generations / BORDER {
            self.visit_awake(BORDER)?;
        }
        if !generations.is_multiple_of(BORDER) {
            // A tile that is unchanged after four generations may still differ after fewer.
            self.wake_all();
            self.visit_awake(generations % BORDER)?;
            self.wake_all();
        }
        Ok(())
    }

    fn wake_all(&mut self) {
        for column in set_bits(self.occupied.columns) {
            let rows = self.occupied.rows[column];
            self.used.insert(column, rows);
            for near in column.saturating_sub(1)..(column + 2).min(TILES) {
                self.awake.insert(near, rows | rows << 1 | rows >> 1);
            }
        }
    }

    fn visit_awake(&mut self, generations: usize) -> Result<(), GridOverflow> {
        let Self { buffers: [present, next], awake, occupied, used, .. } = self;
        let columns = std::mem::take(&mut awake.columns);
        if columns & RIM != 0 {
            return Err(GridOverflow);
        }
        let mut all_rows = 0;
        with_circuit!(&self.circuit, |simd, phases| {
            // The rows that one column has woken in the next. They are held back until that column has taken its own
            // awake rows.
            let mut ahead = (0, 0);
            for column in set_bits(columns) {
                let rows = std::mem::take(&mut awake.rows[column]);
                awake.insert(ahead.0, ahead.1);
                all_rows |= rows;
                let sources = [&present[column - 1], &present[column], &present[column + 1]];
                let mut woken = [0; 3];
                let mut filled = 0;
                for row in set_bits(rows & !RIM) {
                    let visit = visit(simd, &phases[0], sources, &mut next[column], row, generations);
                    for (woken, rows) in woken.iter_mut().zip(visit.wakes) {
                        *woken |= rows << (row - 1);
                    }
                    filled |= u64::from(visit.has_cells) << row;
                }
                occupied.rows[column] &= !rows;
                occupied.insert(column, filled);
                used.insert(column, filled);
                awake.insert(column - 1, woken[0]);
                awake.insert(column, woken[1]);
                ahead = (column + 1, woken[2]);
            }
            awake.insert(ahead.0, ahead.1);
        });
        self.buffers.swap(0, 1);
        if all_rows & RIM == 0 { Ok(()) } else { Err(GridOverflow) }
    }

    fn tile(&self, column: usize, row: usize) -> [[u32; LANES]; 4] {
        std::array::from_fn(|list| std::array::from_fn(|lane| self.buffers[0][column][list][row * LANES + 1 + lane]))
    }

    pub fn population(&self) -> u64 {
        let mut population = 0;
        dispatch!(level(), _simd => {
            for column in set_bits(self.occupied.columns) {
                for row in set_bits(self.occupied.rows[column]) {
                    for list in &self.buffers[0][column] {
                        let pairs = list[row * LANES + 1..][..LANES].as_chunks::<2>().0;
                        population += pairs.iter().map(|&[a, b]| (u64::from(a) | u64::from(b) << 32).count_ones()).sum::<u32>();
                    }
                }
            }
        });
        population.into()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        position(cell).is_some_and(|[x, y]| self.buffers[0][x / SIDE][y % 4][y / 4 + 1] >> (x % SIDE + BORDER) & 1 == 1)
    }

    /// Whether any tile with cells touches the rectangle between two corners.
    pub fn has_cells_about(&self, min: Cell, max: Cell) -> bool {
        let tiles = |low: i64, high: i64| {
            bit_range((low + OFFSET).div_euclid(SIDE as i64), (high + OFFSET).div_euclid(SIDE as i64) + 1)
        };
        set_bits(tiles(min.x, max.x)).any(|column| self.occupied.rows[column] & tiles(min.y, max.y) != 0)
    }

    /// The cells of the border tiles or of the whole grid, in reading order.
    pub fn sites(&self, part: Option<&BorderTiles>) -> Vec<Site> {
        let [columns, rows] = part.map_or([u64::MAX; 2], |part| part.spans);
        let mut sites = Vec::new();
        for row in set_bits(self.occupied.spans()[1] & rows) {
            let columns =
                set_bits(self.occupied.columns & columns).filter(|&column| self.occupied.rows[column] >> row & 1 == 1);
            let columns = columns.fold(0, |all, column| all | 1 << column);
            for y in row * SIDE..(row + 1) * SIDE {
                for column in set_bits(columns) {
                    let cells = set_bits((self.buffers[0][column][y % 4][y / 4 + 1] >> BORDER).into());
                    sites.extend(
                        cells.map(|x| Site::from(Cell::new((column * SIDE + x) as i64 - OFFSET, y as i64 - OFFSET))),
                    );
                }
            }
        }
        sites
    }

    /// On each side, the tiles beyond a gap of `gap` empty ones, if all of them are changing.
    pub fn border_tiles(&self, gap: usize) -> impl Iterator<Item = BorderTiles> {
        let spans = self.occupied.spans();
        [(0, -1), (0, 1), (1, -1), (1, 1)].into_iter().filter_map(move |(axis, way)| {
            let facing = |bits: u64| if way < 0 { bits } else { bits.reverse_bits() };
            let lines = facing(spans[axis]);
            let bridged = (0..=gap).fold(0, |all, by| all | lines << by);
            // Adding the lowest bit carries through the first run of ones.
            let outer = lines & !bridged.wrapping_add(bridged & bridged.wrapping_neg());
            (outer != lines).then_some(())?;
            let mut spans = [u64::MAX; 2];
            spans[axis] = facing(outer);
            let sleeping = |column: usize| self.occupied.rows[column] & spans[1] & !self.awake.rows[column];
            let heading = if axis == 0 { Cell::new(way, 0) } else { Cell::new(0, way) };
            set_bits(self.occupied.columns & spans[0])
                .all(|column| sleeping(column) == 0)
                .then_some(BorderTiles { heading, spans })
        })
    }

    pub fn remove(&mut self, border_tiles: &BorderTiles) {
        self.clear(border_tiles.spans);
    }

    /// Empties these columns and rows, in the other buffer too.
    fn clear(&mut self, [columns, rows]: [u64; 2]) {
        if [columns, rows] == [u64::MAX; 2] {
            self.awake = TileSet::EMPTY;
        }
        for column in set_bits(self.used.columns & columns) {
            for row in set_bits(self.used.rows[column] & rows) {
                for list in self.buffers.iter_mut().flat_map(|buffer| &mut buffer[column]) {
                    list[row * LANES + 1..][..LANES].fill(0);
                }
            }
            for set in [&mut self.used, &mut self.occupied] {
                set.rows[column] &= !rows;
                set.columns &= !(u64::from(set.rows[column] == 0) << column);
            }
        }
    }

    pub fn portray(&self, snapshot: &mut GridSnapshot) {
        snapshot.0.clear();
        snapshot.0.extend(self.occupied.tiles().map(|(column, row)| (column as u8, row as u8, self.tile(column, row))));
    }

    pub fn restore(&mut self, snapshot: &GridSnapshot) {
        self.clear([u64::MAX; 2]);
        for (column, row, tile) in &snapshot.0 {
            let [column, row] = [*column, *row].map(usize::from);
            for (list, lanes) in self.buffers[0][column].iter_mut().zip(tile) {
                list[row * LANES + 1..][..LANES].copy_from_slice(lanes);
            }
            self.occupied.insert(column, 1 << row);
        }
        self.wake_all();
    }
}

/// A cell's column and row in the grid.
fn position(cell: Cell) -> Option<[usize; 2]> {
    let along = |place: i64| usize::try_from(place + OFFSET).ok().filter(|&place| place < TILES * SIDE);
    Some([along(cell.x)?, along(cell.y)?])
}

/// The result of stepping one tile.
struct Visit {
    /// For the columns to the west, its own and to the east: the tiles above, level and below, a bit each.
    wakes: [u64; 3],
    has_cells: bool,
}

#[inline(always)]
fn visit<S: Simd>(
    simd: S,
    logic: &impl Logic,
    sources: [&Column; 3],
    target: &mut Column,
    row: usize,
    generations: usize,
) -> Visit {
    let first = row % TILES * LANES;
    let own_lanes = u32x8::from_slice(simd, &[0, !0, !0, !0, !0, !0, !0, 0]);
    let own_cells = own_lanes & OWN_CELLS;
    let mut before = [Bits::splat(simd, 0); 4];
    for (list, rows) in before.iter_mut().enumerate() {
        *rows = window(simd, sources, list, first);
    }
    let mut rows = before;
    for _ in 0..generations {
        rows = square::step(simd, logic, rows);
    }
    let mut changed = u32x8::splat(simd, 0);
    let mut alive = changed;
    for list in 0..4 {
        let cells = rows[list].bitcast::<u32x8<S>>() & own_cells;
        changed |= cells ^ before[list].bitcast::<u32x8<S>>();
        alive |= cells;
        let place = &mut target[list][first..first + 8];
        (cells | (u32x8::from_slice(simd, place) & !own_lanes)).store_slice(place);
    }
    changed &= own_cells;
    let edges = [changed & (0xf << BORDER), changed, changed & (0xf << SIDE)];
    Visit {
        wakes: [rows_near(edges[0]), rows_near(edges[1]), rows_near(edges[2])],
        has_cells: filled_lanes(alive) != 0,
    }
}

#[inline(always)]
fn window<S: Simd>(simd: S, [west, own, east]: [&Column; 3], list: usize, first: usize) -> Bits<S> {
    let west = u32x8::from_slice(simd, &west[list][first..first + 8]);
    let east = u32x8::from_slice(simd, &east[list][first..first + 8]);
    (u32x8::from_slice(simd, &own[list][first..first + 8]) | west >> SIDE as u32 | east << SIDE as u32).bitcast()
}

#[inline(always)]
fn filled_lanes<S: Simd>(cells: u32x8<S>) -> u64 {
    cells.simd_eq(0).to_bitmask() ^ 0xff
}

/// Which of three tiles, one above the other, can see these changes in the middle one's rows.
#[inline(always)]
fn rows_near<S: Simd>(changed: u32x8<S>) -> u64 {
    let lanes = filled_lanes(changed);
    (lanes >> 1 & 1) | u64::from(lanes != 0) << 1 | (lanes >> LANES & 1) << 2
}
