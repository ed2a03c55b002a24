//! The generation and the population, large. Each has a set width, so that nothing jumps as they change, until a number
//! outgrows it.

use egui::{Align2, Color32, FontId, Response, Sense, Ui, vec2};

use crate::number::{readable, scientific};
use crate::shell::{GO_TO, PanelContext, Place, RULE, widgets};

pub const HEIGHT: f32 = 40.0;
/// A counter has the first of these at which it fits.
const SIZES: [f32; 5] = [24.0, 20.0, 17.0, 14.5, LEAST_SIZE];
const LEAST_SIZE: f32 = 12.0;
const GAP: f32 = 8.0;

/// Each takes the usual width, and long numbers take more, within `room` for all. The rule is among them only if it
/// may be, and is not Life's.
pub fn show(ui: &mut Ui, context: &mut PanelContext, usual_width: f32, room: f32, may_show_rule: bool) {
    let world = context.tab.world();
    let shows_rule = may_show_rule && !world.rule.unbounded().is_life();
    let count = if shows_rule { 3.0 } else { 2.0 };
    let mut spare = (room - count * (usual_width + ui.spacing().item_spacing.x)).max(0.0);
    for (name, number, on_click) in [
        ("Generation", &world.generation, Some(GO_TO)),
        ("Population", &world.cells.population(), context.commands_at(Place::Population).pop()),
    ] {
        let whole = readable(number);
        let excess = (width_of(ui, &whole, LEAST_SIZE) - usual_width).max(0.0);
        let (shown, width) =
            if excess <= spare { (whole.clone(), usual_width + excess) } else { (scientific(number), usual_width) };
        spare -= width - usual_width;
        let response = widgets::labelled(counter(ui, width, name, &shown), &format!("{name} {whole}"));
        if let Some(command) = on_click {
            context.act_on_click(response, command);
        }
    }
    if shows_rule {
        let rule = world.rule.name().map_or_else(|| world.rule.unbounded().to_string(), String::from);
        let shown = widgets::fitted(ui, &rule, &FontId::proportional(LEAST_SIZE), usual_width - GAP);
        let response = counter(ui, usual_width, "Rule", &shown);
        context.act_on_click(widgets::labelled(response, &format!("Rule {rule}")), RULE);
    }
}

fn counter(ui: &mut Ui, width: f32, name: &str, value: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
    let (painter, visuals) = (ui.painter(), ui.visuals());
    painter.text(rect.left_top(), Align2::LEFT_TOP, name, FontId::proportional(12.0), visuals.weak_text_color());
    let size = SIZES.into_iter().find(|&size| width_of(ui, value, size) <= width).unwrap_or(LEAST_SIZE);
    let place = rect.left_bottom() - vec2(0.0, 13.0);
    painter.text(place, Align2::LEFT_CENTER, value, FontId::proportional(size), visuals.strong_text_color());
    response
}

/// With the gap after it.
fn width_of(ui: &Ui, text: &str, size: f32) -> f32 {
    ui.painter().layout_no_wrap(text.into(), FontId::proportional(size), Color32::PLACEHOLDER).size().x + GAP
}
