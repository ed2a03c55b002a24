//! A PNG, with its pattern inside.

use std::io::Write;

use super::indexed_image::IndexedImage;
use super::{ExportError, Picture, still};
use crate::engine::Settings;
use crate::format::{Document, PngChunkWriter, Written};
use crate::job::Pace;

pub async fn encode(picture: &Picture, settings: Settings, pace: &Pace) -> Result<Written, ExportError> {
    const ROWS_AT_ONCE: usize = 64;
    let IndexedImage { size: [width, height], pixels, palette } = still::draw(picture, settings, pace).await?;
    let palette = palette.as_flattened();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut embedded = PngChunkWriter::default();
    for band in pixels.chunks(ROWS_AT_ONCE * width as usize) {
        stream.write_all(band)?;
        embedded.add_pixels(band, palette);
        pace.yield_if_due().await;
    }
    stream.finish()?;
    let mut notes = Vec::new();
    match embedded.chunk(Document { world: picture.world.clone(), about: picture.about.clone() }, pace).await {
        Some(chunk) => writer.write_text_chunk(&chunk)?,
        None => notes.push("the pattern is too large to go inside the picture, so save it too".into()),
    }
    writer.finish()?;
    Ok(Written { bytes, notes })
}
