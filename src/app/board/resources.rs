//! What the board shows, beside the population.

use bevy::prelude::*;

use crate::pattern::Pattern;
use crate::picture::{self, Pixels, Rgb, Theme, View};

/// Which cells are where in the window.
#[derive(Resource, PartialEq)]
pub struct Viewport {
    pub view: View,
    /// Physical pixels to a logical one.
    pub scale: f32,
    /// Half a pixel on an axis with an odd number of them, where the camera's middle is not the view's.
    pub odd_half: Vec2,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { view: View::new([1, 1]), scale: 1.0, odd_half: Vec2::ZERO }
    }
}

impl Viewport {
    /// Where a sprite goes whose top-left corner is at this pixel.
    pub(super) fn place(&self, [x, y]: Pixels, depth: f32) -> Transform {
        Transform::from_xyz((x as f32 - self.odd_half.x) / self.scale, (self.odd_half.y - y as f32) / self.scale, depth)
    }

    pub(super) fn size(&self, [width, height]: Pixels) -> Vec2 {
        Vec2::new(width as f32, height as f32) / self.scale
    }
}

/// What lies over what, from the bottom.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    Dots,
    Margins,
    Cells,
    Ghost,
    Gaps,
}

impl Depth {
    pub(super) fn z(self) -> f32 {
        f32::from(self as u8)
    }
}

/// Cells that are not yet part of the world.
#[derive(Resource, Default)]
pub struct Ghost {
    pub cells: Pattern,
    /// It does not follow the pointer: it floats as the selection, or waits in the middle of the view.
    pub is_waiting: bool,
}

impl Ghost {
    /// Only under the pointer, so that a window left alone comes to rest.
    pub fn shimmers(&self, palette: &Palette) -> bool {
        !self.cells.is_empty() && !self.is_waiting && !palette.is_calm
    }
}

impl PartialEq for Ghost {
    fn eq(&self, other: &Self) -> bool {
        self.cells.is(&other.cells) && self.is_waiting == other.is_waiting
    }
}

/// The board's colours.
#[derive(Resource, PartialEq)]
pub struct Palette {
    pub board: picture::Palette,
    pub ghost: Rgb,
    pub is_calm: bool,
}

impl Default for Palette {
    fn default() -> Self {
        let board = Theme::default().palette();
        Self { board, ghost: board.born, is_calm: false }
    }
}

pub(super) fn colour([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}
