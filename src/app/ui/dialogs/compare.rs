//! Which tab to compare this one with.

use bevy_egui::egui::Ui;

use crate::app::ui::context::PanelContext;
use crate::app::ui::thumbnail::Row;
use crate::number::readable;
use crate::sandbox::Action;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let sandbox = context.sandbox;
    ui.weak("Its cells are moved to agree best with these, and the differences are marked.");
    for tab in sandbox.tabs().iter().filter(|tab| tab.id() != sandbox.tab().id()) {
        let world = tab.world();
        let detail =
            format!("generation {}, population {}", readable(&world.generation), readable(world.cells.population()));
        let row = Row { subject: world.into(), name: &tab.title(), detail: &detail, is_chosen: false };
        if context.thumbnails.row(ui, row, sandbox.options().board_palette()).clicked() {
            context.close_dialog_and(Action::CompareWith(Some(tab.id())));
        }
    }
}
