//! The sandbox as a player meets it, on a platform that keeps everything in memory.

mod aiming;
mod editing;
mod explaining;
mod far_away;
mod files;
mod game;
mod handling;
mod keeping;
mod links;
mod looking;
mod making;
mod model;
mod monkey;
mod notices;
mod pairs;
mod playing;
mod puzzles;
mod searching;
mod shapes;
mod starting;
mod states;
mod stored;
mod tabs;
mod touring;

use std::time::Duration;

use super::storage::tests::Disk;
use super::*;
use crate::pattern::Point;
use crate::pattern::tests::{Cells, cells_of, picture};
use game::{FIVE_SECONDS, read_file, write_file};
pub use game::{FRAME, Game, clock, host, skip};
#[cfg(feature = "gui")]
pub use searching::searching;

fn opening(text: &str) -> Action {
    Action::Open(Source::Bytes { name: "test.rle".into(), bytes: text.into() }, OpenAs::World)
}

pub fn opening_wonder(title: &str) -> Action {
    Action::OpenWonder(explore::wonders().find(|(_, wonder)| wonder.title() == title).unwrap().0)
}

pub fn level_named(title: &str) -> usize {
    super::puzzles::course().iter().position(|level| level.title() == title).unwrap()
}

fn opening_path(name: &str) -> Action {
    Action::Open(Source::Path(name.into()), OpenAs::World)
}

fn shape_of(cells: &Pattern) -> Cells {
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
