//! A small world to begin with, and ways to see what has become of it.

use serde_json::Value;

use crate::desktop::{Desktop, wait_until};
use crate::screenshot::Rgb;

pub const BORN: Rgb = [0xff, 0xd1, 0x66];
pub const SURVIVED: Rgb = [0x38, 0xa9, 0xe8];
pub const DIED: Rgb = [0x3d, 0x2f, 0x52];
pub const BACKGROUND: Rgb = [0x0d, 0x12, 0x20];
pub const GAP: Rgb = [0x18, 0x1f, 0x31];
/// A file opens at 15 pixels a cell, one of which is the gap.
const CELL: i32 = 15;
pub const CELL_PIXELS: usize = 14 * 14;

/// A game with one live cell, and the way from a cell's offset from that one to its middle pixel.
pub fn one_cell_at(x: i64, y: i64) -> (Desktop, impl Fn(i32, i32) -> (i32, i32)) {
    let mut desktop = Desktop::new();
    desktop.start_with("world.rle", &format!("#CXRLE Pos={x},{y}\nx = 1, y = 1\no!"));
    wait_until("the cell is drawn", || desktop.screenshot().count(SURVIVED) == CELL_PIXELS);
    let (left, top) = desktop.screenshot().find(SURVIVED).unwrap();
    (desktop, move |x, y| (left + x * CELL + 7, top + y * CELL + 7))
}

pub fn cells_in(desktop: &Desktop, name: &str) -> Vec<(i64, i64)> {
    wait_until("the file exists", || desktop.path(name).exists());
    vivarium::read(&std::fs::read(desktop.path(name)).unwrap()).unwrap()[0].cells().unwrap()
}

pub fn saved_cells(desktop: &Desktop) -> Vec<(i64, i64)> {
    std::fs::remove_file(desktop.path("world.rle")).unwrap();
    desktop.keys("ctrl+s");
    cells_in(desktop, "world.rle")
}

pub fn stored_options(desktop: &Desktop) -> Value {
    let bytes = std::fs::read(desktop.path(".config/vivarium/options.json")).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// Waits until some autosave holds these words.
#[track_caller]
pub fn wait_for_autosave(desktop: &Desktop, words: &str) {
    let has_words = |entry: std::fs::DirEntry| {
        entry.file_name().to_string_lossy().ends_with(".autosave")
            && std::fs::read(entry.path()).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(words))
    };
    wait_until(&format!("an autosave has {words:?}"), || {
        std::fs::read_dir(desktop.path(".local/share/vivarium")).is_ok_and(|entries| entries.flatten().any(has_words))
    });
}

/// Waits until the board shows so many live cells, whatever their age.
#[track_caller]
pub fn wait_for_cells(desktop: &Desktop, count: usize) {
    wait_until(&format!("{count} cells show"), || {
        let picture = desktop.screenshot();
        picture.count(BORN) + picture.count(SURVIVED) == count * CELL_PIXELS
    });
}
