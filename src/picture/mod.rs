//! From cells to pixels: for the board, thumbnails, PNG and GIF.

mod coverage;
pub mod export;
mod hexagons;
mod inks;
pub mod notes;
mod palette;
pub mod raster;
mod scheme;
pub mod shade;
mod traces;
mod view;
mod zoom;

pub use coverage::{PATCH_SIDE, Shrinker};
pub use inks::{Inks, state_colours};
pub use palette::{Palette, Rgb, Theme, rgb};
pub use scheme::{Colouring, Meaning, Scheme};
pub use traces::{MAX_ENVELOPE_GENERATIONS, Replay, Traces};
pub use view::{Pixels, View};
pub use zoom::Zoom;
