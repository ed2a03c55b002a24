//! The population graph.

use dashu_int::UBig;
use egui::{Panel, RichText, Sense, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, Points, VLine};

use super::{EXPORT, GRAPH};
use crate::number::{readable, share_of};
use crate::sandbox::Action;
use crate::shell::{PanelContext, colour, icons, widgets};

/// Beyond this the plot's own arithmetic would overflow.
const LARGEST: f64 = 1e150;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    if context.is_on(GRAPH) {
        let panel = Panel::bottom("graph").exact_size((ui.ctx().content_rect().height() * 0.3).clamp(120.0, 300.0));
        panel.resizable(false).frame(context.bar_frame(ui)).show(ui, |ui| {
            context.with_state(|graph: &mut GraphPanel, context| graph.show(ui, context));
        });
    }
}

/// Population against generation. A click goes to a generation.
#[derive(Default)]
struct GraphPanel {
    is_logarithmic: bool,
}

impl GraphPanel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        widgets::row_from_right(ui, |ui| {
            context.act_on_click(widgets::icon_button(ui, icons::X, "Close"), GRAPH);
            context.tool(ui, EXPORT, icons::FILE_CSV);
            ui.checkbox(
                &mut self.is_logarithmic,
                if context.is_phone { "By tens (log)" } else { "Scale by tens (logarithmic)" },
            );
            widgets::rest_of_row(ui, |ui| {
                ui.label(
                    RichText::new(if context.is_phone { "Population" } else { "Population by generation" }).heading(),
                )
            });
        });
        self.plot(ui, context);
    }

    fn plot(&self, ui: &mut Ui, context: &mut PanelContext) {
        let timeline = context.tab.timeline();
        let start = timeline.start();
        let length = timeline.end().max(context.tab.heading()) - start;
        // Far along a run, floats could not tell its generations apart, so the axis counts from its start.
        let zero = if float(start) < 1e12 { UBig::ZERO } else { start.clone() };
        let across = |generation: &UBig| float(&(generation.max(&zero) - &zero));
        let height = |population: f64| if self.is_logarithmic { population.max(1.0).log10() } else { population };
        let is_logarithmic = self.is_logarithmic;
        let population_at = move |height: f64| if is_logarithmic { 10f64.powf(height) } else { height };

        let point = |(generation, population): (&UBig, &UBig)| [across(generation), height(float(population))];
        let lines = timeline.graph().lines(start).into_iter();
        let (lone, lines): (Vec<Vec<_>>, _) =
            lines.map(|line| line.into_iter().map(point).collect()).partition(|line: &Vec<_>| line.len() == 1);
        let size = if context.has_large_controls { 14.5 } else { 18.0 };
        let legible = |axis, spacing| widgets::legible_axis(ui, axis, size, spacing);
        let sign = if zero.is_zero() { "" } else { "+" };
        let generations = legible(AxisHints::new_x(), size * 4.0).formatter(move |mark, _| {
            let label = axis_label(mark, mark.value);
            if label.is_empty() { label } else { format!("{sign}{label}") }
        });
        let populations =
            legible(AxisHints::new_y(), size).formatter(move |mark, _| axis_label(mark, population_at(mark.value)));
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
            .grid_color(ui.visuals().weak_text_color().gamma_multiply(0.4))
            .show_y(false)
            .x_grid_spacer(round_marks(ui.available_width() / (size * 7.0)))
            .y_grid_spacer(round_marks(ui.available_height() / (size * 2.2)))
            .custom_x_axes(vec![generations.min_thickness(size * 1.3)])
            .custom_y_axes(vec![populations.min_thickness(size * 3.5)]);
        let palette = context.options.palette;
        let now = across(&context.tab.world().generation);
        let shown = plot.show(ui, |plot| {
            let ink = colour(palette.survived);
            for line in lines {
                plot.line(Line::new("", line).color(ink).width(2.5).allow_hover(false));
            }
            plot.points(Points::new("", lone.concat()).color(ink).radius(2.5).allow_hover(false));
            plot.vline(VLine::new("", now).color(colour(palette.born)).allow_hover(false));
        });
        if shown.response.clicked()
            && let Some(pointer) = shown.response.interact_pointer_pos()
        {
            let share = (shown.transform.value_from_position(pointer).x - across(start)) / float(&length).max(1.0);
            context.act(Action::GoTo(start + share_of(&length, share)));
        }
    }
}

/// About so many marks, at multiples of 1, 2 or 5 times a power of ten. egui_plot's own go by tens alone, which often
/// leaves a single label.
fn round_marks(count: f32) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        let rough = ((high - low) / f64::from(count.max(2.0))).max(1.0);
        let power = 10f64.powf(rough.log10().floor());
        let step_size =
            [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        let multiples = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
        multiples.take(100).map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
    }
}

fn float(count: &UBig) -> f64 {
    count.to_f64().value().min(LARGEST)
}

/// Only marks at whole numbers have one.
fn axis_label(mark: GridMark, value: f64) -> String {
    if mark.value < 0.0 || mark.value.fract() != 0.0 {
        String::new()
    } else if value.abs() < 1e7 {
        // Adding zero takes the sign off a negative zero.
        readable(value.round() + 0.0)
    } else {
        // Marks may differ only in a late digit. Those after the twelfth are the error of the arithmetic.
        let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
        format!("{rounded:e}")
    }
}
