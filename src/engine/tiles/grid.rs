//! The tiles that exist, how they are linked, and which of their rows are awake.
//!
//! Each tile has a buffer for even generations and one for odd. The invariant: wherever a row is
//! not awake for a parity, the other buffer already holds its next generation. So still and
//! period-2 regions cost nothing.

use rustc_hash::FxHashMap;

use super::tile::{Change, Links, Tile};
use super::waking::{Missing, TileFlags, TileWaker};
use crate::pattern::Place;

/// The offset of each neighbour as `(dx, dy)`, in the order of [`Links`].
const AROUND: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The buffers of all tiles for even generations, or for odd ones, by tile number.
pub struct Parity<T> {
    pub tiles: Vec<T>,
    pub flags: TileFlags,
    /// Whether each tile had cells in the last snapshot. Such a tile is kept, so that the next snapshot can remove
    /// them.
    pub published: Vec<bool>,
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
        let parity = || Parity { tiles: Vec::new(), flags: TileFlags::default(), published: Vec::new() };
        let mut grid = Self {
            parities: [parity(), parity()],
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
            parity.published.push(false);
            parity.flags.resize(count);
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

    /// Records a change to a tile's buffer, and wakes every row that can see it.
    pub fn note(&mut self, parity: usize, tile: u32, change: Change) {
        let mut missing = Vec::new();
        TileWaker::<false> { flags: &self.parities[parity].flags, links: &self.links, missing: &mut missing }
            .note::<T>(tile, change);
        self.add_missing(parity, &mut missing);
    }

    /// Creates the missing tiles, and wakes them.
    pub fn add_missing(&mut self, parity: usize, missing: &mut Vec<Missing>) {
        for Missing { beside, dx, dy, rows } in missing.drain(..) {
            let tile = self.tile_at(self.places[beside as usize].offset(dx, dy));
            self.parities[parity].flags.wake::<false>(tile, rows);
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.parities.iter().all(|parity| parity.flags.awake.counts().all(|count| count == 0))
    }

    /// Sweeping whenever the grid has grown by a quarter costs a constant time for each new tile.
    pub fn is_due_a_sweep(&self) -> bool {
        self.len() > self.sweep_at
    }

    /// Frees those of `tiles` that are empty and asleep.
    pub fn sweep(&mut self, tiles: std::ops::Range<usize>) {
        for tile in tiles {
            let is_idle = |parity: &Parity<T>| {
                !parity.flags.is_awake(tile) && !parity.published[tile] && parity.tiles[tile].is_empty()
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
