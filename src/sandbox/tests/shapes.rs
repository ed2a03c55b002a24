//! My shapes.

use super::*;

fn add_row_as_shape(game: &mut Game, length: i64) {
    game.act(opening(&"O".repeat(length as usize)));
    game.act(Command::SelectAll);
    game.act(Action::AddToLibrary(format!("Row of {length}")));
    game.frames(1);
}

fn my_shapes(game: &mut Game) -> Vec<(String, u64)> {
    game.act(Command::LoadMine);
    game.library
        .shapes()
        .iter()
        .map(|shape| (shape.about.name.clone(), shape.world.cells.root().population()))
        .collect()
}

#[test]
fn shapes_added_in_any_window_are_kept_until_they_are_deleted() {
    let disk = Disk::default();
    let (mut first, mut second) = (Game::start(&disk, None), Game::start(&disk, None));
    add_row_as_shape(&mut first, 2);
    assert_eq!(my_shapes(&mut second), [("Row of 2".into(), 2)]);
    add_row_as_shape(&mut second, 3);
    second.settle();
    assert_eq!(second.library.shapes().len(), 2);
    let mut later = Game::start(&disk, None);
    assert_eq!(my_shapes(&mut later), [("Row of 3".into(), 3), ("Row of 2".into(), 2)]);
    later.act(Action::PickShape(1));
    later.act(Action::DeleteShape);
    assert_eq!(later.library.shapes().len(), 1);
    assert_eq!(my_shapes(&mut first), [("Row of 3".into(), 3)]);
}

#[test]
fn a_shape_that_cannot_be_kept_or_read_brings_a_warning_and_spoils_no_other() {
    let mut game = Game::new();
    add_row_as_shape(&mut game, 2);
    game.disk.put("shape-1.mc.gz", b"\x1f\x8b");
    game.fill_storage();
    add_row_as_shape(&mut game, 3);
    game.assert_told("could not be kept for next time: there is no space");
    assert_eq!(my_shapes(&mut game), [("Row of 2".into(), 2)]);
    game.assert_told("One of My shapes could not be read");
}
