//! The board as sprites. Each tile shows a square of cells from a shared atlas, so Bevy draws them as instances of
//! one batch, and the cost follows the screen.
//!
//! Its systems read [`Population`], [`Viewport`], [`Ghost`] and [`Palette`], and run only when those change.

mod atlas;
mod gaps;
mod layer;
mod resources;

use bevy::prelude::*;

use super::FrameSystems;
use super::population::Population;
use super::timings::{Part, Timings};
use crate::pattern::Pattern;
use crate::picture::Rgb;
use crate::picture::raster::Rgba;
use layer::{Canvas, Layer, Look};
use resources::colour;
pub use resources::{Ghost, Palette, Viewport};

const CLEAR: Rgba = [0; 4];
const GHOST_OPACITY: f32 = 0.65;
const SHIMMER_DEPTH: f32 = 0.2;
/// In radians a second.
const SHIMMER_RATE: f32 = 5.0;
/// A shape that waits in the middle of the view must not pass for live cells.
const WAITING_OPACITY: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_plugins((atlas::upload_plugin, sprites_plugin));
}

/// All but the uploads, which need a GPU.
fn sprites_plugin(app: &mut App) {
    let systems = (
        sync_background.run_if(resource_changed::<Palette>),
        sync_cells.run_if(resource_changed::<Population>.or_eager(view_changed)),
        sync_ghost.run_if(resource_changed::<Ghost>.or_eager(view_changed)),
        fade_ghost.run_if(any_with_component::<GhostTile>),
        gaps::sync_gaps.run_if(view_changed),
    );
    app.init_resource::<atlas::Atlas>()
        .init_resource::<Viewport>()
        .init_resource::<Ghost>()
        .init_resource::<Palette>()
        .add_systems(Update, systems.chain().in_set(FrameSystems::Board));
}

/// Marks a sprite of the population.
#[derive(Component, Clone, Copy)]
struct CellTile;

/// Marks a sprite of the ghost.
#[derive(Component, Clone, Copy)]
struct GhostTile;

fn view_changed(viewport: Res<Viewport>, palette: Res<Palette>) -> bool {
    viewport.is_changed() || palette.is_changed()
}

fn opaque([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, 255]
}

fn sync_background(palette: Res<Palette>, mut background: ResMut<ClearColor>) {
    background.0 = colour(palette.board.background);
}

fn sync_cells(
    population: Res<Population>,
    palette: Res<Palette>,
    timings: Res<Timings>,
    mut canvas: Canvas,
    mut layer: Local<Layer>,
) {
    let colours = palette.board.by_state().map(opaque);
    let look = Look { now: &population.cells, before: &population.previous, colours, depth: 0.0, marker: CellTile };
    timings.measure(Part::Draw, || layer.update(&look, &mut canvas));
}

fn sync_ghost(
    ghost: Res<Ghost>,
    palette: Res<Palette>,
    timings: Res<Timings>,
    mut canvas: Canvas,
    mut layer: Local<Layer>,
) {
    let nothing = Pattern::default().translated(ghost.cells.centre());
    let colours = [CLEAR, opaque(palette.ghost), CLEAR, CLEAR];
    let look = Look { now: &ghost.cells, before: &nothing, colours, depth: 1.0, marker: GhostTile };
    timings.measure(Part::Draw, || layer.update(&look, &mut canvas));
}

fn fade_ghost(
    ghost: Res<Ghost>,
    palette: Res<Palette>,
    time: Res<Time<Real>>,
    mut sprites: Query<&mut Sprite, With<GhostTile>>,
) {
    let opacity = if ghost.shimmers(&palette) {
        GHOST_OPACITY + SHIMMER_DEPTH * (time.elapsed_secs_wrapped() * SHIMMER_RATE).sin()
    } else if ghost.is_waiting {
        WAITING_OPACITY
    } else {
        GHOST_OPACITY
    };
    for mut sprite in &mut sprites {
        if sprite.color.alpha() != opacity {
            sprite.color.set_alpha(opacity);
        }
    }
}

#[cfg(test)]
mod tests;
