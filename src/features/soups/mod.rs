//! Searching random soups, in the background of a tab.

mod form;
mod panel;
mod plots;
mod search;

use crate::shell::{CommandSpec, Feature, PanelContext, Place, Shell};
use panel::SoupPanel;

pub const FEATURE: Feature = Feature { commands: &[SEARCH], update, ..Feature::NONE };

const SEARCH: CommandSpec = CommandSpec::side_panel("SearchSoups", "Search random soups", show).at(&[Place::PlayMenu]);

/// A search that comes back with the tab that is showing brings its panel.
fn update(shell: &mut Shell) {
    let had_search = search::of(shell.tab()).is_some();
    search::update(shell);
    if !had_search && search::of(shell.tab()).is_some() && shell.side_panel().is_none() {
        shell.act(SEARCH);
    }
}

fn show(ui: &mut egui::Ui, context: &mut PanelContext) {
    context.with_state(|panel: &mut SoupPanel, context| panel.show(ui, context));
}

#[cfg(test)]
mod tests;
