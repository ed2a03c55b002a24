//! The tiles of one pattern that are on the screen. A tile is redrawn only if its subtree changed.

use std::sync::Arc;

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Slot};
use crate::pattern::{Node, Pattern, Point};
use crate::picture::raster::{self, Bitmaps, Colouring, Rgba, Shrinker};
use crate::picture::{Pixels, View};

#[derive(Default)]
pub struct Layer {
    tiles: FxHashMap<Point, Tile>,
    shift: usize,
    colouring: Option<([Rgba; 4], Arc<Colouring>)>,
}

struct Tile {
    slot: Slot,
    /// Now and before. Holding the nodes keeps their addresses from being used again.
    sources: Box<[(Node, Bitmaps); 2]>,
}

impl Layer {
    /// Takes the cells now and before, and gives each visible tile's slot and top-left corner.
    pub fn update(
        &mut self,
        view: &View,
        [now, before]: [&Pattern; 2],
        colours: [Rgba; 4],
        atlas: &mut Atlas,
        images: &mut Assets<Image>,
    ) -> Vec<(Slot, Pixels)> {
        let shift = view.zoom().shift();
        if std::mem::replace(&mut self.shift, shift) != shift
            || self.colouring.take_if(|known| known.0 != colours).is_some()
        {
            self.tiles.drain().for_each(|(_, tile)| atlas.release(tile.slot));
        }
        let (_, colouring) = self.colouring.get_or_insert_with(|| (colours, Colouring::new(colours).into()));
        let (mut old_tiles, mut shown) = (std::mem::take(&mut self.tiles), Vec::new());
        let mut shrinker = Shrinker::new(shift);
        for patch in raster::patches(view, view.canvas(), now, before) {
            let tile = match old_tiles.remove(&patch.index) {
                Some(tile) if tile.sources[0].0.is(&patch.now) && tile.sources[1].0.is(&patch.before) => tile,
                old => {
                    let sources = Box::new([patch.now, patch.before].map(|node| {
                        let known = old.iter().flat_map(|tile| tile.sources.iter()).find(|source| source.0.is(&node));
                        let bitmaps = known.map_or_else(|| shrinker.bitmaps(&node), |source| source.1);
                        (node, bitmaps)
                    }));
                    let looks_the_same =
                        old.as_ref().is_some_and(|old| (0..2).all(|at| old.sources[at].1 == sources[at].1));
                    let slot = old.map_or_else(|| atlas.claim(images), |tile| tile.slot);
                    if !looks_the_same {
                        atlas.paint(slot, [sources[0].1, sources[1].1], colouring.clone());
                    }
                    Tile { slot, sources }
                }
            };
            shown.push((tile.slot, patch.corner));
            self.tiles.insert(patch.index, tile);
        }
        old_tiles.into_values().for_each(|tile| atlas.release(tile.slot));
        shown
    }
}
