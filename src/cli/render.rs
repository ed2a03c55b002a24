//! `render`: draws a pattern as a PNG or an animated GIF.

use dashu_int::UBig;

use super::arguments::Render;
use super::error::CliError;
use super::progress::with_progress;
use super::{input, output};
use crate::engine::Evolver;
use crate::job::Pace;
use crate::picture::export::{Kind, Picture};
use crate::world::World;

pub fn render(options: &Render) -> Result<(), CliError> {
    let kind = output::picture_kind(&options.output)?;
    let start = input::open_one(&options.input, Some(&options.output))?.world;
    let bytes = with_progress("Drawing", async |pace| draw(&start, kind, options, pace).await)?;
    output::save_bytes(&bytes, &options.output)
}

/// Advances the world, and gives the bytes of its picture.
async fn draw(start: &World, kind: Kind, options: &Render, pace: &Pace) -> Result<Vec<u8>, CliError> {
    let settings = options.engine.settings();
    let mut evolver = Evolver::new(settings);
    // The last generation is a step of its own, since the colours show what it changed.
    let last_step = options.generations.clone().min(UBig::ONE);
    let earlier_steps = &options.generations - &last_step;
    let before = evolver.advance(start, &earlier_steps, pace).await.finished().map_err(CliError::job)?;
    let world = evolver.advance(&before, &last_step, pace).await.finished().map_err(CliError::job)?;
    let picture = Picture {
        world,
        before: before.cells,
        area: None,
        zoom: options.zoom,
        palette: options.theme.palette(),
        frames: options.frames,
        stride: options.step.clone(),
    };
    picture.encode(kind, settings, pace).await.map_err(CliError::job)
}
