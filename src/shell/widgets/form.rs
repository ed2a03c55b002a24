//! What forms are made of: text fields, numbers, and the buttons that end them.

use std::fmt::Display;

use dashu_int::IBig;
use egui::text::CCursorRange;
use egui::{ComboBox, Key, Response, TextEdit, Ui, vec2};

use crate::number::parse_count;
use crate::shell::{Intent, PanelContext, number_field, widgets};

/// A form's first field, which starts with the keyboard focus and with its text selected.
#[derive(Default)]
pub struct MainField {
    pub text: String,
    has_had_focus: bool,
}

impl MainField {
    pub fn with_text(text: impl Into<String>) -> Self {
        Self { text: text.into(), has_had_focus: false }
    }

    pub fn show(&mut self, ui: &mut Ui, label: &str, hint: &str) -> Response {
        let label = ui.label(label);
        let mut output = text_box(&mut self.text).hint_text(hint).show(ui);
        if !self.has_had_focus && !ui.is_sizing_pass() {
            self.has_had_focus = true;
            output.state.cursor.set_char_range(Some(CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), output.response.id);
            output.response.request_focus();
        }
        output.response.response.labelled_by(label.id)
    }
}

pub fn text_box(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))
}

/// A text box below its label.
pub fn field(ui: &mut Ui, label: &str, text: &mut String) {
    let label = ui.label(label);
    ui.add(text_box(text)).labelled_by(label.id);
}

/// A row of a grid: a label, and a list that drops down.
pub fn list_row(ui: &mut Ui, label: &str, chosen: &str, lines: impl FnOnce(&mut Ui)) {
    let list = ComboBox::from_id_salt(label).width(220.0).height(400.0).selected_text(chosen);
    let label = ui.label(label);
    list.show_ui(ui, lines).response.labelled_by(label.id);
    ui.end_row();
}

/// A value that was typed, or the words for why it will not do.
pub type Checked<T> = Result<T, Box<dyn std::error::Error>>;

/// A count that may have a sign before it.
pub fn signed_count(text: &str) -> Checked<IBig> {
    let text = text.trim();
    match text.strip_prefix(['-', '−']) {
        Some(digits) => Ok(-IBig::from(parse_count(digits)?)),
        None => Ok(parse_count(text.strip_prefix('+').unwrap_or(text))?.into()),
    }
}

pub fn small_count(text: &str) -> Checked<u64> {
    u64::try_from(parse_count(text)?).map_err(|_| format!("{} is too large", text.trim()).into())
}

pub fn within(text: &str, most_chars: usize) -> Checked<&str> {
    let fits = text.chars().count() <= most_chars;
    if fits { Ok(text) } else { Err(format!("it can have {most_chars} characters at most").into()) }
}

/// Ends a form with what is wrong with it, if anything is, and its buttons.
pub fn conclude(ui: &mut Ui, context: &mut PanelContext, verb: &str, outcome: Result<impl Into<Intent>, impl Display>) {
    if let Err(error) = &outcome {
        complain(ui, error);
    }
    buttons(ui, context, verb, outcome.ok());
}

pub fn complain(ui: &mut Ui, error: &impl Display) {
    ui.colored_label(ui.visuals().error_fg_color, widgets::capitalised(&error.to_string()));
}

/// Cancel, and the button that carries out the form's action if it has one yet. Enter does so too.
pub fn buttons(ui: &mut Ui, context: &mut PanelContext, verb: &str, action: Option<impl Into<Intent>>) {
    buttons_and_more(ui, context, verb, action, |_, _| {});
}

/// For a form that has nothing to carry out yet.
pub fn idle_buttons(ui: &mut Ui, context: &mut PanelContext, verb: &str) {
    buttons(ui, context, verb, None::<Intent>);
}

/// Like [`buttons`], with more controls to their left.
pub fn buttons_and_more(
    ui: &mut Ui,
    context: &mut PanelContext,
    verb: &str,
    action: Option<impl Into<Intent>>,
    more: impl FnOnce(&mut Ui, &mut PanelContext),
) {
    let action = action.filter(|_| !number_field::is_any_refused(ui));
    ui.add_space(4.0);
    widgets::row_from_right(ui, |ui| {
        let button = widgets::main_button(ui, verb).min_size(vec2(84.0, 0.0));
        let is_pressed = ui.add_enabled(action.is_some(), button).clicked();
        if let Some(action) = action
            && (is_pressed || is_entered(ui))
        {
            context.close_dialog_and(action);
        }
        if ui.button("Cancel").clicked() {
            context.close_dialog();
        }
        widgets::rest_of_row(ui, |ui| more(ui, context));
    });
}

/// Whether Enter was pressed, and no control has it for itself.
pub fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none())
}

/// When a phone's keyboard has made the window lower, scrolls to the field that it is for. The next scroll area to end
/// does that.
pub fn keep_field_in_sight(ui: &Ui) {
    let height = ui.ctx().content_rect().height();
    let before =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id().with("window height"), height), height));
    let field = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    if let Some(field) = field.filter(|_| height < before) {
        field.scroll_to_me(Some(egui::Align::Center));
    }
}
