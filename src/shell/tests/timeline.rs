//! The slider, and the marks of the edits along it.

use egui::pos2;

use super::*;
use crate::sandbox::MarkState;

/// Draws a blinker, which the ones drawn in other generations do not disturb.
fn draw_blinker(game: &mut Game, generation: u64) {
    let y = generation as i64 * 10;
    game.go_to(generation);
    game.drag(&[(0, y), (2, y)]);
}

/// A run of 1,000 generations, at its end.
fn edited_at(generations: &[u64]) -> Game {
    let mut game = Game::new();
    draw_blinker(&mut game, 0);
    for &generation in generations {
        draw_blinker(&mut game, generation);
    }
    game.go_to(1000);
    game
}

#[test]
fn a_marks_menu_goes_to_its_edit_or_removes_it() {
    for size in [LAPTOP, PHONE] {
        let mut window = Window::new(size, edited_at(&[400]));
        window.click("Edit at generation 400");
        assert_eq!(window.generation(), 1000);
        window.assert_controls_are_labelled_and_fit("with a mark's menu open");
        window.click("Go to it");
        assert_eq!(window.generation(), 400);
        window.click("Edit at generation 400");
        window.click("Remove");
        assert_eq!(window.cells().len(), 3);
        assert!(!window.mentions("Edit at"));
    }
}

#[test]
fn an_edit_is_moved_to_the_start_from_its_mark_or_from_the_play_menu() {
    let ways: [&[&str]; 2] =
        [&["Edit at generation 400", "Move to the start"], &["Play", "Timeline ", "Move this edit to the start"]];
    for labels in ways {
        let mut window = Window::new(LAPTOP, edited_at(&[400]));
        window.click(labels[0]);
        labels[1..].iter().for_each(|label| window.choose(label));
        window.act(Command::Rewind);
        assert_eq!(window.cells().len(), 6);
    }
}

#[test]
fn a_mark_says_when_its_edit_waits_or_was_left_out() {
    let mut window = Window::new(LAPTOP, edited_at(&[400]));
    window.with_game(|game| {
        game.go_to(0);
        game.drag(&[(0, 4000), (2, 4000)]);
    });
    assert!(window.shows("Edit at generation 400, to be made again when the run gets there"));
    window.with_game(|game| game.go_to(500));
    assert_eq!(window.tab().timeline().marks()[0].state, MarkState::LeftOut);
    assert!(window.shows("Edit at generation 400, left out because it no longer fits"));
}

#[test]
fn marks_on_the_same_pixels_merge_and_each_edit_can_still_be_reached() {
    let mut window = Window::new(LAPTOP, edited_at(&[400, 402, 800]));
    assert!(window.shows("Edit at generation 800"));
    window.click("2 edits from generation 400 to 402");
    window.click("Generation 402");
    window.click("Go to it");
    assert_eq!(window.generation(), 402);
}

#[test]
fn a_drag_moves_along_the_run_in_one_undo_step_even_if_it_begins_on_a_mark() {
    let mut window = Window::new(LAPTOP, edited_at(&[400]));
    let slider = window.rect_of("Timeline");
    let mark = window.rect_of("Edit at generation 400").center();
    for from in [mark, pos2(mark.x, slider.center().y)] {
        window.drag(from, slider.left_center());
        assert_eq!(window.generation(), 0);
        assert!(!window.shows("Go to it"));
        window.act(Command::Undo);
        assert_eq!(window.generation(), 1000);
    }
}
