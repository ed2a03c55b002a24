//! The window's size, presenting, the keyboard, and names in other scripts.

use std::time::Duration;

use crate::desktop::{Desktop, wait_until};
use crate::world::{BACKGROUND, SURVIVED, one_cell_at, saved_cells, stored_options, wait_for_autosave, wait_for_cells};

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
    const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
    let (desktop, _) = one_cell_at(0, 0);
    let open_menu = || ["Edit", "Tools"].into_iter().for_each(|title| desktop.click(desktop.control(title).middle()));
    open_menu();
    let line = desktop.control("Pen,").middle();
    // A busy machine can part two clicks by more than a double click's time, and the second then rightly draws.
    for _ in 0..3 {
        desktop.point_at(line);
        let start = desktop.next_frame().time();
        desktop.xdotool("click 1");
        wait_until("the menu closes", || desktop.last_frame().control("Paste").is_none());
        let taken = desktop.deliver("click 1").time() - start;
        desktop.wait_until_at_rest();
        let has_drawn = saved_cells(&desktop) != [(0, 0)];
        if has_drawn {
            assert!(taken >= DOUBLE_CLICK_TIME, "it drew after {taken:?}");
            desktop.keys("ctrl+z");
        }
        open_menu();
        if !has_drawn {
            break;
        }
    }
    desktop.click(line);
    let clicked = desktop.next_frame().time();
    wait_until("a click is a new one", || desktop.next_frame().time() > clicked + DOUBLE_CLICK_TIME);
    desktop.send("click 1");
    assert_eq!(saved_cells(&desktop).len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_keyboard_outlines_an_area_and_erases_it_with_a_key_chosen_before_a_restart() {
    let (mut desktop, _) = one_cell_at(0, 0);
    desktop.choose("change keys");
    desktop.enter("Find a command", "erase area");
    desktop.keys("Tab Tab Tab Return j Escape");
    wait_until("the key is stored", || {
        stored_options(&desktop)["keys"].as_object().is_some_and(|keys| !keys.is_empty())
    });
    wait_for_autosave(&desktop, "population 1,");
    desktop.start(&[]);
    desktop.wait_for_title("world.rle");
    desktop.wait_until_at_rest();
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
        wait_until("it fills the screen", || desktop.size() == (1400, 900));
        desktop.wait_for_text(caption);
        let mut ink = 0;
        wait_until("the caption is drawn", || {
            let picture = desktop.screenshot();
            ink = picture.bottom_bar.iter().filter(|pixel| pixel[0] > 200).count();
            picture.pixels[0] == BACKGROUND && ink > 0
        });
        ink
    };
    // Boxes would take the same ink.
    assert!(captioned("一一") * 2 < captioned("鬱鬱"));
}
