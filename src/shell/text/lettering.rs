//! Text that the system has drawn, in a script that the game's own font lacks.

/// The baseline lies this many times the font's size below the top of a line.
pub const BASELINE: f32 = 1.15;
/// A line is this many times the font's size high.
pub const LINE_HEIGHT: f32 = 1.7;

/// A line of text as the opacity of each pixel, row by row.
pub struct Lettering {
    pub width: usize,
    pub opacity: Vec<u8>,
}

/// Something that can draw any script, shaped and in the right order.
pub trait Letterer {
    /// `size` is the font's, in pixels. The line is [`line_height`] high.
    fn letter(&mut self, text: &str, size: f32) -> Lettering;
}

pub fn line_height(size: f32) -> usize {
    (size * LINE_HEIGHT).ceil() as usize
}
