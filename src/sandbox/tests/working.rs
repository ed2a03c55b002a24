//! Work that goes on in hidden tabs, and work that must not be cut short by other work.

use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::engine::Engine;
use crate::engine::tests::{GLIDER, R_PENTOMINO, after};
use crate::format::Written;
use crate::pattern::random::Amount;
use Command::*;

fn first_tab(game: &Game) -> (u64, Option<Activity>) {
    let tab = &game.tabs.all()[0];
    ((&tab.world().generation).try_into().unwrap(), tab.activity())
}

#[test]
fn a_hidden_tab_runs_on_and_says_when_it_has_settled_until_it_is_shown() {
    let mut game = Game::showing(R_PENTOMINO);
    game.act(Action::SetSpeed(9.into()));
    game.give([Run, NewTab]);
    game.frames(10);
    assert!(matches!(first_tab(&game), (40.., Some(Activity::Working))));
    game.frames(250);
    let (generation, activity) = first_tab(&game);
    assert!(activity == Some(Activity::Settled) && game.notices().is_empty());
    game.act(PreviousTab);
    assert_eq!(game.tab().activity(), Some(Activity::Working));
    assert!(
        game.generation() >= generation
            && *game.world() == after(game.tab().timeline().first_world(), game.generation())
    );
}

#[test]
fn a_hidden_tabs_jump_arrives_while_the_shown_one_runs_at_its_full_speed() {
    let mut game = Game::showing(GLIDER);
    game.change_options(|options| (options.engine, options.speed) = (Engine::Tiles, 6.into()));
    game.act(NewTab);
    game.drag(&[(0, 0), (2, 0)]);
    game.give([Run, PreviousTab]);
    game.begin(Action::GoTo(8_000_000u32.into()));
    game.begin(NextTab);
    let mut frames = 0;
    while first_tab(&game).0 == 0 {
        game.frames(1);
        frames += 1;
    }
    assert!(frames > 10, "only a long jump is news, and this took {frames} frames");
    assert_eq!(first_tab(&game), (8_000_000, Some(Activity::Arrived)));
    assert!(game.generation() >= frames - 1, "{} in {frames} frames", game.generation());
}

#[test]
fn closing_a_tab_ends_its_run_and_its_jobs() {
    let mut game = Game::showing(GLIDER);
    game.act(Run);
    game.begin(Action::Random { amount: Amount::Cells(30), seed: 1 });
    game.give([CloseTab, ReopenTab]);
    assert_eq!((game.populations(), game.tab().activity()), (vec![5], None));
}

#[test]
fn opening_a_file_leaves_an_edit_that_is_being_worked_out() {
    let mut game = Game::new();
    game.drag(&[(500, 500)]);
    game.begin(Action::Random { amount: Amount::Cells(30), seed: 1 });
    game.act(opening("OO"));
    assert_eq!(game.populations(), [31, 2]);
}

/// It takes many frames.
fn long_export() -> super::SaveAs {
    super::SaveAs::Export(FileExport::new("long".into(), "txt", async |_, pace| {
        for _ in 0..20_000 {
            pace.yield_if_due().await;
        }
        Ok(Written { bytes: b"whole".into(), notes: Vec::new() })
    }))
}

#[test]
fn cancelling_a_task_cancels_no_save_and_no_export() {
    for cancel in [Action::StopWork, Escape.into()] {
        let mut game = Game::showing("OOO");
        let name = format!("{cancel:?}");
        game.begin(Action::Random { amount: Amount::Cells(30), seed: 1 });
        game.begin(game.saving(&format!("{name}.txt"), long_export()));
        game.begin(game.saving(&format!("{name}.rle"), super::SaveAs::World));
        game.begin(cancel);
        game.frames(1);
        assert!(game.saved(&format!("{name}.rle")).ends_with("3o!\n") && read_file(format!("{name}.txt")).is_none());
        game.settle();
        assert_eq!((game.saved(&format!("{name}.txt")).as_str(), game.cells().len()), ("whole", 3));
    }
}

#[test]
fn an_exit_waits_for_an_export_without_holding_the_frame_unless_that_is_cancelled() {
    for (name, cancels) in [("kept.txt", false), ("cancelled.txt", true)] {
        let mut game = Game::showing(GLIDER);
        game.begin(game.saving(name, long_export()));
        game.begin(Exit);
        game.frames(1);
        assert!(!game.has_exited);
        if cancels {
            game.begin(Action::CancelExport);
        }
        game.settle();
        assert_eq!([game.has_exited, read_file(name).is_some()], [true, !cancels]);
    }
}

#[test]
fn an_export_that_panics_says_so_and_holds_back_an_exit() {
    let mut game = Game::showing(GLIDER);
    let faulty = FileExport::new("faulty".into(), "txt", async |_, _| panic!("a fault"));
    game.begin(game.saving("faulty.txt", super::SaveAs::Export(faulty)));
    game.act(Exit);
    game.assert_told("Exporting failed");
    assert!(!game.has_exited);
}

#[test]
fn the_offer_to_save_is_for_the_work_in_danger() {
    for hide in [NewTab, CloseTab, Clear] {
        let mut game = Game::new();
        game.fill_storage();
        game.drag(&[(0, 0), (2, 0)]);
        game.act(hide);
        game.frames(FIVE_SECONDS);
        game.act(Exit);
        let offer = game.question().safe_way.unwrap().action;
        game.act(offer);
        game.save_as_asked("rescued.rle");
        game.act(Exit);
        assert!(game.saved("rescued.rle").ends_with("3o!\n") && game.has_exited, "{hide:?}");
    }
}

#[test]
fn a_panic_on_the_engines_thread_fails_that_jump_alone() {
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    fn faulty_clock() -> Duration {
        let is_engine = std::thread::current().name() == Some("engine");
        assert!(!is_engine || HAS_PANICKED.swap(true, Ordering::Relaxed), "a fault in the engine");
        clock()
    }
    let mut game = Game::on(Host { clock: faulty_clock, has_engine_thread: true, ..host() });
    game.drag(&[(0, 0), (2, 0)]);
    for generation in [0, 1] {
        game.begin(Step);
        while game.tab().runner.is_moving() {
            game.sandbox.tick(FRAME, clock() + FRAME);
        }
        assert_eq!((game.generation(), game.cells().len()), (generation, 3));
        if generation == 0 {
            game.assert_told("Stopped at generation 0, through a fault in Vivarium");
        }
    }
}
