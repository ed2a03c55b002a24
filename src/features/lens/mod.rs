//! The Why lens: what happens to each cell next, and why.

mod overlay;

use crate::sandbox::{OpenTab, WorldId};
use crate::shell::{Canvas, CommandSpec, Feature, Key, PanelContext, Place, Shell, icons, shortcut};
use overlay::Lens;

pub const FEATURE: Feature = Feature { commands: &[WHY], overlay, ..Feature::NONE };

const WHY: CommandSpec = CommandSpec::call("Why", "Why lens", toggle)
    .keys(&[shortcut::plain(Key::Char('W'))])
    .at(&[Place::ViewMenu, Place::Toolbar])
    .button(icons::LIGHTBULB, "Why")
    .on_if(is_on);

/// The player's choice for all the tabs whose guide has no say in it.
#[derive(Default)]
struct Switch(bool);

/// The player has overruled the guide, in this world only.
struct Override(WorldId, bool);

fn guides_choice(tab: &OpenTab) -> Option<bool> {
    let overruled = tab.state.get().filter(|Override(world, _)| *world == tab.world_id());
    let own = tab.guide.as_ref()?.explains_cells?;
    Some(overruled.map_or(own, |&Override(_, is_on)| is_on))
}

fn is_on(shell: &Shell) -> bool {
    guides_choice(shell.tab()).unwrap_or(matches!(shell.state.get(), Some(Switch(true))))
}

fn toggle(shell: &mut Shell) {
    let is_wanted = !is_on(shell);
    let tab = shell.sandbox.tabs.shown_mut();
    if guides_choice(tab).is_some() {
        let world = tab.world_id();
        tab.state.insert(Override(world, is_wanted));
        return;
    }
    shell.state.insert(Switch(is_wanted));
    if is_wanted {
        tab.magnify(shell.sandbox.tools.pointer());
    }
}

fn overlay(ui: &egui::Ui, context: &mut PanelContext, canvas: &Canvas) {
    let is_on = context.is_on(WHY);
    context.has_captions |= is_on;
    context.with_state(
        |lens: &mut Lens, context| if is_on { lens.show(ui, context, canvas) } else { *lens = Lens::default() },
    );
}

#[cfg(test)]
mod tests;
