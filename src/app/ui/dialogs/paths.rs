//! Typed paths and file names, where the system has no file dialog.

use std::path::PathBuf;

use bevy_egui::egui::{Button, Ui};

use super::form::{self, MainField};
use crate::app::ui::context::PanelContext;
use crate::format::{Target, WriteError};
use crate::sandbox::{Action, OpenAs, SaveAs, Saving, Source};

/// The path of a file to open.
#[derive(Default)]
pub struct OpenForm {
    path: MainField,
}

impl OpenForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, purpose: OpenAs) {
        self.path.show(ui, "This system has no file dialog, so type the path", "~/patterns/glider.rle");
        let action = typed_path(&self.path.text).map(|path| Action::Open(Source::Path(path), purpose));
        form::buttons(ui, context, "Open", action);
    }
}

/// The path to save to, or in a browser only the name.
#[derive(Default)]
pub struct SaveForm {
    path: MainField,
}

impl SaveForm {
    pub fn new(suggested_name: &str) -> Self {
        Self { path: MainField::with_text(suggested_name) }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, saving: Saving) {
        let has_paths = context.sandbox.host().open_path.is_some();
        self.path.show(ui, if has_paths { "Path" } else { "File name" }, "");
        ui.horizontal_wrapped(|ui| self.endings(ui, saving.what));
        let typed = if has_paths { typed_path(&self.path.text) } else { Some(self.path.text.trim().into()) };
        let Some(path) = typed.map(|path| saving.what.completed(&path)) else {
            return form::buttons(ui, context, "Save", None);
        };
        let mut outcome: Result<Action, WriteError> = Ok(Action::Save(path.clone(), saving));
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

    fn endings(&mut self, ui: &mut Ui, what: SaveAs) {
        let text = &mut self.path.text;
        for extension in what.extensions() {
            let ending = format!(".{extension}");
            if ui.add(Button::new(&ending).selected(text.ends_with(&ending))).clicked() {
                *text = PathBuf::from(text.trim_end_matches(".gz")).with_extension(extension).display().to_string();
            }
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
