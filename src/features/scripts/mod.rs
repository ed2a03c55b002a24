//! Golly's Python scripts in the window. Only choosing one here runs it: no file that is opened, dropped or pasted does.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::FEATURE;

use crate::shell::{CommandSpec, Place, Shell};

#[cfg(target_arch = "wasm32")]
pub const FEATURE: crate::shell::Feature = crate::shell::Feature {
    commands: &[run_script(|shell| shell.outbox.notices.tell("Scripts need Python, and so the desktop game."))],
    ..crate::shell::Feature::NONE
};

const fn run_script(function: fn(&mut Shell)) -> CommandSpec {
    CommandSpec::call("RunScript", "Run script…", function).at(&[Place::ScriptsMenu])
}
