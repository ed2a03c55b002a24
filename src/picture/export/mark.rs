//! What is drawn over the cells of an exported picture.

use crate::font::Font;
use crate::picture::Pixels;

/// Its colour is one of the picture's shades.
pub enum Mark {
    Box {
        corner: Pixels,
        size: Pixels,
        shade: u8,
    },
    Line {
        points: Vec<[f32; 2]>,
        width: i64,
        shade: u8,
    },
    /// Each dot of the font is `scale` pixels wide.
    Text {
        text: String,
        font: Font,
        scale: i64,
        middle: [f32; 2],
        shade: u8,
    },
}
