//! Traces a picture that shows no board into cells.

use image::imageops::thumbnail;
use image::{GrayImage, Luma, RgbaImage};

use super::colours::lightness;
use crate::format::PictureUse;
use crate::format::draft::Draft;
use crate::job::Pace;

/// The most cells that a tracing has on a side.
const MAX_SIDE: u32 = 2048;
const USUAL_SIDE: u32 = 200;

/// The rows of states. Unless the answers say otherwise, the size is moderate and what is darker than the mean is alive.
pub async fn trace(pixels: &RgbaImage, used: &mut PictureUse, draft: &mut Draft, pace: &Pace) -> Vec<Vec<u8>> {
    let step = pixels.width().max(pixels.height()).div_ceil(MAX_SIDE);
    let mut grey = GrayImage::new(pixels.width().div_ceil(step), pixels.height().div_ceil(step));
    let (most_width, most_height) = grey.dimensions();
    for y in 0..most_height {
        for x in 0..most_width {
            grey[(x, y)] = Luma([lightness(pixels[(x * step, y * step)])]);
        }
        pace.yield_if_due().await;
    }
    let mean = grey.iter().map(|&value| u64::from(value)).sum::<u64>().div_ceil(grey.len() as u64) as u8;
    let threshold = draft.answers.threshold.unwrap_or(mean);
    if draft.answers.traced_width > Some(most_width) {
        draft.warn(format!("it can be traced at most {most_width} cells across"));
    }
    let usual_width = most_width * USUAL_SIDE / most_width.max(most_height);
    let width = draft.answers.traced_width.unwrap_or(usual_width).clamp(1, most_width);
    let height = ((most_height * width + most_width / 2) / most_width).max(1);
    used.tracing = Some((width, threshold));
    let state = |value: &Luma<u8>| u8::from((value[0] < threshold) != draft.answers.is_inverted);
    let small = pace.aside(async move |_| thumbnail(&grey, width, height)).await;
    small.rows().map(|row| row.map(state).collect()).collect()
}
