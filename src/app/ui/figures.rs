//! The generation and the population, large. Each has a set width, so that nothing jumps as they change.

use bevy_egui::egui::{Align2, FontId, Sense, Ui, vec2};

use super::context::PanelContext;
use super::widgets;
use crate::app::commands::PanelCommand;
use crate::number::readable;

pub const HEIGHT: f32 = 40.0;
/// A figure has the first of these at which it fits.
const SIZES: [f32; 5] = [24.0, 20.0, 17.0, 14.5, 12.0];

/// The rule is among them only if there is room, and it is not Life's.
pub fn show(ui: &mut Ui, context: &mut PanelContext, width: f32, may_show_rule: bool) {
    let world = context.sandbox.world();
    figure(ui, context, width, "Generation", &readable(&world.generation), PanelCommand::GoTo);
    figure(ui, context, width, "Population", &readable(world.cells.population()), PanelCommand::Census);
    if may_show_rule && !world.rule.unbounded().is_life() {
        let rule = world.rule.name().map_or_else(|| world.rule.unbounded().to_string(), String::from);
        figure(ui, context, width, "Rule", &rule, PanelCommand::Rule);
    }
}

fn figure(ui: &mut Ui, context: &mut PanelContext, width: f32, name: &str, value: &str, on_click: PanelCommand) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
    let painter = ui.painter_at(rect);
    let visuals = ui.visuals();
    painter.text(rect.left_top(), Align2::LEFT_TOP, name, FontId::proportional(12.0), visuals.weak_text_color());
    let at_size = |size| painter.layout_no_wrap(value.into(), FontId::proportional(size), visuals.strong_text_color());
    let fitting = SIZES.into_iter().map(at_size).find(|galley| galley.size().x <= width - 4.0);
    let galley = fitting.unwrap_or_else(|| at_size(SIZES[SIZES.len() - 1]));
    painter.galley(rect.left_bottom() - vec2(0.0, 13.0 + galley.size().y / 2.0), galley, visuals.text_color());
    context.act_on_click(widgets::labelled(response, &format!("{name} {value}")), on_click);
}
