//! The forecast for what is held or nudged, and trying it nearby.

use super::*;
use crate::pattern::Pattern;
use crate::sandbox::Command::*;
use crate::sandbox::{Handling, Priority};
use crate::shell::tests::*;

fn line(game: &Game) -> Option<String> {
    Some(forecast::aim(game.tab())?.forecast.verdict.to_string())
}

#[test]
fn the_forecast_follows_the_pointer_unless_it_is_off_or_nothing_is_near() {
    let mut game = Game::new();
    game.hold("Block");
    game.hover(0, 0);
    assert_eq!(line(&game), None);
    let mut game = Game::showing(GLIDER);
    game.hold("Block");
    game.hover(30, 0);
    assert_eq!(line(&game).unwrap(), "misses");
    game.hover(30, 30);
    assert!(line(&game).unwrap().contains("generation 1"), "{:?}", line(&game));
    game.act(SHOW_FORECASTS);
    assert_eq!(line(&game), None);
}

#[test]
fn a_nudged_selection_has_a_forecast_and_trying_nearby_moves_it() {
    let mut game = Game::showing(".O............O ..O..........O OOO..........OOO");
    game.select((13, 0), (15, 2));
    assert_eq!(line(&game), None);
    game.act(NudgeDown);
    assert!(line(&game).is_some());
    let mut window = Window::new(egui::vec2(1280.0, 3000.0), game);
    window.act(TRY_NEARBY);
    window.click("Pond");
    assert!(line(&window).unwrap().starts_with("pond at generation "));
    window.with_game(|game| game.go_to(200));
    assert_eq!(shape_of(&window.world().cells), cells_of(&picture(".OO O..O O..O .OO")));
}

#[test]
fn trying_nearby_stops_a_gun_with_one_placement() {
    let mut game = Game::new();
    game.hold("Gosper glider gun");
    game.drag(&[(18, 4)]);
    game.hold("Eater");
    game.hover(45, 30);
    forecast::try_nearby(&mut game.sandbox);
    let tried = loop {
        game.sandbox.sandbox.work(clock() + FRAME);
        if let Some(tried) = forecast::take_tried(game.sandbox.tab_mut()) {
            break tried;
        }
    };
    let shape = tried.sweep.unwrap().choices[0].shape.clone();
    game.act(Intent::call(|shell| forecast::place(shell, shape)));
    game.go_to(600);
    let cells = game.cells();
    game.go_to(630);
    assert_eq!(game.cells(), cells);
    assert!(cells.len() > 50);
}

#[test]
fn an_edit_ends_the_trying_of_what_was_there_before() {
    let mut game = Game::showing(GLIDER);
    game.hold("Block");
    game.begin(TRY_NEARBY);
    game.drag(&[(9, 9)]);
    assert!(game.cells().len() == 9 && game.dialog().is_none());
}

#[test]
fn a_late_answer_waits_for_the_form_that_is_being_typed_in() {
    let mut game = Game::showing(GLIDER);
    game.hold("Block");
    game.begin(TRY_NEARBY);
    game.act(command("Details"));
    let mut window = Window::new(LAPTOP, game);
    window.type_into("Author", "Ada");
    window.click("OK");
    assert!(window.tab().about().author == "Ada" && window.mentions("The cleanest come first"));
}

#[test]
fn a_guide_can_hide_the_future() {
    let mut game = Game::showing(GLIDER);
    game.hold("Block");
    game.hover(30, 0);
    assert!(line(&game).is_some() && game.allows(TRY_NEARBY));
    game.act(Intent::call(|shell| {
        shell.tab_mut().guide = Some(crate::sandbox::Guide { hides_future: true, ..Default::default() })
    }));
    assert!(line(&game).is_none() && !game.allows(TRY_NEARBY));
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
        game.hold("Block");
        [(30, 0), (30, 30)].map(|(x, y)| {
            game.hover(x, y);
            line(game).unwrap()
        })
    };
    let in_life = forecasts(&mut flying_under("B3/S23"));
    assert!(in_life[0] == "misses" && in_life[1] != "misses");
    let mut game = flying_under("LifeHistory");
    assert_eq!(forecasts(&mut game), in_life);

    let with_trail = game.world().clone();
    let mut game = game.crashed();
    assert_eq!(*game.world(), with_trail);
    assert_eq!(forecasts(&mut game), in_life);
    game.act(Rewind);
    game.assert_shows(GLIDER);
}

