//! The bar that leads through a wonder's tour.

use egui::{Button, Label, Panel, RichText, TextStyle, Ui, vec2};

use super::tour::{self, Tour};
use super::wonder::printer_index;
use super::{EXPLORE, printer};
use crate::shell::{Dialog, Intent, MainField, PanelContext, form, icons, widgets};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    if let Some((tour, frame)) = context.tab.state.get().zip(context.guide_frame(ui)) {
        Panel::top("tour").frame(frame).show(ui, |ui| contents(ui, context, tour));
    }
}

fn contents(ui: &mut Ui, context: &mut PanelContext, tour: &Tour) {
    let place = tour.place;
    widgets::row_from_right(ui, |ui| {
        context
            .call_on_click(widgets::icon_button(ui, icons::X, "Leave the tour"), |shell| tour::leave(shell.tab_mut()));
        let is_last = tour.place + 1 == tour.stops.len();
        let onward = widgets::main_button(ui, if is_last { "More" } else { "Next" }).min_size(vec2(64.0, 0.0));
        if is_last {
            context.act_on_click(ui.add(onward).on_hover_text("Back to the gallery"), EXPLORE);
        } else {
            context.call_on_click(ui.add(onward), move |shell| tour::go_to(shell.tab_mut(), place + 1));
        }
        let back = ui.add_enabled(place > 0, Button::new("Back"));
        context.call_on_click(back, move |shell| tour::go_to(shell.tab_mut(), place - 1));
        ui.weak(format!("{} of {}", tour.place + 1, tour.stops.len()));
        let (font, ink) = (TextStyle::Heading.resolve(ui.style()), ui.visuals().text_color());
        widgets::rest_of_row(ui, |ui| widgets::one_line_in(ui, &context.tab.title(), font, ink));
    });
    // As high as the longest words, so that the board stays where it is.
    let height_of = |words: &str| {
        ui.painter()
            .layout(words.into(), context.prose_font(), ui.visuals().text_color(), ui.available_width())
            .size()
            .y
    };
    let height = tour.stops.iter().map(|stop| height_of(&stop.words)).fold(0.0, f32::max);
    ui.scope(|ui| {
        ui.set_min_height(height);
        ui.add(Label::new(RichText::new(&tour.stop().words).font(context.prose_font())).wrap());
    });
    if tour.wonder == printer_index() {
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
