//! Puzzles, scores and half-made puzzles, as they are stored.

use super::*;
use crate::sandbox::Source;

#[test]
fn a_half_made_puzzle_is_work_even_on_an_empty_board() {
    let mut game = Game::new();
    game.begin(Intent::call(|shell| draft::store(shell.tab_mut(), half_made())));
    assert!(game.has_unstored_edits());
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    assert_eq!(draft::load(game.tab()), Some(half_made()));
    game.act(opening("OOO"));
    assert_eq!((game.tabs.all().len(), draft::load(game.tab())), (2, None));
    game.give([Command::PreviousTab, Command::CloseTab]);
    assert_eq!(game.earlier(draft::load), [Some(half_made())]);
}

#[test]
fn an_autosave_of_version_4_opens_with_its_half_made_puzzle() {
    let disk = Disk::default();
    disk.put("tab-0-1.autosave", &sample("v4.autosave"));
    let game = Game::start(&disk, None);
    game.assert_shows(GLIDER);
    assert_eq!(draft::load(game.tab()), Some(half_made()));
}

#[test]
fn a_puzzle_of_version_1_opens_with_its_solution_and_its_best_score() {
    let disk = Disk::default();
    disk.put("options.json", &sample("v1-options-scores.json"));
    let source = Source::Bytes { name: "puzzle.rle".into(), bytes: sample("v1-puzzle.rle") };
    let mut game = Game::start(&disk, Some(Action::Open(source, OpenAs::World)));
    game.frames(1);
    let attempt = game.attempt().unwrap();
    assert_eq!((attempt.puzzle().goals.len(), game.tab().script().notes.len()), (6, 1));
    assert_eq!(
        (attempt.standing(), attempt.score(), attempt.best(&game.options)),
        (Standing::Solved, Some(1), Some(3))
    );
}
