//! Playing lessons and puzzles, making one, and handing it round.

use super::*;
use crate::engine::tests::R_PENTOMINO;
use crate::pattern::Lattice;
use crate::sandbox::Command::{CloseTab, Faster, NextTab, PreviousTab};
use crate::sandbox::{Mirrors, Speed};
use crate::world::World;

#[test]
fn every_level_is_solved_by_its_solution_and_not_by_doing_nothing() {
    assert!(course().iter().filter(|level| level.track == Track::Puzzles).count() >= 20);
    let mut game = Game::new();
    for (index, level) in course().iter().enumerate() {
        let (puzzle, title) = (&level.puzzle, level.title());
        game.open_level(index);
        assert!(!puzzle.hint.is_empty() && (level.track == Track::Lessons || puzzle.budget.is_some()), "{title}");
        assert_ne!(game.check(), Standing::Solved, "{title}");
        assert_eq!(game.attempt().unwrap().best(&game.options), None, "{title}");
        game.act(Command::Clear);
        game.act(Command::Draw);
        for cell in cells_of(&puzzle.added_in(&level.solved.world.cells)) {
            game.drag(&[cell]);
        }
        match puzzle.choices.iter().position(|choice| choice.is_right) {
            Some(right) => game.act(Intent::call(move |shell| play::answer(shell, right))),
            None => game.act(CHECK),
        }
        assert_eq!(game.watch_until_judged(), Standing::Solved, "{title}");
        assert_eq!(game.attempt().unwrap().best(&game.options), Some(puzzle.par.unwrap_or(0)), "{title}");
    }
}

#[test]
fn only_the_zone_can_be_built_in_and_only_at_the_start() {
    let mut game = Game::new();
    game.open_level(level_named("One more cell"));
    let given = game.world().clone();
    let highlife = Action::SetRule("B36/S23".parse().unwrap());
    game.act(highlife);
    game.assert_told("keeps its rule");
    for (cell, words) in [((1, 0), "own cells"), ((30, 0), "inside the dashed zone")] {
        game.drag(&[cell]);
        game.assert_told(words);
    }
    game.act(Command::Step);
    game.watch_until_judged();
    game.drag(&[(2, 2)]);
    assert_eq!(game.world(), &given);
    game.drag(&[(2, 2), (3, 2)]);
    assert_eq!(game.check(), Standing::Failed(&Fault::OverBudget));
}

#[test]
fn a_double_tap_neither_skips_a_lesson_nor_draws() {
    let mut game = Game::new();
    let level = level_named("Make a still life");
    game.act(opening_level(level));
    game.act(opening_level(level + 1));
    game.drag(&[(1, 2)]);
    assert_eq!((game.attempt().unwrap().level(), game.cells().len()), (Some(level), 3));
}

#[test]
fn leaving_the_lessons_gives_the_world_back_and_learn_goes_on_where_they_were_left() {
    let mut game = Game::showing(R_PENTOMINO);
    game.act(LEARN);
    game.pass(Duration::from_secs(1));
    game.act(Intent::call(move |shell| play::answer(shell, 0)));
    assert_eq!(game.watch_until_judged(), Standing::WrongAnswer);
    game.act(Intent::call(move |shell| play::answer(shell, 2)));
    game.frames(1);
    game.act(Command::CloseTab);
    game.assert_shows(R_PENTOMINO);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    game.act(LEARN);
    assert_eq!(game.attempt().unwrap().level(), Some(1));
}

#[test]
fn an_attempt_and_the_best_score_outlast_a_restart() {
    let mut game = Game::new();
    game.open_level(level_named("Close the ring"));
    game.drag(&[(1, 2)]);
    game.drag(&[(2, 3)]);
    assert_eq!(game.check(), Standing::Solved);
    game.act(Command::Clear);
    game.drag(&[(0, 2)]);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    game.frames(1);
    let attempt = game.attempt().unwrap();
    assert_eq!((attempt.score(), attempt.best(&game.options)), (Some(1), Some(2)));
}

