//! The sandbox as a player meets it, on a platform that keeps everything in memory.

mod editing;
mod far_away;
mod fate;
mod files;
mod game;
mod handling;
mod keeping;
mod links;
mod looking;
mod making;
mod model;
pub mod monkey;
mod notices;
mod playing;
mod shapes;
mod starting;
mod states;
mod stored;
mod tabs;
mod working;

use std::time::Duration;

pub use super::storage::tests::Disk;
use super::*;
use crate::pattern::tests::{Cells, cells_of, picture};
use crate::pattern::{Point, Rect};
use crate::rule::Rule;
use game::write_file;
pub use game::{FIVE_SECONDS, FRAME, Game, Playable, Played, clock, host, read_file, skip};

pub fn opening(text: &str) -> Action {
    Action::Open(Source::Bytes { name: "test.rle".into(), bytes: text.into() }, OpenAs::World)
}

pub fn opening_path(name: &str) -> Action {
    Action::Open(Source::Path(name.into()), OpenAs::World)
}

pub fn shape_of(cells: &Pattern) -> Cells {
    cells_of(&cells.at_origin())
}

/// A window that has been drawn in, and has then stood for five seconds.
fn window_with_row(disk: &Disk, length: i64) -> Game {
    let mut game = Game::start(disk, None);
    game.act(Command::Clear);
    game.drag(&[(0, 0), (length - 1, 0)]);
    game.frames(FIVE_SECONDS);
    game
}

/// A file of `tests/stored`.
pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)).unwrap()
}
