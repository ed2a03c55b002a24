//! The census: the objects on the board, counted while its panel is open.

mod formation;
mod panel;

use crate::analysis::{self, AnalysisError, Survey};
use crate::sandbox::Task;
use crate::shell::{CommandSpec, Feature, Key, PanelContext, Place, Shell, icons, shortcut};
use panel::CensusPanel;

pub const FEATURE: Feature = Feature { commands: &[CENSUS], update, ..Feature::NONE };

const CENSUS: CommandSpec = CommandSpec::side_panel("Census", "Count the objects (census)", show)
    .keys(&[shortcut::plain(Key::Char('C'))])
    .at(&[Place::ViewMenu, Place::Toolbar, Place::Population])
    .button(icons::LIST_MAGNIFYING_GLASS, "Count");

type Census = Result<Survey, AnalysisError>;

fn update(shell: &mut Shell) {
    formation::update(shell);
    let is_open = shell.is_on(CENSUS);
    let tab = shell.tab_mut();
    if !is_open {
        return tab.unwatch::<Census>();
    }
    let world = tab.world().clone();
    tab.watch::<Census>(tab.version(), Task::new("Counting", async move |pace| analysis::survey(&world, pace).await));
}

fn show(ui: &mut egui::Ui, context: &mut PanelContext) {
    context.with_state(|panel: &mut CensusPanel, context| panel.show(ui, context, context.tab.answer()));
}

#[cfg(test)]
mod tests;
