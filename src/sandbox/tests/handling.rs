//! Objects as handles: picking them, and moving them among their neighbours.

use super::*;
use crate::engine::tests::{GLIDER, R_PENTOMINO, after, life};
use crate::pattern::{Blend, Turn};
use Command::*;

/// A glider with a block in the corner of a box around it, and a blinker.
const CROWD: &str = ".O...OO ..O..OO OOO . . . ...OOO";

fn click(game: &mut Game, (x, y): (i64, i64), with_shift: bool) {
    game.point(Gesture::Press(Point::new(x, y)));
    game.act(Action::Pointer(Gesture::Release { with_shift }));
}

fn selected(game: &Game) -> Cells {
    cells_of(&game.tab().selected_cells())
}

#[test]
fn a_click_takes_an_object_and_shift_adds_another_or_takes_it_out() {
    let mut game = Game::showing(CROWD);
    game.act(Select);
    click(&mut game, (1, 0), false);
    assert_eq!(selected(&game), cells_of(&picture(GLIDER)));
    click(&mut game, (4, 6), true);
    assert_eq!(selected(&game), cells_of(&picture(".O ..O OOO . . . ...OOO")));
    click(&mut game, (1, 0), true);
    game.act(Erase);
    game.assert_shows(".O...OO ..O..OO OOO");
    click(&mut game, (5, 0), false);
    click(&mut game, (30, 30), false);
    assert_eq!(game.tab().selection(), None);
}

#[test]
fn a_lasso_takes_what_it_goes_round_and_cut_leaves_the_rest_of_its_box() {
    let mut game = Game::showing(CROWD);
    game.act(Lasso);
    game.drag(&[(-1, -1), (4, -1), (4, 4), (8, 4), (8, 8), (-1, 8)]);
    game.act(Cut);
    game.assert_shows(".....OO .....OO");
}

#[test]
fn invert_and_a_random_fill_stay_within_the_lasso() {
    let fill = Action::Random { amount: crate::pattern::random::Amount::Density(1.0), seed: 1 };
    let cases = [(Invert.into(), ".OO..OO OO...OO O..O OOOO OOOOOO"), (fill, "OOO..OO OOO..OO OOOO OOOO OOOOOOO")];
    for (action, expected) in cases {
        let mut game = Game::showing("O....OO ..O..OO .OO . ......O");
        game.act(Lasso);
        game.drag(&[(0, 0), (3, 0), (3, 2), (4, 2), (4, 4), (7, 4), (7, 5), (0, 5)]);
        game.act(action);
        game.assert_shows(expected);
    }
}

#[test]
fn marking_a_picked_object_marks_no_other() {
    let mut game = Game::showing(CROWD);
    game.act(Select);
    click(&mut game, (1, 0), false);
    game.act(MarkSelection);
    let marked = game.world().cells.mapped(|state| (state == crate::rule::marked::MARKED_ALIVE).into());
    assert_eq!(marked, picture(GLIDER));
}

#[test]
fn a_selection_passes_over_its_neighbours_and_leaves_them_whole() {
    let mut game = Game::showing(CROWD);
    game.select((0, 0), (2, 2));
    game.give([NudgeRight; 5]);
    game.give([RotateRight, RotateRight, MirrorLeftRight, MirrorTopBottom, AdvanceArea, TakeAreaBack]);
    game.give([NudgeLeft, Undo]);
    game.give([NudgeLeft; 5]);
    game.assert_shows(CROWD);
}

#[test]
fn a_second_turn_does_not_swallow_a_neighbour_but_putting_down_joins_them() {
    let mut game = Game::showing("..O . OOOOO");
    game.select((0, 2), (4, 2));
    game.give([RotateRight; 2]);
    game.assert_shows("..O . OOOOO");
    game.give([RotateRight, Escape, SelectAll, NudgeRight]);
    game.assert_shows("...O ...O ...O ...O ...O");
}

#[test]
fn a_glider_advances_out_of_its_box_and_comes_back() {
    let mut game = Game::showing(GLIDER);
    game.act(SelectAll);
    game.give([AdvanceArea; 4]);
    game.assert_shows(". ..O ...O .OOO");
    game.give([TakeAreaBack; 4]);
    game.assert_shows(GLIDER);
}

#[test]
fn a_held_shape_goes_forward_and_back_if_it_repeats() {
    let mut game = Game::new();
    for name in ["Glider", "Pulsar", "Gosper glider gun"] {
        game.act(Action::PickShape(game.library.shapes().iter().position(|shape| shape.about.name == name).unwrap()));
        game.act(AdvanceArea);
        let before = game.library.held().unwrap().clone();
        game.act(AdvanceArea);
        assert_eq!(game.library.held(), Some(&after(&life(before.clone()), 1).cells), "{name}");
        game.act(TakeAreaBack);
        assert_eq!(game.library.held(), Some(&before), "{name}");
    }
    game.paste(R_PENTOMINO.replace(' ', "\n"));
    game.act(TakeAreaBack);
    game.assert_told("Only something that repeats");
}

#[test]
fn rewound_ships_arrive_as_they_were_and_a_meeting_on_the_way_is_refused() {
    let start = ".O.......O ..O.....O OOO.....OOO . . . . . . ....OOO";
    let mut game = Game::showing(start);
    game.act(Action::Handle(Handling::Rewind(101)));
    game.go_to(101);
    game.assert_shows(start);
    assert!(game.notices().iter().all(|notice| notice.severity == Severity::News));
    let parting = picture(GLIDER).turned(Turn::MIRROR_LEFT_RIGHT).translated(&Point::new(-9, 0));
    let mut game = Game::showing(GLIDER);
    game.act(SelectAll);
    game.act(Action::Handle(Handling::Become(picture(GLIDER).blend(Blend::Or, &parting))));
    let before = game.cells();
    game.act(Action::Handle(Handling::Rewind(100)));
    game.assert_told("would have met");
    assert_eq!(game.cells(), before);
}

