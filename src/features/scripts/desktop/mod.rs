//! A script has a thread, with copies of the tabs. The tabs follow those, and take no other edits until it ends.

mod bridge;
mod dialogs;
mod events;
mod mirror;
mod recent;
mod run;

use crate::shell::{CommandSpec, Feature, Key, Place, Shell, shortcut};
use recent::{Recent, Scripts, run as run_recent};

macro_rules! keyed_scripts {
    ($($digit:literal $slot:literal)*) => {
        [$(CommandSpec::call(concat!("Script", $digit), concat!("Run script ", $digit), |shell| recent::run_keyed(shell, $slot))
            .keys(&[shortcut::alt(Key::Char($digit))])
            .allowed_if(|shell| may_start(shell) && recent::Scripts::of(&shell.options).keyed($slot).is_some())),*]
    };
}

/// Each runs the script that the player has given it.
const KEYED: [CommandSpec; 5] = keyed_scripts!('1' 0 '2' 1 '3' 2 '4' 3 '5' 4);

pub const FEATURE: Feature = Feature {
    commands: &[RUN_SCRIPT, SCRIPTS, KEYED[0], KEYED[1], KEYED[2], KEYED[3], KEYED[4]],
    update: |shell| {
        recent::update(shell);
        run::update(shell);
    },
    intercept: |shell, action| {
        let bridge = run::of(shell).map(|running| running.bridge.clone());
        bridge.is_some_and(|bridge| events::intercept(shell, &bridge, action))
    },
    findables: recent::findables,
    overlay: |ui, context, canvas| run::overlay(ui, context, canvas),
    ..Feature::NONE
};

const RUN_SCRIPT: CommandSpec = super::run_script(recent::choose).allowed_if(may_start);
const SCRIPTS: CommandSpec =
    CommandSpec::dialog("Scripts", "Recent scripts and Python…", |_| dialogs::scripts()).at(&[Place::ScriptsMenu]);

fn name_of(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn may_start(shell: &Shell) -> bool {
    run::of(shell).is_none() && shell.tab().restriction().is_none()
}

#[cfg(test)]
mod tests;
