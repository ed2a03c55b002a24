//! Aiming, the selection's dialogs, comparing, and the census's rows.

use super::window::{LAPTOP, SMALL_PHONE, Window};
use crate::app::commands::PanelCommand;
use crate::sandbox::tests::Game;
use crate::sandbox::{Action, Command};

const TWO_GLIDERS: &str = ".O............O ..O..........O OOO..........OOO";

#[test]
fn a_finger_nudges_a_selection_reads_its_forecast_and_places_an_outcome() {
    let mut window = Window::new(SMALL_PHONE, Game::showing(TWO_GLIDERS));
    window.use_fingers();
    window.with_game(|game| game.select((13, 0), (15, 2)));
    window.click("Nudge down (Down)");
    assert!(window.mentions("lanes apart") && window.mentions("600 generations ahead"));
    window.assert_controls_are_labelled_and_fit("while aiming");
    window.click("Try nearby (Shift+T)");
    window.with_game(|game| game.settle());
    window.assert_controls_are_labelled_and_fit("among the outcomes");
    window.click("They vanish");
    window.with_game(|game| game.go_to(200));
    assert!(window.world().cells.is_empty());
}

#[test]
fn a_selection_is_shifted_by_a_typed_number_with_a_sign() {
    let mut window = Window::new(LAPTOP, Game::showing("OO"));
    window.act(Command::SelectAll);
    window.act(PanelCommand::Shift);
    window.type_text("-1e3");
    window.click("Shift");
    assert_eq!(window.world().cells.bounds().unwrap().min.small(), Some((-1000, 0)));
}

#[test]
fn a_comparison_counts_each_side_until_it_is_closed() {
    let mut window = Window::new(LAPTOP, Game::showing("OO OO"));
    window.act(Command::NewTab);
    window.with_game(|game| game.drag(&[(0, 0), (2, 0)]));
    window.act(PanelCommand::Compare);
    window.with_game(|game| game.act(Action::CompareWith(Some(game.tabs()[0].id()))));
    window.click("Close");
    assert!(window.mentions("1 only here") && window.mentions("2 only there"));
    window.click("Stop comparing");
    assert!(!window.mentions("only here"));
}

#[test]
fn the_census_sorts_its_rows_and_keeps_one() {
    let mut window = Window::new(LAPTOP, Game::showing("OO...OO...OOO OO...OO"));
    window.act(PanelCommand::Census);
    let is_block_first = |window: &Window| window.rect_of("2 × block").top() < window.rect_of("1 × blinker").top();
    assert!(is_block_first(&window));
    window.click("Order of the rows");
    window.click("Rarest");
    assert!(!is_block_first(&window));
    window.click("1 × blinker");
    window.click("Keep among My shapes");
    assert_eq!(window.library().shapes()[0].about.name, "blinker");
    window.click("Copy its cells");
    assert!(window.mentions("Cells copied: 3"));
}
