//! Names under the pointer.

use super::*;
use crate::shell::tests::*;

#[test]
fn the_pointer_names_what_it_is_on_or_beside() {
    let mut game = Game::showing(GLIDER);
    game.act(Action::Pointer(Gesture::Hover(Some(Point::ORIGIN))));
    assert_eq!(hovered(game.tab(), &game.tools).unwrap().0, "glider: spaceship, c/4 diagonal, heading south-east");
    game.act(Action::Pointer(Gesture::Hover(Some(Point::new(9, 9)))));
    assert_eq!(hovered(game.tab(), &game.tools), None);
}

#[test]
fn a_glider_between_a_gun_and_an_eater_is_still_a_glider() {
    let mut game = Game::new();
    game.act(opening(crate::builtin::WELCOME.text));
    game.go_to(30);
    game.act(Action::Pointer(Gesture::Hover(Some(Point::new(31, 18)))));
    assert!(hovered(game.tab(), &game.tools).unwrap().0.starts_with("glider:"));
}

#[test]
fn the_option_is_stored_under_its_released_key() {
    let mut window = Window::after_command(LAPTOP, command("Options"));
    window.click("Name what the pointer is on");
    assert_eq!(serde_json::json!(window.options)["names_on_hover"], false);
}
