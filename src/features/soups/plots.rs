//! How a soup's fate depends on its density.

use egui::{Label, RichText, Sense, Ui};
use egui_plot::{AxisHints, Line, Plot, Points};

use crate::number::readable;
use crate::search::{Findings, Totals};
use crate::shell::widgets::legible_axis;
use crate::shell::{PanelContext, colour};

const HEIGHT: f32 = 160.0;
const FONT_SIZE: f32 = 12.0;

pub fn show(ui: &mut Ui, context: &PanelContext, findings: &Findings) {
    plot(ui, context, findings, "Mean lifetime, in generations", Totals::mean_lifetime);
    plot(ui, context, findings, "Final density, in %", |totals| Some(100.0 * findings.final_density(totals)?));
    let mut notes =
        "Both go by the starting density. The final one is the mean population over the soup's first area.".to_string();
    let unsettled = findings.cut_off_count() + findings.growing_count();
    if unsettled > 0 {
        notes += &format!(" Soups that did not settle are left out: {}.", readable(unsettled));
    }
    ui.add(Label::new(RichText::new(notes).small().weak()).wrap());
}

fn plot(
    ui: &mut Ui,
    context: &PanelContext,
    findings: &Findings,
    title: &str,
    measure: impl Fn(&Totals) -> Option<f64>,
) {
    let points = findings.by_density(measure);
    let hue = colour(context.options.palette.survived);
    ui.label(title);
    let across = legible_axis(ui, AxisHints::new_x(), FONT_SIZE, 2.2 * FONT_SIZE);
    let up = legible_axis(ui, AxisHints::new_y(), FONT_SIZE, FONT_SIZE);
    let plot = Plot::new(title)
        .height(HEIGHT)
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .include_y(0.0)
        .custom_x_axes(vec![across.formatter(|mark, _| format!("{}%", mark.value)).min_thickness(1.5 * FONT_SIZE)])
        .custom_y_axes(vec![up.min_thickness(3.5 * FONT_SIZE)]);
    plot.show(ui, |plot| {
        plot.line(Line::new("", points.clone()).color(hue).width(2.0));
        plot.points(Points::new("", points).color(hue).radius(3.5));
    });
}
