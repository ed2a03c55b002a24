//! The board as sprites. Each tile shows a square of cells from a shared atlas, so Bevy draws them
//! as instances of one batch, and the cost follows the screen.

mod atlas;
mod layer;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::window::PrimaryWindow;

use super::FrameSystems;
use super::timings::{Part, Timings};
use crate::pattern::Pattern;
use crate::picture::raster::{self, PATCH_SIDE};
use crate::picture::{Pixels, Rgb};
use crate::sandbox::Sandbox;
use atlas::Atlas;
use layer::Layer;

/// In radians a second.
const SHIMMER_RATE: f32 = 5.0;
/// A shape that waits in the middle of the view must not pass for live cells.
const WAITING_OPACITY: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_plugins(atlas::plugin).add_systems(Update, sync_sprites.in_set(FrameSystems::Board));
}

#[derive(Component)]
struct BoardSprite;

#[derive(Default)]
struct Layers {
    cells: Layer,
    ghost: Layer,
}

/// A sprite, its top-left corner, its size in pixels and its depth.
type Piece = (Sprite, Pixels, Pixels, f32);

fn colour([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

fn sync_sprites(
    mut commands: Commands,
    (sandbox, window): (NonSend<Sandbox>, Single<&Window, With<PrimaryWindow>>),
    (time, timings): (Res<Time<Real>>, Res<Timings>),
    (mut atlas, mut images, mut background): (ResMut<Atlas>, ResMut<Assets<Image>>, ResMut<ClearColor>),
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<BoardSprite>>,
    mut layers: Local<Layers>,
) {
    timings.measure(Part::Draw, || {
        background.0 = colour(sandbox.palette().background);
        let ghost_opacity = match sandbox.pointer {
            None => WAITING_OPACITY,
            Some(_) if sandbox.options.calm => 0.65,
            Some(_) => 0.65 + 0.2 * (time.elapsed_secs_wrapped() * SHIMMER_RATE).sin(),
        };
        let pieces = layers.pieces(&sandbox, ghost_opacity, &mut atlas, &mut images);
        let (scale, odd_half) =
            (window.scale_factor(), window.physical_size().as_vec2() / 2.0 - super::screen::middle(&window));
        let mut pool = pool.iter_mut();
        for (mut sprite, [x, y], [width, height], depth) in pieces {
            sprite.custom_size = Some(Vec2::new(width as f32, height as f32) / scale);
            let place = Transform::from_xyz((x as f32 - odd_half.x) / scale, (odd_half.y - y as f32) / scale, depth);
            match pool.next() {
                Some((_, mut old_sprite, mut old_place)) => (*old_sprite, *old_place) = (sprite, place),
                None => drop(commands.spawn((BoardSprite, sprite, place, Anchor::TOP_LEFT))),
            }
        }
        pool.for_each(|(spare, ..)| commands.entity(spare).despawn());
    });
}

impl Layers {
    fn pieces(
        &mut self,
        sandbox: &Sandbox,
        ghost_opacity: f32,
        atlas: &mut Atlas,
        images: &mut Assets<Image>,
    ) -> Vec<Piece> {
        let (view, palette, nothing) = (&sandbox.desk.view, sandbox.palette(), Pattern::default());
        let opaque = |[red, green, blue]: Rgb| [red, green, blue, 255];
        let ghost = sandbox.ghost().unwrap_or_default();
        let ghost_colours = [[0; 4], opaque(sandbox.options.palette.born), [0; 4], [0; 4]];
        let layers = [
            (&mut self.cells, [&sandbox.world().cells, &sandbox.desk.previous], palette.by_state().map(opaque), 1.0),
            (&mut self.ghost, [&ghost, &nothing.translated(ghost.centre())], ghost_colours, ghost_opacity),
        ];
        let mut pieces = Vec::new();
        for ((layer, cells, colours, opacity), depth) in layers.into_iter().zip([0.0, 1.0]) {
            for (slot, corner) in layer.update(view, cells, colours, atlas, images) {
                let sprite = Sprite { color: Color::WHITE.with_alpha(opacity), ..atlas.sprite(slot) };
                pieces.push((sprite, corner, [PATCH_SIDE as i64 * view.texel(); 2], depth + slot.depth()));
            }
        }
        let [min, max] = view.canvas();
        let ([columns, rows], line) =
            (raster::gaps(view, [min, max]), Sprite { color: colour(palette.grid), ..default() });
        pieces.extend(columns.into_iter().map(|x| (line.clone(), [x, min[1]], [1, max[1] - min[1]], 2.0)));
        pieces.extend(rows.into_iter().map(|y| (line.clone(), [min[0], y], [max[0] - min[0], 1], 2.0)));
        pieces
    }
}
