//! The bottom bar: run and step, the counters, the timeline, the speed and the legend, in as few rows as fit.

use egui::{Align, Label, Layout, RichText, Slider, Ui, WidgetInfo, vec2};

use super::{counters, details, legend, timeline};
use crate::sandbox::{Action, Command};
use crate::shell::context::SIDEWAYS_PHONE_HEIGHT;
use crate::shell::{PanelContext, icons, widgets};

/// The slider ends here. The buttons and keys go on.
const FASTEST_NOTCH: u16 = 22;
/// From this width in points, all is in one row.
const ROOM_FOR_ONE_ROW: f32 = 800.0;
/// From this width there is room for the speed's slider and the way back to the start.
const ROOM_FOR_ALL: f32 = 1000.0;
const ROOM_FOR_RULE: f32 = 1160.0;
const SPEED_WIDTH: f32 = 84.0;
const LEAST_TIMELINE_WIDTH: f32 = 60.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let width = ui.available_width();
    let is_roomy = width >= ROOM_FOR_ALL;
    ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
    ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(counters::HEIGHT - 4.0);
    if width >= ROOM_FOR_ONE_ROW {
        widgets::row_from_right(ui, |ui| {
            details::buttons(ui, context);
            legend::show(ui, context);
            speed(ui, context, is_roomy && !context.has_large_controls);
            widgets::rest_of_row(ui, |ui| {
                buttons(ui, context, is_roomy || !context.has_large_controls);
                ui.add_space(8.0);
                let room = ui.available_width() - LEAST_TIMELINE_WIDTH;
                counters::show(ui, context, if is_roomy { 124.0 } else { 88.0 }, room, width >= ROOM_FOR_RULE);
                timeline::show(ui, context);
            });
        });
    } else {
        // A side panel needs the height more.
        if !context.has_side_panel || ui.ctx().content_rect().height() >= SIDEWAYS_PHONE_HEIGHT {
            counters_row(ui, context);
        }
        if context.is_phone && context.tab.restriction().is_none() {
            ui.horizontal(|ui| timeline::show(ui, context));
        }
        widgets::row_from_right(ui, |ui| {
            speed(ui, context, false);
            widgets::rest_of_row(ui, |ui| {
                buttons(ui, context, !context.is_phone);
                if !context.is_phone {
                    timeline::show(ui, context);
                }
            });
        });
    }
    if context.options.shows_details {
        details::show(ui, context);
    }
}

fn counters_row(ui: &mut Ui, context: &mut PanelContext) {
    widgets::row_from_right(ui, |ui| {
        details::buttons(ui, context);
        legend::show(ui, context);
        widgets::rest_of_row(ui, |ui| {
            ui.add_space(4.0);
            let room = ui.available_width();
            counters::show(ui, context, (room / 2.0 - 4.0).min(124.0), room, false);
        });
    });
}

fn buttons(ui: &mut Ui, context: &mut PanelContext, has_rewind: bool) {
    let words = if context.tab.runner.is_running() {
        format!("{}  Pause", icons::PAUSE)
    } else {
        format!("{}  Run", icons::PLAY)
    };
    let run = ui.add_sized([86.0, widgets::control_side(ui)], widgets::main_button(ui, words));
    context.act_on_click(widgets::labelled(run, &context.tooltip(Command::Run)), Command::Run);
    if has_rewind {
        context.tool(ui, Command::Rewind, icons::REWIND);
    }
    context.tool(ui, Command::StepBack, icons::SKIP_BACK);
    context.tool(ui, Command::Step, icons::SKIP_FORWARD);
}

/// Laid out from the right.
fn speed(ui: &mut Ui, context: &mut PanelContext, has_slider: bool) {
    let speed = context.tab.speed(context.options);
    let words = Label::new(RichText::new(speed.to_string()).small()).extend();
    context.tool(ui, Command::Faster, icons::PLUS);
    if has_slider {
        let size = vec2(SPEED_WIDTH + 20.0, widgets::control_side(ui));
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| {
            ui.set_width(size.x);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.spacing_mut().slider_width = size.x;
            ui.add(words);
            let mut notch = speed.notch().min(FASTEST_NOTCH);
            let response = ui.add(Slider::new(&mut notch, 0..=FASTEST_NOTCH).show_value(false));
            response.widget_info(|| WidgetInfo::slider(response.enabled(), notch.into(), "Speed"));
            if response.on_hover_text("Speed, in generations").changed() {
                context.act(Action::SetSpeed(notch.into()));
            }
        });
    } else {
        ui.add_sized([SPEED_WIDTH, 20.0], words);
    }
    context.tool(ui, Command::Slower, icons::MINUS);
}
