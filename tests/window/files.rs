//! Opening and saving the player's own files.

use crate::desktop::{Desktop, wait_until};
use crate::world::{cells_in, one_cell_at, saved_cells};

#[test]
#[ignore = "needs Xvfb"]
fn without_a_dialog_service_paths_are_typed_and_a_bad_file_changes_nothing() {
    let (desktop, cell) = one_cell_at(3, 4);
    std::fs::write(desktop.path("bad.rle"), "x = 1, y = 1\n2?!").unwrap();
    desktop.open("bad.rle");
    desktop.wait_for_text("bad.rle");
    desktop.drag(3, cell(-1, 0), cell(2, 1));
    desktop.choose("save area");
    desktop.enter("Path", "area.gol");
    assert_eq!(cells_in(&desktop, "area.gol"), [(-1, -1)]);
    desktop.ask_to_open();
    desktop.keys("x y z ctrl+a");
    desktop.type_text("area.gol");
    desktop.keys("Return");
    desktop.wait_for_title("area.gol");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_systems_dialog_saves_while_the_game_runs_on() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = true;
    desktop.start(&[]);
    desktop.wait_for_title("Welcome garden");
    desktop.keys("ctrl+s");
    wait_until("zenity opens", || !desktop.xdotool("search --onlyvisible --class zenity").is_empty());
    let title = desktop.title();
    wait_until("the run goes on", || desktop.title() != title);
    wait_until("the dialog takes its suggested name", || {
        desktop.keys("Return");
        desktop.path("welcome-garden.rle").exists()
    });
    assert!(cells_in(&desktop, "welcome-garden.rle").len() > 100);
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_leaves_a_file_that_has_changed_on_disk_untouched() {
    const THEIRS: &str = "#C Written by another program\nx = 2, y = 1\n2o!";
    let (desktop, cell) = one_cell_at(0, 0);
    desktop.click(cell(2, 0));
    desktop.wait_for_title("*world.rle");
    std::fs::write(desktop.path("world.rle"), THEIRS).unwrap();
    desktop.keys("ctrl+s");
    desktop.wait_for_text("has changed on disk");
    desktop.keys("Escape");
    assert_eq!(std::fs::read_to_string(desktop.path("world.rle")).unwrap(), THEIRS);
    assert!(desktop.title().starts_with("*world.rle"), "{}", desktop.title());
    assert_eq!(saved_cells(&desktop), [(0, 0), (2, 0)]);
}
