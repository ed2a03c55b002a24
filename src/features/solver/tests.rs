//! The four questions, as a player asks them.

use super::search::Stage;
use super::*;
use crate::format::{About, Document};
use crate::pattern::{Cell, Pattern, Rect};
use crate::sandbox::{Change, FoundPast, Restriction, StepKind, Tab};
use crate::shell::tests::*;
use crate::solver::{BoxSymmetry, Wanted};

fn wait(window: &mut Window) {
    window.with_game(|game| {
        for _ in 0..10_000 {
            if !search::of(game.tab()).is_some_and(|search| matches!(search.stage, Stage::Working(_))) {
                return;
            }
            game.frames(1);
        }
        panic!("the search goes on");
    });
    window.assert_controls_are_labelled_and_fit("solving");
}

#[test]
fn stepping_back_at_the_start_finds_a_past_that_is_one_undo_step() {
    for size in [LAPTOP, SMALL_PHONE] {
        let mut window = Window::new(size, Game::showing("O.O.OOO O.O..O. OOO..O. O.O..O. O.O.OOO"));
        let drawing = window.cells();
        window.act(command("StepBack"));
        window.assert_controls_are_labelled_and_fit("offering a past");
        window.click("2 back");
        wait(&mut window);
        let past = window.cells();
        assert_ne!(past, drawing);
        assert_eq!(FoundPast::generations_in(window.tab()), Some(2));
        window.act(Command::Undo);
        assert_eq!(window.cells(), drawing);
        window.act(Command::Redo);
        window.with_game(|game| game.go_to(2));
        assert_eq!(window.cells(), drawing);
        // Within the timeline, it only steps back.
        window.act(command("StepBack"));
        assert!(window.generation() == 1 && !window.mentions("What came before"));
    }
}

#[test]
fn a_past_survives_a_restart() {
    let mut window = Window::new(LAPTOP, Game::showing("OOOOO"));
    let drawing = window.cells();
    window.act(FIND_PAST);
    window.click("1 generation back");
    wait(&mut window);
    window.with_game(|game| {
        let mut restarted = std::mem::replace(game, Game::new()).crashed();
        restarted.go_to(1);
        assert_eq!(restarted.cells(), drawing);
    });
}

#[test]
fn added_cells_wait_as_a_ghost_and_another_is_another() {
    let mut window = Window::new(PHONE, Game::showing("OO O."));
    let drawing = window.cells();
    window.act(STAND_STILL);
    wait(&mut window);
    assert!(window.mentions("With 1 more cell it stands still: block.") && window.cells() == drawing);
    window.click("Another");
    wait(&mut window);
    window.click("Accept");
    let still = window.cells();
    assert!(still.len() > 4 && still.is_superset(&drawing));
    window.act(Command::Undo);
    assert_eq!(window.cells(), drawing);
    window.act(Command::Redo);
    window.act(Command::Step);
    assert_eq!(window.cells(), still);

    // A ghost is for the cells that were asked about.
    window.with_game(|game| game.drag(&[(9, 9)]));
    window.act(STAND_STILL);
    wait(&mut window);
    assert!(window.shows("Accept"));
    window.with_game(|game| game.drag(&[(9, 8)]));
    assert!(!window.shows("Accept"));
}

#[test]
fn a_pattern_is_found_in_the_selection_with_the_cells_that_were_painted() {
    let mut window = Window::new(LAPTOP, Game::showing("OO OO"));
    window.with_game(|game| game.select((10, 10), (13, 13)));
    window.act(FIND_PATTERN);
    window.click("Alive");
    window.with_game(|game| game.drag(&[(10, 10), (11, 10)]));
    assert_eq!(window.cells().len(), 4);
    window.click("Search");
    wait(&mut window);
    assert!(window.mentions("beacon"));
    window.click("Accept");
    assert!(window.cells().is_superset(&[(0, 0), (10, 10), (11, 10), (13, 13)].into()));
    window.act(Intent::CloseSidePanel);
    assert!(window.tools.tool() == crate::sandbox::Tool::DRAW);
}

