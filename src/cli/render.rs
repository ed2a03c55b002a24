//! `render`: draws a pattern as a PNG, an SVG or an animated GIF.

use super::arguments::RenderArgs;
use super::error::CliError;
use super::progress::with_progress;
use super::{input, output, stamps};
use crate::api::Area;
use crate::format::{Format, Written};
use crate::job::Pace;
use crate::picture::export::{ExportError, ExportOptions, FINAL_HOLD, Kind, Picture};
use crate::picture::{MAX_ENVELOPE_GENERATIONS, Replay, Scheme, Traces};

pub fn render(options: &RenderArgs) -> Result<(), CliError> {
    let kind = output::picture_kind(&options.output)?;
    if kind == Kind::Gif && options.strip.is_some() {
        return Err(CliError::job(ExportError::AnimatedStrip));
    }
    let start = if options.stamps {
        Picture::of_stamps(stamps::collect(input::open_list(&options.input, &options.output)?, options.columns)?)
    } else {
        // A PNG carries its pattern as a `.viv` file.
        let format = (kind == Kind::Png).then_some(Format::Viv);
        Picture::of(input::open_one(&options.input, Some(input::Output { path: &options.output, format }))?)
    };
    let written = with_progress("Drawing", async |pace| draw(start, kind, options, pace).await)?;
    output::save_written(&written, &options.output)
}

/// Advances the world, and gives its picture.
async fn draw(start: Picture, kind: Kind, options: &RenderArgs, pace: &Pace) -> Result<Written, CliError> {
    let settings = options.engine.settings();
    if options.scheme == Scheme::Envelope && options.generations > MAX_ENVELOPE_GENERATIONS.into() {
        return Err(CliError::job(ExportError::LongEnvelope));
    }
    let mut traces = Traces::new(options.scheme, &start.world.cells);
    // Cells that are read from a file count as having survived.
    traces.push(&start.world.cells);
    let mut replay = Replay::new(start.world.clone(), traces, settings);
    replay.trace_to(&(&start.world.generation + &options.generations), pace).await.map_err(CliError::job)?;
    let picture = Picture {
        world: replay.world,
        about: start.about,
        traces: replay.traces,
        area: options.region.and_then(Area::rect).or(start.area),
        screen: None,
        zoom: options.zoom.or(start.zoom.filter(|_| options.size.is_none())),
        palette: options.theme,
        frames: options.frames,
        stride: options.step.clone(),
        options: ExportOptions {
            size: options.size,
            frames_a_second: options.fps,
            hold: options.hold.unwrap_or(if options.backward { FINAL_HOLD } else { 0.0 }),
            highlight: None,
            is_backward: options.backward,
            shows_labels: options.labels || options.stamps,
            shows_why: options.why,
            strip: options.strip,
            columns: options.columns,
            margin: options.margin,
        },
    };
    picture.encode(kind, settings, pace).await.map_err(CliError::job)
}
