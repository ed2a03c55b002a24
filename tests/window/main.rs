//! The real window under Xvfb, with real mouse and key events.
//! Run with `cargo test --test window -- --ignored --test-threads 1`.

#![cfg(test)]
#![cfg(all(feature = "gui", target_os = "linux"))]

mod desktop;

use std::time::Duration;

use desktop::{Desktop, Rgb, wait_until};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const BORN: Rgb = [0xff, 0xd1, 0x66];
const SURVIVED: Rgb = [0x38, 0xa9, 0xe8];
const DIED: Rgb = [0x3d, 0x2f, 0x52];
const BACKGROUND: Rgb = [0x0d, 0x12, 0x20];
const GAP: Rgb = [0x18, 0x1f, 0x31];
/// A file opens at 15 pixels a cell, one of which is the gap.
const CELL: i32 = 15;
const CELL_PIXELS: usize = 14 * 14;

/// A game with one live cell, and the way from a cell's offset from that one to its middle pixel.
fn one_cell_at(x: i64, y: i64) -> (Desktop, impl Fn(i32, i32) -> (i32, i32)) {
    let mut desktop = Desktop::new();
    desktop.start_with("world.rle", &format!("#CXRLE Pos={x},{y}\nx = 1, y = 1\no!"));
    wait_until("the cell is drawn", || desktop.screenshot().count(SURVIVED) == CELL_PIXELS);
    let (left, top) = desktop.screenshot().find(SURVIVED).unwrap();
    (desktop, move |x, y| (left + x * CELL + 7, top + y * CELL + 7))
}

fn cells_in(desktop: &Desktop, name: &str) -> Vec<(i64, i64)> {
    wait_until("the file exists", || desktop.path(name).exists());
    vivarium::read(&std::fs::read(desktop.path(name)).unwrap()).unwrap()[0].cells().unwrap()
}

fn saved_cells(desktop: &Desktop) -> Vec<(i64, i64)> {
    std::fs::remove_file(desktop.path("world.rle")).unwrap();
    desktop.keys("ctrl+s");
    cells_in(desktop, "world.rle")
}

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
    assert_eq!([BORN, SURVIVED, DIED].map(|colour| picture.count(colour)), [2, 1, 2].map(|cells| cells * CELL_PIXELS));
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
    desktop.send("click 4");
    assert_eq!(desktop.screenshot().count(SURVIVED), 24 * 24);
    desktop.send("click 1");
    desktop.point_at((1200, 20));
    desktop.send("click 5 click 1");
    desktop.keys("ctrl+z");
    assert_eq!(desktop.screenshot().count(SURVIVED), 24 * 24);
    let before = desktop.screenshot().find(SURVIVED).unwrap();
    desktop.send("keydown Left sleep 0.2 keyup Left");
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

