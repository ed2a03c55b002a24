//! What outlasts the end of a window, and what two windows share.

use crate::desktop::wait_until;
use crate::world::{
    CELL_PIXELS, SURVIVED, one_cell_at, saved_cells, stored_options, wait_for_autosave, wait_for_cells,
};

#[test]
#[ignore = "needs Xvfb"]
fn a_killed_game_comes_back_with_the_drawing_and_then_sleeps() {
    let (mut desktop, cell) = one_cell_at(0, 0);
    desktop.drag(1, cell(0, 2), cell(3, 2));
    wait_for_autosave(&desktop, "population 5,");
    desktop.start(&[]);
    wait_until("the drawing is back", || desktop.screenshot().count(SURVIVED) == 5 * CELL_PIXELS);
    desktop.wait_until_asleep();
    desktop.keys("ctrl+q");
    wait_until("it exits", || desktop.exit_status().is_some());
    assert!(desktop.exit_status().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drawing_that_was_run_is_still_at_the_start_after_a_kill() {
    let (mut desktop, cell) = one_cell_at(0, 0);
    desktop.drag(1, cell(1, 0), cell(3, 0));
    desktop.keys(&["space"; 12].join(" "));
    wait_for_autosave(&desktop, "population 6, generation 12");
    desktop.start(&[]);
    desktop.wait_for_title("generation 12 ");
    desktop.keys("Home");
    desktop.wait_for_title("generation 0 ");
    wait_for_cells(&desktop, 4);
    assert_eq!(saved_cells(&desktop), [(0, 0), (1, 0), (2, 0), (3, 0)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn two_tabs_come_back_after_a_restart() {
    let (mut desktop, cell) = one_cell_at(0, 0);
    desktop.click(cell(2, 0));
    std::fs::write(desktop.path("second.rle"), "x = 3, y = 1\n3o!").unwrap();
    desktop.open("second.rle");
    desktop.wait_for_title("second.rle");
    desktop.keys("ctrl+q");
    wait_until("it exits", || desktop.exit_status().is_some());

    desktop.start(&[]);
    desktop.wait_for_title("second.rle");
    wait_for_cells(&desktop, 3);
    desktop.keys("Prior");
    desktop.wait_for_title("*world.rle");
    wait_for_cells(&desktop, 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edit_straight_before_a_signal_is_there_at_the_next_start() {
    for signal in ["TERM", "HUP", "INT"] {
        let (mut desktop, cell) = one_cell_at(0, 0);
        desktop.point_at(cell(2, 0));
        // It does not wait for the game to settle, which would leave time for the ordinary autosave.
        desktop.xdotool("click 1");
        desktop.wait_for_title("*world.rle");
        desktop.end_by_signal(signal);
        desktop.start(&[]);
        desktop.wait_for_title("*world.rle");
        assert_eq!(saved_cells(&desktop), [(0, 0), (2, 0)], "after SIG{signal}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_wakes_a_sleeping_window_and_ends_it() {
    let (mut desktop, _) = one_cell_at(0, 0);
    desktop.wait_until_asleep();
    desktop.end_by_signal("TERM");
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_keep_each_others_options() {
    let (mut desktop, _) = one_cell_at(0, 0);
    wait_for_autosave(&desktop, "population 1,");
    desktop.start_second_window();
    desktop.wait_for_title("Untitled");
    desktop.wait_until_at_rest();
    desktop.keys("plus");
    wait_until("the second window's speed is stored", || stored_options(&desktop)["speed"] == 4);

    desktop.switch_windows();
    std::fs::write(desktop.path("later.rle"), "x = 1, y = 1\no!").unwrap();
    desktop.open("later.rle");
    wait_until("the first window's file is stored", || {
        stored_options(&desktop)["recent_files"].to_string().contains("later.rle")
    });
    assert_eq!(stored_options(&desktop)["speed"], 4);
}
