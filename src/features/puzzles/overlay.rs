//! A puzzle's marks on the board: the zone, the areas of its goals, and the cell that is asked about.

use egui::{Align2, Color32, FontId, Painter, Shape, Stroke, Ui, vec2};

use super::attempt::Attempt;
use super::maker::Maker;
use super::puzzle::{Goal, Puzzle};
use super::{MAKE, celebration};
use crate::pattern::Rect;
use crate::shell::{Canvas, PanelContext, colour};

pub fn paint(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    context.with_state(|maker: &mut Maker, context| {
        let draft = maker.puzzle().filter(|_| context.is_on(MAKE));
        if let Some(puzzle) = draft.or(Attempt::of(context.tab).map(Attempt::puzzle)) {
            paint_puzzle(ui, context, canvas, puzzle);
        }
    });
    if let Some(attempt) = Attempt::of(context.tab) {
        ring_added_cells(ui, context, canvas, attempt.puzzle());
        celebration::paint(ui, context, canvas, attempt);
    }
}

/// The rings stay where the cells were put, whatever the run has made of them.
fn ring_added_cells(ui: &Ui, context: &PanelContext, canvas: &Canvas, puzzle: &Puzzle) {
    const MAX_RINGS: usize = 1000;
    let start = context.tab.timeline().first_world();
    let has_run = start.generation != context.tab.world().generation;
    let width = (canvas.cell_side() / 9.0).clamp(1.5, 5.0);
    let stroke = Stroke::new(width, context.ink().gamma_multiply(if has_run { 0.5 } else { 1.0 }));
    let added = puzzle.buildable(&start.cells);
    for site in added.sites().take(MAX_RINGS).filter(|_| canvas.cell_side() > 5.0) {
        ui.painter_at(canvas.rect).add(canvas.ring_around(
            &added.centre().offset(site.cell.x, site.cell.y),
            -width,
            stroke,
        ));
    }
}

fn paint_puzzle(ui: &Ui, context: &PanelContext, canvas: &Canvas, puzzle: &Puzzle) {
    let painter = ui.painter_at(canvas.rect);
    let warm = ui.visuals().warn_fg_color;
    if let Some(zone) = &puzzle.zone {
        mark(&painter, canvas, zone, "Build here", context.ink().gamma_multiply(0.75));
    }
    for goal in &puzzle.goals {
        match goal {
            Goal::Reach(area, _) => mark(&painter, canvas, area, "Target", warm),
            Goal::Protect(area) => mark(&painter, canvas, area, "Save this", colour(context.options.palette.born)),
            _ => {}
        }
    }
    if let Some(spot) = &puzzle.spot {
        painter.circle_stroke(canvas.middle_of(spot), (canvas.cell_side() * 0.62).max(6.0), Stroke::new(3.0, warm));
    }
}

fn mark(painter: &Painter, canvas: &Canvas, area: &Rect, name: &str, hue: Color32) {
    let Some(corners) = canvas.corners_of(area) else { return };
    painter.add(Shape::convex_polygon(corners.into(), hue.gamma_multiply(0.05), Stroke::NONE));
    painter.extend(Shape::dashed_line(&[0, 1, 2, 3, 0].map(|index| corners[index]), Stroke::new(1.6, hue), 7.0, 5.0));
    painter.text(corners[0] - vec2(0.0, 3.0), Align2::LEFT_BOTTOM, name, FontId::proportional(12.5), hue);
}
