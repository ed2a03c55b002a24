//! Export picture.

use bevy_egui::egui::{DragValue, Ui};

use super::form;
use crate::app::ui::context::PanelContext;
use crate::picture::export::{Kind, MAX_FRAMES};
use crate::sandbox::{Action, Export, SaveAs, Saving, Scope};

const USUAL_FRAMES: u64 = 100;

/// The choices, which are kept from one time to the next.
pub struct PictureForm {
    export: Export,
}

impl Default for PictureForm {
    fn default() -> Self {
        Self { export: Export { scope: Scope::Pattern, kind: Kind::Png, frames: None } }
    }
}

impl PictureForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let tab = context.sandbox.tab();
        let has_selection = tab.selection().is_some();
        let export = &mut self.export;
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
            let mut frames = export.frames.unwrap_or(USUAL_FRAMES);
            ui.add_enabled(!loops, DragValue::new(&mut frames).range(1..=MAX_FRAMES).suffix(" frames"));
            export.frames = if loops { None } else { Some(frames) };
        });
        ui.weak("The colours are those of the board.");
        let saving = Saving { tab: tab.id(), what: SaveAs::Picture(*export) };
        form::buttons(ui, context, "Export", Some(Action::ChooseDestination(saving)));
    }
}
