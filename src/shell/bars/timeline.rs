//! The slider that moves along the run, over a sparkline of its population.

use dashu_int::UBig;
use egui::style::HandleShape;
use egui::{Color32, Mesh, Pos2, Rangef, Rect, Shape, Slider, Stroke, Ui, WidgetInfo, lerp, pos2, remap_clamp};

use super::edit_markers;
use crate::number::{ratio, readable, share_of};
use crate::sandbox::Action;
use crate::shell::{PanelContext, colour};

/// The handle's width over its height.
const HANDLE_ASPECT: f32 = 0.3;
/// In points.
const SPARKLINE_STEP: f32 = 2.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let timeline = context.tab.timeline();
    let now = context.tab.heading();
    let start = timeline.start();
    let length = timeline.end().max(now) - start;
    let share_at = |generation: &UBig| ratio(&(generation.max(start) - start), &length).min(1.0);

    let mut share = share_at(now);
    ui.spacing_mut().slider_width = (ui.available_width() - if context.is_phone { 0.0 } else { 14.0 }).max(20.0);
    let slider = Slider::new(&mut share, 0.0..=1.0)
        .show_value(false)
        .smart_aim(false)
        .handle_shape(HandleShape::Rect { aspect_ratio: HANDLE_ASPECT });
    // The sparkline takes the rail's place, beneath the handle.
    let rail = ui.painter().add(Shape::Noop);
    let rail_height = std::mem::replace(&mut ui.spacing_mut().slider_rail_height, 0.0);
    let slider = ui.add_enabled(!length.is_zero(), slider);
    ui.spacing_mut().slider_rail_height = rail_height;
    let band = Rect::from_x_y_ranges(handle_travel(slider.rect), slider.rect.y_range().shrink(4.0));
    ui.painter().set(rail, sparkline(ui, context, band, &length));
    slider.widget_info(|| WidgetInfo::slider(slider.enabled(), share, "Timeline"));
    let mut is_held = slider.is_pointer_button_down_on() || slider.drag_stopped();
    let mut is_just_taken = ui.input(|input| input.pointer.any_pressed());

    // A drag that begins on a mark moves along the run like any other.
    let travel = handle_travel(slider.rect);
    let place_of = |generation: &UBig| lerp(travel, share_at(generation) as f32);
    if !length.is_zero()
        && let Some(drag) = edit_markers::show(ui, context, slider.rect, place_of)
    {
        share = remap_clamp(drag.x, travel, 0.0..=1.0).into();
        is_held = true;
        is_just_taken = drag.has_just_begun;
    }

    // A whole drag is one undo step, which opens with the press.
    let target = start + share_of(&length, share);
    if is_held && !is_just_taken {
        if target != *now {
            context.act(Action::Scrub(target));
        }
    } else if is_held || slider.changed() {
        context.act(Action::GoTo(target));
    }
    slider.on_hover_text(format!("Timeline: generations {} to {}", readable(start), readable(timeline.end())));
}

/// The population from nothing to its highest, along the whole timeline.
fn sparkline(ui: &Ui, context: &PanelContext, band: Rect, length: &UBig) -> Shape {
    let timeline = context.tab.timeline();
    let lines = timeline.graph().lines(timeline.start());
    let highest = lines.iter().flatten().map(|&(_, population)| population).max().cloned().unwrap_or_default();
    let ink = colour(context.options.palette.survived);
    let mut shapes = vec![Shape::rect_filled(band.expand(3.0), 4.0, ui.visuals().extreme_bg_color)];
    let mut last_end = None;
    for samples in lines.iter().filter(|_| !length.is_zero() && !highest.is_zero()) {
        let mut line: Vec<Pos2> = Vec::new();
        for &(generation, population) in samples {
            let x = lerp(band.x_range(), ratio(&(generation - timeline.start()), length).min(1.0) as f32);
            if line.last().is_none_or(|last| x >= last.x + SPARKLINE_STEP) {
                line.push(pos2(x, band.bottom() - band.height() * ratio(population, &highest) as f32));
            }
        }
        // Nothing is known of what a jump has passed over, so the line across it is dotted.
        if let Some((from, &to)) = std::mem::replace(&mut last_end, line.last().copied()).zip(line.first()) {
            shapes.extend(Shape::dotted_line(&[from, to], ink.gamma_multiply(0.6), 4.0, 0.7));
        }
        match line[..] {
            [point] => shapes.push(Shape::circle_filled(point, 1.3, ink)),
            _ => shapes.extend([area_beneath(&line, band, ink), Shape::line(line, Stroke::new(1.3, ink))]),
        }
    }
    Shape::Vec(shapes)
}

fn area_beneath(line: &[Pos2], band: Rect, ink: Color32) -> Shape {
    let mut area = Mesh::default();
    for (index, point) in (0..).zip(line) {
        area.colored_vertex(*point, ink.gamma_multiply(0.3));
        area.colored_vertex(pos2(point.x, band.bottom()), ink.gamma_multiply(0.08));
        if index > 0 {
            area.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            area.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    area.into()
}

/// Where the middle of the handle can be. egui 0.36 keeps this to itself.
fn handle_travel(slider: Rect) -> Rangef {
    slider.x_range().shrink(slider.height() / 2.5 * HANDLE_ASPECT)
}
