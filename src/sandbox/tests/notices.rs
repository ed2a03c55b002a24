//! A notice ends when it is no longer true, and not before.

use super::*;
use crate::engine::tests::GLIDER;
use Command::{Copy, MoveEditToStart, PlaceInMiddle, ResetGeneration, Rewind, Run, Step, Undo};

fn says(game: &Game, words: &str) -> bool {
    game.notices().iter().any(|notice| notice.text.contains(words))
}

#[test]
fn an_edit_is_said_to_be_left_out_only_while_it_is() {
    let endings: [fn(&mut Game); 4] = [
        |game| game.give([Undo, Undo]),
        |game| game.act(MoveEditToStart),
        |game| game.act(ResetGeneration),
        |game| game.act(Action::RemoveEdit(game.tab().timeline().marks()[0].id)),
    ];
    for ending in endings {
        let mut game = Game::showing("OOO");
        game.go_to(10);
        game.drag(&[(0, 20), (2, 20)]);
        game.go_to(0);
        game.drag(&[(0, 20), (2, 20)]);
        game.go_to(12);
        game.give([Rewind, Undo]);
        assert!(says(&game, "Your edit at generation 10 was left out"));
        ending(&mut game);
        assert!(!says(&game, "left out"), "{:?}", game.notices());
    }
}

#[test]
fn what_a_run_came_to_is_not_said_after_undo_or_an_edit() {
    for ending in [Undo, PlaceInMiddle] {
        let mut game = Game::showing("OO");
        game.act(Run);
        game.frames(30);
        assert!(says(&game, "everything has died"));
        game.act(ending);
        assert!(!says(&game, "everything has died"), "{ending:?}");
    }
}

#[test]
fn a_warning_outlasts_later_edits_but_not_the_rule_or_the_world_that_it_was_about() {
    let mut game = Game::showing(GLIDER);
    game.paste("x = 3, y = 1, rule = B36/S23\n3o!");
    game.drag(&[(20, 20)]);
    game.give([Step, Undo, Undo]);
    assert!(says(&game, "this world runs B3/S23"));
    game.act(Action::SetRule("B36/S23".parse().unwrap()));
    assert!(!says(&game, "this world runs"));

    let mut game = Game::showing(GLIDER);
    game.sandbox.recognisers.push(|_| Some(Err("its task is damaged".into())));
    game.act(opening("x = 3, y = 1\n3o!"));
    assert!(game.notices().iter().any(|notice| notice.severity == Severity::Warning));
    game.act(Undo);
    assert!(game.notices().is_empty());
}

#[test]
fn a_failure_ends_when_the_same_thing_succeeds() {
    let mut game = Game::showing(GLIDER);
    game.refusal = Some(PlatformError::Full);
    game.save("glider.rle", SaveAs::World);
    game.act(Copy);
    assert!(says(&game, "Nothing was copied"));
    game.refusal = None;
    game.act(Copy);
    game.save("other.rle", SaveAs::World);
    assert!(says(&game, "Cannot save glider.rle") && !says(&game, "Nothing was copied"));
    game.save("glider.rle", SaveAs::World);
    assert!(!says(&game, "Cannot save"));
}
