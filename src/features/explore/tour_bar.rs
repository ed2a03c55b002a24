//! The bar that leads through a tour.

use egui::{Button, Label, Panel, RichText, TextStyle, Ui, vec2};

use super::tour::{self, Tour};
use super::wonder::printer_index;
use super::{EXPLORE, printer};
use crate::shell::{Dialog, Intent, MainField, PanelContext, form, icons, widgets};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let Some(tour) = context.tab.state.get::<Tour>() else { return };
    context.is_animated |= tour.is_counting_down();
    // A script that only starts, tracks or stops has nothing to say, and nothing to leave.
    let is_silent = tour.legs.len() == 1 && tour.leg().words.is_empty() && tour.repeat.is_none();
    if let Some(frame) = context.guide_frame(ui).filter(|_| !is_silent) {
        Panel::top("tour").frame(frame).show(ui, |ui| contents(ui, context, tour));
    }
}

fn contents(ui: &mut Ui, context: &mut PanelContext, tour: &Tour) {
    let place = tour.place;
    widgets::row_from_right(ui, |ui| {
        context
            .call_on_click(widgets::icon_button(ui, icons::X, "Leave the tour"), |shell| tour::leave(shell.tab_mut()));
        let is_last = tour.place + 1 == tour.legs.len();
        let onward = widgets::main_button(ui, if is_last && tour.wonder.is_some() { "More" } else { "Next" })
            .min_size(vec2(64.0, 0.0));
        if is_last && tour.wonder.is_some() {
            context.act_on_click(ui.add(onward).on_hover_text("Back to the gallery"), EXPLORE);
        } else {
            context
                .call_on_click(ui.add_enabled(!is_last, onward), move |shell| tour::go_to(shell.tab_mut(), place + 1));
        }
        let back = ui.add_enabled(place > 0, Button::new("Back"));
        context.call_on_click(back, move |shell| tour::go_to(shell.tab_mut(), place - 1));
        ui.weak(format!("{} of {}", tour.place + 1, tour.legs.len()));
        let (font, ink) = (TextStyle::Heading.resolve(ui.style()), ui.visuals().text_color());
        widgets::rest_of_row(ui, |ui| widgets::one_line_in(ui, &context.tab.title(), font, ink));
    });
    if tour.legs.iter().all(|leg| leg.words.is_empty()) {
        return;
    }
    // As high as the longest words, so that the board stays where it is.
    let height_of = |words: &str| {
        ui.painter()
            .layout(words.into(), context.prose_font(), ui.visuals().text_color(), ui.available_width())
            .size()
            .y
    };
    let height = tour.legs.iter().map(|leg| height_of(&leg.words)).fold(0.0, f32::max);
    ui.scope(|ui| {
        ui.set_min_height(height);
        ui.add(Label::new(RichText::new(&tour.leg().words).font(context.prose_font())).wrap());
    });
    if tour.wonder == Some(printer_index()) {
        context.call_on_click(ui.button("Print your own text…"), |shell| shell.open_dialog(print_dialog()));
    }
}

fn print_dialog() -> Dialog {
    let mut words = MainField::default();
    Dialog::form("Print your own text", 380.0, move |ui, context| {
        words.show(ui, "A machine will be built that prints this in gliders", "Your name");
        let text = words.text.trim().to_owned();
        if text.is_empty() {
            return form::idle_buttons(ui, context, "Print");
        }
        let printing = printer::check(&text).map(|()| Intent::call(|shell| tour::print(shell.tab_mut(), text)));
        form::conclude(ui, context, "Print", printing);
    })
}
