//! Tiles at the edge of a bounded world. Their cells outside it are never computed: they stay dead,
//! or are ghosts that mirror the cells across a joined edge.

use super::grid::Grid;
use super::tile::{Change, SquareTile};
use crate::pattern::{LEAF_LEVEL, LEAF_SIDE, Node, Place, Rows, bit_range, set_bits};
use crate::rule::{Surface, Topology};

/// The columns and the rows of a tile that lie at least `margin` cells inside the world.
fn inside(topology: &Topology, Place { column, row }: Place, margin: i64) -> [u64; 2] {
    [(0, column * LEAF_SIDE), (1, row * LEAF_SIDE)].map(|(axis, first)| {
        topology.span(axis).map_or(u64::MAX, |span| bit_range(span.start + margin - first, span.end - margin - first))
    })
}

/// Whether any of a tile's cells lies on the world's edge or beyond it.
pub fn is_on_edge(topology: &Topology, place: Place) -> bool {
    inside(topology, place, 1) != [u64::MAX; 2]
}

/// The cells of a tile that lie in the world.
fn cells_inside(topology: &Topology, place: Place) -> Rows {
    let [columns, rows] = inside(topology, place, 0);
    std::array::from_fn(|y| columns * (rows >> y & 1))
}

/// A tile as a leaf, without the cells outside the world.
pub fn confined<T: SquareTile>(topology: &Topology, place: Place, tile: &T) -> Node {
    if !is_on_edge(topology, place) {
        return tile.to_leaf();
    }
    let mut confined = T::EMPTY;
    confined.copy_from(tile, &cells_inside(topology, place));
    confined.to_leaf()
}

/// Gives the world's part of a tile these cells, updates their ghosts, and wakes what can see either.
/// Returns what changed.
pub fn write<T: SquareTile>(grid: &mut Grid<T>, topology: &Topology, parity: usize, tile: u32, cells: &T) -> Change {
    let place = grid.places[tile as usize];
    let difference = grid.parities[parity].tiles[tile as usize].copy_from(cells, &cells_inside(topology, place));
    let change = Change::of(&difference);
    grid.note(parity, tile, change);
    if topology.surface != Surface::Plane {
        let [inner_columns, inner_rows] = inside(topology, place, 1);
        for y in set_bits(change.rows) {
            for x in set_bits(difference[y] & !(inner_columns * (inner_rows >> y & 1))) {
                let state = cells.state(x, y);
                let x = place.column * LEAF_SIDE + x as i64;
                let y = place.row * LEAF_SIDE + y as i64;
                topology.ghosts_of(x, y, |x, y| set_state(grid, parity, x, y, state));
            }
        }
    }
    change
}

/// Changes one cell, and wakes what can see it.
fn set_state<T: SquareTile>(grid: &mut Grid<T>, parity: usize, x: i64, y: i64, state: u8) {
    let tile = grid.tile_at(Place { column: x >> LEAF_LEVEL, row: y >> LEAF_LEVEL });
    let x = x & (LEAF_SIDE - 1);
    let y = y & (LEAF_SIDE - 1);
    grid.parities[parity].tiles[tile as usize].set_state(x as usize, y as usize, state);
    grid.note(parity, tile, Change { rows: 1 << y, columns: 1 << x });
}
