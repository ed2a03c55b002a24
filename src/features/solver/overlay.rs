//! What the solver draws on the board: its box, the painted cells, its attempt and its proposal.

use egui::{Color32, Painter, Shape, Stroke, StrokeKind, Ui};

use super::finder::Finder;
use super::search::{self, Stage};
use super::{FIND_PATTERN, card};
use crate::pattern::{Pattern, Point};
use crate::shell::{Canvas, PanelContext, success};

/// More would slow the frame.
const MAX_GHOST_CELLS: usize = 20_000;

pub fn paint(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    let painter = ui.painter_at(canvas.rect);
    let ink = context.ink();
    if let Some(finder) = context.tab.state.get().filter(|_| context.is_on(FIND_PATTERN)) {
        paint_box(ui, &painter, canvas, finder, ink);
    }
    let Some(search) = search::of(context.tab) else { return };
    match &search.stage {
        Stage::Working(work) if !context.options.calm => {
            ghost(&painter, canvas, &work.attempt, ink.gamma_multiply(0.22), Stroke::NONE);
        }
        Stage::Proposed { cells, .. } => ghost(&painter, canvas, cells, ink.gamma_multiply(0.3), Stroke::new(1.0, ink)),
        _ => {}
    }
    if !context.has_dialog {
        let width = canvas.cards.room_beside(40.0).min(330.0);
        canvas.cards.add(ui, "solver", |ui| card::show(ui, context, search, width));
    }
}

fn ghost(painter: &Painter, canvas: &Canvas, cells: &Pattern, fill: Color32, outline: Stroke) {
    let visible = cells.inside(&canvas.view.visible()).compact();
    let outline = if canvas.cell_side() >= 5.0 { outline } else { Stroke::NONE };
    for (x, y) in visible.cells().take(MAX_GHOST_CELLS) {
        let square = canvas.square_of(&visible.centre().offset(x, y));
        painter.rect(square.shrink(square.width() * 0.08), 0.0, fill, outline, StrokeKind::Inside);
    }
}

/// A cell that must be alive has a ring, and one that must be dead a cross.
fn paint_box(ui: &Ui, painter: &Painter, canvas: &Canvas, Finder { wanted, phase, .. }: &Finder, ink: Color32) {
    if let Some(corners) = canvas.corners_of(&wanted.area) {
        painter.add(Shape::closed_line(corners.into(), Stroke::new(1.5, ink)));
    }
    for painted in wanted.painted.iter().filter(|painted| painted.phase == *phase).take(MAX_GHOST_CELLS) {
        let cell: Point = wanted.area.min.offset(painted.cell.x, painted.cell.y);
        let square = canvas.square_of(&cell);
        let mark = square.shrink(square.width() * 0.22);
        if painted.is_alive {
            painter.circle_stroke(mark.center(), mark.width() / 2.0, Stroke::new(2.0, success(ui)));
        } else {
            let stroke = Stroke::new(2.0, ui.visuals().error_fg_color);
            painter.line_segment([mark.left_top(), mark.right_bottom()], stroke);
            painter.line_segment([mark.right_top(), mark.left_bottom()], stroke);
        }
    }
}