const TWO_GLIDERS: &str = ".O............O ..O..........O OOO..........OOO";

#[test]
fn a_finger_nudges_a_selection_reads_its_forecast_and_places_an_outcome() {
    let mut window = Window::new(SMALL_PHONE, Game::showing(TWO_GLIDERS));
    window.use_fingers();
    window.with_game(|game| game.select((13, 0), (15, 2)));
    window.click("Nudge down (Down)");
    assert!(window.mentions("lanes apart") && window.mentions("600 generations ahead"));
    window.assert_controls_are_labelled_and_fit("while aiming");
    window.click("Try nearby (Shift+T)");
    window.with_game(|game| game.settle());
    window.assert_controls_are_labelled_and_fit("among the outcomes");
    window.click("They vanish");
    window.with_game(|game| game.go_to(200));
    assert!(window.world().cells.is_empty());
}

/// A benchmark, whose figures are in docs/performance.md.
#[test]
#[ignore = "it measures, and wants a release build on an idle machine"]
fn time_the_forecast_and_the_longest_edit() {
    use std::time::Instant;

    use crate::pattern::Blend;
    use crate::pattern::tests::soup;

    let started = |cells: Pattern| {
        let mut game = Game::on(crate::sandbox::Host { clock: crate::host::clock, ..host() });
        game.drag(&[(0, 0)]);
        game.act(Action::Handle(Handling::Become(cells)));
        game.act(Escape);
        game
    };
    let frame = |game: &mut Game| {
        let start = Instant::now();
        game.sandbox.work(crate::host::clock() + Duration::from_millis(10));
        start.elapsed()
    };
    let shapes = crate::builtin::LIFE.read();
    let gun = shapes.iter().find(|shape| shape.about.name == "Gosper glider gun").unwrap().world.cells.at_origin();
    for (near, held) in [(gun, "Eater"), (picture(GLIDER), "Glider")] {
        for side in [1, 4096] {
            let mut game = started(near.blend(Blend::Or, &soup(1500, 0, side, side, 1)));
            game.hold(held);
            game.give((held == "Glider").then_some(MirrorLeftRight));
            let mut times = Vec::new();
            for step in 0..200 {
                let (x, y) =
                    if held == "Glider" { (15 + step % 20, step / 20 - 4) } else { (35 + step % 20, 26 + step / 20) };
                game.point(Gesture::Hover(Some(Point::new(x, y))));
                let mut time = frame(&mut game);
                let mut frames = 0;
                while game.tab().jobs.is_busy(Priority::Live) {
                    frames += 1;
                    time = FRAME * frames + frame(&mut game);
                }
                assert!(line(&game).is_some());
                times.push(time);
            }
            times.sort();
            let population = game.world().cells.population();
            println!(
                "{held} among {population} cells: median {:?}, 99% {:?}, worst {:?}",
                times[100], times[197], times[199]
            );
        }
    }
    crate::job::aside::spare_this_thread();
    let place =
        |index: i64| (index.wrapping_mul(0x1e37_79b9_7f4a_7c15) >> 24, index.wrapping_mul(0x42b2_ae3d_27d4_eb4f) >> 24);
    let mut game =
        started(Pattern::from_cells((0..30_000).map(place).flat_map(|(x, y)| [(x, y), (x + 1, y), (x + 2, y)])));
    game.act(SelectAll);
    for command in [RotateRight, RotateRight, NudgeLeft, Erase, Undo, Invert] {
        let start = Instant::now();
        game.begin(command);
        let mut longest = start.elapsed();
        while game.tab().jobs.is_busy(Priority::Foreground) {
            longest = longest.max(frame(&mut game));
        }
        println!("{command:?} of 30,000 blinkers: {:?}, longest frame {longest:?}", start.elapsed());
    }
}
