//! The tiles of one pattern that are on the screen. A tile is repainted only if its subtree changed, and its sprite
//! is touched only if it came, went or moved.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Slot};
use super::resources::Viewport;
use crate::pattern::{Node, Pattern, Point};
use crate::picture::raster::{self, Bitmaps, Colouring, PATCH_SIDE, Patch, Rgba, Shrinker};

/// What tiles are drawn with.
#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    commands: Commands<'w, 's>,
    viewport: Res<'w, Viewport>,
    atlas: ResMut<'w, Atlas>,
    images: ResMut<'w, Assets<Image>>,
}

/// What a layer shows.
pub struct Look<'a, Marker> {
    pub now: &'a Pattern,
    pub before: &'a Pattern,
    /// By whether a cell is alive now (bit 0) and was before (bit 1).
    pub colours: [Rgba; 4],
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
    paint: Option<Paint>,
}

/// Colours, with the table made from them.
struct Paint {
    colours: [Rgba; 4],
    colouring: Arc<Colouring>,
}

/// One sprite, and what is in its slot.
struct Tile {
    sprite: Entity,
    slot: Slot,
    placement: Placement,
    /// Now and before.
    sources: Box<[Source; 2]>,
}

/// Where a sprite is, and how large.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    transform: Transform,
    size: Vec2,
}

/// A node and its texels. Holding the node keeps its address from being used again.
struct Source {
    node: Node,
    bitmaps: Bitmaps,
}

impl Layer {
    pub fn update<Marker: Component + Copy>(&mut self, look: &Look<Marker>, canvas: &mut Canvas) {
        let view = canvas.viewport.view.clone();
        let shift = view.zoom().shift();
        let has_other_colours = self.paint.take_if(|paint| paint.colours != look.colours).is_some();
        if std::mem::replace(&mut self.shift, shift) != shift || has_other_colours {
            remove(std::mem::take(&mut self.tiles), canvas);
        }
        let new_paint = || Paint { colours: look.colours, colouring: Colouring::new(look.colours).into() };
        let colouring = self.paint.get_or_insert_with(new_paint).colouring.clone();
        let mut old_tiles = std::mem::take(&mut self.tiles);
        let mut shrinker = Shrinker::new(shift);
        for patch in raster::patches(&view, view.canvas(), look.now, look.before) {
            let tile = match old_tiles.remove(&patch.index) {
                Some(mut tile) => {
                    tile.repaint(&patch, &mut shrinker, &colouring, &mut canvas.atlas);
                    tile.move_to(Placement::of(&patch, tile.slot, look.depth, &canvas.viewport), canvas);
                    tile
                }
                None => Tile::spawn(&patch, look, &mut shrinker, &colouring, canvas),
            };
            self.tiles.insert(patch.index, tile);
        }
        remove(old_tiles, canvas);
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
        let side = PATCH_SIDE as i64 * viewport.view.texel();
        Self { transform: viewport.place(patch.corner, depth + slot.depth()), size: viewport.size([side; 2]) }
    }
}

impl Tile {
    fn spawn<Marker: Component + Copy>(
        patch: &Patch,
        look: &Look<Marker>,
        shrinker: &mut Shrinker,
        colouring: &Arc<Colouring>,
        canvas: &mut Canvas,
    ) -> Self {
        let source = |node: &Node| Source { node: node.clone(), bitmaps: shrinker.bitmaps(node) };
        let sources = Box::new([&patch.now, &patch.before].map(source));
        let slot = canvas.atlas.claim(&mut canvas.images);
        canvas.atlas.paint(slot, [sources[0].bitmaps, sources[1].bitmaps], colouring.clone());
        let placement = Placement::of(patch, slot, look.depth, &canvas.viewport);
        let sprite = Sprite { custom_size: Some(placement.size), ..canvas.atlas.sprite(slot) };
        let sprite = canvas.commands.spawn((look.marker, sprite, placement.transform, Anchor::TOP_LEFT)).id();
        Self { sprite, slot, placement, sources }
    }

    fn repaint(&mut self, patch: &Patch, shrinker: &mut Shrinker, colouring: &Arc<Colouring>, atlas: &mut Atlas) {
        if self.sources[0].node.is(&patch.now) && self.sources[1].node.is(&patch.before) {
            return;
        }
        // After a step, what was now is before.
        let source = |node: &Node| {
            let known = self.sources.iter().find(|source| source.node.is(node));
            Source { node: node.clone(), bitmaps: known.map_or_else(|| shrinker.bitmaps(node), |known| known.bitmaps) }
        };
        let sources = [&patch.now, &patch.before].map(source);
        if sources.iter().zip(self.sources.iter()).any(|(new, old)| new.bitmaps != old.bitmaps) {
            atlas.paint(self.slot, [sources[0].bitmaps, sources[1].bitmaps], colouring.clone());
        }
        *self.sources = sources;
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
