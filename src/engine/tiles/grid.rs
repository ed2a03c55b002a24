//! The tiles that exist, how they are linked, and which of their rows are awake.
//!
//! Each tile has a buffer for even generations and one for odd. The invariant: wherever a row is
//! not awake for a parity, the other buffer already holds its next generation. So still and
//! period-2 regions cost nothing.

use rustc_hash::FxHashMap;

use super::tile::{Change, Links, Task, Tile, direction};
use crate::pattern::{Place, set_bits};

/// The way to each neighbour as `(dx, dy)`, by [`direction`].
const AROUND: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A set of tile numbers that is read in order, which keeps memory access sequential.
#[derive(Default)]
pub struct TileSet(Vec<u64>);

impl TileSet {
    fn insert(&mut self, tile: u32) {
        self.0[tile as usize / 64] |= 1 << (tile % 64);
    }

    /// Empties the set, and visits what it held.
    pub fn drain(&mut self, mut visit: impl FnMut(u32)) {
        for (index, word) in self.0.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            for bit in set_bits(std::mem::take(word)) {
                visit((index * 64 + bit) as u32);
            }
        }
    }
}

/// The buffers of all tiles for even generations, or for odd ones, by tile number.
pub struct Parity<T> {
    pub tiles: Vec<T>,
    awake_rows: Vec<u64>,
    awake: TileSet,
    /// Changed since the last snapshot of this parity.
    pub stale: TileSet,
    /// Had cells in that snapshot. Such a tile is kept, so that the next snapshot can remove them.
    pub published: Vec<bool>,
}

impl<T> Default for Parity<T> {
    fn default() -> Self {
        let [awake, stale] = <[TileSet; 2]>::default();
        Self { tiles: Vec::new(), awake_rows: Vec::new(), awake, stale, published: Vec::new() }
    }
}

/// All tiles. A tile's number indexes every vector here.
pub struct Grid<T> {
    pub parities: [Parity<T>; 2],
    pub links: Vec<Links>,
    pub places: Vec<Place>,
    numbers: FxHashMap<Place, u32>,
    free: Vec<u32>,
    /// The number of tiles beyond which a sweep is due.
    sweep_at: usize,
}

impl<T: Tile> Grid<T> {
    pub fn new() -> Self {
        let mut grid = Self {
            parities: Default::default(),
            links: Vec::new(),
            places: Vec::new(),
            numbers: FxHashMap::default(),
            free: Vec::new(),
            sweep_at: 0,
        };
        grid.append();
        grid
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn reserve(&mut self, tiles: usize) {
        self.numbers.reserve(tiles);
        for parity in &mut self.parities {
            parity.tiles.reserve(tiles);
        }
    }

    /// Adds an empty tile that has no place yet, and returns its number.
    fn append(&mut self) -> u32 {
        let count = self.links.len() + 1;
        self.links.push(Links::default());
        self.places.push(Place::default());
        for parity in &mut self.parities {
            parity.tiles.push(T::EMPTY);
            parity.awake_rows.push(0);
            parity.published.push(false);
            parity.awake.0.resize(count.div_ceil(64), 0);
            parity.stale.0.resize(count.div_ceil(64), 0);
        }
        count as u32 - 1
    }

    /// The tile at `place`, which is made if it is missing.
    #[inline(never)]
    pub fn tile_at(&mut self, place: Place) -> u32 {
        if let Some(&tile) = self.numbers.get(&place) {
            return tile;
        }
        let tile = self.free.pop().unwrap_or_else(|| self.append());
        self.numbers.insert(place, tile);
        self.places[tile as usize] = place;
        for (direction, (dx, dy)) in AROUND.into_iter().enumerate() {
            if let Some(&neighbour) = self.numbers.get(&place.offset(dx, dy)) {
                self.links[tile as usize][direction] = neighbour;
                self.links[neighbour as usize][7 - direction] = tile;
            }
        }
        tile
    }

    /// Marks rows of a tile to be computed from this parity's buffer.
    #[inline(always)]
    pub fn wake(&mut self, parity: usize, tile: u32, rows: u64) {
        let parity = &mut self.parities[parity];
        parity.awake_rows[tile as usize] |= rows;
        parity.awake.insert(tile);
    }

    #[inline(always)]
    fn wake_neighbour(&mut self, parity: usize, tile: u32, dx: i64, dy: i64, rows: u64) {
        let mut neighbour = self.links[tile as usize][direction(dx, dy)];
        if neighbour == 0 {
            neighbour = self.tile_at(self.places[tile as usize].offset(dx, dy));
        }
        self.wake(parity, neighbour, rows);
    }

    /// Records a change to a tile's buffer, and wakes every row that can see it.
    #[inline(always)]
    pub fn note(&mut self, parity: usize, tile: u32, Change { rows, columns }: Change) {
        if rows == 0 {
            return;
        }
        self.parities[parity].stale.insert(tile);
        let near = rows | rows << 1 | rows >> 1;
        self.wake(parity, tile, near);
        for (dx, is_touched) in [(0, true), (-1, columns & 1 != 0), (1, columns >> 63 != 0)] {
            if is_touched && dx != 0 {
                self.wake_neighbour(parity, tile, dx, 0, near);
            }
            if is_touched && rows & 1 != 0 {
                self.wake_neighbour(parity, tile, dx, -1, 1 << 63);
            }
            if is_touched && rows >> 63 != 0 {
                self.wake_neighbour(parity, tile, dx, 1, 1);
            }
        }
    }

    /// Moves the awake tiles into `tasks`, in order of their numbers.
    pub fn take_awake(&mut self, parity: usize, tasks: &mut Vec<Task>) {
        let Parity { awake, awake_rows, .. } = &mut self.parities[parity];
        tasks.clear();
        awake.drain(|tile| {
            let rows = std::mem::take(&mut awake_rows[tile as usize]);
            tasks.push(Task { tile, change: Change { rows, columns: 0 } });
        });
    }

    pub fn is_asleep(&self) -> bool {
        self.parities.iter().all(|parity| parity.awake.0.iter().all(|&word| word == 0))
    }

    /// Sweeping whenever the grid has grown by a quarter costs a constant time for each new tile.
    pub fn is_due_a_sweep(&self) -> bool {
        self.len() > self.sweep_at
    }

    /// Frees those of `tiles` that are empty and asleep.
    pub fn sweep(&mut self, tiles: std::ops::Range<usize>) {
        for tile in tiles {
            let is_idle = |parity: &Parity<T>| {
                parity.awake_rows[tile] == 0 && !parity.published[tile] && parity.tiles[tile].is_empty()
            };
            // A freed tile keeps its last place, which another may have taken since.
            if self.parities.iter().all(is_idle) && self.numbers.get(&self.places[tile]) == Some(&(tile as u32)) {
                self.numbers.remove(&self.places[tile]);
                for (direction, neighbour) in std::mem::take(&mut self.links[tile]).into_iter().enumerate() {
                    self.links[neighbour as usize][7 - direction] = 0;
                }
                self.free.push(tile as u32);
            }
        }
        self.sweep_at = self.len() + self.len() / 4 + 64;
    }
}
