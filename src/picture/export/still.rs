//! The layout of a still picture: the present generation, or a strip of generations.

use super::frame_source::FrameSource;
use super::framing::AvailableSize;
use super::mark::Mark;
use super::sheet::Sheet;
use super::{ExportError, MAX_SIDE, Picture};
use crate::engine::Settings;
use crate::font;
use crate::job::Pace;
use crate::number::readable;

/// In a strip, in pixels: the gap between panels, the caption beneath each, and a panel's own size.
const GUTTER: i64 = 14;
const CAPTION_HEIGHT: i64 = 26;
const USUAL_PANEL_SIDE: i64 = 380;
const LEAST_PANEL_SIDE: i64 = 16;
/// A slide with so many pixels for each panel has gaps and captions of twice the size.
const ROOMY_PANEL_SIDE: i64 = 340;

pub async fn draw<S: Sheet>(picture: &Picture, settings: Settings, pace: &Pace) -> Result<S, ExportError> {
    if let Some(panels) = picture.options.strip {
        return strip(picture, panels, settings, pace).await;
    }
    let frame_source = FrameSource::new(picture, 1, None, picture.room(), settings, pace).await?;
    let frame = frame_source.draw(pace).await;
    let mut sheet = S::blank(frame.image.size, frame.image.palette);
    sheet.paste(frame, [0, 0], pace).await;
    Ok(sheet)
}

async fn strip<S: Sheet>(picture: &Picture, panels: u64, settings: Settings, pace: &Pace) -> Result<S, ExportError> {
    let columns = picture.options.strip_columns(panels);
    let grid = [columns, panels.div_ceil(columns)].map(|count| count as i64);
    let given_size = picture.options.size.map(|size| size.map(i64::from));
    let is_roomy = given_size.is_some_and(|size| (0..2).all(|axis| size[axis] / grid[axis] >= ROOMY_PANEL_SIDE));
    let scale = 1 + i64::from(is_roomy);
    let [gutter, caption_height] = [GUTTER, CAPTION_HEIGHT].map(|pixels| pixels * scale);
    let extra = [gutter, gutter + caption_height];
    let room = match given_size.map(|size| [0, 1].map(|axis| (size[axis] - gutter) / grid[axis] - extra[axis])) {
        None => AvailableSize::About(USUAL_PANEL_SIDE),
        Some([width, height]) if width.min(height) < LEAST_PANEL_SIDE => return Err(ExportError::SmallStrip),
        Some(room) if picture.zoom.is_some() || picture.screen.is_some() => AvailableSize::Exactly(room),
        Some(room) => AvailableSize::AtMost(room),
    };
    let mut frame_source = FrameSource::new(picture, panels, None, room, settings, pace).await?;
    let first = frame_source.draw(pace).await.image;
    let pitch = [0, 1].map(|axis| first.size[axis] + extra[axis]);
    let needed = [0, 1].map(|axis| pitch[axis] * grid[axis] + gutter);
    let size = given_size.unwrap_or(needed);
    if size.iter().any(|&side| side > MAX_SIDE) {
        return Err(ExportError::LargeStrip);
    }
    if (0..2).any(|axis| needed[axis] > size[axis]) {
        return Err(ExportError::SmallStrip);
    }
    let mut sheet = S::blank(size, first.palette);
    let shade = first.text_colour_on(0);
    let last_generation = &picture.world.generation + &picture.stride * (panels - 1);
    let has_room = font::LARGE.size_of(&format!("Generation {}", readable(last_generation))).x * scale <= pitch[0];
    for index in 0..panels as i64 {
        let place = if picture.options.is_backward { panels as i64 - 1 - index } else { index };
        let place = [place % grid[0], place / grid[0]];
        let [left, top] = [0, 1].map(|axis| (size[axis] - needed[axis]) / 2 + place[axis] * pitch[axis] + gutter);
        sheet.draw(&Mark::Box { corner: [left - 1, top - 1], size: first.size.map(|side| side + 2), shade });
        sheet.paste(frame_source.draw(pace).await, [left, top], pace).await;
        let text = format!("{}{}", if has_room { "Generation " } else { "" }, readable(frame_source.generation()));
        let middle = [left + first.size[0] / 2, top + first.size[1] + caption_height / 2 + 2 * scale];
        sheet.draw(&Mark::Text { text, font: font::LARGE, scale, middle: middle.map(|pixel| pixel as f32), shade });
        frame_source.advance(pace).await?;
    }
    Ok(sheet)
}
