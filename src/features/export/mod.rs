//! Exporting a picture: a PNG, an SVG or an animated GIF, chosen in a side panel below a live preview.

mod choices;
mod panel;
mod preview;

use crate::shell::{CommandSpec, Feature, PanelContext, Place, Shell};
use panel::ExportPanel;

pub const FEATURE: Feature = Feature { commands: &[EXPORT], update, ..Feature::NONE };

const EXPORT: CommandSpec = CommandSpec::side_panel("ExportPicture", "Export picture…", show).at(&[Place::ExportMenu]);

fn update(shell: &mut Shell) {
    let is_open = shell.is_on(EXPORT);
    let panel = shell.state.entry::<ExportPanel>().or_default();
    if is_open { panel.update(shell.sandbox.tab(), &shell.sandbox.options) } else { panel.close() }
}

fn show(ui: &mut egui::Ui, context: &mut PanelContext) {
    context.with_state(|panel: &mut ExportPanel, context| panel.show(ui, context));
}

#[cfg(test)]
mod tests;
