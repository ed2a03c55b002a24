//! How each kind of tile takes the leaves of a pattern, and gives them back.

use super::edge;
use super::grid::Grid;
use super::tile::{Change, SquareTile, Tile};
use super::wide::WideTile;
use crate::pattern::{Block, Node, Place};
use crate::rule::Topology;

pub trait Layout: Tile {
    /// Side by side.
    const LEAVES: usize;

    /// Puts a leaf into the buffers of this parity, and wakes what can see it. Returns its tile, and what changed there.
    fn put_leaf(grid: &mut Grid<Self>, topology: &Topology, parity: usize, block: &Block) -> (u32, Change);

    /// One of the leaves of the tile at this place.
    fn leaf(&self, index: usize, topology: &Topology, place: Place) -> Node;

    /// Takes a new generation of a tile that is on a bounded world's edge.
    fn put_on_edge(&self, _grid: &mut Grid<Self>, _topology: &Topology, _parity: usize, _tile: u32) {
        unreachable!("only square tiles run bounded worlds");
    }

    /// Wakes all that a visit of another length could change.
    fn wake_all(_grid: &mut Grid<Self>) {
        unreachable!("only wide tiles have visits of several lengths");
    }
}

impl<T: SquareTile> Layout for T {
    const LEAVES: usize = 1;

    fn put_leaf(
        grid: &mut Grid<T>,
        topology: &Topology,
        parity: usize,
        Block { place, leaf }: &Block,
    ) -> (u32, Change) {
        let tile = grid.tile_at(*place);
        (tile, edge::write(grid, topology, parity, tile, &T::of_leaf(leaf)))
    }

    fn leaf(&self, _: usize, topology: &Topology, place: Place) -> Node {
        edge::confined(topology, place, self)
    }

    fn put_on_edge(&self, grid: &mut Grid<T>, topology: &Topology, parity: usize, tile: u32) {
        edge::write(grid, topology, parity, tile, self);
    }
}

impl Layout for WideTile {
    const LEAVES: usize = 3;

    fn put_leaf(grid: &mut Grid<Self>, _: &Topology, parity: usize, Block { place, leaf }: &Block) -> (u32, Change) {
        let leaves = Self::LEAVES as i64;
        let tile = grid.tile_at(Place { column: place.column.div_euclid(leaves), ..*place });
        let change =
            grid.parities[parity].tiles[tile as usize].set_leaf(place.column.rem_euclid(leaves) as usize, leaf.rows());
        grid.note(parity, tile, change);
        (tile, change)
    }

    fn leaf(&self, index: usize, _: &Topology, _: Place) -> Node {
        Node::leaf(&self.leaf_rows(index))
    }

    fn wake_all(grid: &mut Grid<Self>) {
        for tile in 1..grid.links.len() {
            let [even, odd] = grid.parities.each_ref().map(|parity| parity.tiles[tile].occupied());
            let change = Change { rows: even.rows | odd.rows, columns: even.columns | odd.columns };
            (0..2).for_each(|parity| grid.note(parity, tile as u32, change));
        }
    }
}
