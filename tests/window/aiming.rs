//! Picking objects up, and aiming them.

use crate::desktop::{Desktop, wait_until};
use crate::world::{SURVIVED, one_cell_at, saved_cells};

/// Takes up a shape from the library, and lays it.
fn lay(desktop: &Desktop, name: &str, place: (i32, i32)) {
    desktop.choose(name);
    desktop.click(place);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_clicked_glider_is_nudged_through_a_neighbour_and_then_the_arrows_pan_again() {
    let (desktop, cell) = one_cell_at(0, 0);
    lay(&desktop, "glider", cell(6, 0));
    let before = saved_cells(&desktop);
    desktop.keys("s");
    desktop.click(cell(6, 1));
    desktop.keys("Left Left Left Left Left Left Left Left Left Left braceright braceleft Escape");
    let mut moved: Vec<_> = before.iter().map(|&(x, y)| (if x == 0 { 0 } else { x - 10 }, y)).collect();
    moved.sort_by_key(|&(x, y)| (y, x));
    assert_eq!(saved_cells(&desktop), moved);
    // How far an arrow pans depends on the frame rate, so only the direction is checked.
    let first_cell = || desktop.screenshot().find(SURVIVED).unwrap();
    let (left, top) = first_cell();
    desktop.hold("Left");
    wait_until("the board has moved right", || matches!(first_cell(), (x, y) if x > left && y == top));
    assert_eq!(saved_cells(&desktop), moved);
}
