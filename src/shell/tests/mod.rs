//! The panels without a window, found by the labels that a screen reader would read. The features' tests start from
//! what this module exports.

mod commands;
mod dialogs;
mod handling;
mod layout;
mod legibility;
mod messages;
mod monkey;
mod numbers;
mod showing;
mod tabs;
mod timeline;
mod window;

pub use std::time::Duration;

pub use super::Intent;
use super::command_table::*;
use super::{CommandSpec, Shell};
pub use crate::engine::tests::GLIDER;
pub use crate::pattern::Point;
pub use crate::pattern::tests::{cells_of, picture};
pub use crate::sandbox::tests::{
    Disk, FIVE_SECONDS, FRAME, clock, host, opening, opening_path, read_file, sample, shape_of, skip,
};
use crate::sandbox::tests::{Playable, Played};
pub use crate::sandbox::{Action, Command, Gesture};
use crate::sandbox::{Host, Sandbox};
pub use window::{LAPTOP, PHONE, SIDEWAYS_PHONE, SMALL_PHONE, Window};

/// The game with all its features, on a platform in memory.
pub type Game = Played<Shell>;

impl Playable for Shell {
    type Input = Intent;

    fn new(host: Host) -> Self {
        Self::new(host, crate::features::all())
    }

    fn base(&self) -> &Sandbox {
        &self.sandbox
    }

    fn base_mut(&mut self) -> &mut Sandbox {
        &mut self.sandbox
    }

    fn take(&mut self, intent: Intent) {
        self.act(intent);
    }

    fn tick(&mut self, elapsed: Duration, deadline: Duration) {
        self.tick(elapsed, deadline);
    }

    fn work(&mut self, deadline: Duration) {
        self.work(deadline);
    }
}

fn all_commands() -> Vec<CommandSpec> {
    all().chain(crate::features::all().iter().flat_map(|feature| feature.commands.iter().copied())).collect()
}

/// One of the shell's own, by its id.
pub fn command(id: &str) -> CommandSpec {
    all().find(|command| command.id == id).unwrap()
}
