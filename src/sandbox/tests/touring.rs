//! Opening wonders, and taking their tours.

use super::*;
use crate::engine::tests::GLIDER;

#[test]
fn every_tour_runs_at_its_own_speed_with_each_stop_in_view() {
    let mut game = Game::new();
    game.act(Action::SetSpeed(10.into()));
    for (index, wonder) in explore::wonders() {
        game.act(Action::OpenWonder(index));
        for (place, stop) in wonder.stops.iter().enumerate() {
            game.act(Action::Tour(Some(place)));
            game.frames(60);
            assert!(game.runner.is_running() && game.generation() >= stop.at.unwrap_or(0), "{}", stop.words);
            assert_eq!(game.speed(), Speed::at_least(stop.shot.speed));
            assert!(!game.world().cells.inside(&game.tab().view().visible()).is_empty(), "{}", stop.words);
        }
    }
    assert_eq!((game.tabs().len(), game.options.speed), (1, 10.into()));
}

#[test]
fn a_tour_stays_with_its_tab_until_it_is_left() {
    let mut game = Game::showing(GLIDER);
    game.drag(&[(9, 9)]);
    game.act(opening_wonder("The first gun"));
    game.act(Command::PreviousTab);
    assert!(game.tour().is_none() && game.cells().len() == 6);
    game.act(Command::NextTab);
    assert!(game.tour().is_some());
    game.act(Action::Tour(None));
    assert!(game.tour().is_none() && !game.tab().notes().is_empty());
}

#[test]
fn the_printer_takes_another_text_or_says_why_not() {
    let mut game = Game::new();
    game.act(opening_wonder("Printer"));
    let hello = game.tab().timeline().first_world().clone();
    game.act(Action::Print("李".into()));
    game.assert_told("no letter for “李”");
    game.act(Action::Print("Ada".into()));
    assert!(game.tour().is_some() && *game.tab().timeline().first_world() != hello);
}
