//! A picture in memory, with a palette.

use super::mark::Mark;
use crate::font::Font;
use crate::job::Pace;
use crate::picture::{Pixels, Rgb};

/// No side of a preview is longer.
const MAX_PREVIEW_SIDE: usize = 480;

/// Pixels row by row, as indices into a palette.
pub struct IndexedImage {
    pub size: Pixels,
    pub pixels: Vec<u8>,
    pub palette: [Rgb; 256],
}

/// A small copy of one frame.
pub struct PreviewFrame {
    pub size: [usize; 2],
    pub pixels: Vec<Rgb>,
    /// The size of the frame itself.
    pub full_size: Pixels,
    /// How long it shows.
    pub seconds: f32,
}

impl IndexedImage {
    pub fn draw_mark(&mut self, mark: &Mark) {
        match mark {
            &Mark::Box { corner, size, shade } => self.fill(corner, size, shade),
            Mark::Line { points, width, shade } => {
                points.windows(2).for_each(|ends| self.line([ends[0], ends[1]], *width, *shade))
            }
            Mark::Text { text, font, scale, middle, shade } => self.write(text, *font, *scale, *middle, *shade),
        }
    }

    /// Whatever falls outside is left out.
    fn fill(&mut self, [left, top]: Pixels, [width, height]: Pixels, shade: u8) {
        let columns = left.clamp(0, self.size[0]) as usize..(left + width).clamp(0, self.size[0]) as usize;
        for y in top.max(0)..(top + height).min(self.size[1]) {
            self.pixels[(y * self.size[0]) as usize..][columns.clone()].fill(shade);
        }
    }

    fn line(&mut self, [from, to]: [[f32; 2]; 2], width: i64, shade: u8) {
        const MAX_STEPS: f32 = 40_000.0;
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).clamp(1.0, MAX_STEPS).ceil();
        for step in 0..=steps as usize {
            let along = |axis: usize| from[axis] + (to[axis] - from[axis]) * step as f32 / steps - width as f32 / 2.0;
            self.fill([along(0).round() as i64, along(1).round() as i64], [width; 2], shade);
        }
    }

    /// Draws text centred on `middle`, with each dot of the font `scale` pixels wide.
    fn write(&mut self, text: &str, font: Font, scale: i64, middle: [f32; 2], shade: u8) {
        let size = font.size_of(text) * scale;
        let [left, top] = [middle[0] as i64 - size.x / 2, middle[1] as i64 - size.y / 2];
        for dot in font.dots(text) {
            self.fill([left + dot.x * scale, top + dot.y * scale], [scale; 2], shade);
        }
    }

    /// Each pixel of the copy is the mean of a square.
    pub async fn shrunk(&self, seconds: f32, pace: &Pace) -> PreviewFrame {
        let [width, height] = self.size.map(|side| side as usize);
        let factor = width.max(height).div_ceil(MAX_PREVIEW_SIDE).max(1);
        let size = [width.div_ceil(factor), height.div_ceil(factor)];
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        for band in self.pixels.chunks(width * factor) {
            let mut sums = vec![([0; 3], 0); size[0]];
            for row in band.chunks(width) {
                for ((sum, count), shades) in sums.iter_mut().zip(row.chunks(factor)) {
                    for colour in shades.iter().map(|&shade| self.palette[usize::from(shade)]) {
                        *sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
                        *count += 1;
                    }
                }
            }
            pixels.extend(sums.into_iter().map(|(sum, count)| sum.map(|channel| (channel / count) as u8)));
            pace.yield_if_due().await;
        }
        PreviewFrame { size, pixels, full_size: self.size, seconds }
    }
}
