//! Run, step, the timeline and the speed.

use bevy_egui::egui::{Label, RichText, Slider, Ui, WidgetInfo, vec2};
use egui_phosphor::regular as icons;

use super::context::PanelContext;
use super::{timeline, widgets};
use crate::app::commands::AnyCommand;
use crate::sandbox::{Action, Command};

/// The slider ends here. The buttons and keys go on.
const FASTEST_NOTCH: u16 = 22;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
    if context.is_phone {
        ui.horizontal(|ui| timeline::show(ui, context));
    }
    widgets::row_from_right(ui, |ui| {
        speed(ui, context);
        widgets::rest_of_row(ui, |ui| {
            buttons(ui, context);
            if !context.is_phone {
                ui.add_space(8.0);
                timeline::show(ui, context);
            }
        });
    });
}

fn buttons(ui: &mut Ui, context: &mut PanelContext) {
    let words = if context.sandbox.runner().is_running() {
        format!("{}  Pause", icons::PAUSE)
    } else {
        format!("{}  Run", icons::PLAY)
    };
    let run = ui.add_sized([86.0, widgets::control_side(ui)], widgets::main_button(ui, words));
    context.act_on_click(widgets::labelled(run, &AnyCommand::Game(Command::Run).tooltip()), Command::Run);
    if !context.is_phone {
        context.tool(ui, Command::Rewind, icons::REWIND);
    }
    context.tool(ui, Command::StepBack, icons::SKIP_BACK);
    context.tool(ui, Command::Step, icons::SKIP_FORWARD);
}

/// Laid out from the right.
fn speed(ui: &mut Ui, context: &mut PanelContext) {
    let speed = context.sandbox.speed();
    context.tool(ui, Command::Faster, icons::PLUS);
    if context.is_phone {
        ui.add_sized([84.0, 20.0], Label::new(RichText::new(speed.to_string()).small()).truncate());
    } else {
        let mut notch = speed.notch().min(FASTEST_NOTCH);
        ui.spacing_mut().slider_width = 110.0;
        let response = ui.add(Slider::new(&mut notch, 0..=FASTEST_NOTCH).show_value(false));
        response.widget_info(|| WidgetInfo::slider(response.enabled(), notch.into(), "Speed"));
        if response.on_hover_text(format!("Speed: {speed}")).changed() {
            context.act(Action::SetSpeed(notch.into()));
        }
    }
    context.tool(ui, Command::Slower, icons::MINUS);
    if !context.is_phone {
        ui.label(RichText::new("Speed").weak());
    }
}
