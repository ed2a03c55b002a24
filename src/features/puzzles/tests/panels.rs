//! The card of a puzzle, the list of levels, and the maker.

use super::*;
use egui::accesskit::Role;
use egui::vec2;
use egui_kittest::kittest::Queryable;

#[test]
fn every_level_has_its_controls_on_the_screen_and_all_its_stage_in_view() {
    for size in [SMALL_PHONE, SIDEWAYS_PHONE, LAPTOP] {
        let mut window = Window::new(size, Game::new());
        for (index, level) in course().iter().enumerate() {
            window.with_game(|game| game.open_level(index));
            window.assert_controls_are_labelled_and_fit(level.title());
            assert!(window.tab().view().shows(&level.puzzle.visible_area()), "{} in {size}", level.title());
        }
    }
}

#[test]
fn the_last_lesson_has_a_way_back_and_leads_on() {
    let mut window = Window::new(PHONE, Game::new());
    window.with_game(|game| game.open_level(level_named("The Garden of Eden")));
    window.click("None at all");
    window.with_game(|game| _ = game.watch_until_judged());
    assert!(window.shows("Explore") && window.shows("Back"));
    window.click("Puzzles");
    window.click("One more cell");
    assert!(window.mentions("stand still with one more cell"));
}

#[test]
fn a_puzzle_is_made_from_the_board_and_proved() {
    let mut window = Window::new(LAPTOP, Game::showing("OO O."));
    window.act(Command::Select);
    window.with_game(|game| game.select((0, 0), (3, 3)));
    window.act(MAKE);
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
    assert!(window.mentions("Keep it still.") && window.mentions("Solved with 1 cell") && window.allows(SAVE));
    window.click("Share");
    window.choose_first("Copy a link");
    assert!(window.mentions("It holds the puzzle, without a solution."));
}

#[test]
fn a_half_made_puzzle_belongs_to_its_tab_and_outlasts_a_restart() {
    let mut window = Window::new(LAPTOP, Game::showing("OO O."));
    window.with_game(|game| game.select((0, 0), (3, 3)));
    window.act(MAKE);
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
    window.act(MAKE);
    window.click("Try it");
    let puzzle = window.attempt().unwrap().puzzle();
    assert_eq!((puzzle.question.as_str(), &puzzle.goals[..]), ("Keep it still.", &[Goal::Period(1)][..]));
    assert_eq!(puzzle.zone, Some(Rect::sized(Point::ORIGIN, 4, 4)));
}

#[test]
fn the_lists_button_leaves_an_open_maker_open() {
    let mut window = Window::after_command(LAPTOP, MAKE);
    window.act(PUZZLES);
    window.harness.get_by_role_and_label(Role::Button, "Make a puzzle").click();
    window.settle();
    assert!(window.shows("Try it") && !window.shows("One more cell"));
}
#[test]
fn a_number_can_be_dragged() {
    let mut window = Window::after_command(LAPTOP, MAKE);
    let field = window.harness.get_by_role_and_label(Role::SpinButton, "Goals after").rect().center();
    window.drag(field, field + vec2(80.0, 0.0));
    assert_eq!(draft::load(window.tab()).unwrap().puzzle.generations, 50);
}

#[test]
fn the_first_screen_leads_to_puzzles_and_lessons_at_any_size() {
    for size in [SMALL_PHONE, PHONE, SIDEWAYS_PHONE, LAPTOP] {
        let window = Window::new(size, Game::started());
        assert!(window.shows("Puzzles") && window.shows("Learn Life"), "{size}");
    }
}

#[test]
fn the_card_stands_out_in_every_theme() {
    let mut window = Window::new(LAPTOP, Game::new());
    window.with_game(|game| game.open_level(level_named("One more cell")));
    window.click("Hint");
    window.act(CHECK);
    window.with_game(|game| _ = game.watch_until_judged());
    window.assert_all_text_stands_out();
}
