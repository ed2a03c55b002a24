//! Running, stepping and the timeline.

use dashu_int::UBig;

use super::*;
use crate::engine::Engine;
use crate::engine::tests::{GLIDER, R_PENTOMINO, after, life};
use crate::pattern::Blend;
use crate::pattern::random::Amount;
use Command::*;

#[test]
fn a_run_keeps_its_speed_whatever_the_frame_rate() {
    for (notch, generations) in [(0, 2), (3, 20), (6, 120), (10, 120 * 16)] {
        let mut game = Game::showing(GLIDER);
        game.act(Action::SetSpeed(notch.into()));
        game.act(Run);
        let (first, ticks_a_frame) = (game.generation(), 1 + usize::from(notch) % 4);
        for tick in 1..=120 {
            game.sandbox.tick(FRAME, Duration::MAX);
            if tick % ticks_a_frame == 0 {
                game.work_for(FRAME);
            }
        }
        assert_eq!(game.generation() - first, generations);
    }
}

#[test]
fn a_click_stops_a_run_and_draws_nothing_but_a_drag_draws() {
    let mut game = Game::showing(GLIDER);
    game.act(Run);
    game.drag(&[(50, 50)]);
    assert_eq!((game.tab().runner.is_running(), game.cells().len()), (false, 5));
    game.act(Run);
    game.drag(&[(50, 50), (53, 50)]);
    assert_eq!((game.tab().runner.is_running(), game.cells().len()), (false, 9));
}

#[test]
fn looking_around_and_drawing_with_the_option_leave_a_run_going() {
    let mut game = Game::showing(GLIDER);
    game.change_options(|options| options.runs_while_drawing = true);
    game.give([Run, ZoomIn, Faster, Fit]);
    game.act(Action::Pan([5, 5]));
    game.drag(&[(50, 50), (52, 50)]);
    game.frames(30);
    assert_eq!((game.tab().runner.is_running(), game.cells().len()), (true, 8));
}

#[test]
fn a_run_stops_and_says_why_when_all_is_dead_or_still_but_not_for_a_blinker() {
    for (rows, notch, reason) in [("OO", 6, "died"), ("OOOO", 6, "nothing changes"), ("OOOO", 12, "nothing changes")] {
        let mut game = Game::showing(rows);
        game.act(Action::SetSpeed(notch.into()));
        game.act(Run);
        game.frames(10);
        assert!(!game.tab().runner.is_running());
        game.assert_told(reason);
    }
    let mut game = Game::showing("OOO");
    game.act(Action::SetSpeed(12.into()));
    game.act(Run);
    game.frames(10);
    assert!(game.tab().runner.is_running());
}

#[test]
fn clearing_while_running_leaves_the_counter_at_zero() {
    let mut game = Game::showing(R_PENTOMINO);
    game.act(Action::SetSpeed(16.into()));
    game.begin(Run);
    game.work_for(Duration::ZERO);
    assert!(game.tab().runner.is_short_of_time());
    game.act(Clear);
    game.frames(5);
    assert_eq!((game.generation(), game.cells().len()), (0, 0));
}

#[test]
fn opening_a_file_while_running_shows_the_file() {
    let mut game = Game::showing(R_PENTOMINO);
    game.act(Run);
    game.frames(20);
    game.act(opening("OOO"));
    game.frames(20);
    game.assert_shows("OOO");
    assert_eq!(game.generation(), 0);
}

#[test]
fn undo_while_running_goes_back_to_where_the_run_began_and_redo_to_its_end() {
    let mut game = Game::showing(R_PENTOMINO);
    game.act(Run);
    game.frames(60);
    let end = game.world().clone();
    game.act(Undo);
    game.frames(10);
    game.assert_shows(R_PENTOMINO);
    game.act(Redo);
    assert_eq!(*game.world(), end);
}

#[test]
fn going_back_to_the_start_finds_what_was_drawn_there() {
    let mut game = Game::new();
    game.drag(&[(0, 0), (4, 0)]);
    game.act(Run);
    game.frames(60);
    game.act(Rewind);
    game.assert_shows("OOOOO");
}

#[test]
fn stepping_back_gives_that_generation_with_its_own_colours() {
    let mut game = Game::showing(R_PENTOMINO);
    game.go_to(300);
    game.act(StepBack);
    let before = after(&life(picture(R_PENTOMINO)), 298);
    assert_eq!((game.tab().previous(), game.world()), (&before.cells, &after(&before, 1)));
}

#[test]
fn a_glider_can_be_followed_and_edited_at_generation_two_to_the_hundred() {
    let mut game = Game::showing(GLIDER);
    game.act(Follow);
    game.act(Action::GoTo(UBig::ONE << 100));
    let corner = Point::new(UBig::ONE << 98, UBig::ONE << 98);
    assert!(game.tab().view().visible().contains(&corner));
    game.point(Gesture::Press(corner.clone()));
    assert_eq!(game.world().cells, picture("OO. ..O OOO").translated(&corner));
}

