//! The strip of tabs, and the list that stands in for it.

use egui::{PointerButton, vec2};

use super::*;
use crate::format::About;

/// Each has a drawing, and so is unsaved. The last is showing.
fn game_with_tabs(names: &[impl AsRef<str>]) -> Game {
    let mut game = Game::new();
    for (index, name) in names.iter().enumerate() {
        if index > 0 {
            game.act(Command::NewTab);
        }
        game.drag(&[(0, 0), (2, 0)]);
        game.act(Action::SetAbout(About::named(name.as_ref())));
    }
    game
}

fn titles(window: &Window) -> Vec<String> {
    window.tabs.all().iter().map(|tab| tab.title()).collect()
}

#[test]
fn the_strip_comes_with_the_second_tab_and_goes_with_it() {
    let mut window = Window::new(LAPTOP, game_with_tabs(&["Ant"]));
    let whole_board = window.tab().view().canvas();
    assert!(!window.mentions("Ant") && !window.mentions("New tab"));
    window.click("File");
    window.choose("Tabs");
    window.choose("New tab");
    assert!(window.shows("Ant, unsaved") && window.shows("Untitled"));
    window.click("Close Untitled");
    assert!(!window.mentions("Ant"));
    assert_eq!(window.tab().view().canvas(), whole_board);
}

#[test]
fn a_click_shows_a_tab_and_a_middle_click_closes_it() {
    let mut window = Window::new(LAPTOP, game_with_tabs(&["Ant", "Bee", "Cat"]));
    window.click("Ant, unsaved");
    assert_eq!(window.tab().title(), "Ant");
    window.click_with(PointerButton::Middle, "Bee, unsaved");
    assert_eq!(window.tab().title(), "Ant");
    window.choose("New tab");
    assert_eq!(titles(&window), ["Ant", "Cat", "Untitled"]);
}

#[test]
fn a_tab_is_dragged_to_another_place() {
    let mut window = Window::new(LAPTOP, game_with_tabs(&["Ant", "Bee", "Cat"]));
    window.drag(window.rect_of("Ant, unsaved").center(), window.rect_of("Cat, unsaved").center());
    assert_eq!(titles(&window), ["Bee", "Cat", "Ant"]);
}

#[test]
fn a_tabs_menu_is_about_that_tab_even_if_another_is_showing() {
    let mut window = Window::new(LAPTOP, game_with_tabs(&["Ant", "Bee", "Cat"]));
    window.click_with(PointerButton::Secondary, "Ant, unsaved");
    window.choose("Move tab right");
    assert_eq!(titles(&window), ["Bee", "Ant", "Cat"]);
    window.click_with(PointerButton::Secondary, "Bee, unsaved");
    window.choose("Close tab");
    assert_eq!(titles(&window), ["Ant", "Cat"]);
    window.click_with(PointerButton::Secondary, "Ant, unsaved");
    window.choose("Reopen closed tab");
    assert_eq!(titles(&window), ["Bee", "Ant", "Cat"]);
}

#[test]
fn among_many_tabs_the_shown_one_is_kept_in_view() {
    let names: Vec<String> = (1..=30).map(|number| format!("World {number}")).collect();
    let mut window = Window::new(LAPTOP, game_with_tabs(&names));
    let list = window.rect_of("30 tabs");
    assert!(list.right() <= LAPTOP.x, "{list:?}");
    for shown in ["World 30, unsaved", "World 1, unsaved"] {
        let tab = window.rect_of(shown);
        assert!(tab.left() >= 0.0 && tab.right() <= list.left(), "{shown} at {tab:?}");
        window.act(Command::NextTab);
    }
}

#[test]
fn a_phone_or_a_low_window_has_a_list_of_tabs_that_fits() {
    let long_name = "Bee, whose name goes on for much longer than any phone is wide";
    for size in [SMALL_PHONE, PHONE, vec2(620.0, 360.0), vec2(664.0, 360.0), vec2(853.0, 390.0), vec2(897.0, 390.0)] {
        let mut window = Window::new(size, game_with_tabs(&["Ant", long_name, "Cat"]));
        assert!(!window.mentions("Ant"));
        window.click("3 tabs");
        window.assert_controls_are_labelled_and_fit("with the list of tabs open");
        window.click("Close Cat");
        window.click("Ant, unsaved");
        assert_eq!(window.tab().title(), "Ant");
        window.click("2 tabs");
        window.choose("Move tab right");
        assert_eq!(titles(&window), [long_name, "Ant"]);
    }
}

#[test]
fn a_hidden_tabs_label_says_that_it_is_working_and_then_that_it_has_settled() {
    let mut game = game_with_tabs(&["Ant", "Bee"]);
    game.drag(&[(3, 0)]);
    game.give([Command::Run, Command::PreviousTab]);
    let mut window = Window::new(LAPTOP, game);
    assert!(window.shows("Bee, unsaved, working"));
    window.with_game(|game| game.frames(60));
    window.click("Bee, unsaved, settled");
    assert!(window.shows("Bee, unsaved"));
}
