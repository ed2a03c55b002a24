//! What a still picture is put together on, as pixels or as vectors.

use super::frame_source::Frame;
use super::indexed_image::IndexedImage;
use super::mark::Mark;
use crate::job::Pace;
use crate::picture::{Pixels, Rgb};

pub trait Sheet {
    /// In the colour of shade 0.
    fn blank(size: Pixels, palette: [Rgb; 256]) -> Self;

    fn draw(&mut self, mark: &Mark);

    /// The frame must fit.
    async fn paste(&mut self, frame: Frame<'_>, corner: Pixels, pace: &Pace);
}

impl Sheet for IndexedImage {
    fn blank(size: Pixels, palette: [Rgb; 256]) -> Self {
        Self { size, pixels: vec![0; (size[0] * size[1]) as usize], palette }
    }

    fn draw(&mut self, mark: &Mark) {
        self.draw_mark(mark);
    }

    async fn paste(&mut self, frame: Frame<'_>, [left, top]: Pixels, pace: &Pace) {
        let other = frame.flattened();
        for (y, row) in (top..).zip(other.pixels.chunks(other.size[0] as usize)) {
            self.pixels[(y * self.size[0] + left) as usize..][..row.len()].copy_from_slice(row);
            pace.yield_if_due().await;
        }
    }
}
