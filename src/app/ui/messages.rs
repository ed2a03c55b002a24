//! What floats at the top of the board: progress, notices, and the first hint.

use bevy_egui::egui::{Align2, Area, Frame, Label, ProgressBar, Rect, RichText, TextStyle, Ui, vec2};
use egui_phosphor::regular as icons;

use super::widgets::{Player, icon_button};
use crate::sandbox::{Action, Command, Severity};

pub fn show(ui: &Ui, player: &mut Player, canvas: Rect) {
    let sandbox = player.sandbox;
    let mut top = canvas.center_top() + vec2(0.0, 10.0);
    let mut card = |name: &str, contents: &mut dyn FnMut(&mut Ui)| {
        let area = Area::new(ui.id().with(name)).pivot(Align2::CENTER_TOP).fixed_pos(top).fade_in(false);
        let shown = area.default_width(canvas.width()).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(vec2(10.0, 3.0)).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.set_min_height(super::widgets::control_side(ui));
                    contents(ui);
                })
            });
        });
        top.y += shown.response.rect.height() + 6.0;
    };
    let words = |ui: &mut Ui, text: &str, beside: f32| {
        let width = (canvas.width() - 50.0 - beside).clamp(60.0, 620.0);
        let font = TextStyle::Body.resolve(ui.style());
        let galley = ui.painter().layout(text.into(), font, ui.visuals().text_color(), width);
        ui.add(Label::new(galley));
    };
    if let Some((label, done)) = sandbox.progress() {
        card("progress", &mut |ui| {
            ui.add(Label::new(format!("{label}…")).extend());
            ui.add(ProgressBar::new(done).desired_width(130.0).desired_height(8.0));
            player.act_if(ui.button("Cancel"), Action::CancelWork);
        });
    }
    for (index, notice) in sandbox.notices.shown.iter().enumerate() {
        card(&notice.text, &mut |ui| {
            let (icon, colour) = match notice.severity {
                Severity::News => (icons::INFO, ui.visuals().weak_text_color()),
                Severity::Warning => (icons::WARNING, ui.visuals().warn_fg_color),
                Severity::Failure => (icons::WARNING_OCTAGON, ui.visuals().error_fg_color),
            };
            ui.label(RichText::new(icon).size(20.0).color(colour));
            words(ui, &notice.text, 70.0);
            player.act_if(icon_button(ui, icons::X, "Dismiss", false), Action::Dismiss(index));
        });
    }
    if !sandbox.options.shows_hint {
        return;
    }
    let mut is_over = sandbox.desk.state.is_edited || sandbox.lesson.is_some() || sandbox.desk.state.lineage > 0;
    card("hint", &mut |ui| {
        words(
            ui,
            if player.is_phone {
                "Drag to draw, then Run."
            } else {
                "Drag to draw, then press Run. Point at anything to see its name."
            },
            140.0,
        );
        player.button(ui, Command::Learn);
        is_over |= icon_button(ui, icons::X, "Hide this hint", false).clicked();
    });
    player.change_options(|options| options.shows_hint = !is_over);
}
