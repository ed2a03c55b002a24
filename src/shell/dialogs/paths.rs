//! Typed paths and file names, where the system has no file dialog.

use std::path::PathBuf;

use egui::{Button, Ui};

use crate::format::{Target, WriteError};
use crate::sandbox::{Action, SaveAs, Saving};
use crate::shell::{Dialog, Intent, MainField, PanelContext, form};

/// Asks for the path of a file to open.
#[cfg(not(target_arch = "wasm32"))]
pub fn ask_to_open(purpose: crate::sandbox::OpenAs) -> Intent {
    let mut field = MainField::default();
    let show = move |ui: &mut Ui, context: &mut PanelContext| {
        field.show(ui, "This system has no file dialog, so type the path", "~/patterns/glider.rle");
        let action = typed_path(&field.text).map(|path| Action::Open(crate::sandbox::Source::Path(path), purpose));
        form::buttons(ui, context, "Open", action);
    };
    Intent::call(move |shell| shell.queue_dialog(Dialog::form("Open", 480.0, show)))
}

/// Asks for a path that a feature wants.
#[cfg(not(target_arch = "wasm32"))]
pub fn ask_for_path(question: crate::sandbox::PathQuestion, answerer: crate::sandbox::Answerer) -> Intent {
    let mut field = MainField::with_text(question.folder.join(&question.name).display().to_string());
    let show = move |ui: &mut Ui, context: &mut PanelContext| {
        field.show(ui, &question.title, "");
        let path = typed_path(&field.text);
        let replaces =
            question.kind == crate::sandbox::PathKind::New && path.as_ref().is_some_and(|path| path.is_file());
        form::buttons(
            ui,
            context,
            if replaces { "Replace the file" } else { "OK" },
            path.map(|path| answering(&answerer, path)),
        );
    };
    Intent::call(move |shell| shell.queue_dialog(Dialog::form("Type the path", 480.0, show)))
}

#[cfg(not(target_arch = "wasm32"))]
pub fn answering(answerer: &crate::sandbox::Answerer, path: PathBuf) -> Intent {
    let answerer = answerer.clone();
    Intent::call(move |_| answerer.answer(path.display().to_string()))
}

/// Asks for the path to save to, or in a browser only the name.
pub fn ask_to_save(saving: Saving, suggested_name: String) -> Intent {
    let mut field = MainField::with_text(suggested_name);
    let show = move |ui: &mut Ui, context: &mut PanelContext| show_saving(ui, context, &mut field, &saving);
    Intent::call(move |shell| shell.queue_dialog(Dialog::form("Save as", 480.0, show)))
}

fn show_saving(ui: &mut Ui, context: &mut PanelContext, field: &mut MainField, saving: &Saving) {
    let has_paths = context.host.open_path.is_some();
    field.show(ui, if has_paths { "Path" } else { "File name" }, "");
    ui.horizontal_wrapped(|ui| endings(ui, &mut field.text, &saving.what));
    let typed = if has_paths { typed_path(&field.text) } else { Some(field.text.trim().into()) };
    let Some(path) = typed.map(|path| saving.what.completed(&path)) else {
        return form::idle_buttons(ui, context, "Save");
    };
    let mut outcome: Result<Action, WriteError> = Ok(Action::Save(path.clone(), saving.clone()));
    if matches!(saving.what, SaveAs::World | SaveAs::Area | SaveAs::Library) {
        match Target::for_name(&path.to_string_lossy()) {
            Ok(target) => {
                ui.weak(target.format.description());
            }
            Err(error) => outcome = Err(error),
        }
    }
    let verb = if outcome.is_ok() && path.exists() { "Replace the file" } else { "Save" };
    form::conclude(ui, context, verb, outcome);
}

fn endings(ui: &mut Ui, text: &mut String, what: &SaveAs) {
    for extension in what.extensions() {
        let ending = format!(".{extension}");
        if ui.add(Button::new(&ending).selected(text.ends_with(&ending))).clicked() {
            *text = PathBuf::from(text.trim_end_matches(".gz")).with_extension(extension).display().to_string();
        }
    }
}

/// As a shell would take it. Nothing typed is no path.
fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    if text.is_empty() {
        return None;
    }
    let path = match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    };
    Some(std::path::absolute(&path).unwrap_or(path))
}
