//! The tiles of one pattern that are on the screen. A tile is repainted only if its subtree changed, and its sprite
//! is touched only if it came, went or moved. Hexagons and icons need a texel for each pixel, and their tiles
//! lie fixed on the screen instead.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Colours, Paint, Slot};
use super::resources::Viewport;
use crate::pattern::{Node, Point};
use crate::picture::raster::{self, Patch, Scene};
use crate::picture::shade::Shades;
use crate::picture::{Downsampler, PATCH_SIDE, Pixels};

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
    pub scene: Scene<'a>,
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
    grain: Grain,
    paint: Option<Arc<Paint>>,
}

/// What one texel of a tile is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Grain {
    /// The past of a square that is `2^shift` cells wide.
    Shade {
        shift: usize,
    },
    State,
    #[default]
    Pixel,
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
        let scene = look.scene;
        let grain = match scene.state_styles {
            _ if scene.has_fine_detail() => Grain::Pixel,
            Some(_) => Grain::State,
            None => Grain::Shade { shift: scene.view.zoom().shift() },
        };
        let has_other_colours = self.paint.take_if(|paint| paint.colours != look.colours).is_some();
        if std::mem::replace(&mut self.grain, grain) != grain || has_other_colours {
            self.clear(canvas);
        }
        let paint = self.paint.get_or_insert_with(|| Paint::new(look.colours).into()).clone();
        let mut old_tiles = std::mem::take(&mut self.tiles);
        let mut show = |index: Point, corners: [Pixels; 2], shade: &mut dyn FnMut(&mut Tile) -> bool| {
            let old = old_tiles.remove(&index);
            let is_new = old.is_none();
            let mut tile = old.unwrap_or_else(|| Tile::spawn(corners, look, canvas));
            if shade(&mut tile) || is_new {
                canvas.atlas.paint(tile.slot, tile.shades.clone(), paint.clone());
            }
            tile.move_to(Placement::of(corners, tile.slot, look.depth, &canvas.viewport), canvas);
            self.tiles.insert(index, tile);
        };
        if grain == Grain::Pixel {
            each_square_of_pixels(scene, |corners @ [[x, y], _], shades| {
                show(Point::new(x, y), corners, &mut |tile| tile.take_on(shades.clone()));
            });
        } else {
            let mut downsampler = Downsampler::new(scene.view.zoom().shift());
            for Patch { index, corners, nodes } in raster::patches(scene.view, scene.view.canvas(), scene.traces) {
                show(index, corners, &mut |tile| tile.shade(&nodes, scene, &mut downsampler));
            }
        }
        remove(old_tiles, canvas);
    }

    pub fn clear(&mut self, canvas: &mut Canvas) {
        remove(std::mem::take(&mut self.tiles), canvas);
    }
}

/// Draws the canvas, and visits squares that cover it.
fn each_square_of_pixels(scene: Scene, mut visit: impl FnMut([Pixels; 2], &Shades)) {
    const SIDE: i64 = PATCH_SIDE as i64;
    let [min, max] = scene.view.canvas();
    let width = ((max[0] - min[0]) as usize).next_multiple_of(PATCH_SIDE);
    for top in (min[1]..max[1]).step_by(PATCH_SIDE) {
        let band = scene.render_region([[min[0], top], [min[0] + width as i64, top + SIDE]]);
        let rows = band.as_chunks::<PATCH_SIDE>().0;
        for (column, left) in (min[0]..max[0]).step_by(PATCH_SIDE).enumerate() {
            let shades = Shades(std::array::from_fn(|y| rows[y * width / PATCH_SIDE + column]));
            visit([[left, top], [left + SIDE, top + SIDE]], &shades);
        }
    }
}

fn remove(tiles: FxHashMap<Point, Tile>, canvas: &mut Canvas) {
    for tile in tiles.into_values() {
        canvas.atlas.release(tile.slot);
        canvas.commands.entity(tile.sprite).despawn();
    }
}

impl Placement {
    fn of([start, end]: [Pixels; 2], slot: Slot, depth: f32, viewport: &Viewport) -> Self {
        let size = viewport.size([end[0] - start[0], end[1] - start[1]]);
        Self { transform: viewport.place(start, depth + slot.depth()), size }
    }
}

impl Tile {
    /// A blank one.
    fn spawn<Marker: Component + Copy>(corners: [Pixels; 2], look: &Look<Marker>, canvas: &mut Canvas) -> Self {
        let slot = canvas.atlas.claim(&mut canvas.images);
        let placement = Placement::of(corners, slot, look.depth, &canvas.viewport);
        let sprite = Sprite { custom_size: Some(placement.size), ..canvas.atlas.sprite(slot) };
        let sprite = canvas.commands.spawn((look.marker, sprite, placement.transform, Anchor::TOP_LEFT)).id();
        Self { sprite, slot, placement, nodes: Vec::new(), shades: Shades::BLANK.into() }
    }

    /// Says whether the shades have changed.
    fn shade(&mut self, nodes: &[Node], scene: Scene, downsampler: &mut Downsampler) -> bool {
        let are_same =
            |ours: &[Node], theirs: &[Node]| ours.iter().map(Node::address).eq(theirs.iter().map(Node::address));
        let Some((latest, earlier)) = nodes.split_last().filter(|_| !are_same(&self.nodes, nodes)) else {
            return false;
        };
        if scene.state_styles.is_some() || self.nodes.is_empty() {
            self.nodes = nodes.into();
            return self.take_on(scene.shades(nodes, downsampler));
        }
        // After a step, all the pictures but one are already in the shades.
        let is_next = are_same(&self.nodes[1..], earlier) || are_same(&self.nodes, earlier);
        self.nodes = nodes.into();
        if is_next {
            return Arc::make_mut(&mut self.shades).add(latest, nodes.len(), downsampler);
        }
        // An envelope is a new pair in every generation.
        if let Ok(pair) = nodes.try_into() {
            return Arc::make_mut(&mut self.shades).replace(pair, downsampler);
        }
        self.take_on(Shades::of(nodes, downsampler))
    }

    /// Says whether they differ from those that it had.
    fn take_on(&mut self, shades: Shades) -> bool {
        let has_changed = *self.shades != shades;
        if has_changed {
            self.shades = shades.into();
        }
        has_changed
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
