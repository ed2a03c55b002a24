//! The board as sprites. Each tile shows a square of cells from a shared atlas, so Bevy draws them as instances of
//! one batch, and the cost follows the screen.
//!
//! Its systems read [`Population`], [`Viewport`], [`Ghost`] and [`Palette`], and run only when those change.
//!
//! A texel is a cell, or a block of them when zoomed out. Its shade is one byte for how full it is and how long it has
//! been alive or dead, and a scheme is a colour for each shade. Only tiles whose subtree changed are shaded and uploaded.
//! Close up, dead cells lie beneath wide lines in the background's colour, which leave a dot of each.

mod atlas;
mod gaps;
mod layer;
mod resources;

use bevy::prelude::*;

use super::FrameSystems;
use super::population::Population;
use super::timings::{Part, Timings};
use crate::picture::raster::Scene;
use crate::picture::{Colouring, Rgb, Scheme, StateStyles, Traces};
use crate::rule::Rule;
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
        sync_inks.run_if(resource_changed::<Population>.or_eager(resource_changed::<Palette>)),
        sync_cells.run_if(resource_changed::<Population>.or_eager(view_changed)),
        sync_ghost.run_if(resource_changed::<Ghost>.or_eager(view_changed).or_eager(resource_changed::<StateInks>)),
        fade_ghost.run_if(any_with_component::<GhostTile>),
        gaps::sync_gaps.run_if(view_changed),
    );
    app.init_resource::<atlas::Atlas>()
        .init_resource::<Viewport>()
        .init_resource::<Ghost>()
        .init_resource::<StateInks>()
        .init_resource::<Palette>()
        .add_systems(Update, systems.chain().in_set(FrameSystems::Board));
}

/// How the rule's states look, if it has more than two. It follows from the population and the palette.
#[derive(Resource, Default)]
struct StateInks {
    rule: Rule,
    state_styles: Option<StateStyles>,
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

fn sync_inks(population: Res<Population>, palette: Res<Palette>, mut states: ResMut<StateInks>) {
    if palette.is_changed() || states.rule != population.rule {
        *states = StateInks {
            rule: population.rule.clone(),
            state_styles: StateStyles::new(&population.rule, &palette.board),
        };
    }
}

fn sync_cells(
    population: Res<Population>,
    palette: Res<Palette>,
    states: Res<StateInks>,
    timings: Res<Timings>,
    mut canvas: Canvas,
    mut layers: Local<[Layer; 2]>,
) {
    let [cells, dots] = &mut *layers;
    let traces = population.traces();
    let view = canvas.viewport.view.clone();
    let scene = Scene::new(&view, &traces, states.state_styles.as_ref());
    let by_past = || Colouring::new(traces.scheme(), &palette.board, view.zoom());
    let all = scene.state_styles.map_or_else(by_past, |state_styles| state_styles.colouring.clone()).0.map(opaque);
    let look = |colours: Colours, depth: Depth| Look { scene, colours, depth: depth.z(), marker: CellTile };
    timings.measure(Part::Draw, || {
        // Close up, the dead lie beneath the margins, which leave a dot of each.
        if view.zoom().has_gaps() && scene.state_styles.is_none() && !scene.has_fine_detail() {
            dots.update(&look(all, Depth::Dots), &mut canvas);
            cells.update(&look(cells_only(scene, |shade| all[shade]), Depth::Cells), &mut canvas);
        } else {
            dots.clear(&mut canvas);
            cells.update(&look(all, Depth::Cells), &mut canvas);
        }
    });
}

fn cells_only(scene: Scene, colour_of: impl Fn(usize) -> Rgba) -> Colours {
    std::array::from_fn(|index| if scene.is_cell(index as u8) { colour_of(index) } else { CLEAR })
}

fn sync_ghost(
    ghost: Res<Ghost>,
    palette: Res<Palette>,
    states: Res<StateInks>,
    timings: Res<Timings>,
    mut canvas: Canvas,
    mut layer: Local<Layer>,
) {
    if ghost.cells.is_empty() {
        return layer.clear(&mut canvas);
    }
    let traces = Traces::new(Scheme::Changes, &ghost.cells);
    let view = canvas.viewport.view.clone();
    let scene = Scene::new(&view, &traces, states.state_styles.as_ref());
    let colours = cells_only(scene, |shade| {
        opaque(scene.state_styles.map_or(palette.ghost, |state_styles| state_styles.colouring.0[shade]))
    });
    let look = Look { scene, colours, depth: Depth::Ghost.z(), marker: GhostTile };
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
