//! Several worlds at once.

use super::*;
use crate::engine::tests::GLIDER;
use Command::*;

#[test]
fn each_tab_has_its_own_rule_timeline_undo_view_and_file() {
    let mut game = Game::showing(GLIDER);
    game.act(Action::SetRule("B36/S23".parse().unwrap()));
    game.go_to(8);
    game.act(ZoomOut);
    game.save("first.rle", super::SaveAs::World);
    let first = (game.world().clone(), game.tab().view().clone());
    game.act(NewTab);
    assert!(game.tab().is_blank() && game.world().rule.is_life() && *game.tab().view() != first.1);
    game.drag(&[(0, 0)]);
    game.give([Undo, Undo, Save, PreviousTab]);
    assert_eq!((game.world().clone(), game.tab().view().clone()), first);
    assert_eq!(
        (game.tab().title().as_str(), game.tab().next_undo(), game.asked_where.len()),
        ("first.rle", Some("jump"), 1)
    );
}

#[test]
fn opening_anything_replaces_a_world_only_if_it_holds_no_work() {
    let link = include_str!("../../../tests/stored/v1-link.txt");
    let openings =
        [opening("OO"), Action::WatchRule(Rule::default()), Action::Open(Source::Link(link.into()), OpenAs::World)];
    let ways_to_work: [fn(&mut Game); 4] = [
        |game| game.drag(&[(9, 9)]),
        |game| game.act(Action::SetAbout(crate::format::About::named("Mine"))),
        |game| game.give([PlaceInMiddle, Undo]),
        |game| game.give([Step, PlaceInMiddle, Rewind]),
    ];
    for action in openings {
        let mut game = Game::showing(GLIDER);
        game.go_to(4);
        game.act(action.clone());
        assert_eq!(game.tabs.all().len(), 1, "{action:?}");
        for work in ways_to_work {
            let mut game = Game::showing(GLIDER);
            work(&mut game);
            let own = game.world().clone();
            game.act(action.clone());
            assert_eq!((game.tabs.all().len(), game.tabs.all()[0].world()), (2, &own), "{action:?}");
        }
    }
}

#[test]
fn what_is_drawn_while_a_file_opens_is_not_replaced_by_it() {
    let mut game = Game::new();
    game.begin(opening("OO"));
    game.drag(&[(0, 0), (2, 0)]);
    assert_eq!(game.populations(), [3, 2]);
}

#[test]
fn a_file_that_is_open_already_is_shown_and_not_opened_twice() {
    write_file("once.rle", "3o!");
    let mut game = Game::new();
    game.act(opening_path("once.rle"));
    game.give([NewTab, PlaceInMiddle]);
    game.act(opening_path("once.rle"));
    assert_eq!((game.populations(), game.tab().title().as_str()), (vec![3, 1], "once.rle"));
}

#[test]
fn a_task_ends_in_the_tab_that_began_it() {
    let mut game = Game::showing(GLIDER);
    game.act(Run);
    game.select((10, 10), (19, 19));
    game.act(Run);
    game.begin(Action::Random { amount: crate::pattern::random::Amount::Cells(30), seed: 1 });
    game.act(NewTab);
    game.frames(30);
    assert_eq!((game.populations(), game.tab().runner.is_running()), (vec![35, 0], false));
}

#[test]
fn a_dialog_that_closes_late_saves_the_tab_that_it_was_opened_for() {
    let mut game = Game::showing("OOO");
    game.give([SaveAs, NewTab]);
    game.act(Action::Save("late.rle".into(), game.asked_where[0].0.clone()));
    assert!(game.saved("late.rle").ends_with("3o!\n") && game.tab().path().is_none());
}

#[test]
fn all_tabs_come_back_in_their_order_with_the_one_that_was_showing() {
    let mut game = window_with_row(&Disk::default(), 1);
    game.act(NewTab);
    game.drag(&[(0, 0), (1, 0)]);
    game.act(NewTab);
    game.drag(&[(0, 0), (4, 0)]);
    game.give([NewTab, MoveTabLeft, MoveTabLeft, NextTab]);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    assert_eq!((game.populations(), game.cells().len()), (vec![1, 0, 2, 5], 2));
    game.act(NextTab);
    game.assert_shows("OOOOO");
}

#[test]
fn a_closed_tab_stays_closed_and_is_among_the_earlier_worlds() {
    let mut game = window_with_row(&Disk::default(), 4);
    game.act(CloseTab);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    assert_eq!((game.populations(), game.earlier_populations()[0]), (vec![0], 4));
}

#[test]
fn drawings_have_their_own_names_and_a_restart_keeps_those_the_graph_and_the_closed_tabs() {
    let mut game = Game::new();
    game.drag(&[(0, 0), (4, 0)]);
    for length in [2, 6] {
        game.act(NewTab);
        game.drag(&[(0, 0), (length, 0)]);
    }
    game.give([Step, Step, Step, PreviousTab, CloseTab]);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    assert_eq!(game.tabs.all()[0].title(), "Drawing 1");
    game.act(ReopenTab);
    let mut titles: Vec<_> = game.tabs.all().iter().map(|tab| tab.title()).collect();
    titles.sort();
    assert_eq!((titles, game.cells().len()), (["Drawing 1", "Drawing 2", "Drawing 3"].map(String::from).to_vec(), 3));
    let run = game.tabs.all().iter().find(|tab| tab.title() == "Drawing 3").unwrap();
    assert_eq!(run.timeline().graph().lines(&0u8.into()).concat().len(), 4);
}
