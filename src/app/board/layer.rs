//! The tiles of one pattern that are on the screen. A tile is repainted only if its subtree changed, and its sprite
//! is touched only if it came, went or moved.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Colours, Paint, Slot};
use super::resources::Viewport;
use crate::pattern::{Node, Point};
use crate::picture::raster::{self, Patch};
use crate::picture::shade::Shades;
use crate::picture::{Shrinker, Traces};

/// What tiles are drawn with.
#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    commands: Commands<'w, 's>,
    pub viewport: Res<'w, Viewport>,
    atlas: ResMut<'w, Atlas>,
    images: ResMut<'w, Assets<Image>>,
}

/// What a layer shows.
pub struct Look<'a, Marker> {
    pub traces: &'a Traces,
    pub colours: Colours,
    pub depth: f32,
    /// Given to each of its sprites.
    pub marker: Marker,
}

/// The tiles on the screen, by their place in the pattern's grid.
#[derive(Default)]
pub struct Layer {
    tiles: FxHashMap<Point, Tile>,
    /// What the tiles were painted for.
    shift: usize,
    paint: Option<Arc<Paint>>,
}

/// One sprite, and what is in its slot.
struct Tile {
    sprite: Entity,
    slot: Slot,
    placement: Placement,
    /// What the shades were made from. Holding the nodes keeps their addresses from being used again.
    nodes: Vec<Node>,
    shades: Arc<Shades>,
}

/// Where a sprite is, and how large.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    transform: Transform,
    size: Vec2,
}

impl Layer {
    pub fn update<Marker: Component + Copy>(&mut self, look: &Look<Marker>, canvas: &mut Canvas) {
        let view = canvas.viewport.view.clone();
        let shift = view.zoom().shift();
        let has_other_colours = self.paint.take_if(|paint| paint.colours != look.colours).is_some();
        if std::mem::replace(&mut self.shift, shift) != shift || has_other_colours {
            self.clear(canvas);
        }
        let paint = self.paint.get_or_insert_with(|| Paint::new(look.colours).into()).clone();
        let mut old_tiles = std::mem::take(&mut self.tiles);
        let mut shrinker = Shrinker::new(shift);
        for patch in raster::patches(&view, view.canvas(), look.traces) {
            let tile = match old_tiles.remove(&patch.index) {
                Some(mut tile) => {
                    if tile.shade(&patch.nodes, &mut shrinker) {
                        canvas.atlas.paint(tile.slot, tile.shades.clone(), paint.clone());
                    }
                    tile.move_to(Placement::of(&patch, tile.slot, look.depth, &canvas.viewport), canvas);
                    tile
                }
                None => {
                    let tile = Tile::spawn(&patch, look, &mut shrinker, canvas);
                    canvas.atlas.paint(tile.slot, tile.shades.clone(), paint.clone());
                    tile
                }
            };
            self.tiles.insert(patch.index, tile);
        }
        remove(old_tiles, canvas);
    }

    pub fn clear(&mut self, canvas: &mut Canvas) {
        remove(std::mem::take(&mut self.tiles), canvas);
    }
}

fn remove(tiles: FxHashMap<Point, Tile>, canvas: &mut Canvas) {
    for tile in tiles.into_values() {
        canvas.atlas.release(tile.slot);
        canvas.commands.entity(tile.sprite).despawn();
    }
}

impl Placement {
    fn of(patch: &Patch, slot: Slot, depth: f32, viewport: &Viewport) -> Self {
        let [start, end] = patch.corners;
        let size = viewport.size([end[0] - start[0], end[1] - start[1]]);
        Self { transform: viewport.place(start, depth + slot.depth()), size }
    }
}

impl Tile {
    fn spawn<Marker: Component + Copy>(
        patch: &Patch,
        look: &Look<Marker>,
        shrinker: &mut Shrinker,
        canvas: &mut Canvas,
    ) -> Self {
        let slot = canvas.atlas.claim(&mut canvas.images);
        let placement = Placement::of(patch, slot, look.depth, &canvas.viewport);
        let sprite = Sprite { custom_size: Some(placement.size), ..canvas.atlas.sprite(slot) };
        let sprite = canvas.commands.spawn((look.marker, sprite, placement.transform, Anchor::TOP_LEFT)).id();
        Self { sprite, slot, placement, nodes: patch.nodes.clone(), shades: Shades::of(&patch.nodes, shrinker).into() }
    }

    /// Says whether the shades have changed.
    fn shade(&mut self, nodes: &[Node], shrinker: &mut Shrinker) -> bool {
        let are_same =
            |ours: &[Node], theirs: &[Node]| ours.iter().map(Node::address).eq(theirs.iter().map(Node::address));
        let Some((latest, earlier)) = nodes.split_last().filter(|_| !are_same(&self.nodes, nodes)) else {
            return false;
        };
        // After a step, all the pictures but one are already in the shades.
        let is_next = are_same(&self.nodes[1..], earlier) || are_same(&self.nodes, earlier);
        self.nodes = nodes.into();
        if is_next {
            return Arc::make_mut(&mut self.shades).add(latest, nodes.len(), shrinker);
        }
        // An envelope is a new pair in every generation.
        if let Ok(pair) = nodes.try_into() {
            return Arc::make_mut(&mut self.shades).replace(pair, shrinker);
        }
        let shades = Arc::new(Shades::of(nodes, shrinker));
        *std::mem::replace(&mut self.shades, shades) != *self.shades
    }

    fn move_to(&mut self, placement: Placement, canvas: &mut Canvas) {
        let old = std::mem::replace(&mut self.placement, placement);
        if old.transform != placement.transform {
            canvas.commands.entity(self.sprite).insert(placement.transform);
        }
        if old.size != placement.size {
            let mut sprite = canvas.commands.entity(self.sprite);
            sprite.entry::<Sprite>().and_modify(move |mut sprite| sprite.custom_size = Some(placement.size));
        }
    }
}
