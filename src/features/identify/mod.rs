//! Identify: what the selection, or else the whole world, is.

mod dialog;

use crate::analysis::{self, Examination};
use crate::sandbox::{JobHandle, OpenTab, Priority, Task};
use crate::shell::{CommandSpec, Dialog, Feature, Key, Place, Shell, shortcut};
use crate::world::World;

pub const FEATURE: Feature = Feature { commands: &[IDENTIFY], update, ..Feature::NONE };

const IDENTIFY: CommandSpec = CommandSpec::call("Identify", "Identify", |shell| start(shell.tab_mut()))
    .keys(&[shortcut::plain(Key::Char('I'))])
    .at(&[Place::ViewMenu]);

/// What was asked about, and what was found.
struct Identified {
    world: World,
    found: Examination,
}

fn start(tab: &mut OpenTab) {
    let world = tab.world().with_cells(&tab.selected_cells());
    let task = Task::new("Identifying", async move |pace| Identified {
        found: analysis::examine(&world, None, pace).await,
        world,
    });
    tab.state.insert(tab.jobs.start(Priority::Foreground, task));
}

/// A hidden tab's answer waits until the tab is shown.
fn update(shell: &mut Shell) {
    if let Some(identified) = shell.tab().state.get().and_then(JobHandle::<Identified>::take) {
        shell.queue_dialog(Dialog::page("Identify", 420.0, move |ui, context| dialog::show(ui, context, &identified)));
    }
}

#[cfg(test)]
mod tests;
