//! Drawing, looking and running.

use crate::desktop::wait_until;
use crate::world::{BACKGROUND, BORN, CELL_PIXELS, DIED, GAP, SURVIVED, one_cell_at, saved_cells};

#[test]
#[ignore = "needs Xvfb"]
fn a_drawn_row_steps_in_three_colours_and_saves_exactly_far_from_the_origin() {
    let far = 10i64.pow(15);
    let (desktop, cell) = one_cell_at(far, -far);
    desktop.drag(1, cell(-1, 0), cell(1, 0));
    desktop.wait_for_title("*world.rle");
    desktop.keys("space");
    desktop.wait_for_title("generation 1 ");
    desktop.point_at(cell(20, 10));
    let picture = desktop.screenshot();
    assert_eq!(
        [cell(0, -1), cell(0, 0), cell(1, 0), cell(1, 1)].map(|at| picture.at(at)),
        [BORN, SURVIVED, DIED, BACKGROUND]
    );
    assert_eq!([BORN, SURVIVED, DIED].map(|colour| picture.count(colour)), [2 * CELL_PIXELS, CELL_PIXELS, 2 * 6 * 6]);
    assert_eq!(picture.at((cell(0, 0).0 + 7, cell(0, 0).1)), GAP);
    assert_eq!(saved_cells(&desktop), [(far, -far - 1), (far, -far), (far, -far + 1)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_board_pans_and_zooms_about_the_pointer_but_not_from_a_panel() {
    let (desktop, cell) = one_cell_at(0, 0);
    desktop.drag(2, cell(5, 5), cell(-5, 7));
    desktop.xdotool("keydown ctrl");
    desktop.drag(1, cell(5, 5), cell(5, 8));
    desktop.xdotool("keyup ctrl");
    assert_eq!(desktop.screenshot().at(cell(-10, 5)), SURVIVED);
    desktop.point_at(cell(-10, 5));
    // winit counts both the press and the release of xdotool's wheel, so this is two notches.
    desktop.send("click 4");
    assert_eq!(desktop.screenshot().count(SURVIVED), 25 * 25);
    desktop.send("click 1");
    let toolbars_empty_end = (desktop.size().0 - 8, desktop.control("File").middle().1);
    desktop.point_at(toolbars_empty_end);
    desktop.send("click 5 click 1");
    desktop.keys("ctrl+z");
    assert_eq!(desktop.screenshot().count(SURVIVED), 25 * 25);
    let before = desktop.screenshot().find(SURVIVED).unwrap();
    desktop.hold("Left");
    assert!(desktop.screenshot().find(SURVIVED).unwrap().0 > before.0);
    assert_eq!(saved_cells(&desktop), [(0, 0)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rotated_shape_is_laid_once_and_a_click_stops_the_run_without_drawing() {
    let (desktop, cell) = one_cell_at(0, 0);
    desktop.click(cell(0, 0));
    desktop.choose("glider");
    desktop.keys("greater");
    desktop.click(cell(10, 0));
    assert_eq!(saved_cells(&desktop), [(10, -1), (11, -1), (9, 0), (11, 0), (11, 1)]);
    desktop.keys("Return");
    wait_until("it runs", || !desktop.title().contains("generation 0 "));
    desktop.click(cell(-20, 10));
    let title = desktop.title();
    assert_eq!(
        (saved_cells(&desktop).len(), title.trim_start_matches('*')),
        (5, desktop.title().trim_start_matches('*'))
    );
}
