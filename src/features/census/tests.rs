//! The census and its rows.

use super::*;
use crate::pattern::Pattern;
use crate::sandbox::{Handling, Priority};
use crate::shell::tests::*;

#[test]
fn the_census_is_taken_only_while_it_shows_and_never_has_the_counts_of_the_world_before() {
    let mut game = Game::showing("OO OO");
    assert!(game.tab().answer::<Census>().is_none());
    game.act(CENSUS);
    let census = game.tab().answer::<Census>().unwrap().as_ref().unwrap();
    assert!(census.rest.tallies[0].shape == picture("OO OO"));
    game.begin(Command::Clear);
    game.point(Gesture::Press(Point::ORIGIN));
    game.begin(Action::Handle(Handling::Become(Pattern::from_cells([(3, 3)]))));
    assert!(game.tab().jobs.is_busy(Priority::Live) && game.tab().answer::<Census>().is_none());
}

#[test]
fn its_text_stands_out_in_every_theme() {
    let mut window = Window::new(LAPTOP, Game::showing("OO OO"));
    window.act(CENSUS);
    window.with_game(|game| game.frames(60));
    window.assert_all_text_stands_out();
}

#[test]
fn the_census_sorts_its_rows_and_keeps_one() {
    let mut window = Window::new(LAPTOP, Game::showing("OO...OO...OOO OO...OO"));
    window.act(CENSUS);
    let is_block_first = |window: &Window| window.rect_of("2 × block").top() < window.rect_of("1 × blinker").top();
    assert!(is_block_first(&window));
    window.click("Order of the rows");
    window.click("Rarest");
    assert!(!is_block_first(&window));
    window.click("1 × blinker");
    window.click("Keep among My shapes");
    assert_eq!(window.library.shapes()[0].about.name, "blinker");
    window.click("Copy its cells");
    assert!(window.mentions("Cells copied: 3"));
}

#[test]
fn a_row_leads_back_to_the_generation_in_which_its_object_formed() {
    let mut window = Window::new(LAPTOP, Game::showing("OOOO"));
    window.with_game(|game| game.go_to(50));
    window.act(CENSUS);
    window.click("1 × beehive");
    window.click("Go back to when it formed");
    window.with_game(Game::settle);
    assert_eq!((window.generation(), window.tab().selected_cells().population()), (2, 6u8.into()));
}
