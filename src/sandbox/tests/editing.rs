//! Drawing, shapes, the selection and undo.

use super::*;
use crate::engine::tests::{GLIDER, R_PENTOMINO};
use crate::pattern::random::Amount;
use crate::pattern::{Rect, Turn};
use Command::*;

#[test]
fn a_second_click_undoes_the_first() {
    let mut game = Game::new();
    game.drag(&[(1, 0)]);
    game.assert_shows(".O");
    game.drag(&[(1, 0)]);
    game.assert_shows(".");
}

#[test]
fn dragging_back_over_a_stroke_keeps_it_and_one_undo_removes_it() {
    let mut game = Game::new();
    game.drag(&[(0, 0), (3, 3), (0, 0)]);
    game.assert_shows("O .O ..O ...O");
    game.act(Undo);
    game.assert_shows(".");
}

#[test]
fn an_added_cell_shows_as_born_and_an_erased_one_as_nothing() {
    let mut game = Game::showing("OO");
    game.drag(&[(0, 0)]);
    game.drag(&[(2, 0)]);
    assert_eq!(*game.tab().previous(), picture(".O"));
}

#[test]
fn a_second_finger_takes_back_the_stroke() {
    let mut game = Game::new();
    for gesture in [Gesture::Press(Point::ORIGIN), Gesture::Drag(Point::new(5, 0)), Gesture::Cancel] {
        game.point(gesture);
    }
    game.assert_shows(".");
    assert!(!game.allows(Undo) && !game.allows(Redo));
}

#[test]
fn a_shortcut_in_mid_drag_ends_the_drag() {
    for (command, expected) in [(Undo, "."), (Clear, "."), (Escape, "."), (Line, "OO")] {
        let mut game = Game::new();
        game.point(Gesture::Press(Point::ORIGIN));
        game.point(Gesture::Drag(Point::new(1, 0)));
        game.act(command);
        game.point(Gesture::Drag(Point::new(9, 0)));
        game.point(Gesture::Release { with_shift: false });
        game.assert_shows(expected);
    }
}

#[test]
fn a_click_after_zooming_lands_on_the_cell_under_the_pointer() {
    let mut game = Game::new();
    let (pointer, cell) = ([107, -52], Point::new(7, -4));
    for doublings in [0.7, -1.9] {
        game.act(Action::Zoom(doublings, pointer));
        game.point(Gesture::Press(game.tab().view().cell_at(pointer)));
        game.point(Gesture::Release { with_shift: false });
        assert_eq!(game.world().cells.contains(&cell), doublings > 0.0);
    }
}

#[test]
fn lines_and_rectangles_are_laid_on_release() {
    let mut game = Game::new();
    game.act(Rectangle);
    game.drag(&[(3, 2), (9, 9), (0, 0)]);
    game.act(Line);
    game.drag(&[(0, 3), (3, 4)]);
    game.assert_shows("OOOO O..O OOOO OO ..OO");
}

#[test]
fn a_shape_serves_once_unless_it_is_kept_or_taken_up_again() {
    let mut game = Game::new();
    game.act(Action::Hold(picture("OOO"), Placing::Xor));
    game.point(Gesture::Press(Point::new(1, 0)));
    game.assert_shows(".");
    game.point(Gesture::Release { with_shift: true });
    game.drag(&[(1, 2)]);
    game.drag(&[(1, 4)]);
    game.act(TakeShape);
    game.drag(&[(2, 0)]);
    game.assert_shows("O..O . OOO . .O");
}

#[test]
fn rotating_and_mirroring_reach_eight_orientations_about_the_chosen_anchor() {
    let mut game = Game::new();
    game.paste(R_PENTOMINO.replace(' ', "\n"));
    game.act(Action::AnchorShape(Point::new(1, -1)));
    let seen = [RotateRight, RotateRight, RotateRight, MirrorLeftRight].repeat(2).into_iter().map(|command| {
        game.act(command);
        cells_of(game.library.held().unwrap())
    });
    let seen: std::collections::BTreeSet<Cells> = seen.collect();
    assert!(seen.len() == 8 && seen.iter().all(|cells| cells.contains(&(0, 0))));
}

#[test]
fn each_way_of_placing_does_what_it_says() {
    for (placing, expected) in Placing::ALL.into_iter().zip([".OOO", "OOOO", "O.OO", "O..O"]) {
        let mut game = Game::showing("OO.O");
        game.paste("O.O");
        assert_eq!(game.library.placing(), Placing::Or);
        game.act(Action::SetPlacing(placing));
        game.drag(&[(1, 0)]);
        game.assert_shows(expected);
    }
}

