//! What the game tells the player unasked.

use dashu_int::UBig;

use super::*;
use crate::engine::Engine;
use crate::sandbox::Options;

const DANGER: &str = "Your work is not being saved: there is no space left.";

#[test]
fn the_first_hint_ends_with_a_second_tab() {
    let mut window = Window::new(LAPTOP, Game::new());
    assert!(window.mentions("Drag to draw"));
    window.act(Command::NewTab);
    window.act(Command::CloseTab);
    assert!(!window.mentions("Drag to draw"));
}

#[test]
fn unsafe_work_is_announced_for_as_long_as_it_is_unsafe() {
    for size in [LAPTOP, SMALL_PHONE] {
        let mut window = Window::new(size, Game::started());
        assert!(!window.shows(DANGER));
        window.with_game(|game| {
            game.fill_storage();
            game.drag(&[(0, 0), (2, 0)]);
            game.frames(600);
        });
        window.act(Command::Escape);
        window.with_game(|game| game.frames(600));
        let line = window.rect_of(DANGER);
        let button = window.rect_of("Save as…");
        assert!(line.left() >= 0.0 && line.right() <= button.left(), "{line:?} and {button:?}");
        window.assert_controls_are_labelled_and_fit("while work is unsafe");
    }
}

#[test]
fn a_long_jump_shows_how_far_it_has_got_and_stop_keeps_that() {
    for size in [LAPTOP, SMALL_PHONE] {
        let mut window = Window::new(size, Game::showing(GLIDER));
        // This engine takes no short cuts, so the jump is long.
        window.act(Action::SetOptions(Options { engine: Engine::Tiles, ..window.options.clone() }));
        window.with_game(|game| {
            game.begin(Action::GoTo(UBig::from(10u64.pow(12))));
            while game.tab().runner.jump_progress().is_none() {
                game.frames(1);
            }
        });
        assert!(window.mentions("Reached generation") && window.mentions("Going to 1,000,000,000,000"));
        window.assert_controls_are_labelled_and_fit("in a long jump");
        window.click("Stop");
        assert!((1..10u64.pow(12)).contains(&window.generation()));
        assert!(!window.mentions("Reached generation"));
    }
}

#[test]
fn a_notices_offer_is_a_button_that_also_dismisses_it() {
    for size in [LAPTOP, SMALL_PHONE] {
        let mut game = Game::new();
        game.drag(&[(0, 0), (2, 0)]);
        game.go_to(10);
        game.drag(&[(0, 20), (2, 20)]);
        game.go_to(0);
        game.drag(&[(0, 20), (2, 20)]);
        game.go_to(12);
        let mut window = Window::new(size, game);
        let notice = window.notices().iter().find(|notice| notice.offer.is_some()).unwrap();
        let text = notice.text.clone();
        let offer = notice.offer.as_ref().unwrap().label;
        window.assert_controls_are_labelled_and_fit("with an offer");
        window.click(offer);
        assert!(!window.shows(&text));
        assert!(window.tab().timeline().marks().is_empty());
    }
}

#[test]
fn the_warning_lines_button_saves_the_tab_in_danger() {
    let mut game = Game::new();
    game.fill_storage();
    game.drag(&[(0, 0), (2, 0)]);
    game.act(Command::NewTab);
    game.frames(FIVE_SECONDS);
    let mut window = Window::new(LAPTOP, game);
    window.click("Save as…");
    assert_eq!(window.asked_where[0].0.tab, window.tabs.all()[0].id());
}
