//! Run, step, the timeline and the speed.

use bevy_egui::egui::{Label, RichText, Slider, Ui, WidgetInfo, vec2};
use dashu_int::UBig;
use egui_phosphor::regular as icons;

use super::widgets::{self, Player};
use crate::number::{ratio, readable, share_of};
use crate::sandbox::{Action, Command};

/// The slider ends here. The buttons and keys go on.
const FASTEST_NOTCH: u16 = 22;

pub fn show(ui: &mut Ui, player: &mut Player) {
    ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
    if player.is_phone {
        ui.horizontal(|ui| timeline(ui, player));
        widgets::row(ui, player, speed, buttons);
    } else {
        widgets::row(ui, player, speed, |ui, player| {
            buttons(ui, player);
            ui.add_space(8.0);
            timeline(ui, player);
        });
    }
}

fn buttons(ui: &mut Ui, player: &mut Player) {
    let (icon, word) = if player.sandbox.runner.is_running() { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Run") };
    let run = ui.add_sized([86.0, widgets::control_side(ui)], widgets::main_button(ui, format!("{icon}  {word}")));
    player.act_if(widgets::labelled(run, &widgets::tooltip(Command::Run)), Command::Run);
    if !player.is_phone {
        player.tool(ui, Command::Rewind, icons::REWIND);
    }
    player.tool(ui, Command::StepBack, icons::SKIP_BACK);
    player.tool(ui, Command::Step, icons::SKIP_FORWARD);
}

fn timeline(ui: &mut Ui, player: &mut Player) {
    let (timeline, now) = (&player.sandbox.desk.timeline, player.sandbox.heading());
    let (start, length) = (timeline.start(), timeline.end().max(now) - timeline.start());
    let mut share = ratio(&(now - start), &length);
    ui.spacing_mut().slider_width = (ui.available_width() - if player.is_phone { 0.0 } else { 14.0 }).max(20.0);
    let slider = Slider::new(&mut share, 0.0..=1.0).show_value(false).smart_aim(false);
    let response = ui.add_enabled(length > UBig::ZERO, slider);
    response.widget_info(|| WidgetInfo::slider(true, share, "Timeline"));
    let target = start + share_of(&length, share);
    // A whole drag is one undo step, which opens with the press.
    let is_held = response.is_pointer_button_down_on() || response.drag_stopped();
    if is_held && !ui.input(|input| input.pointer.any_pressed()) {
        player.actions.extend((target != *now).then_some(Action::Scrub(target)));
    } else if is_held || response.changed() {
        player.act(Action::GoTo(target));
    }
    response.on_hover_text(format!("Timeline: generations {} to {}", readable(start), readable(timeline.end())));
}

/// Laid out from the right.
fn speed(ui: &mut Ui, player: &mut Player) {
    let speed = player.sandbox.options.speed;
    player.tool(ui, Command::Faster, icons::PLUS);
    if player.is_phone {
        ui.add_sized([84.0, 20.0], Label::new(RichText::new(speed.to_string()).small()).truncate());
    } else {
        let mut notch = speed.notch().min(FASTEST_NOTCH);
        ui.spacing_mut().slider_width = 110.0;
        let response = ui.add(Slider::new(&mut notch, 0..=FASTEST_NOTCH).show_value(false));
        response.widget_info(|| WidgetInfo::slider(true, notch.into(), "Speed"));
        if response.on_hover_text(format!("Speed: {speed}")).changed() {
            player.act(Action::SetSpeed(notch.into()));
        }
    }
    player.tool(ui, Command::Slower, icons::MINUS);
    if !player.is_phone {
        ui.label(RichText::new("Speed").weak());
    }
}
