//! The bar that leads through a wonder's tour.

use bevy_egui::egui::{Button, Label, TextStyle, Ui, vec2};

use super::{prose, prose_font};
use crate::app::commands::PanelCommand;
use crate::app::intent::{Dialog, PanelAction};
use crate::app::ui::context::PanelContext;
use crate::app::ui::fonts::icons;
use crate::app::ui::widgets;
use crate::sandbox::Action;
use crate::sandbox::explore::{Tour, printer_index};

pub fn show(ui: &mut Ui, context: &mut PanelContext, tour: &Tour) {
    widgets::row_from_right(ui, |ui| {
        context.act_on_click(widgets::icon_button(ui, icons::X, "Leave the tour"), Action::Tour(None));
        let is_last = tour.place + 1 == tour.stops.len();
        let onward = widgets::main_button(ui, if is_last { "More" } else { "Next" }).min_size(vec2(64.0, 0.0));
        if is_last {
            context.act_on_click(ui.add(onward).on_hover_text("Back to the gallery"), PanelCommand::Explore);
        } else {
            context.act_on_click(ui.add(onward), Action::Tour(Some(tour.place + 1)));
        }
        context
            .act_on_click(ui.add_enabled(tour.place > 0, Button::new("Back")), Action::Tour(tour.place.checked_sub(1)));
        ui.weak(format!("{} of {}", tour.place + 1, tour.stops.len()));
        let (font, ink) = (TextStyle::Heading.resolve(ui.style()), ui.visuals().text_color());
        widgets::rest_of_row(ui, |ui| widgets::one_line_in(ui, &context.sandbox.tab().title(), font, ink));
    });
    // As high as the longest words, so that the board stays where it is.
    let height_of = |words: &str| {
        ui.painter().layout(words.into(), prose_font(context), ui.visuals().text_color(), ui.available_width()).size().y
    };
    let height = tour.stops.iter().map(|stop| height_of(&stop.words)).fold(0.0, f32::max);
    ui.scope(|ui| {
        ui.set_min_height(height);
        ui.add(Label::new(prose(context, &tour.stop().words)).wrap());
    });
    if tour.wonder == printer_index() {
        context.act_on_click(ui.button("Print your own text…"), PanelAction::ShowDialog(Some(Dialog::Print)));
    }
}
