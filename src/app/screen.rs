//! The window's geometry, and what the panels leave to the board.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::picture::Pixels;

pub fn plugin(app: &mut App) {
    app.init_resource::<Screen>();
}

/// As the panels were last laid out.
#[derive(Resource, Default)]
pub struct Screen {
    pub context: Option<egui::Context>,
    /// The board, without its scroll bars, in egui's points.
    pub board: Option<egui::Rect>,
    pub has_dialog: bool,
    /// A dialog, a menu or a text field has the keys.
    pub is_captured: bool,
    /// The dialog that has the keys still lets the command search's chord through.
    pub yields_to_search: bool,
    /// A control has been reached with Tab, so Enter, Space and the arrows are its own.
    pub has_focus: bool,
    /// The next key is to become a shortcut.
    pub awaits_shortcut: bool,
    pub is_presenting: bool,
    /// A panel shows something that moves.
    pub is_animated: bool,
    /// Frames for which the board has kept its size.
    pub steady_frames: u32,
}

impl Screen {
    /// With no panels at all, up to 1,000 points across.
    #[cfg(test)]
    pub fn all_board() -> Self {
        let board = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(1000.0));
        Self { context: Some(default()), board: Some(board), ..default() }
    }

    /// Whether the board, and nothing on top of it, is at this position in the window.
    pub fn is_board_at(&self, window: &Window, position: Vec2) -> bool {
        let (Some(context), Some(board)) = (&self.context, self.board) else { return false };
        let point = egui::Pos2::from((position * window.scale_factor() / context.pixels_per_point()).to_array());
        let is_covered = context.layer_id_at(point).is_some_and(|layer| layer.order != egui::Order::Background);
        board.contains(point) && !is_covered && !self.has_dialog && !egui::Popup::is_any_open(context)
    }
}

/// The window's middle in physical pixels: the origin of [`Pixels`].
pub fn middle(window: &Window) -> Vec2 {
    (window.physical_size() / 2).as_vec2()
}

pub fn pixels_at(window: &Window, position: Vec2) -> Pixels {
    // Logical positions are rounded, so a whole pixel can come back a hair short.
    (position * window.scale_factor() + 0.01 - middle(window)).floor().to_array().map(|pixel| pixel as i64)
}
