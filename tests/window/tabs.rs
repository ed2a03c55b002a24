//! The keys for tabs.

use crate::world::{one_cell_at, wait_for_cells};

#[test]
#[ignore = "needs Xvfb"]
fn tabs_are_opened_switched_closed_and_reopened_by_key() {
    let (desktop, cell) = one_cell_at(0, 0);
    desktop.click(cell(2, 0));
    desktop.keys("ctrl+t");
    desktop.wait_for_title("Untitled");
    desktop.keys("Prior");
    desktop.wait_for_title("*world.rle");
    desktop.keys("ctrl+w");
    desktop.wait_for_title("Untitled");
    desktop.keys("ctrl+shift+t");
    desktop.wait_for_title("*world.rle");
    desktop.point_at(cell(20, 10));
    wait_for_cells(&desktop, 2);
}
