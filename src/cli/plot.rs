//! Line charts as SVG.

use std::path::Path;

use plotters::prelude::*;

use super::error::{CliError, SaveError};
use super::output::{check_place, save_bytes};
use crate::number::readable;

const SIZE: [u32; 2] = [800, 480];
const FONT: &str = "Helvetica, Arial, sans-serif";
const INK: RGBColor = RGBColor(0x14, 0x54, 0x9c);
const GRID: RGBColor = RGBColor(0xdd, 0xdd, 0xdd);
/// So few points are each marked.
const MAX_MARKED: usize = 70;
/// Beyond this the chart's own arithmetic would overflow.
const LARGEST: f64 = 1e150;

pub struct Chart {
    pub title: String,
    /// Across, and up.
    pub axes: [&'static str; 2],
    pub points: Vec<[f64; 2]>,
    /// The points are powers of ten.
    pub is_logarithmic: bool,
}

/// Checked before the work starts.
pub fn check_path(path: &Path) -> Result<(), CliError> {
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
        return Err(CliError::cannot_save(path, SaveError::PlotName));
    }
    check_place(path)
}

/// The charts stand one above the other.
pub fn save(charts: &[Chart], path: &Path) -> Result<(), CliError> {
    if charts.iter().flat_map(|chart| chart.points.as_flattened()).any(|&number| number > LARGEST) {
        return Err(CliError::PlotRange);
    }
    let mut svg = String::new();
    draw(charts, &mut svg).map_err(CliError::job)?;
    save_bytes(svg.as_bytes(), path)
}

fn draw(charts: &[Chart], svg: &mut String) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let sheet = SVGBackend::with_string(svg, (SIZE[0], SIZE[1] * charts.len() as u32)).into_drawing_area();
    sheet.fill(&WHITE)?;
    for (area, Chart { title, axes, points, is_logarithmic }) in
        sheet.split_evenly((charts.len(), 1)).iter().zip(charts)
    {
        let range = |axis: usize| {
            let numbers = || points.iter().map(|point| point[axis]);
            let low = if axis == 0 { numbers().reduce(f64::min).unwrap_or(0.0) } else { 0.0 };
            let high = numbers().fold(low, f64::max) * if axis == 0 { 1.0 } else { 1.05 };
            if *is_logarithmic {
                low.floor()..high.ceil().max(low.floor() + 1.0)
            } else {
                low..if high > low * (1.0 + 1e-9) { high } else { 2.0 * low + 1.0 }
            }
        };
        let label = |number: &f64| if *is_logarithmic { power_of_ten(*number) } else { plain(*number) };
        let mut builder = ChartBuilder::on(area);
        builder.caption(title, (FONT, 24)).margin(16).margin_right(40).x_label_area_size(56).y_label_area_size(110);
        let mut chart = builder.build_cartesian_2d(range(0), range(1))?;
        // Each line of a logarithmic grid is a whole power.
        let lines =
            |axis: usize| if *is_logarithmic { 8.min((range(axis).end - range(axis).start) as usize + 1) } else { 8 };
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(axes[0])
            .y_desc(axes[1])
            .x_labels(lines(0))
            .y_labels(lines(1))
            .x_label_formatter(&label)
            .y_label_formatter(&label);
        mesh.label_style((FONT, 18)).axis_desc_style((FONT, 20)).max_light_lines(0).bold_line_style(GRID).draw()?;
        let pairs = || points.iter().map(|&[x, y]| (x, y));
        chart.draw_series(LineSeries::new(pairs(), INK.stroke_width(2)))?;
        chart.draw_series(pairs().filter(|_| points.len() <= MAX_MARKED).map(|at| Circle::new(at, 3, INK.filled())))?;
    }
    sheet.present()
}

fn plain(number: f64) -> String {
    // Twelve digits leave out the noise of the grid's arithmetic.
    let number: f64 = format!("{number:.11e}").parse().unwrap_or(number);
    match number {
        1e9.. => format!("{number:e}"),
        _ if number.fract() == 0.0 => readable(number),
        _ => number.to_string(),
    }
}

fn power_of_ten(exponent: f64) -> String {
    let raised = |digit: char| digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    format!("10{}", format!("{exponent:.0}").chars().filter_map(raised).collect::<String>())
}
