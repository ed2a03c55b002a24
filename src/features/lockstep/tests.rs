//! Tabs that run together.

use super::*;
use crate::engine::tests::{R_PENTOMINO, after};
use crate::shell::tests::*;

fn generations(game: &Game) -> Vec<u64> {
    game.tabs.all().iter().map(|tab| (&tab.world().generation).try_into().unwrap()).collect()
}

fn two_rules() -> Game {
    let mut game = Game::showing(R_PENTOMINO);
    game.act(Command::NewTab);
    game.act(opening(&R_PENTOMINO.replace(' ', "\n")));
    game.act(Action::SetRule("B34/S23".parse().unwrap()));
    game
}

#[test]
fn two_rules_stay_in_step_through_a_run_a_change_of_tab_a_pause_and_a_step_back() {
    let mut game = two_rules();
    game.act(Action::SetSpeed(8.into()));
    game.act(TOGETHER);
    for frame in 0..40 {
        game.frames(1);
        assert!(generations(&game)[0].abs_diff(generations(&game)[1]) <= 8);
        if frame == 20 {
            game.begin(Command::PreviousTab);
        }
    }
    assert!(game.tabs.all().iter().all(|tab| tab.activity() == Some(Activity::Working)));
    game.give([Command::Pause, Command::StepBack]);
    let generation = game.generation();
    assert!(generation > 60 && generations(&game) == [generation; 2]);
    assert!(game.tabs.all().iter().all(|tab| *tab.world() == after(tab.timeline().first_world(), generation)));
}

#[test]
fn each_counts_from_its_own_generation_until_it_is_switched_off() {
    let mut game = two_rules();
    game.go_to(5);
    game.act(TOGETHER);
    game.act(Command::Pause);
    game.go_to(25);
    assert_eq!(generations(&game), [20, 25]);
    game.act(TOGETHER);
    game.go_to(30);
    assert_eq!(generations(&game), [20, 30]);
}

#[test]
fn a_tab_with_a_guide_takes_no_part() {
    let mut game = Game::showing(GLIDER);
    game.sandbox.tab_mut().guide = Some(Default::default());
    game.act(Command::NewTab);
    game.drag(&[(0, 0), (2, 0)]);
    game.act(TOGETHER);
    game.frames(30);
    assert!(game.generation() > 0);
    game.act(Command::PreviousTab);
    assert!(game.generation() == 0 && !game.is_on(TOGETHER));
}
