//! A picture that shows no board, and how it is traced into cells.

use std::fmt;
use std::sync::Arc;

use image::imageops::thumbnail;
use image::{GrayImage, Luma, RgbaImage};

use super::colours::lightness;
use crate::format::{About, Document};
use crate::job::Pace;
use crate::pattern::Builder;
use crate::world::World;

/// The most cells that a tracing has on a side.
const MAX_SIDE: u32 = 2048;
const USUAL_SIDE: u32 = 200;

/// How light each part of the picture is. Clones share their pixels.
#[derive(Clone, PartialEq)]
pub struct Photo(Arc<GrayImage>);

/// How a photo becomes cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tracing {
    /// In cells. The height keeps the picture's aspect ratio.
    pub width: u32,
    /// What is darker than this, from 0 to 255, is alive.
    pub threshold: u8,
    /// Whether the light parts are alive instead.
    pub is_inverted: bool,
}

impl fmt::Debug for Photo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Photo({} x {})", self.0.width(), self.0.height())
    }
}

impl Photo {
    pub(super) async fn new(pixels: &RgbaImage, pace: &Pace) -> Self {
        let (width, height) = pixels.dimensions();
        let step = width.max(height).div_ceil(MAX_SIDE);
        let mut grey = GrayImage::new(width.div_ceil(step), height.div_ceil(step));
        for y in 0..grey.height() {
            for x in 0..grey.width() {
                grey[(x, y)] = Luma([lightness(pixels[(x * step, y * step)])]);
            }
            pace.yield_if_due().await;
        }
        Self(grey.into())
    }

    /// The widest that it can be traced: a cell for each of its pixels.
    pub fn most_width(&self) -> u32 {
        self.0.width()
    }

    /// The default tracing: a moderate size, with the parts alive that are darker than the mean.
    pub fn usual_tracing(&self) -> Tracing {
        let (width, height) = self.0.dimensions();
        let sum: u64 = self.0.iter().map(|&value| u64::from(value)).sum();
        let threshold = sum.div_ceil(self.0.len() as u64) as u8;
        Tracing { width: (width * USUAL_SIDE / width.max(height)).clamp(1, width), threshold, is_inverted: false }
    }

    /// The width and the height in cells.
    pub fn size(&self, tracing: Tracing) -> [u32; 2] {
        let width = tracing.width.clamp(1, self.most_width());
        [width, ((self.0.height() * width + self.0.width() / 2) / self.0.width()).max(1)]
    }

    /// Whether each cell is alive, row by row.
    pub fn cells(&self, tracing: Tracing) -> Vec<bool> {
        let [width, height] = self.size(tracing);
        let small = thumbnail(&*self.0, width, height);
        small.iter().map(|&value| (value < tracing.threshold) != tracing.is_inverted).collect()
    }

    /// Traces the photo into a world under Life.
    pub async fn trace(&self, tracing: Tracing, pace: &Pace) -> Document {
        let [width, _] = self.size(tracing);
        let mut builder = Builder::default();
        for (y, row) in self.cells(tracing).chunks(width as usize).enumerate() {
            for x in (0..row.len()).filter(|&x| row[x]) {
                builder.set(x as i64, y as i64);
            }
            pace.yield_if_due().await;
        }
        Document { world: World { cells: builder.finish(pace).await, ..World::default() }, about: About::default() }
    }
}
