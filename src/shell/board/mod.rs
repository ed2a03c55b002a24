//! What egui draws over the board's sprites.

mod arrow;
mod canvas;
pub mod messages;
pub mod placing;
mod scrollbars;

use egui::{Rect, Ui};

use super::bars;
use crate::shell::{PRESENT, PanelContext};
use arrow::Arrow;
pub use canvas::{Canvas, WindowPixels, caption_layer, paint_arrow};
use scrollbars::Scrollbars;

#[derive(Default)]
pub struct Overlays {
    scrollbars: Scrollbars,
    arrow: Arrow,
}

impl Overlays {
    /// Gives the part of the window where the pointer works on the board.
    pub fn show(&mut self, ui: &Ui, context: &mut PanelContext, window: WindowPixels) -> Rect {
        let canvas = Canvas::claim(ui, context, window);
        bars::paint_mirrors(ui, context, &canvas);
        canvas.show(ui, context);
        messages::show_progress(ui, context, &canvas.cards);
        for feature in context.features {
            (feature.overlay)(ui, context, &canvas);
        }
        placing::show(ui, context, &canvas);
        messages::show_notices(ui, context, &canvas.cards);
        if context.is_on(PRESENT) {
            return canvas.rect;
        }
        let board = self.scrollbars.show(ui, context, canvas.rect);
        self.arrow.show(ui, context, &canvas, self.scrollbars.bounds());
        board
    }
}