#[test]
#[ignore = "needs Xvfb"]
fn the_clipboard_carries_rle_both_ways_and_a_text_field_keeps_its_paste() {
    let (desktop, cell) = one_cell_at(0, 0);
    desktop.drag(3, cell(-2, -2), cell(2, 2));
    desktop.keys("ctrl+x");
    wait_until("the cut is on the clipboard", || desktop.clipboard().ends_with("x = 1, y = 1, rule = B3/S23\no!\n"));
    desktop.set_clipboard("Look at this:\n[code]x = 3, y = 1\nobo![/code]");
    desktop.keys("ctrl+v");
    desktop.click(cell(1, 4));
    desktop.keys("ctrl+k ctrl+v Escape");
    desktop.click(cell(0, 8));
    assert_eq!(saved_cells(&desktop), [(0, 4), (2, 4), (0, 8)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn without_a_dialog_service_paths_are_typed_and_a_bad_file_changes_nothing() {
    let (desktop, cell) = one_cell_at(3, 4);
    std::fs::write(desktop.path("bad.rle"), "x = 1, y = 1\n2?!").unwrap();
    desktop.keys("ctrl+o");
    desktop.enter("bad.rle");
    desktop.drag(3, cell(-1, 0), cell(2, 1));
    desktop.choose("save area");
    desktop.enter("area.gol");
    assert_eq!(cells_in(&desktop, "area.gol"), [(-1, -1)]);
    desktop.keys("ctrl+o x y z ctrl+a");
    desktop.enter("area.gol");
    desktop.wait_for_title("area.gol");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_systems_dialog_saves_while_the_game_runs_on() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = true;
    desktop.start(&[]);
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
fn a_killed_game_comes_back_with_the_drawing_and_then_sleeps() {
    let (mut desktop, cell) = one_cell_at(0, 0);
    desktop.drag(1, cell(0, 2), cell(3, 2));
    let has_autosave = |entry: std::fs::DirEntry| {
        std::fs::read(entry.path()).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains("population 5,"))
    };
    wait_until("it has autosaved", || {
        std::fs::read_dir(desktop.path(".local/share/vivarium")).is_ok_and(|entries| {
            entries
                .flatten()
                .any(|entry| entry.file_name().to_string_lossy().ends_with(".autosave") && has_autosave(entry))
        })
    });
    desktop.start(&[]);
    wait_until("the drawing is back", || desktop.screenshot().count(SURVIVED) == 5 * CELL_PIXELS);
    wait_until("no more frames are drawn", || {
        let frames = desktop.frames();
        std::thread::sleep(Duration::from_secs(2));
        desktop.frames() == frames
    });
    desktop.keys("ctrl+q");
    wait_until("it exits", || desktop.exit_status().is_some());
    assert!(desktop.exit_status().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_graphics_driver_is_named() {
    let output = Desktop::new()
        .command(env!("CARGO_BIN_EXE_vivarium"))
        .env("VK_DRIVER_FILES", "none.json")
        .env("VK_ICD_FILENAMES", "none.json")
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && errors.contains("no usable graphics driver") && !errors.contains("panic"),
        "{errors}"
    );
}

#[test]
fn a_missing_display_is_named() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_vivarium")).env_clear().output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("no display"));
}

/// `MONKEY_EVENTS` asks for a longer rampage.
#[test]
#[ignore = "needs Xvfb"]
fn a_monkey_at_the_mouse_and_keys_breaks_nothing() {
    const KEYS: &str = "Return Return space BackSpace Escape Escape Escape Tab Delete Home End Left Up plus minus bracketleft \
        bracketright greater x y d l r s h t p o f F i c w G g n 1 9 F1 ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+e ctrl+k ctrl+comma";
    let events = std::env::var("MONKEY_EVENTS").map_or(400, |count| count.parse().unwrap());
    let (mut desktop, mut random) = (Desktop::new(), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1970));
    let (keys, mut size): (Vec<&str>, _) = (KEYS.split(' ').collect(), (1280, 720));
    desktop.start(&[]);
    for _ in 0..events / 10 {
        let event = |_| match random.random_range(0..40) {
            0 => {
                size = (random.random_range(340..1300), random.random_range(340..720));
                format!("windowmove W 0 0 windowsize W {} {}", size.0, size.1)
            }
            1..14 => format!(
                "mousemove --window W {} {}",
                random.random_range(5..size.0 - 5),
                random.random_range(5..size.1 - 5)
            ),
            14..22 => format!("click {}", [1, 1, 1, 1, 3, 4, 5].choose(&mut random).unwrap()),
            22..28 => {
                format!("{} {}", ["mousedown", "mouseup"].choose(&mut random).unwrap(), random.random_range(1..4))
            }
            _ => format!("key {}", keys.choose(&mut random).unwrap()),
        };
        (0..10).map(event).for_each(|event| drop(desktop.xdotool(&event)));
        // It may have chosen Exit.
        if let Some(status) = desktop.exit_status() {
            assert!(status.success(), "{}", desktop.errors());
            desktop.start(&[]);
        }
        let frames = desktop.frames();
        desktop.xdotool("windowactivate W key Shift_L");
        wait_until("the game still draws", || desktop.frames() > frames || desktop.exit_status().is_some());
    }
    assert!(!desktop.errors().contains("panic"), "{}", desktop.errors());
}