#[test]
fn endless_growth_stops_at_the_memory_limit_and_can_still_be_saved() {
    let mut game = Game::with_memory(1 << 18);
    game.act(Action::SetRule("B2/S".parse().unwrap()));
    game.select((0, 0), (30, 30));
    game.act(Action::Random { amount: Amount::Density(0.2), seed: 1 });
    game.act(Action::SetSpeed(14.into()));
    game.act(Run);
    game.frames(300);
    game.assert_told("memory limit");
    let world = game.world().clone();
    game.save("big.rle", super::SaveAs::World);
    game.act(opening(&game.saved("big.rle")));
    assert!(world.generation > 50u8.into() && *game.world() == world);
}

#[test]
fn an_edit_in_the_past_recomputes_the_future_with_its_edits_and_undo_brings_the_old_one_back() {
    let mut game = Game::showing(R_PENTOMINO);
    game.go_to(100);
    game.drag(&[(90, 90), (92, 90)]);
    game.go_to(200);
    let old_future = game.world().clone();
    game.go_to(50);
    game.give([SelectAll, Invert]);
    let new_future = after(game.world(), 150).cells.blend(Blend::Or, &picture("OOO").translated(&Point::new(90, 90)));
    game.act(Latest);
    assert_eq!(game.world().cells, new_future);
    game.give([Undo, Undo, Latest]);
    assert_eq!(*game.world(), old_future);
}

/// The Gosper gun, with a block laid at generation 121 far from its stream.
fn gun_with_a_later_block() -> Game {
    let mut game = Game::new();
    game.act(opening(
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ));
    game.go_to(121);
    game.drag(&[(0, 40), (1, 40), (1, 41), (0, 41)]);
    game.act(Rewind);
    game
}

#[test]
fn a_later_edit_outlasts_an_earlier_one_by_jumping_or_by_running() {
    for runs in [false, true] {
        let mut game = gun_with_a_later_block();
        game.drag(&[(10, 40), (11, 40), (11, 41), (10, 41)]);
        if runs {
            game.act(Action::SetSpeed(10.into()));
            game.act(Run);
            game.frames(12);
        } else {
            game.go_to(121);
        }
        assert!(game.generation() >= 121 && game.cells().is_superset(&[(0, 40), (1, 41), (10, 40), (11, 41)].into()));
    }
}

#[test]
fn an_edit_that_no_longer_fits_is_named_and_the_offer_moves_it_to_the_start() {
    let mut game = gun_with_a_later_block();
    game.drag(&[(1, 41), (2, 41), (2, 42), (1, 42)]);
    game.go_to(130);
    game.assert_told("Your edit at generation 121 was left out");
    game.take_offer();
    assert_eq!((game.generation(), game.tab().timeline().marks()), (130, vec![]));
    game.act(Rewind);
    assert!(game.cells().contains(&(0, 40)));
}

#[test]
fn removing_an_edit_recomputes_the_present_and_undo_brings_it_back() {
    let mut game = gun_with_a_later_block();
    game.go_to(150);
    let with_block = game.world().clone();
    game.act(Action::RemoveEdit(game.tab().timeline().marks()[0].id));
    assert_eq!(*game.world(), after(game.tab().timeline().first_world(), 150));
    game.act(Undo);
    assert_eq!(*game.world(), with_block);
}

#[test]
fn whatever_stops_a_long_jump_keeps_the_generation_it_reached() {
    for stop in [Action::StopWork, Escape.into(), Pause.into(), Run.into()] {
        let mut game = Game::showing(GLIDER);
        game.change_options(|options| options.engine = Engine::Tiles);
        game.begin(Action::GoTo(UBig::ONE << 39));
        while game.tab().runner.jump_progress().is_none() {
            game.frames(1);
        }
        let reached = game.tab().runner.jump_progress().unwrap().reached;
        game.act(stop);
        let world = game.tabs.all()[0].world();
        assert!(reached > UBig::ZERO && world.generation >= reached && !game.tab().runner.is_running());
    }
}

#[test]
fn a_reversible_rule_runs_back_past_the_start_of_its_timeline() {
    let mut game = Game::new();
    game.act(opening("x = 5, y = 4, rule = Critters:T12,12\n3obo$bob2o$2o2bo$5o!"));
    let drawing = game.world().clone();
    game.go_to(25);
    game.save("scrambled.rle", crate::sandbox::saving::SaveAs::World);
    let mut other = Game::new();
    other.act(opening(&game.saved("scrambled.rle")));
    other.act(Command::RunBackward);
    other.frames(400);
    assert!(*other.world() == drawing && !other.tab().runner.is_moving());
    other.act(Command::Undo);
    assert!(other.world() == game.world());
    other.go_to(0);
    assert!(*other.world() == drawing);

    // Before generation 0 the counter stays, and a later edit comes as much later.
    other.go_to(4);
    other.drag(&[(5, 5)]);
    let edited = other.cells();
    other.give([Command::Rewind, Command::StepBack]);
    assert!(other.generation() == 0 && other.world().cells != drawing.cells);
    let mut other = other.crashed();
    other.go_to(5);
    assert_eq!((other.generation(), other.cells()), (5, edited));
}
