//! Searching random soups, in the background of a tab.

mod form;
mod panel;
mod plots;
mod search;

use crate::shell::{CommandSpec, Feature, PanelContext, Place};
use panel::SoupPanel;

pub const FEATURE: Feature = Feature { commands: &[SEARCH], update: |shell| search::update(shell), ..Feature::NONE };

const SEARCH: CommandSpec = CommandSpec::side_panel("SearchSoups", "Search random soups", show).at(&[Place::PlayMenu]);

fn show(ui: &mut egui::Ui, context: &mut PanelContext) {
    context.with_state(|panel: &mut SoupPanel, context| panel.show(ui, context));
}

#[cfg(test)]
mod tests;
