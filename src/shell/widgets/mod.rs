//! Controls that the panels share.

pub mod animation;
pub mod form;
pub mod number_field;
pub mod thumbnail;

use std::sync::Arc;

use egui::{
    Align, Button, Color32, FontId, Galley, Label, Layout, Response, RichText, TextStyle, Ui, Vec2, WidgetInfo,
    WidgetType,
};
use egui_plot::AxisHints;

use crate::number::shortened;
use crate::rule::Rule;
use crate::shell::icons;

/// An icon's button is this much larger than an ordinary control is high.
const ICON_MARGIN: f32 = 4.0;
const WORD_PADDING: f32 = 6.0;

/// An icon means nothing to a screen reader, so this gives the words for it and for the tooltip.
pub fn labelled(response: Response, words: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), words));
    response.on_hover_text(words).on_disabled_hover_text(words)
}

/// The width and height of an icon's button.
pub fn control_side(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y.max(28.0) + ICON_MARGIN
}

/// Makes the icons that follow smaller, if so many of them would not fit across.
pub fn fit_icons(ui: &mut Ui, count: usize) {
    let side = (ui.available_width() / count as f32 - ui.spacing().item_spacing.x).floor();
    if side < control_side(ui) {
        ui.spacing_mut().interact_size.y = side - ICON_MARGIN;
    }
}

pub fn icon_button(ui: &mut Ui, icon: &str, words: &str) -> Response {
    square(ui, Button::new(RichText::new(icon).size(20.0)).frame_when_inactive(false), words)
}

pub fn icon_toggle(ui: &mut Ui, icon: &str, words: &str, is_on: bool) -> Response {
    square(ui, Button::selectable(is_on, RichText::new(icon).size(20.0)), words)
}

pub fn word_toggle(ui: &mut Ui, icon: &str, word: &str, words: &str, is_on: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, WORD_PADDING);
    let button = Button::selectable(is_on, (RichText::new(icon).size(20.0), word));
    let response = ui.add(button.min_size(Vec2::splat(control_side(ui))));
    ui.spacing_mut().button_padding.x = padding;
    labelled(response, words)
}

/// How much wider a word makes an icon's button, at most.
pub fn word_width(ui: &Ui, word: &str) -> f32 {
    let font = TextStyle::Button.resolve(ui.style());
    ui.painter().layout_no_wrap(word.into(), font, Color32::WHITE).size().x + WORD_PADDING
}

/// Adds a button at the size of an icon's.
pub fn square(ui: &mut Ui, button: Button, words: &str) -> Response {
    let padding = std::mem::take(&mut ui.spacing_mut().button_padding);
    let response = ui.add_sized(Vec2::splat(control_side(ui)), button);
    ui.spacing_mut().button_padding = padding;
    labelled(response, words)
}

/// The button that a panel or dialog is there for.
pub fn main_button<'a>(ui: &Ui, text: impl Into<String>) -> Button<'a> {
    Button::new(RichText::new(text).color(Color32::WHITE)).fill(ui.visuals().selection.bg_fill)
}

/// A row that is filled from its right end. [`rest_of_row`] then fills what is left.
pub fn row_from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = Vec2::new(ui.available_width(), control_side(ui));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents).inner
}

/// Fills what is left of a [`row_from_right`], from its left end.
pub fn rest_of_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}

/// A title with a close button, whose response it gives.
pub fn heading(ui: &mut Ui, title: &str) -> Response {
    row_from_right(ui, |ui| {
        let close = icon_button(ui, icons::X, "Close");
        rest_of_row(ui, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()));
        close
    })
}

/// egui_plot fades labels that are close together. These are either there or not.
pub fn legible_axis(ui: &Ui, axis: AxisHints<'static>, font_size: f32, spacing: f32) -> AxisHints<'static> {
    axis.tick_label_font(FontId::proportional(font_size))
        .tick_label_color(ui.visuals().strong_text_color())
        .label_spacing(spacing..=spacing + 0.1)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// As much of the text as fits on one line of this width. egui's own truncation would cut a number short.
pub fn fitted(ui: &Ui, text: &str, font: &FontId, width: f32) -> String {
    /// No line is wide enough for more.
    const MAX_CHARS: usize = 200;
    let fits = |text: &str| ui.painter().layout_no_wrap(text.into(), font.clone(), Color32::WHITE).size().x <= width;
    let whole = shortened(text, MAX_CHARS);
    if fits(&whole) {
        return whole;
    }
    let lengths: Vec<usize> = (1..whole.chars().count()).collect();
    shortened(text, lengths.partition_point(|&length| fits(&shortened(text, length))))
}

/// The same, laid out in one of the text styles and in the colour that it is painted with.
pub fn fitted_galley(ui: &Ui, text: &str, style: TextStyle, width: f32) -> Arc<Galley> {
    let font = style.resolve(ui.style());
    ui.painter().layout_no_wrap(fitted(ui, text, &font, width), font, Color32::PLACEHOLDER)
}

/// A label that takes no more than the rest of the line.
pub fn one_line(ui: &mut Ui, text: &str) -> Response {
    one_line_in(ui, text, TextStyle::Body.resolve(ui.style()), ui.visuals().text_color())
}

/// A screen reader and the tooltip get all of the text.
pub fn one_line_in(ui: &mut Ui, text: &str, font: FontId, ink: Color32) -> Response {
    let shown = fitted(ui, text, &font, ui.available_width());
    let response = ui.add(Label::new(RichText::new(&shown).font(font).color(ink)).extend());
    if shown == text {
        return response;
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    response.on_hover_text(shortened(text, 1000))
}

/// For a button that takes the rest of the line, but for some words at its right end.
pub fn fitted_to_button(ui: &Ui, text: &str, beside: &str) -> String {
    let room = ui.available_width() - 2.0 * ui.spacing().button_padding.x - word_width(ui, beside);
    fitted(ui, text, &TextStyle::Button.resolve(ui.style()), room - ui.spacing().icon_spacing)
}

/// Its common name, or else its rule string.
pub fn rule_name(rule: &Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), String::from)
}
