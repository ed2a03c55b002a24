//! The window's size, presenting, the keyboard, and names in other scripts.

use crate::desktop::{Desktop, wait_until};
use crate::world::{SURVIVED, one_cell_at, saved_cells, wait_for_cells};

#[test]
#[ignore = "needs Xvfb"]
fn the_first_window_fits_a_small_screen() {
    let mut desktop = Desktop::with_screen("1024x600");
    desktop.start(&[]);
    wait_until("it fits", || desktop.size() == (972, 510));
}

#[test]
#[ignore = "needs Xvfb"]
fn f11_fills_the_screen_with_the_board_and_escape_ends_that() {
    let (desktop, _) = one_cell_at(0, 0);
    desktop.keys("F11");
    wait_until("the board is all there is", || desktop.screenshot().pixels.len() == 1400 * 900);
    wait_for_cells(&desktop, 1);
    desktop.keys("Escape");
    wait_until("it is a window again", || desktop.size() == (1280, 720));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_second_click_on_a_menus_line_does_not_draw() {
    let (desktop, _) = one_cell_at(0, 0);
    desktop.click((82, 20));
    desktop.point_at((120, 240));
    desktop.send("click --repeat 2 --delay 300 1");
    assert_eq!(saved_cells(&desktop), [(0, 0)]);
    desktop.send("sleep 0.6 click 1");
    assert_eq!(saved_cells(&desktop).len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_keyboard_outlines_an_area_and_erases_it_with_a_key_chosen_before_a_restart() {
    let (mut desktop, _) = one_cell_at(0, 0);
    desktop.choose("change keys");
    desktop.enter("erase area");
    desktop.keys("Tab Tab Tab Return j Escape");
    desktop.wait_until_idle();
    desktop.start(&[]);
    wait_for_cells(&desktop, 1);
    let before = desktop.screenshot().find(SURVIVED);
    desktop.keys("shift+Right shift+Right shift+Down Delete Escape");
    assert_eq!(desktop.screenshot().find(SURVIVED), before);
    desktop.keys("shift+Right shift+Right j");
    assert_eq!(saved_cells(&desktop), []);
}

#[test]
#[ignore = "needs Xvfb"]
fn two_chinese_names_of_one_length_look_different() {
    let captioned = |caption: &str| {
        let mut desktop = Desktop::new();
        std::fs::create_dir_all(desktop.path(".config/vivarium")).unwrap();
        let options = format!(r#"{{"version": 1, "caption": "{caption}"}}"#);
        std::fs::write(desktop.path(".config/vivarium/options.json"), options).unwrap();
        desktop.start_with("world.rle", "o!");
        desktop.keys("F11");
        desktop.wait_until_idle();
        desktop.screenshot().bottom_bar.iter().filter(|pixel| pixel[0] > 200).count()
    };
    // Boxes would take the same ink.
    assert!(captioned("一一") * 2 < captioned("鬱鬱"));
}