#[test]
fn a_teacher_proves_a_puzzle_and_a_pupil_sends_back_a_solution_with_its_score() {
    let fixed = picture("OO O.");
    let zone = Some(Rect::sized(Point::ORIGIN, 4, 4));
    let question = "Make it still. [[ ZOOM 2 ]] <b>".into();
    let puzzle = Puzzle {
        question,
        fixed: fixed.clone(),
        zone,
        budget: Some(2),
        goals: vec![Goal::Period(1)],
        ..Puzzle::default()
    };
    let mut about = About::named("Homework");
    puzzle.write(&mut about);
    let mut teacher = Game::new();
    teacher.act(trying(Document { world: teacher.world().with_cells(&fixed), about }));
    assert!(!teacher.allows(COPY_PUZZLE_LINK));
    teacher.drag(&[(1, 1)]);
    assert_eq!(teacher.check(), Standing::Solved);

    teacher.act(Command::CopyForForum);
    let mut reader = Game::new();
    reader.paste(teacher.clipboard.clone());
    reader.assert_shows("OO O.");
    let [link, puzzle_link] = [Command::CopyLink.into(), COPY_PUZZLE_LINK].map(|command| {
        teacher.act(command);
        teacher.assert_told("the puzzle, without a solution");
        teacher.clipboard.clone()
    });
    teacher.act(SAVE);
    teacher.save_as_asked("homework.rle");

    for handed_out in [link, puzzle_link, teacher.saved("homework.rle")] {
        let mut pupil = Game::showing("OOO");
        pupil.paste(handed_out);
        assert_eq!(pupil.attempt().unwrap().puzzle(), &Puzzle { par: Some(1), ..puzzle.clone() });
        pupil.assert_shows("OO O.");
        pupil.drag(&[(2, 1)]);
        pupil.drag(&[(1, 2)]);
        assert_eq!(pupil.check(), Standing::Solved);
        pupil.act(Command::CopyLink);
        pupil.assert_told("with your solution");
        let mut marker = Game::new();
        marker.paste(pupil.clipboard);
        marker.frames(1);
        let attempt = marker.attempt().unwrap();
        assert_eq!(
            (attempt.standing(), attempt.score(), attempt.best(&marker.options)),
            (Standing::Solved, Some(2), None)
        );
    }
}

#[test]
fn a_puzzle_is_made_solved_and_handed_out_among_hexagons() {
    const GIVEN: &str = "..O . O";
    const SOLVED: &str = "..O .O O";
    let solve = |mut game: Game| {
        game.assert_shows(GIVEN);
        game.drag(&[(1, 1)]);
        let mut game = game.crashed();
        game.assert_shows(SOLVED);
        assert_eq!(game.tab().view().lattice(), Lattice::Hexagonal);
        game.act(CHECK);
        assert_eq!(game.watch_until_judged(), Standing::Solved);
        game
    };
    let puzzle = Puzzle {
        question: "Make it beat.".into(),
        fixed: picture(GIVEN),
        zone: Some(Rect::sized(Point::ORIGIN, 3, 3)),
        budget: Some(1),
        goals: vec![Goal::Period(4)],
        ..Puzzle::default()
    };
    let mut about = About::named("Hexagons");
    puzzle.write(&mut about);
    let world = World::new(&puzzle.fixed, "B2/S34H".parse().unwrap(), 0u8.into());
    let mut maker = Game::new();
    maker.act(trying(Document { world, about }));
    let mut maker = solve(maker);
    maker.act(COPY_PUZZLE_LINK);
    maker.act(SAVE);
    maker.save_as_asked("hexagons.rle");

    for handed_out in [maker.clipboard.clone(), maker.saved("hexagons.rle")] {
        let mut pupil = Game::new();
        pupil.paste(handed_out);
        assert_eq!(solve(pupil).attempt().unwrap().puzzle().par, Some(1));
    }
}

#[test]
fn a_lesson_has_its_own_tab_and_speed_and_nothing_opens_over_it() {
    let mut game = Game::showing(GLIDER);
    game.act(opening_level(level_named("All at once")));
    game.act(Faster);
    assert!(game.speed() != Speed::default() && game.options.speed == Speed::default());
    game.act(opening("OO"));
    assert_eq!((game.populations(), game.attempt().is_some()), (vec![5, 3, 2], false));
    game.give([PreviousTab, CloseTab]);
    assert_eq!((game.populations(), game.cells().len()), (vec![5, 2], 5));
}

