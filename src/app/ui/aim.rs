//! What helps to aim: the lanes of ships, a ghost of the outcome, the forecast in words, and for a finger the buttons
//! that stand in for keys.

use bevy_egui::egui::{Align2, Area, Color32, Frame, Label, Order, Painter, RichText, Stroke, StrokeKind, Ui, vec2};

use super::canvas::{Canvas, ink};
use super::context::PanelContext;
use super::fonts::icons;
use super::style::colour;
use super::widgets::{self, capitalised};
use crate::analysis::forecast::{Aim, Lane, Verdict};
use crate::number::readable;
use crate::pattern::Cell;
use crate::sandbox::Command;

const NUDGES: [(Command, &str); 4] = [
    (Command::NudgeLeft, icons::ARROW_LEFT),
    (Command::NudgeUp, icons::ARROW_UP),
    (Command::NudgeDown, icons::ARROW_DOWN),
    (Command::NudgeRight, icons::ARROW_RIGHT),
];
const STEPS: [(Command, &str); 4] = [
    (Command::RotateRight, icons::ARROW_CLOCKWISE),
    (Command::MirrorLeftRight, icons::FLIP_HORIZONTAL),
    (Command::TakeAreaBack, icons::CLOCK_COUNTER_CLOCKWISE),
    (Command::AdvanceArea, icons::CLOCK_CLOCKWISE),
];
const CARD_WIDTH: f32 = 340.0;

pub fn show(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    let sandbox = context.sandbox;
    let aim = sandbox.aiming().aim();
    if let Some(aim) = aim.filter(|_| canvas.cell_side() > 0.0) {
        let painter = ui.painter_at(canvas.rect);
        for lane in &aim.lanes {
            let hue = if lane.is_own { colour(sandbox.options().palette.born) } else { ink(sandbox) };
            paint_lane(&painter, canvas, aim, lane, hue);
        }
        paint_outcome(&painter, canvas, aim, ui.visuals().warn_fg_color);
    }
    let has_buttons = context.device.is_touched
        && !sandbox.tools().is_dragging()
        && (aim.is_some() || context.allows(Command::NudgeLeft));
    if (aim.is_none() && !has_buttons) || context.panels.dialog().is_some() || context.has_puzzle_card {
        return;
    }
    // A bounded world has a button of its own in the corner.
    let height = if sandbox.world().rule.topology.is_bounded() { 62.0 } else { 20.0 };
    let area = Area::new("aim".into()).order(Order::Middle).interactable(has_buttons).fade_in(false);
    area.pivot(Align2::CENTER_BOTTOM).fixed_pos(canvas.rect.center_bottom() - vec2(0.0, height)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(vec2(10.0, 6.0)).show(ui, |ui| {
            ui.set_width(
                if has_buttons { CARD_WIDTH } else { 1.5 * CARD_WIDTH }.min(canvas.rect.width() - 40.0).max(40.0),
            );
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            if let Some(aim) = aim {
                ui.vertical_centered(|ui| words(ui, context, aim));
            }
            if has_buttons {
                buttons(ui, context);
            }
        });
    });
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

pub fn words(ui: &mut Ui, context: &PanelContext, aim: &Aim) {
    let verdict = &aim.forecast.verdict;
    ui.add(Label::new(RichText::new(capitalised(&verdict.to_string())).heading()).wrap());
    let keys = context.keymap.text(Command::TryNearby.into());
    let outlined = &context.sandbox.world().generation + aim.forecast.outcome_time;
    let is_of_another_time = verdict.generation() != Some(&outlined) && !aim.forecast.outcome.is_empty();
    let details = [
        is_of_another_time.then(|| format!("outlines are generation {}", readable(&outlined))),
        aim.offset.map(|offset| offset.to_string()),
        (*verdict != Verdict::Overlaps).then(|| format!("looked {} generations ahead", aim.forecast.horizon)),
        (!context.device.is_touched && !keys.is_empty()).then(|| format!("{keys} tries nearby")),
    ];
    let details = details.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
    ui.add(Label::new(RichText::new(capitalised(&details)).small().weak()).wrap());
}

pub fn buttons(ui: &mut Ui, context: &mut PanelContext) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        widgets::fit_icons(ui, NUDGES.len() + STEPS.len() + 1);
        if context.allows(Command::NudgeLeft) {
            for (command, icon) in NUDGES {
                context.tool(ui, command, icon);
            }
        } else if context.device.is_touched {
            let place = widgets::main_button(ui, if context.has_puzzle_card { "Place" } else { "Place it here" });
            context.act_on_click(ui.add(place), Command::PlaceInMiddle);
        }
        for (command, icon) in STEPS {
            context.tool(ui, command, icon);
        }
        if context.allows(Command::TryNearby) {
            context.tool(ui, Command::TryNearby, icons::MAGIC_WAND);
        }
    });
}