#[test]
fn selection_commands_touch_only_what_they_should() {
    let cases = [
        (Erase, "....O"),
        (EraseOutside, "OO O"),
        (Invert, "..O.O .OO OOO"),
        (MirrorLeftRight, ".OO.O ..O"),
        (MirrorTopBottom, "....O O OO"),
        (RotateRight, ".OO.O ..O"),
        (RotateLeft, "....O O OO"),
        (AdvanceArea, "OO..O OO"),
    ];
    for (command, expected) in cases {
        let mut game = Game::showing("OO..O O");
        game.select((0, 0), (2, 2));
        game.act(command);
        game.assert_shows(expected);
        assert_eq!(game.generation(), 0);
    }
}

#[test]
fn four_turns_of_an_oblong_selection_bring_it_home() {
    let mut game = Game::showing("OOOOO O");
    game.act(SelectAll);
    game.give([RotateRight; 4]);
    game.assert_shows("OOOOO O");
}

#[test]
fn a_selection_shrinks_to_fit_and_moves_by_dragging() {
    let mut game = Game::showing("OO");
    game.select((-5, -5), (5, 5));
    game.act(Shrink);
    game.act(Select);
    game.drag(&[(1, 0), (3, 1)]);
    game.assert_shows(". ..OO");
    assert_eq!(game.tab().selection().cloned(), Some(Rect::sized(Point::new(2, 1), 2, 1)));
}

#[test]
fn redo_past_the_newest_step_does_nothing() {
    let mut game = Game::new();
    game.drag(&[(0, 0)]);
    game.give([Undo, Redo, Redo, Redo]);
    game.assert_shows("O");
}

#[test]
fn nothing_comes_back_after_drawing_randomising_and_clearing() {
    let mut game = Game::new();
    game.drag(&[(0, 0), (2, 0)]);
    game.begin(Action::Random { amount: Amount::Density(0.5), seed: 1 });
    game.act(Clear);
    game.act(Step);
    game.frames(5);
    assert!(game.cells().is_empty() && game.tab().previous().is_empty());
}

#[test]
fn cells_restored_by_undoing_an_erase_evolve() {
    let mut game = Game::showing(". OOO");
    game.give([Step, Step, SelectAll, Erase, Step, Undo, Undo, Step]);
    game.assert_shows(".O .O .O");
    assert_eq!(game.generation(), 3);
}

#[test]
fn a_random_population_is_exact_and_its_seed_repeats_it() {
    let scattered = |seed| {
        let mut game = Game::new();
        game.select((0, 0), (199, 199));
        game.act(Action::Random { amount: Amount::Cells(10_000), seed });
        game.cells()
    };
    assert_eq!(scattered(7).len(), 10_000);
    assert!(scattered(7) == scattered(7) && scattered(7) != scattered(8));
}

#[test]
fn walls_keep_cells_out_until_they_are_lifted() {
    let mut game = Game::new();
    game.act(Action::SetRule("B3/S23:P4,4".parse().unwrap()));
    game.drag(&[(0, 0), (3, 0)]);
    game.assert_shows("OO");
    game.act(LiftWalls);
    game.drag(&[(3, 0)]);
    game.assert_shows("OO.O");
}

#[test]
fn resetting_the_counter_keeps_the_cells() {
    let mut game = Game::showing(GLIDER);
    game.go_to(4);
    game.act(ResetGeneration);
    game.act(Action::TurnShape(Turn::CLOCKWISE));
    assert_eq!((game.generation(), shape_of(&game.world().cells)), (0, cells_of(&picture(GLIDER))));
}

#[test]
fn a_world_too_small_for_the_cells_is_entered_only_after_asking() {
    let mut game = Game::showing("OOOOOOO");
    game.act(Action::SetRule("B3/S23:P9,9".parse().unwrap()));
    assert_eq!((game.world().rule.to_string(), game.take_prompts()), ("B3/S23:P9,9".into(), vec![]));
    game.act(Action::SetRule("B3/S23:T4,4".parse().unwrap()));
    let question = game.question();
    assert!(question.text.contains("3 of the 7") && game.cells().len() == 7, "{question:?}");
    game.act(question.go_ahead.action);
    assert_eq!((game.world().rule.to_string(), game.cells().len()), ("B3/S23:T4,4".into(), 4));
    assert_eq!(game.earlier_populations(), [7]);
}
