//! The slider that moves along the run.

use bevy_egui::egui::style::HandleShape;
use bevy_egui::egui::{Rangef, Rect, Slider, Ui, WidgetInfo, lerp, remap_clamp};
use dashu_int::UBig;

use super::context::PanelContext;
use super::marks;
use crate::number::{ratio, readable, share_of};
use crate::sandbox::Action;

/// The handle's width over its height.
const HANDLE_ASPECT: f32 = 0.75;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let timeline = context.sandbox.tab().timeline();
    let now = context.sandbox.heading();
    let start = timeline.start();
    let length = timeline.end().max(now) - start;
    let share_at = |generation: &UBig| ratio(&(generation.max(start) - start), &length).min(1.0);

    let mut share = share_at(now);
    ui.spacing_mut().slider_width = (ui.available_width() - if context.is_phone { 0.0 } else { 14.0 }).max(20.0);
    let slider = Slider::new(&mut share, 0.0..=1.0)
        .show_value(false)
        .smart_aim(false)
        .handle_shape(HandleShape::Rect { aspect_ratio: HANDLE_ASPECT });
    let slider = ui.add_enabled(!length.is_zero(), slider);
    slider.widget_info(|| WidgetInfo::slider(slider.enabled(), share, "Timeline"));
    let mut is_held = slider.is_pointer_button_down_on() || slider.drag_stopped();
    let mut is_just_taken = ui.input(|input| input.pointer.any_pressed());

    // A drag that begins on a mark moves along the run like any other.
    let travel = handle_travel(slider.rect);
    let place_of = |generation: &UBig| lerp(travel, share_at(generation) as f32);
    if !length.is_zero()
        && let Some(drag) = marks::show(ui, context, slider.rect, place_of)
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

/// Where the middle of the handle can be. egui 0.36 keeps this to itself.
fn handle_travel(slider: Rect) -> Rangef {
    slider.x_range().shrink(slider.height() / 2.5 * HANDLE_ASPECT)
}
