//! Dialogs. One is open at most, and its fields start afresh each time.

mod files;
mod forms;
mod help;
mod options;
mod rule;

use bevy_egui::egui::{self, Align2, Color32, Context, Frame, Key, Modal, Response, ScrollArea, TextEdit, Ui, vec2};

use super::thumbnail::Thumbnails;
use super::widgets::{self, Player};
use crate::format::About;
use crate::sandbox::{Action, Dialog, Export, Sandbox};

#[derive(Default)]
pub struct Form {
    dialog: Option<Dialog>,
    /// Whether the main field has yet to be given the keys.
    wants_focus: bool,
    text: String,
    about: About,
    random: forms::Random,
    export: Option<Export>,
}

impl Form {
    fn open(&mut self, dialog: &Dialog, sandbox: &Sandbox) {
        (self.dialog, self.wants_focus) = (Some(dialog.clone()), true);
        self.about = About::clone(&sandbox.desk.state.about);
        self.random.reseed(sandbox);
        self.text = match dialog {
            Dialog::Rule => sandbox.world().rule.to_string(),
            Dialog::Line => "10".into(),
            Dialog::Details => self.about.comments.join("\n"),
            Dialog::PathToSave(_, name) => name.clone(),
            _ => String::new(),
        };
    }

    /// The dialog's main field, which starts with the keys and its text selected.
    fn field(&mut self, ui: &mut Ui, label: &str, hint: &str) -> Response {
        let label = ui.label(label);
        let mut output = text_box(&mut self.text).hint_text(hint).show(ui);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            let all = egui::text::CCursorRange::select_all(&output.galley);
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), output.response.id);
            output.response.request_focus();
        }
        output.response.response.labelled_by(label.id)
    }
}

fn text_box(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))
}

/// Ends a form: shows what is wrong with it, or lets a button or Enter carry out its action.
fn conclude(ui: &mut Ui, player: &mut Player, verb: &str, action: Result<Action, String>) {
    if let Some(fault) = action.as_ref().err().filter(|fault| !fault.is_empty()) {
        let mut letters = fault.chars();
        ui.colored_label(
            ui.visuals().error_fg_color,
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>(),
        );
    }
    ui.add_space(4.0);
    let buttons = |ui: &mut Ui, player: &mut Player| {
        let is_pressed =
            ui.add_enabled(action.is_ok(), widgets::main_button(ui, verb).min_size(vec2(84.0, 0.0))).clicked();
        let is_entered =
            ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
        if let Some(action) = action.ok().filter(|_| is_pressed || is_entered) {
            player.close_dialog_and(action);
        }
        player.act_if(ui.button("Cancel"), Action::ShowDialog(None));
    };
    widgets::row(ui, player, buttons, |_, _| {});
}

pub fn show(context: &Context, player: &mut Player, form: &mut Form, thumbnails: &mut Thumbnails) {
    let Some(dialog) = &player.sandbox.dialog else {
        form.dialog = None;
        return;
    };
    let is_new = form.dialog.as_ref() != Some(dialog);
    if is_new {
        form.open(dialog, player.sandbox);
    }
    let (title, width) = match dialog {
        Dialog::Random => ("Random population", 380.0),
        Dialog::Rule => ("Rule and world", 440.0),
        Dialog::GoTo => ("Go to generation", 340.0),
        Dialog::Options => ("Options", 440.0),
        Dialog::Details => ("Name and comments", 560.0),
        Dialog::Identity => ("Identify", 420.0),
        Dialog::Picture => ("Export picture", 380.0),
        Dialog::Line => ("Line", 300.0),
        Dialog::NameShape => ("Add to library", 340.0),
        Dialog::DeleteShape => ("Delete from My shapes", 340.0),
        Dialog::Earlier => ("Earlier worlds", 520.0),
        Dialog::Commands => ("Find a command", 420.0),
        Dialog::Help => ("Rules and controls", 600.0),
        Dialog::About => ("About Vivarium", 420.0),
        Dialog::PathToOpen(_) => ("Open", 480.0),
        Dialog::PathToSave(..) => ("Save as", 480.0),
    };
    let (screen, id) = (context.content_rect(), egui::Id::new(title));
    let top = (screen.height() * 0.08).min(90.0);
    // Hung from the top, so that a message appearing moves nothing above it.
    let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)).fade_in(false);
    let dimming = Color32::from_black_alpha(if *dialog == Dialog::Options { 0 } else { 90 });
    let modal =
        Modal::new(id).area(area).backdrop_color(dimming).frame(Frame::popup(&context.global_style()).inner_margin(14));
    let shown = modal.show(context, |ui| {
        ui.set_width((screen.width() - 44.0).clamp(100.0, width));
        if is_new {
            // The key that opened the dialog is not meant for it.
            ui.input_mut(|input| input.events.clear());
        }
        let closes = widgets::heading(ui, title);
        let height = (screen.height() - top - 110.0).max(40.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| match dialog {
            Dialog::Random => forms::random(ui, player, form),
            Dialog::Rule => rule::show(ui, player, form),
            Dialog::GoTo => forms::go_to(ui, player, form),
            Dialog::Options => options::show(ui, player),
            Dialog::Details => forms::details(ui, player, form),
            Dialog::Identity => forms::identity(ui, player, thumbnails),
            Dialog::Picture => files::picture(ui, player, form),
            Dialog::Line => forms::line(ui, player, form),
            Dialog::NameShape => forms::name_shape(ui, player, form),
            Dialog::DeleteShape => files::delete_shape(ui, player),
            Dialog::Earlier => files::earlier(ui, player, form),
            Dialog::Commands => help::commands(ui, player, form),
            Dialog::Help => help::controls(ui, player),
            Dialog::About => help::about(ui),
            Dialog::PathToOpen(purpose) => files::open(ui, player, form, *purpose),
            Dialog::PathToSave(what, _) => files::save(ui, player, form, *what),
        });
        closes
    });
    if shown.inner || shown.should_close() {
        player.act(Action::ShowDialog(None));
    }
}
