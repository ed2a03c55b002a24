//! The cards that lead through a puzzle, a lesson or a tour.

mod puzzle;
pub mod tour;

use bevy_egui::egui::{FontId, RichText};

use super::context::PanelContext;
pub use puzzle::PuzzleCard;

fn prose_font(context: &PanelContext) -> FontId {
    FontId::proportional(if context.is_for_thumbs { 14.5 } else { 16.5 })
}

fn prose(context: &PanelContext, text: impl Into<String>) -> RichText {
    RichText::new(text).font(prose_font(context))
}
