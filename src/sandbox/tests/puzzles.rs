//! Playing lessons and puzzles, making one, and handing it round.

use super::*;
use crate::engine::tests::R_PENTOMINO;
use crate::format::{About, Document};
use crate::puzzle::{Choice, Draft, Fault, Goal, Puzzle, Shape};
use crate::sandbox::puzzles::{Standing, Track, course};

impl Game {
    /// Waits out the time in which a press would count as a double tap.
    pub fn open_level(&mut self, index: usize) {
        self.act(Action::OpenLevel(index));
        self.pass(Duration::from_secs(1));
        self.frames(1);
    }

    pub fn watch_until_judged(&mut self) -> Standing<'_> {
        for _ in 0..3000 {
            if self.attempt().unwrap().standing() == Standing::Open {
                self.frames(1);
            }
        }
        self.attempt().unwrap().standing()
    }

    fn check(&mut self) -> Standing<'_> {
        self.act(Command::CheckPuzzle);
        self.watch_until_judged()
    }
}

#[test]
fn every_level_is_solved_by_its_solution_and_not_by_doing_nothing() {
    assert!(course().iter().filter(|level| level.track == Track::Puzzles).count() >= 20);
    let mut game = Game::new();
    for (index, level) in course().iter().enumerate() {
        let (puzzle, title) = (&level.puzzle, level.title());
        game.open_level(index);
        assert!(!puzzle.hint.is_empty() && (level.track == Track::Lessons || puzzle.budget.is_some()), "{title}");
        assert_ne!(game.check(), Standing::Solved, "{title}");
        assert_eq!(game.attempt().unwrap().best(game.options()), None, "{title}");
        game.act(Command::Clear);
        game.act(Command::Draw);
        for cell in cells_of(&puzzle.added_in(&level.solved.world.cells)) {
            game.drag(&[cell]);
        }
        match puzzle.choices.iter().position(|choice| choice.is_right) {
            Some(right) => game.act(Action::Answer(right)),
            None => game.act(Command::CheckPuzzle),
        }
        assert_eq!(game.watch_until_judged(), Standing::Solved, "{title}");
        assert_eq!(game.attempt().unwrap().best(game.options()), Some(puzzle.par.unwrap_or(0)), "{title}");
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
    game.drag(&[(2, 2)]);
    assert_eq!(game.world(), &given);
    game.drag(&[(2, 2), (3, 2)]);
    assert_eq!(game.check(), Standing::Failed(&Fault::OverBudget));
}

#[test]
fn a_double_tap_neither_skips_a_lesson_nor_draws() {
    let mut game = Game::new();
    let level = level_named("Make a still life");
    game.act(Action::OpenLevel(level));
    game.act(Action::OpenLevel(level + 1));
    game.drag(&[(1, 2)]);
    assert_eq!((game.attempt().unwrap().level(), game.cells().len()), (Some(level), 3));
}

#[test]
fn leaving_the_lessons_gives_the_world_back_and_learn_goes_on_where_they_were_left() {
    let mut game = Game::showing(R_PENTOMINO);
    game.act(Command::Learn);
    game.pass(Duration::from_secs(1));
    game.act(Action::Answer(0));
    assert_eq!(game.watch_until_judged(), Standing::WrongAnswer);
    game.act(Action::Answer(2));
    game.frames(1);
    game.act(Command::CloseTab);
    game.assert_shows(R_PENTOMINO);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    game.act(Command::Learn);
    assert_eq!(game.attempt().unwrap().level(), Some(1));
}

#[test]
fn an_attempt_and_the_best_score_outlast_a_restart() {
    let mut game = Game::new();
    game.open_level(level_named("Two more cells"));
    game.drag(&[(1, 2)]);
    game.drag(&[(2, 3)]);
    assert_eq!(game.check(), Standing::Solved);
    game.act(Command::Clear);
    game.drag(&[(0, 2)]);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    game.frames(1);
    let attempt = game.attempt().unwrap();
    assert_eq!((attempt.score(), attempt.best(game.options())), (Some(1), Some(2)));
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
    teacher.act(Action::TryPuzzle(Box::new(Document { world: teacher.world().with_cells(&fixed), about })));
    assert!(!teacher.allows(Command::CopyPuzzleLink));
    teacher.drag(&[(1, 1)]);
    assert_eq!(teacher.check(), Standing::Solved);
    teacher.act(Command::CopySolutionLink);
    teacher.assert_told("with your solution");
    teacher.act(Command::CopyForForum);
    let mut reader = Game::new();
    reader.paste(teacher.clipboard.clone());
    reader.assert_shows("OO O.");
    let [link, puzzle_link] = [Command::CopyLink, Command::CopyPuzzleLink].map(|command| {
        teacher.act(command);
        teacher.assert_told("the puzzle, without a solution");
        teacher.clipboard.clone()
    });
    teacher.save("homework.rle", SaveAs::Puzzle);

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
            (attempt.standing(), attempt.score(), attempt.best(marker.options())),
            (Standing::Solved, Some(2), None)
        );
    }
}

#[test]
fn forecasts_are_given_only_where_a_puzzle_allows_them() {
    for (title, is_allowed) in [("Two make one", true), ("Intercept", false)] {
        let mut game = Game::new();
        game.open_level(level_named(title));
        game.act(Action::PickPuzzleShape(0));
        game.act(Action::Pointer(Gesture::Hover(Some(Point::new(14, 3)))));
        game.frames(30);
        assert_eq!((game.aiming().aim().is_some(), game.allows(Command::TryNearby)), (is_allowed, is_allowed));
    }
}

/// It has no question, and a zone beyond the limits.
pub fn half_made() -> Draft {
    let area = Rect::sized(Point::new(-2, 3), 5000, 4);
    let mut goals = vec![Goal::Empty, Goal::Period(3), Goal::Spaceship, Goal::AtLeast(5), Goal::AtMost(9)];
    goals.extend([Goal::Shape(picture("OO OO")), Goal::Reach(area.clone(), 2), Goal::Protect(area.clone())]);
    let puzzle = Puzzle {
        hint: "Half a thought ".into(),
        afterword: "Well done.".into(),
        zone: Some(area.clone()),
        budget: Some(2),
        shapes: vec![Shape { name: "Row".into(), cells: picture("OOO") }],
        generations: 30,
        goals,
        choices: vec![Choice { words: "Yes".into(), is_right: true }],
        spot: Some(Point::new(1, 2)),
        view: Some(area),
        allows_aiming: true,
        shows_why: true,
        ..Puzzle::default()
    };
    Draft { name: "Homework".into(), puzzle }
}

#[test]
fn a_half_made_puzzle_is_work_even_on_an_empty_board() {
    let mut game = Game::new();
    game.begin(Action::SetDraft(game.tab().id(), Box::new(half_made())));
    assert!(game.has_unstored_edits());
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    assert_eq!(game.tab().draft(), Some(&half_made()));
    game.act(opening("OOO"));
    assert_eq!((game.tabs().len(), game.tab().draft()), (2, None));
    game.give([Command::PreviousTab, Command::CloseTab]);
    assert_eq!(game.earlier(|tab| tab.draft().cloned()), [Some(half_made())]);
}
