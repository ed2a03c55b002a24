//! Brushes, and what a file's script asks for.

use super::*;
use crate::pattern::Turn;
use crate::pattern::random::Amount;

#[test]
fn a_stroke_from_a_live_cell_paints_and_only_a_click_or_the_eraser_erases() {
    let mut game = Game::showing("O..O");
    game.drag(&[(0, 0), (3, 0)]);
    game.assert_shows("OOOO");
    game.drag(&[(3, 0)]);
    game.act(Command::Pen);
    game.drag(&[(2, 0)]);
    game.assert_shows("OOO");
    game.act(Command::Eraser);
    game.drag(&[(5, 0), (1, 0)]);
    game.assert_shows("O");
}

#[test]
fn a_brush_is_round_and_mirrors_repeat_a_stroke_as_one_step() {
    for (size, mirrors, cells) in
        [(5, Mirrors::None, 21), (1, Mirrors::One, 2), (1, Mirrors::Two, 4), (3, Mirrors::All, 72)]
    {
        let mut game = Game::new();
        game.act(Action::SetBrush { size, mirrors });
        game.drag(&[(12, 5)]);
        assert_eq!(game.cells().len(), cells);
        game.act(Command::Undo);
        assert!(game.cells().is_empty());
    }
}

#[test]
fn a_random_fill_has_the_brushs_symmetry_and_keeps_its_density() {
    let mut game = Game::new();
    game.act(Action::SetBrush { size: 1, mirrors: Mirrors::All });
    game.select((3, 3), (63, 63));
    game.act(Action::Random { amount: Amount::Density(0.4), seed: 1 });
    let cells = &game.world().cells;
    for turn in [Turn::CLOCKWISE, Turn::MIRROR_LEFT_RIGHT] {
        assert_eq!(shape_of(&cells.turned(turn)), shape_of(cells));
    }
    assert!((1250..1750).contains(&game.cells().len()), "{}", game.cells().len());
}

#[test]
fn a_file_opens_at_the_zoom_position_and_speed_that_it_asks_for() {
    let mut game = Game::new();
    game.act(opening("#C [[ ZOOM 4 X 20 Y -10 GPS 5 ]]\nx = 3, y = 1\n3o!"));
    assert_eq!((game.tab().view().zoom().level(), game.tab().view().centre()), (2.0, Point::new(21, -10)));
    assert_eq!(game.speed(), Speed::at_least(5.0));
}
