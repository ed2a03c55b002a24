//! Cut, copy and paste, with another program at the other end.

use crate::desktop::{Desktop, wait_until};
use crate::world::{BACKGROUND, one_cell_at, saved_cells};

#[test]
#[ignore = "needs Xvfb"]
fn the_clipboard_carries_rle_both_ways_and_a_text_field_keeps_its_paste() {
    let (desktop, cell) = one_cell_at(0, 0);
    desktop.drag(3, cell(-2, -2), cell(2, 2));
    desktop.keys("ctrl+x");
    wait_until("the cut is on the clipboard", || desktop.clipboard().ends_with("x = 1, y = 1, rule = B3/S23\no!\n"));
    desktop.set_clipboard("Look at this:\n[code]x = 3, y = 1\nobo![/code]");
    desktop.point_at(cell(1, 4));
    desktop.keys("ctrl+v");
    wait_until("the paste is in hand", || desktop.screenshot().at(cell(2, 4)) != BACKGROUND);
    desktop.click(cell(1, 4));
    desktop.keys("ctrl+k ctrl+v Escape");
    desktop.click(cell(0, 8));
    assert_eq!(saved_cells(&desktop), [(0, 4), (2, 4), (0, 8)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cut_too_large_for_the_clipboard_keeps_the_cells() {
    // Stripes take one byte a cell in RLE, so this is 17.6 million bytes.
    const SIDE: usize = 4200;
    let row = format!("{}$\n", "ob".repeat(SIDE / 2));
    let mut desktop = Desktop::new();
    desktop.start_with("stripes.rle", &format!("x = {SIDE}, y = {SIDE}\n{}!", row.repeat(SIDE)));
    desktop.set_clipboard("what was there");
    desktop.keys("ctrl+a ctrl+x");
    desktop.wait_for_text("Nothing was cut");
    assert_eq!(desktop.clipboard(), "what was there");
    assert!(desktop.title().starts_with("stripes.rle"), "{}", desktop.title());

    let path = desktop.path("stripes.rle");
    std::fs::remove_file(&path).unwrap();
    desktop.keys("ctrl+s");
    wait_until("it is saved", || path.exists());
    let saved = vivarium::read(&std::fs::read(path).unwrap()).unwrap().remove(0);
    assert_eq!(saved.population(), ((SIDE * SIDE / 2) as u64).into());
}
