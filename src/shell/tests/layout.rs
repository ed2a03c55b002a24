//! Where things go, and that they can be reached.

use egui::vec2;
use egui_kittest::kittest::Queryable;

use super::*;

#[test]
fn after_any_command_every_control_has_a_label_and_fits_across_the_screen() {
    for size in [PHONE, vec2(620.0, 480.0), vec2(844.0, 390.0), vec2(853.0, 1180.0), vec2(1024.0, 768.0), LAPTOP] {
        for command in all_commands() {
            Window::after_command(size, command).assert_controls_are_labelled_and_fit(&format!("after {command:?}"));
        }
    }
}

#[test]
fn a_tool_from_the_menu_shows_in_the_toolbar_until_it_is_clicked() {
    for (command, label, plain) in [
        (Command::Line, "Draw lines (L)", "Draw (D)"),
        (Command::Rectangle, "Draw rectangles (R)", "Draw (D)"),
        (Command::Flood, "Flood fill (B)", "Draw (D)"),
        (Command::Lasso, "Lasso (Q)", "Select and move (S)"),
    ] {
        let mut window = Window::new(PHONE, Game::new());
        window.act(command);
        assert!(!window.shows(plain));
        window.click(label);
        assert!(window.shows(plain) && !window.shows(label));
    }
}

#[test]
fn the_picker_finds_a_shape_and_turns_it() {
    let mut window = Window::after_command(LAPTOP, SHAPES);
    window.type_text("lightw");
    assert!(!window.shows("Glider"));
    window.click("Lightweight spaceship");
    window.click("Rotate right (>)");
    assert_eq!(window.library.held().unwrap().bounds().unwrap().size().small(), Some((4, 5)));
}

#[test]
fn in_a_low_window_the_preview_leaves_room_for_the_list() {
    for size in [PHONE, vec2(844.0, 390.0), vec2(640.0, 360.0), vec2(800.0, 480.0), vec2(800.0, 600.0)] {
        let window = Window::after_command(size, SHAPES);
        let second_row = window.rect_of("Lightweight spaceship");
        let preview = window.harness.get_by_label_contains("crosshair").rect();
        assert!(second_row.center().y < preview.top(), "{second_row:?} and {preview:?} in {size}");
    }
}

#[test]
fn the_canvas_stays_centred_while_egui_and_the_window_differ_in_size() {
    let mut window = Window::new(LAPTOP, Game::new());
    let canvas = window.tab().view().canvas();
    assert!(canvas[0][0] == -canvas[1][0] && canvas[1][1] < 360, "{canvas:?}");
    window.harness.set_size(vec2(800.0, 600.0));
    window.harness.run_steps(2);
    assert_eq!(window.tab().view().canvas(), canvas);
}

#[test]
fn a_button_that_is_held_for_seconds_is_still_pressed() {
    let mut window = Window::new(PHONE, Game::showing(GLIDER));
    let button = window.rect_of("Step (Space)").center();
    window.put_down(button);
    window.harness.run_steps(12);
    window.lift(button);
    assert_eq!(window.generation(), 1);
}