#[test]
fn a_level_says_whether_forecasts_and_reasons_are_shown() {
    for (title, hides_future, explains_cells) in
        [("Two make one", false, false), ("Intercept", true, false), ("Your turn", true, true)]
    {
        let mut game = Game::new();
        game.open_level(level_named(title));
        let guide = game.tab().guide.as_ref().unwrap();
        assert_eq!((guide.hides_future, guide.explains_cells), (hides_future, Some(explains_cells)), "{title}");
    }
}

#[test]
fn a_lesson_keeps_its_answer_while_another_tab_is_showing_and_its_level_after_a_restart() {
    let mut game = Game::showing(GLIDER);
    game.open_level(0);
    game.act(Intent::call(|shell| play::answer(shell, 0)));
    game.give([NextTab, NextTab]);
    assert_eq!(game.attempt().unwrap().answer(), Some(0));
    game.act(NextTab);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    game.act(NextTab);
    assert_eq!(game.attempt().unwrap().level(), Some(0));
}

#[test]
fn the_tool_the_brush_and_the_shape_in_hand_go_along_to_a_puzzle_and_back() {
    let mut game = Game::showing(GLIDER);
    game.act(Command::Lasso);
    game.act(Action::SetBrush { size: 3, mirrors: Mirrors::One });
    game.hold("Block");
    let in_hand = |game: &Game| {
        (game.tools.tool(), game.tools.brush().size, game.tools.brush().mirrors, game.library.held().cloned())
    };
    let before = in_hand(&game);
    game.open_level(level_named("One more cell"));
    game.give([NextTab, NextTab, NextTab]);
    assert_eq!(in_hand(&game), before);
}

#[test]
fn a_puzzle_is_saved_whichever_tab_is_showing() {
    let mut game = Game::showing(GLIDER);
    game.open_level(level_named("One more cell"));
    game.act(SAVE);
    game.act(NextTab);
    game.save_as_asked("puzzle.rle");
    assert!(game.saved("puzzle.rle").contains("stand still with one more cell"));
}

#[test]
fn a_shape_that_is_laid_floats_and_can_be_dragged() {
    let mut game = Game::new();
    game.open_level(level_named("Two make one"));
    game.act(Intent::call(|shell| play::take_up_shape(shell, 0)));
    let (x, y) = game.attempt().unwrap().puzzle().zone.as_ref().unwrap().centre().small().unwrap();
    game.drag(&[(x, y)]);
    let laid = game.tab().piece().unwrap().cells.clone();
    game.drag(&[(x, y), (x + 1, y)]);
    assert_eq!(game.tab().piece().unwrap().cells, laid.translated(&Point::new(1, 0)));
}

#[test]
fn a_double_tap_on_check_does_not_skip_the_win() {
    let mut game = Game::new();
    let first = level_named("Make it blink");
    game.open_level(first);
    game.drag(&[(2, 0)]);
    game.act(CHECK);
    while game.attempt().unwrap().standing() == Standing::Open {
        game.frames(1);
    }
    game.act(opening_level(first + 1));
    assert_eq!((game.attempt().unwrap().level(), game.attempt().unwrap().standing()), (Some(first), Standing::Solved));
    skip(Duration::from_secs(1));
    game.act(opening_level(first + 1));
    assert_eq!(game.attempt().unwrap().level(), Some(first + 1));
}

#[test]
fn every_level_has_a_picture_and_a_shape_in_hand_can_be_placed_at_once() {
    let mut game = Game::new();
    for (index, level) in course().iter().enumerate() {
        assert!(!level.picture.is_empty(), "{}", level.title());
        if !level.puzzle.shapes.is_empty() {
            game.open_level(index);
            game.act(Intent::call(|shell| play::take_up_shape(shell, 0)));
            game.act(Command::PlaceInMiddle);
            assert!(!level.puzzle.added_in(&game.world().cells).is_empty(), "{}", level.title());
        }
    }
}
