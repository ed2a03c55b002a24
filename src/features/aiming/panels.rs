//! The lanes of ships, a ghost of the outcome, and the forecast in words.

use egui::{Color32, Painter, Stroke, StrokeKind, Ui};

use super::{TRY_NEARBY, forecast};
use crate::analysis::forecast::{Aim, Lane, Verdict};
use crate::number::readable;
use crate::pattern::Cell;
use crate::shell::widgets::capitalised;
use crate::shell::{Advice, Canvas, PanelContext, colour};

pub fn paint(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    let Some(aim) = forecast::aim(context.tab).filter(|_| canvas.cell_side() > 0.0) else { return };
    let painter = ui.painter_at(canvas.rect);
    for lane in &aim.lanes {
        let hue = if lane.is_own { colour(context.options.palette.born) } else { context.ink() };
        paint_lane(&painter, canvas, aim, lane, hue);
    }
    paint_outcome(&painter, canvas, aim, ui.visuals().warn_fg_color);
}

fn paint_lane(painter: &Painter, canvas: &Canvas, aim: &Aim, lane: &Lane, hue: Color32) {
    let along = |[x, y]: [f64; 2]| canvas.way(Cell::new(1, 0)) * x as f32 + canvas.way(Cell::new(0, 1)) * y as f32;
    let start = canvas.middle_of(&aim.origin) + along(lane.start);
    let length = start.distance(canvas.rect.center()) + canvas.rect.size().length();
    let ends = [start, start + along(lane.velocity).normalized() * length];
    painter.line_segment(ends, Stroke::new((2.5 * canvas.cell_side()).max(3.0), hue.gamma_multiply(0.07)));
    painter.line_segment(ends, Stroke::new(1.0, hue.gamma_multiply(0.45)));
}

/// In outline, since these cells are not there yet.
fn paint_outcome(painter: &Painter, canvas: &Canvas, aim: &Aim, hue: Color32) {
    let outcome = &aim.forecast.outcome;
    for (x, y) in outcome.cells() {
        let cell = outcome.centre().offset(x, y);
        let square = canvas.square_of(&cell).shrink(canvas.cell_side() * 0.1);
        painter.rect(square, 2.0, hue.gamma_multiply(0.15), Stroke::new(1.2, hue), StrokeKind::Inside);
    }
}

pub fn advice(context: &PanelContext) -> Option<Advice> {
    let aim = forecast::aim(context.tab)?;
    let verdict = &aim.forecast.verdict;

    let keys = context.keymap.text(TRY_NEARBY);
    let outlined = &context.tab.world().generation + aim.forecast.outcome_time;
    let is_of_another_time = verdict.generation() != Some(&outlined) && !aim.forecast.outcome.is_empty();
    let details = [
        is_of_another_time.then(|| format!("outlines are generation {}", readable(&outlined))),
        aim.offset.map(|offset| offset.to_string()),
        (*verdict != Verdict::Overlaps).then(|| format!("looked {} generations ahead", aim.forecast.horizon)),
        (!context.device.is_touched && !keys.is_empty()).then(|| format!("{keys} tries nearby")),
    ];
    let details = details.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
    Some(Advice { heading: capitalised(&verdict.to_string()), details: capitalised(&details) })
}
