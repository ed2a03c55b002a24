//! From cells to pixels: for the board, thumbnails, PNG and GIF.

pub mod export;
mod palette;
pub mod raster;
mod view;

pub use palette::{Palette, Rgb, Theme, rgb};
pub use view::{Pixels, View, Zoom};
