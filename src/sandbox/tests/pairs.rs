//! Features two at a time, each pair with a crash in the middle.

use super::aiming::{hold, hover, line};
use super::searching::searching;
use super::*;
use crate::engine::tests::GLIDER;
use crate::format::{About, Document};
use crate::pattern::Lattice;
use crate::puzzle::{Goal, Puzzle};
use crate::sandbox::puzzles::Standing;

/// Longer than an edit waits to be stored.
const HALF_A_SECOND: usize = 30;

fn after_a_crash(mut game: Game) -> Game {
    game.frames(HALF_A_SECOND);
    game.restarted()
}

#[test]
fn a_puzzle_is_made_solved_and_handed_out_among_hexagons() {
    const GIVEN: &str = "..O . O";
    const SOLVED: &str = "..O .O O";
    let solve = |mut game: Game| {
        game.assert_shows(GIVEN);
        game.drag(&[(1, 1)]);
        let mut game = after_a_crash(game);
        game.assert_shows(SOLVED);
        assert_eq!(game.tab().view().lattice(), Lattice::Hexagonal);
        game.act(Command::CheckPuzzle);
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
    maker.act(Action::TryPuzzle(Box::new(Document { world, about })));
    let mut maker = solve(maker);
    maker.act(Command::CopyPuzzleLink);
    maker.save("hexagons.rle", SaveAs::Puzzle);

    for handed_out in [maker.clipboard.clone(), maker.saved("hexagons.rle")] {
        let mut pupil = Game::new();
        pupil.paste(handed_out);
        assert_eq!(solve(pupil).attempt().unwrap().puzzle().par, Some(1));
    }
}

#[test]
fn a_trail_changes_no_forecast() {
    let flying_under = |rule: &str| {
        let mut game = Game::new();
        game.act(Action::SetRule(rule.parse().unwrap()));
        for cell in cells_of(&picture(GLIDER)) {
            game.drag(&[cell]);
        }
        game.go_to(8);
        game
    };
    let forecasts = |game: &mut Game| {
        hold(game, "Block");
        [(30, 0), (30, 30)].map(|(x, y)| {
            hover(game, x, y);
            line(game).unwrap()
        })
    };
    let in_life = forecasts(&mut flying_under("B3/S23"));
    assert!(in_life[0] == "misses" && in_life[1] != "misses");
    let mut game = flying_under("LifeHistory");
    assert_eq!(forecasts(&mut game), in_life);

    let with_trail = game.world().clone();
    let mut game = after_a_crash(game);
    assert_eq!(*game.world(), with_trail);
    assert_eq!(forecasts(&mut game), in_life);
    game.act(Command::Rewind);
    game.assert_shows(GLIDER);
}

#[test]
fn a_search_goes_on_while_another_tab_runs_and_keeps_no_drawing_from_being_stored() {
    let mut game = Game::new();
    game.drag(&[(0, 0), (4, 0)]);
    game.begin(searching(100_000, Rule::default()));
    game.act(Command::NewTab);
    game.drag(&[(0, 0), (2, 0)]);
    game.act(Command::Run);
    let searched = |game: &Game| game.soups().harvest().unwrap().findings.soups;
    let before = searched(&game);
    game.frames(HALF_A_SECOND);
    while searched(&game) == before {
        game.frames(1);
    }
    assert!(game.soups().is_working() && game.runner.is_running() && game.generation() > 0);

    let mut game = after_a_crash(game);
    game.act(Command::Rewind);
    game.assert_shows("OOO");
    game.act(Command::PreviousTab);
    game.assert_shows("OOOOO");
}
