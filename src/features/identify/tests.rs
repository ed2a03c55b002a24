//! Identify, and where its answer goes.

use super::*;
use crate::shell::tests::*;

#[test]
fn the_answer_waits_for_its_own_tab() {
    let mut game = Game::showing(GLIDER);
    game.begin(IDENTIFY);
    game.act(Command::NewTab);
    let mut window = Window::new(LAPTOP, game);
    assert!(window.dialog().is_none());
    window.act(Command::PreviousTab);
    assert!(window.shows("glider") && window.mentions("c/4 diagonal"));
}

#[test]
fn it_keeps_to_the_memory_limit() {
    let mut game = Game::with_memory(1 << 18);
    // Blocks at uneven distances, which no engine can compress.
    let row: String = (0..12_000u64).map(|index| format!("2o{}b", 2 + index.pow(3) % 10_007 % 13)).collect();
    game.act(opening(&format!("{row}${row}!")));
    let mut window = Window::new(LAPTOP, game);
    window.act(IDENTIFY);
    assert!(window.mentions("memory limit"));
}

#[test]
fn it_says_what_a_pattern_becomes() {
    let mut window = Window::new(LAPTOP, Game::showing("OO O."));
    window.act(IDENTIFY);
    window.with_game(Game::settle);
    assert!(window.mentions("It becomes a block at generation 1."));
}
