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
use crate::picture::{Colouring, Rgb, Scheme, Traces, shade};
use atlas::{Colours, Rgba};
use layer::{Canvas, Layer, Look};
use resources::{Depth, colour};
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
    mut layers: Local<[Layer; 2]>,
) {
    let [cells, dots] = &mut *layers;
    let traces = &population.traces();
    let zoom = canvas.viewport.view.zoom();
    let all = Colouring::new(traces.scheme(), &palette.board, zoom).0.map(opaque);
    let look = |colours: Colours, depth: Depth| Look { traces, colours, depth: depth.z(), marker: CellTile };
    timings.measure(Part::Draw, || {
        // Close up, the dead lie beneath the margins, which leave a dot of each.
        if zoom.has_gaps() {
            dots.update(&look(all, Depth::Dots), &mut canvas);
            cells.update(&look(live_only(|shade| all[shade]), Depth::Cells), &mut canvas);
        } else {
            dots.clear(&mut canvas);
            cells.update(&look(all, Depth::Cells), &mut canvas);
        }
    });
}

fn live_only(colour_of: impl Fn(usize) -> Rgba) -> Colours {
    std::array::from_fn(|index| if shade::is_alive(index as u8) { colour_of(index) } else { CLEAR })
}

fn sync_ghost(
    ghost: Res<Ghost>,
    palette: Res<Palette>,
    timings: Res<Timings>,
    mut canvas: Canvas,
    mut layer: Local<Layer>,
) {
    let traces = &Traces::new(Scheme::Changes, &ghost.cells);
    let look =
        Look { traces, colours: live_only(|_| opaque(palette.ghost)), depth: Depth::Ghost.z(), marker: GhostTile };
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
