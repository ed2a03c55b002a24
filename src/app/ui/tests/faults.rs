//! Faults that come of keeping a world's state once for all tabs. Each test fails, and is marked so.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::window::{LAPTOP, Window};
use crate::app::commands::PanelCommand;
use crate::engine::tests::GLIDER;
use crate::format::About;
use crate::pattern::random::Amount;
use crate::picture::export::Kind;
use crate::sandbox::tests::{FRAME, Game, clock, host, level_named};
use crate::sandbox::{Action, Command, Export, Host, OpenAs, Options, Sandbox, SaveAs, Saving, Source, Tool};

fn opening(text: &str) -> Action {
    Action::Open(Source::Bytes { name: "test.rle".into(), bytes: text.into() }, OpenAs::World)
}

#[test]
#[should_panic(expected = "fault 1")]
fn the_offer_to_save_is_for_the_tab_in_danger() {
    let mut game = Game::new();
    game.fill_storage();
    game.drag(&[(0, 0), (2, 0)]);
    game.act(Command::NewTab);
    game.frames(300);
    let mut window = Window::new(LAPTOP, game);
    window.click("Save as…");
    assert_eq!(window.asked_where[0].0.tab, window.tabs()[0].id(), "fault 1");
}

#[test]
#[should_panic(expected = "fault 2")]
fn a_form_does_not_overwrite_the_details_of_a_file_that_loads_beneath_it() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    window.act(PanelCommand::Details);
    window.act(opening("#N Loaded\n3o!"));
    window.click("OK");
    assert!(window.tabs().iter().any(|tab| *tab.about() == About::named("Loaded")), "fault 2");
}

#[test]
#[should_panic(expected = "fault 3")]
fn a_late_answer_waits_for_the_form() {
    let mut window = Window::after_command(LAPTOP, PanelCommand::Details);
    window.act(Command::TryNearby);
    assert!(window.shows("Author"), "fault 3");
}

#[test]
#[should_panic(expected = "fault 4")]
fn escape_leaves_an_export_alone() {
    let mut game = Game::showing(GLIDER);
    let what = SaveAs::Picture(Export { kind: Kind::Gif, ..Export::default() });
    game.begin(Action::Save("glider.gif".into(), Saving { tab: game.tab().id(), what }));
    game.act(Command::Escape);
    assert!(game.notices().iter().any(|notice| notice.text.contains("Saved glider.gif")), "fault 4");
}

#[test]
#[should_panic(expected = "fault 5")]
fn opening_a_file_leaves_an_edit_alone() {
    let mut game = Game::new();
    game.drag(&[(500, 500)]);
    game.begin(Action::Random { amount: Amount::Cells(30), seed: 1 });
    game.act(opening("OO"));
    assert_eq!(game.tabs()[0].world().cells.root().population(), 31, "fault 5");
}

#[test]
#[should_panic(expected = "fault 6")]
fn a_lesson_keeps_its_answer() {
    let mut game = Game::showing(GLIDER);
    game.open_level(0);
    game.act(Action::Answer(0));
    game.act(Command::NextTab);
    game.act(Command::NextTab);
    assert_eq!(game.attempt().unwrap().answer(), Some(0), "fault 6");
}

#[test]
#[should_panic(expected = "fault 6")]
fn a_puzzle_leaves_the_tool_alone() {
    let mut game = Game::showing(GLIDER);
    game.act(Command::Lasso);
    game.open_level(level_named("One more cell"));
    assert_eq!(game.tools().tool(), Tool::Lasso, "fault 6");
}

#[test]
#[should_panic(expected = "fault 6")]
fn a_puzzle_is_saved_whichever_tab_is_showing() {
    let mut game = Game::showing(GLIDER);
    game.open_level(level_named("One more cell"));
    game.act(Command::SavePuzzle);
    game.act(Command::NextTab);
    game.act(Action::Save("puzzle.rle".into(), game.asked_where[0].0));
    assert!(game.notices().iter().any(|notice| notice.text.contains("Saved puzzle.rle")), "fault 6");
}

#[test]
#[should_panic(expected = "fault 7")]
fn identify_keeps_to_the_memory_limit() {
    let mut game = Game::new();
    game.act(Action::SetOptions(Options { memory_mb: Some(16), ..Options::default() }));
    game.act(opening(&format!("{}!", "2o62b".repeat(12_000) + "$" + &"2o62b".repeat(12_000))));
    game.act(Command::Identify);
    let reason = game.explainer().identified().unwrap().found.identity.as_ref().err().map(ToString::to_string);
    assert!(reason.is_some_and(|reason| reason.contains("memory limit")), "fault 7");
}

#[test]
#[should_panic(expected = "the engine's thread outlives its channel")]
fn a_panic_on_the_engines_thread_fails_only_its_job() {
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    fn faulty_clock() -> Duration {
        let is_engine = std::thread::current().name() == Some("engine");
        assert!(!is_engine || HAS_PANICKED.swap(true, Ordering::Relaxed), "a fault in the engine");
        clock()
    }
    let mut sandbox = Sandbox::new(Host { clock: faulty_clock, has_engine_thread: true, ..host() });
    sandbox.apply(Command::PlaceInMiddle.into());
    while sandbox.world().generation.is_zero() {
        sandbox.apply(Command::Step.into());
        sandbox.tick(FRAME, clock() + FRAME);
    }
}
