//! The ways in, and the cards of tours, lessons and puzzles.

use std::time::Duration;

use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::window::{LAPTOP, PHONE, SIDEWAYS_PHONE, SMALL_PHONE, Window};
use crate::app::commands::PanelCommand;
use crate::engine::tests::GLIDER;
use crate::pattern::{Point, Rect};
use crate::puzzle::Goal;
use crate::sandbox::puzzles::course;
use crate::sandbox::tests::{Game, level_named, skip};
use crate::sandbox::{Action, Command};

#[test]
fn the_first_screen_has_the_three_ways_in_at_any_size() {
    for size in [SMALL_PHONE, PHONE, SIDEWAYS_PHONE, LAPTOP] {
        let mut window = Window::new(size, Game::started());
        assert!(["Puzzles", "Learn Life"].iter().all(|way| window.shows(way)), "{size}");
        window.click("Explore the wonders");
        window.type_text("breeder");
        window.click("Breeder");
        window.click("Next");
        assert_eq!((window.tab().title().as_str(), window.tour().unwrap().place), ("Breeder", 1));
        window.assert_controls_are_labelled_and_fit("on a tour");
        window.click("Leave the tour");
        assert!(window.tour().is_none());
    }
}

#[test]
fn every_level_has_its_controls_on_the_screen_and_all_its_stage_in_view() {
    for size in [SMALL_PHONE, SIDEWAYS_PHONE, LAPTOP] {
        let mut window = Window::new(size, Game::new());
        for (index, level) in course().iter().enumerate() {
            window.with_game(|game| game.open_level(index));
            window.assert_controls_are_labelled_and_fit(level.title());
            assert!(window.tab().view().shows(&level.puzzle.stage()), "{} in {size}", level.title());
        }
    }
}

#[test]
fn the_last_lesson_has_a_way_back_and_leads_on() {
    let mut window = Window::new(PHONE, Game::new());
    window.with_game(|game| game.open_level(level_named("The eater")));
    window.click("The still life");
    window.with_game(|game| _ = game.watch_until_judged());
    assert!(window.shows("Explore") && window.shows("Back"));
    window.click("Puzzles");
    window.click("One more cell");
    assert!(window.mentions("stand still with one more cell"));
}

#[test]
fn a_lessons_lens_is_not_left_on_in_the_players_own_tab() {
    let has_lens = |window: &Window| window.harness.state().panels.interest(window).shows_why;
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    let own_tab = window.tab().id();
    window.act(Action::OpenLevel(level_named("Your turn")));
    assert!(has_lens(&window));
    window.act(Action::ShowTab(own_tab));
    assert!(!has_lens(&window));
    window.act(Command::NextTab);
    assert!(has_lens(&window));
    window.click("Leave, and close this tab");
    assert!(!has_lens(&window));
}

#[test]
fn a_puzzle_is_made_from_the_board_and_proved() {
    let mut window = Window::new(LAPTOP, Game::showing("OO O."));
    window.with_game(|game| game.select((0, 0), (3, 3)));
    window.act(PanelCommand::MakePuzzle);
    window.type_into("Question", "Keep it still.");
    for label in
        ["Make the selection the zone", "Add a goal", "Cells, at most", "Add a goal", "It stands still", "Try it"]
    {
        window.click(label);
    }
    skip(Duration::from_secs(1));
    window.with_game(|game| game.drag(&[(1, 1)]));
    window.click("Check");
    window.with_game(|game| _ = game.watch_until_judged());
    assert!(
        window.mentions("Keep it still.")
            && window.mentions("Solved with 1 cell")
            && window.allows(Command::SavePuzzle)
    );
    window.click("Share");
    window.choose_first("Copy a link");
    assert!(window.mentions("It holds the puzzle, without a solution."));
}

#[test]
fn a_half_made_puzzle_belongs_to_its_tab_and_outlasts_a_restart() {
    let mut window = Window::new(LAPTOP, Game::showing("OO O."));
    window.with_game(|game| game.select((0, 0), (3, 3)));
    window.act(PanelCommand::MakePuzzle);
    window.type_into("Question", "Keep it still.");
    for label in ["Make the selection the zone", "Add a goal", "It stands still"] {
        window.click(label);
    }
    window.act(Command::NewTab);
    assert!(window.shows("Write its question."));
    window.act(Command::PreviousTab);
    let mut game = Game::new();
    window.with_game(|running| {
        running.frames(60);
        std::mem::swap(running, &mut game);
    });

    let mut window = Window::new(LAPTOP, game.restarted());
    window.act(PanelCommand::MakePuzzle);
    window.click("Try it");
    let puzzle = window.attempt().unwrap().puzzle();
    assert_eq!((puzzle.question.as_str(), &puzzle.goals[..]), ("Keep it still.", &[Goal::Period(1)][..]));
    assert_eq!(puzzle.zone, Some(Rect::sized(Point::ORIGIN, 4, 4)));
}

#[test]
fn the_picker_finds_what_only_the_catalogue_or_the_gallery_has() {
    let mut window = Window::after_command(LAPTOP, PanelCommand::Shapes);
    window.type_text("stable reflector snark");
    window.click("Snark");
    assert_eq!(window.library().arrows().len(), 2);
    let mut window = Window::after_command(LAPTOP, PanelCommand::Shapes);
    window.type_text("computer");
    window.click("Adding machine");
    assert!(window.tour().is_some());
}

#[test]
fn the_lists_button_leaves_an_open_maker_open() {
    let mut window = Window::after_command(LAPTOP, PanelCommand::MakePuzzle);
    window.act(PanelCommand::Puzzles);
    window.harness.get_by_role_and_label(Role::Button, "Make a puzzle").click();
    window.settle();
    assert!(window.shows("Try it") && !window.shows("One more cell"));
}
