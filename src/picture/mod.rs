//! From cells to pixels: for the board, thumbnails, PNG and GIF.

mod coverage;
pub mod export;
mod hexagons;
pub mod notes;
mod palette;
pub mod raster;
mod scheme;
pub mod shade;
mod state_styles;
mod traces;
mod view;
mod zoom;

pub use coverage::{Downsampler, PATCH_SIDE};
pub use palette::{Palette, Rgb, Theme, distance, rgb};
pub use scheme::{Colouring, LegendEntry, Scheme};
pub use state_styles::{StateStyles, state_colours};
pub use traces::{MAX_ENVELOPE_GENERATIONS, Replay, Traces};
pub use view::{Pixels, View};
pub use zoom::Zoom;
