//! Labels and arrows on the board, and the lanes of the shape in hand.

use bevy_egui::egui::{Color32, FontId, Painter, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::canvas::{Canvas, ink};
use super::style::colour;
use crate::picture::notes::{NoteShape, arrow_strokes, placed};
use crate::sandbox::Sandbox;

const PADDING: Vec2 = vec2(6.0, 3.0);
const TEXT_SIZE: f32 = 14.0;

pub fn paint(ui: &Ui, sandbox: &Sandbox, canvas: &Canvas) {
    let painter = ui.painter_at(canvas.rect);
    let ink = ink(sandbox);
    let width = (canvas.rect.width() - 40.0).max(40.0);
    let galley_of = |text: &str| painter.layout(text.into(), FontId::proportional(TEXT_SIZE), ink, width);
    let size_of = |text: &str| ((galley_of(text).size() + 2.0 * PADDING) * ui.pixels_per_point()).into();
    for note in placed(sandbox.tab().notes(), canvas.view, &sandbox.world().generation, size_of) {
        let at = canvas.point_of(note.at);
        match note.shape {
            NoteShape::ArrowTo(to) => arrow(&painter, [at, canvas.point_of(to)], ink),
            NoteShape::Label(text, _) => {
                let galley = galley_of(text);
                let words = Rect::from_center_size(at, galley.size());
                painter.rect_filled(
                    words.expand2(PADDING),
                    5.0,
                    colour(sandbox.palette().background).gamma_multiply(0.8),
                );
                painter.galley(words.min, galley, ink);
            }
        }
    }
    if let Some(ends) = sandbox.tools().arrow() {
        arrow(&painter, ends.map(|cell| canvas.middle_of(cell)), ink);
    }
    if sandbox.library().held().is_some() {
        let hand = sandbox.tools().hand(sandbox.tab());
        for ends in sandbox.library().arrows() {
            arrow(&painter, ends.each_ref().map(|end| canvas.middle_of(&(end + &hand))), ui.visuals().warn_fg_color);
        }
    }
}

pub fn arrow(painter: &Painter, [from, to]: [Pos2; 2], hue: Color32) {
    let head = (from.distance(to) / 3.0).min(12.0);
    for ends in arrow_strokes(from.into(), to.into(), head) {
        painter.line_segment(ends.map(Pos2::from), Stroke::new(1.8, hue));
    }
}