#[test]
fn a_selection_is_tiled_and_shifted_within_limits() {
    let mut game = Game::showing("OO O");
    game.act(SelectAll);
    game.act(Action::Handle(Handling::Tile { copies: [3, 2], gap: 1 }));
    game.act(Action::Handle(Handling::Shift(Point::new(1, 0))));
    game.assert_shows(".OO.OO.OO .O..O..O . .OO.OO.OO .O..O..O");
    game.act(Action::Handle(Handling::Tile { copies: [u64::MAX; 2], gap: 1 }));
    game.assert_told("too many copies");
    game.act(Action::Handle(Handling::Shift(Point::new(dashu_int::IBig::ONE << 1500, 0))));
    game.assert_told("less than 2^1000");
}

#[test]
fn a_flood_fills_up_to_a_diagonal_wall_and_erases_what_it_starts_on() {
    let mut game = Game::showing("..O .O.O O...O .OOO . OO");
    game.act(Flood);
    game.drag(&[(2, 2)]);
    game.assert_shows("..O .OOO OOOOO .OOO . OO");
    game.drag(&[(2, 2)]);
    game.assert_shows(". . . . . OO");
}

#[test]
fn a_long_edit_pauses_and_is_dropped_if_the_world_changes_meanwhile() {
    thread_local!(static IS_SLOW: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    let slowing_clock = || {
        game::skip(Duration::from_secs(IS_SLOW.get().into()));
        clock()
    };
    let mut game = Game::on(Host { clock: slowing_clock, ..host() });
    game.drag(&[(0, 0)]);
    let far_flung = Pattern::from_cells((0..9000i64).map(|index| (index * 7_654_321_987, index * index * 1_234_567)));
    game.act(Action::Handle(Handling::Become(far_flung.clone())));
    game.give([RotateRight, RotateLeft]);
    assert!(game.world().cells == far_flung);
    IS_SLOW.set(true);
    game.begin(RotateRight);
    IS_SLOW.set(false);
    assert!(game.world().cells == far_flung);
    game.drag(&[(5, 5)]);
    game.assert_told("changed meanwhile");
    assert_eq!(game.populations(), [9001]);
}

#[test]
fn a_stride_is_the_step_of_the_present_speed() {
    let mut game = Game::showing(GLIDER);
    game.act(Action::SetSpeed(10.into()));
    game.give([Stride, Stride, Step, StrideBack]);
    assert_eq!(game.generation(), 17);
    game.give([StrideBack; 2]);
    assert_eq!(game.generation(), 0);
}

#[test]
fn a_heavy_shape_is_turned_and_laid_like_a_light_one() {
    let far_flung = Pattern::from_cells((0..3000i64).map(|index| (index * 7_654_321, index * index * 123)));
    let mut game = Game::showing("O");
    game.paste(far_flung.cells().fold("#Life 1.06\n".to_owned(), |text, (x, y)| text + &format!("{x} {y}\n")));
    let held = game.library.held().unwrap().clone();
    assert!(tools::edit::is_heavy(&held));
    game.act(RotateRight);
    game.drag(&[(7, 3)]);
    assert!(
        game.world().cells
            == held.turned(Turn::CLOCKWISE).translated(&Point::new(7, 3)).blend(Blend::Or, &picture("O"))
    );
    assert!(game.library.held().is_none());
}

#[test]
fn a_flood_stays_within_the_lasso_and_not_only_its_box() {
    let fill = Action::Random { amount: crate::pattern::random::Amount::Density(1.0), seed: 1 };
    let mut game = Game::showing("O . . . . . . .......O");
    game.act(Lasso);
    game.drag(&[(-1, -1), (4, -1), (4, 4), (8, 4), (8, 8), (-1, 8)]);
    game.act(fill);
    let lassoed = game.cells();
    game.act(Undo);
    game.act(Lasso);
    game.drag(&[(-1, -1), (4, -1), (4, 4), (8, 4), (8, 8), (-1, 8)]);
    game.act(Flood);
    game.drag(&[(1, 1)]);
    assert!(game.cells() == lassoed && lassoed.contains(&(6, 6)) && !lassoed.contains(&(6, 1)));
}

#[test]
fn an_empty_lasso_is_filled_and_emptied_again_and_nothing_beside_it() {
    let mut game = Game::showing("O");
    game.act(Lasso);
    game.drag(&[(2, 0), (5, 0), (5, 1), (3, 1), (3, 2), (2, 2)]);
    game.act(Flood);
    game.drag(&[(4, 0)]);
    game.assert_shows("O.OOO ..O");
    game.drag(&[(9, 9)]);
    game.drag(&[(2, 1)]);
    game.assert_shows("O");
}

#[test]
fn a_heavy_shape_stays_in_hand_with_shift() {
    let scattered = Pattern::from_cells((0..3000).map(|x| (64 * x + x % 61, x % 59)));
    let mut game = Game::new();
    game.act(Action::Hold(scattered, Placing::Xor));
    game.point(Gesture::Press(Point::ORIGIN));
    game.point(Gesture::Release { with_shift: true });
    game.settle();
    assert!(game.library.held().is_some() && game.cells().len() == 3000);
}
