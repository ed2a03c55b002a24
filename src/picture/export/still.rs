//! A PNG of the present generation, or of a strip of generations.

use std::io::Write;

use super::frame_source::FrameSource;
use super::framing::AvailableSize;
use super::indexed_image::IndexedImage;
use super::{ExportError, MAX_SIDE, Picture};
use crate::engine::Settings;
use crate::font;
use crate::format::{Document, PngChunkWriter, Written};
use crate::job::Pace;
use crate::number::readable;

/// In a strip, in pixels: the gap between panels, the caption beneath each, and a panel's own size.
const GUTTER: i64 = 14;
const CAPTION_HEIGHT: i64 = 26;
const USUAL_PANEL_SIDE: i64 = 380;
const LEAST_PANEL_SIDE: i64 = 16;

pub async fn draw(picture: &Picture, settings: Settings, pace: &Pace) -> Result<IndexedImage, ExportError> {
    match picture.options.strip {
        Some(panels) => strip(picture, panels, settings, pace).await,
        None => Ok(FrameSource::new(picture, 1, None, picture.room(), settings, pace).await?.draw(pace).await),
    }
}

async fn strip(picture: &Picture, panels: u64, settings: Settings, pace: &Pace) -> Result<IndexedImage, ExportError> {
    let rows = panels.div_ceil(if panels > 12 { 6 } else { 4 });
    let grid = [panels.div_ceil(rows) as i64, rows as i64];
    let extra = [GUTTER, GUTTER + CAPTION_HEIGHT];
    let room = match picture.room() {
        AvailableSize::Exactly(size) => {
            AvailableSize::Exactly([0, 1].map(|axis| (size[axis] - GUTTER) / grid[axis] - extra[axis]))
        }
        AvailableSize::About(_) => AvailableSize::About(USUAL_PANEL_SIDE),
    };
    if matches!(room, AvailableSize::Exactly([width, height]) if width.min(height) < LEAST_PANEL_SIDE) {
        return Err(ExportError::SmallStrip);
    }
    let mut frame_source = FrameSource::new(picture, panels, None, room, settings, pace).await?;
    let mut panel = frame_source.draw(pace).await;
    let pitch = [0, 1].map(|axis| panel.size[axis] + extra[axis]);
    let size =
        picture.options.size.map_or([0, 1].map(|axis| pitch[axis] * grid[axis] + GUTTER), |size| size.map(i64::from));
    if size.iter().any(|&side| side > MAX_SIDE) {
        return Err(ExportError::LargeStrip);
    }
    let mut image = IndexedImage { size, pixels: vec![0; (size[0] * size[1]) as usize], palette: panel.palette };
    let ink = image.text_colour_on(0);
    for index in 0..panels as i64 {
        if index > 0 {
            frame_source.advance(pace).await?;
            panel = frame_source.draw(pace).await;
        }
        let place = if picture.options.is_backward { panels as i64 - 1 - index } else { index };
        let [left, top] = [place % grid[0] * pitch[0] + GUTTER, place / grid[0] * pitch[1] + GUTTER];
        image.fill([left - 1, top - 1], panel.size.map(|side| side + 2), ink);
        image.paste(&panel, [left, top]);
        let number = readable(frame_source.generation());
        let words =
            Some(format!("Generation {number}")).filter(|words| font::LARGE.size_of(words).x <= pitch[0] - GUTTER);
        let middle = [left + panel.size[0] / 2, top + panel.size[1] + CAPTION_HEIGHT / 2 + 2];
        image.write(&words.unwrap_or(number), font::LARGE, 1, middle.map(|pixel| pixel as f32), ink);
    }
    Ok(image)
}

pub async fn encode(picture: &Picture, settings: Settings, pace: &Pace) -> Result<Written, ExportError> {
    const ROWS_AT_ONCE: usize = 64;
    let IndexedImage { size: [width, height], pixels, palette } = draw(picture, settings, pace).await?;
    let palette = palette.as_flattened();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut cargo = PngChunkWriter::default();
    for band in pixels.chunks(ROWS_AT_ONCE * width as usize) {
        stream.write_all(band)?;
        cargo.add_pixels(band, palette);
        pace.yield_if_due().await;
    }
    stream.finish()?;
    let mut notes = Vec::new();
    match cargo.chunk(Document { world: picture.world.clone(), about: picture.about.clone() }, pace).await {
        Some(chunk) => writer.write_text_chunk(&chunk)?,
        None => notes.push("the pattern is too large to go inside the picture, so save it too".into()),
    }
    writer.finish()?;
    Ok(Written { bytes, notes })
}
