//! The population graph.

use bevy_egui::egui::{RichText, Sense, Ui};
use dashu_int::UBig;
use egui_phosphor::regular as icons;
use egui_plot::{GridMark, Line, Plot, VLine};

use super::style::colour;
use super::widgets::{self, Player};
use crate::number::{readable, share_of};
use crate::sandbox::{Action, Command};

/// Beyond this the plot's own arithmetic would overflow.
const LARGEST: f64 = 1e150;

fn float(count: &UBig) -> f64 {
    count.to_f64().value().min(LARGEST)
}

fn short(value: f64) -> String {
    if value.abs() < 1e7 { readable(value.round() + 0.0) } else { format!("{value:.1e}") }
}

pub fn show(ui: &mut Ui, player: &mut Player, is_logarithmic: &mut bool) {
    let buttons = |ui: &mut Ui, player: &mut Player| {
        player.act_if(widgets::icon_button(ui, icons::X, "Close", false), Command::Graph);
        player.tool(ui, Command::ExportGraph, icons::FILE_CSV);
        ui.checkbox(is_logarithmic, "Logarithmic");
    };
    widgets::row(ui, player, buttons, |ui, _| drop(ui.label(RichText::new("Population").strong())));
    let (sandbox, is_logarithmic) = (player.sandbox, *is_logarithmic);
    let (timeline, palette) = (&sandbox.desk.timeline, sandbox.options.palette);
    let (start, length) = (timeline.start(), timeline.end().max(sandbox.heading()) - timeline.start());
    // Far along a run, floats could not tell its generations apart, so the axis counts from its start.
    let zero = if float(start) < 1e12 { UBig::ZERO } else { start.clone() };
    let across = |generation: &UBig| float(&(generation.max(&zero) - &zero));
    let height = |population: f64| if is_logarithmic { population.max(1.0).log10() } else { population };
    let points: Vec<[f64; 2]> = timeline
        .graph
        .samples
        .range(start..)
        .map(|(generation, population)| [across(generation), height(float(population))])
        .collect();
    let whole = |mark: GridMark, value: f64| {
        if mark.value >= 0.0 && mark.value.fract() == 0.0 { short(value) } else { String::new() }
    };
    let plot = Plot::new("population")
        .sense(Sense::CLICK)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .include_y(0.0)
        .include_y(1.0)
        .include_x(across(start) + 10.0)
        .y_axis_min_width(56.0)
        .grid_color(ui.visuals().weak_text_color().gamma_multiply(0.4))
        .show_y(false)
        .x_axis_formatter(move |mark, _| whole(mark, mark.value))
        .y_axis_formatter(move |mark, _| whole(mark, if is_logarithmic { 10f64.powf(mark.value) } else { mark.value }));
    let now = across(&sandbox.world().generation);
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("", points).color(colour(palette.survived)).width(1.8).allow_hover(false));
        plot.vline(VLine::new("", now).color(colour(palette.born)).allow_hover(false));
    });
    if let Some(pointer) = shown.response.interact_pointer_pos().filter(|_| shown.response.clicked()) {
        let share = (shown.transform.value_from_position(pointer).x - across(start)) / float(&length).max(1.0);
        player.act(Action::GoTo(start + share_of(&length, share)));
    }
}
