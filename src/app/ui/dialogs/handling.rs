//! What is done to the selection by typed numbers: shifting, tiling and rewinding.

use bevy_egui::egui::Ui;

use super::form::{self, CountError, MainField};
use crate::app::ui::context::PanelContext;
use crate::pattern::Point;
use crate::sandbox::{Action, Handling};

/// How far, as typed.
pub struct ShiftForm {
    right: MainField,
    down: String,
}

impl Default for ShiftForm {
    fn default() -> Self {
        Self { right: MainField::with_text("0"), down: "0".into() }
    }
}

impl ShiftForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.right.show(ui, "Cells to the right (or minus, to the left)", "");
        form::field(ui, "Cells down (or minus, up)", &mut self.down);
        form::conclude(ui, context, "Shift", self.action());
    }

    fn action(&self) -> Result<Action, CountError> {
        let way = Point::new(form::signed_count(&self.right.text)?, form::signed_count(&self.down)?);
        Ok(Action::Handle(Handling::Shift(way)))
    }
}

/// How many copies, and how far apart, as typed.
pub struct TileForm {
    across: MainField,
    down: String,
    gap: String,
}

/// Why the selection cannot be tiled so.
#[derive(Debug, thiserror::Error)]
enum TileError {
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("there must be at least one copy each way")]
    NoCopies,
}

impl Default for TileForm {
    fn default() -> Self {
        Self { across: MainField::with_text("3"), down: "3".into(), gap: "3".into() }
    }
}

impl TileForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.across.show(ui, "Copies across", "");
        form::field(ui, "Copies down", &mut self.down);
        form::field(ui, "Cells between them", &mut self.gap);
        form::conclude(ui, context, "Tile", self.action());
    }

    fn action(&self) -> Result<Action, TileError> {
        let copies = [form::small_count(&self.across.text)?, form::small_count(&self.down)?];
        if copies.contains(&0) {
            return Err(TileError::NoCopies);
        }
        Ok(Action::Handle(Handling::Tile { copies, gap: form::small_count(&self.gap)? }))
    }
}

/// How many generations, as typed.
pub struct RewindForm(MainField);

impl Default for RewindForm {
    fn default() -> Self {
        Self(MainField::with_text("40"))
    }
}

impl RewindForm {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let place = if context.sandbox.tab().selection().is_some() { "selection" } else { "world" };
        ui.weak(format!("Every ship in the {place} goes back along its lane, and oscillators keep in step."));
        self.0.show(ui, "Generations", "");
        let action = form::small_count(&self.0.text).map(|generations| Action::Handle(Handling::Rewind(generations)));
        form::conclude(ui, context, "Rewind", action);
    }
}