#[test]
fn another_pattern_is_never_the_same_one_moved_and_the_last_is_said_to_be_so() {
    let mut window = Window::new(LAPTOP, Game::new());
    window.with_game(|game| game.select((0, 0), (3, 3)));
    window.act(FIND_PATTERN);
    window.click("Search");
    let mut names = Vec::new();
    for _ in 0..4 {
        wait(&mut window);
        names.extend(["beacon", "blinker", "clock", "toad"].into_iter().filter(|name| window.mentions(name)));
        window.click("Another");
    }
    wait(&mut window);
    names.sort_unstable();
    assert_eq!(names, ["beacon", "blinker", "clock", "toad"]);
    assert!(window.mentions("no other such pattern"));
}

#[test]
fn a_long_search_shimmers_goes_on_beside_edits_and_stops() {
    let mut game = Game::new();
    let area = Rect::sized(Point::ORIGIN, 10, 10);
    let wanted =
        Wanted { area, period: 19, displacement: Cell::ORIGIN, symmetry: BoxSymmetry::NONE, painted: Vec::new() };
    game.begin(Intent::call(move |shell| search::start(shell, Question::Find(wanted))));
    game.begin(Intent::call(|shell| shell.tab_mut().apply(Change::Cells(StepKind::Drawing, picture("O")))));
    // The tests' clock hardly moves, so a whole frame would be seconds of work.
    let work_until = |game: &mut Game, holds: fn(&Stage) -> bool| {
        let mut rounds = (0..500).map(|_| {
            skip(Duration::from_millis(100));
            game.work_for(Duration::ZERO);
            holds(&search::of(game.tab()).unwrap().stage)
        });
        assert!(rounds.any(|has_held| has_held));
    };
    work_until(&mut game, |stage| matches!(stage, Stage::Working(work) if !work.attempt.is_empty()));
    game.begin(Intent::call(search::stop));
    work_until(&mut game, |stage| matches!(stage, Stage::Failed { words, .. } if words.starts_with("Stopped after")));
}

#[test]
fn the_gliders_for_an_object_open_in_a_new_tab_and_build_it() {
    let mut window = Window::new(LAPTOP, Game::showing(".O. O.O .O."));
    let tub = window.cells();
    window.act(BUILD);
    wait(&mut window);
    assert!(window.tabs.all().len() == 2 && window.cells().len() == 15 && window.tab().title() == "Recipe for tub");
    window.with_game(|game| game.go_to(1000));
    assert_eq!(window.cells(), tub);
}

#[test]
fn another_rule_is_refused_in_words_and_a_puzzle_allows_nothing() {
    let mut window = Window::new(LAPTOP, Game::showing("OOO"));
    window.act(Action::SetRule("/2/3".parse().unwrap()));
    assert!(!window.allows(Command::StepBack));
    window.act(STAND_STILL);
    wait(&mut window);
    assert!(window.mentions("needs a rule of two states"));

    struct Forbidding;
    impl Restriction for Forbidding {
        fn check(&self, _: &Tab, _: &Change) -> Result<(), String> {
            Ok(())
        }
        fn zone(&self) -> Option<Rect> {
            None
        }
        fn drawable(&self, stroke: &Pattern) -> Pattern {
            stroke.clone()
        }
        fn area(&self) -> Rect {
            Rect::sized(Point::ORIGIN, 3, 3)
        }
        fn strip(&self, _: &mut About) {}
        fn redact(&self, _: &mut Document) {}
    }
    let mut game = Game::showing("OOO");
    let commands = || FEATURE.commands.iter().copied().chain([command("StepBack")]);
    assert!(commands().all(|command| game.allows(command)));
    game.sandbox.tab_mut().restrict(std::rc::Rc::new(Forbidding));
    assert!(commands().all(|command| !game.allows(command)));
}
