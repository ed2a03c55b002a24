//! Dialogs about files: typed paths, pictures, stored shapes and earlier autosaves.

use std::path::PathBuf;

use bevy_egui::egui::{Button, DragValue, Label, Ui};
use egui_phosphor::regular as icons;

use super::{Form, Player, conclude, widgets};
use crate::format::Target;
use crate::picture::export::{Kind, MAX_FRAMES};
use crate::sandbox::saving::Chore;
use crate::sandbox::{Action, Export, OpenAs, SaveAs, Scope, Source};

fn typed_path(text: &str) -> Result<PathBuf, String> {
    let in_home = text.trim().strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    let path = in_home.unwrap_or(text.trim().into());
    if text.trim().is_empty() { Err(String::new()) } else { Ok(std::path::absolute(&path).unwrap_or(path)) }
}

pub fn open(ui: &mut Ui, player: &mut Player, form: &mut Form, purpose: OpenAs) {
    form.field(ui, "This system has no file dialog, so type the path", "~/patterns/glider.rle");
    conclude(ui, player, "Open", typed_path(&form.text).map(|path| Action::Open(Source::Path(path), purpose)));
}

pub fn save(ui: &mut Ui, player: &mut Player, form: &mut Form, what: SaveAs) {
    let has_paths = player.sandbox.host.open_path.is_some();
    form.field(ui, if has_paths { "Path" } else { "File name" }, "");
    ui.horizontal_wrapped(|ui| {
        for extension in what.extensions() {
            let ending = format!(".{extension}");
            if ui.add(Button::new(&ending).selected(form.text.ends_with(&ending))).clicked() {
                form.text =
                    PathBuf::from(form.text.trim_end_matches(".gz")).with_extension(extension).display().to_string();
            }
        }
    });
    let path =
        if has_paths { typed_path(&form.text) } else { Ok(form.text.trim().into()) }.map(|path| what.completed(&path));
    let is_pattern = matches!(what, SaveAs::World | SaveAs::Area | SaveAs::Library);
    let path = path.and_then(|path| match Target::for_name(&path.to_string_lossy()) {
        Err(error) if is_pattern => Err(error.to_string()),
        Ok(target) if is_pattern => {
            ui.weak(target.format.description());
            Ok(path)
        }
        _ => Ok(path),
    });
    let verb = if path.as_ref().is_ok_and(|path| path.exists()) { "Replace the file" } else { "Save" };
    conclude(ui, player, verb, path.map(|path| Action::Save(path, what)));
}

pub fn picture(ui: &mut Ui, player: &mut Player, form: &mut Form) {
    let has_selection = player.sandbox.desk.state.selection.is_some();
    let export = form.export.get_or_insert(Export { scope: Scope::Pattern, kind: Kind::Png, frames: None });
    if export.scope == Scope::Selection && !has_selection {
        export.scope = Scope::Pattern;
    }
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut export.scope, Scope::Pattern, "Whole pattern");
        ui.radio_value(&mut export.scope, Scope::View, "View");
        ui.add_enabled_ui(has_selection, |ui| ui.radio_value(&mut export.scope, Scope::Selection, "Selection"));
    });
    ui.horizontal(|ui| {
        ui.radio_value(&mut export.kind, Kind::Png, "PNG");
        ui.radio_value(&mut export.kind, Kind::Gif, "Animated GIF");
    });
    ui.add_enabled_ui(export.kind == Kind::Gif, |ui| {
        let mut loops = export.frames.is_none();
        ui.checkbox(&mut loops, "One seamless loop, if the pattern repeats");
        let mut frames = export.frames.unwrap_or(100);
        ui.add_enabled(!loops, DragValue::new(&mut frames).range(1..=MAX_FRAMES).suffix(" frames"));
        export.frames = (!loops).then_some(frames);
    });
    let what = SaveAs::Picture(*export);
    conclude(ui, player, "Export", Ok(Action::ChooseDestination(what, player.sandbox.suggested_name(what))));
}

pub fn delete_shape(ui: &mut Ui, player: &mut Player) {
    let shelf = &player.sandbox.shelf;
    let Some((picked, stored)) = shelf.picked.zip(shelf.picked_stored_name()) else { return };
    ui.label(format!("Delete \"{}\"? This cannot be undone.", shelf.library[picked].about.name));
    conclude(ui, player, "Delete", Ok(Action::AskVault(Chore::DeleteShape(stored.into()))));
}

fn age(minutes: u64) -> String {
    match minutes {
        0 => "just now".into(),
        1..120 => format!("{minutes} min ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    }
}

pub fn earlier(ui: &mut Ui, player: &mut Player, Form { text: doomed, .. }: &mut Form) {
    let Some(entries) = &player.sandbox.autosave.earlier else { return };
    ui.weak(if entries.is_empty() {
        "None yet. Worlds that you leave are kept here."
    } else {
        "Autosaves of worlds that you left, and of other windows."
    });
    for entry in entries {
        let buttons = |ui: &mut Ui, player: &mut Player| {
            if *doomed == entry.name {
                player.act_if(ui.button("Delete for good"), Action::AskVault(Chore::Delete(entry.name.clone())));
            } else if widgets::icon_button(ui, icons::TRASH, "Delete", false).clicked() {
                doomed.clone_from(&entry.name);
            }
            if ui.button("Open").clicked() {
                player.close_dialog_and(Action::AskVault(Chore::Fetch(entry.name.clone())));
            }
            ui.weak(age(entry.minutes_old));
        };
        widgets::row(ui, player, buttons, |ui, _| drop(ui.add(Label::new(&entry.summary).truncate())));
    }
}
