//! The forecast for what is held or nudged, and trying it nearby.

use super::*;
use crate::engine::tests::GLIDER;
use Command::*;

pub fn hold(game: &mut Game, name: &str) {
    game.act(Action::PickShape(game.library().shapes().iter().position(|shape| shape.about.name == name).unwrap()));
}

pub fn hover(game: &mut Game, x: i64, y: i64) {
    game.act(Action::Pointer(Gesture::Hover(Some(Point::new(x, y)))));
}

pub fn line(game: &Game) -> Option<String> {
    Some(game.aiming().aim()?.forecast.verdict.to_string())
}

#[test]
fn the_forecast_follows_the_pointer_unless_it_is_off_or_nothing_is_near() {
    let mut game = Game::new();
    hold(&mut game, "Block");
    hover(&mut game, 0, 0);
    assert_eq!(line(&game), None);
    let mut game = Game::showing(GLIDER);
    hold(&mut game, "Block");
    hover(&mut game, 30, 0);
    assert_eq!(line(&game).unwrap(), "misses");
    hover(&mut game, 30, 30);
    assert!(line(&game).unwrap().contains("generation 1"), "{:?}", line(&game));
    game.act(ShowForecasts);
    assert_eq!(line(&game), None);
}

#[test]
fn a_nudged_selection_has_a_forecast_and_trying_nearby_moves_it() {
    let mut game = Game::showing(".O............O ..O..........O OOO..........OOO");
    game.select((13, 0), (15, 2));
    assert_eq!(line(&game), None);
    game.give([NudgeDown, TryNearby]);
    assert!(line(&game).is_some() && game.take_prompts().contains(&Prompt::Choices));
    let choices = &game.aiming().tried(game.tab()).unwrap().sweep.as_ref().unwrap().choices;
    let pond = choices.iter().position(|choice| choice.forecast.verdict.summary() == "pond").unwrap();
    game.act(Action::TakeChoice(pond));
    assert!(line(&game).unwrap().starts_with("pond at generation "));
    game.go_to(200);
    assert_eq!(shape_of(&game.world().cells), cells_of(&picture(".OO O..O O..O .OO")));
}

#[test]
fn trying_nearby_stops_a_gun_with_one_placement() {
    let mut game = Game::new();
    hold(&mut game, "Gosper glider gun");
    game.drag(&[(18, 4)]);
    hold(&mut game, "Eater");
    hover(&mut game, 45, 30);
    game.act(TryNearby);
    game.act(Action::TakeChoice(0));
    game.go_to(600);
    let cells = game.cells();
    game.go_to(630);
    assert_eq!(game.cells(), cells);
    assert!(cells.len() > 50);
}

#[test]
fn an_edit_ends_the_trying_of_what_was_there_before() {
    let mut game = Game::showing(GLIDER);
    hold(&mut game, "Block");
    game.begin(TryNearby);
    game.drag(&[(9, 9)]);
    assert!(game.cells().len() == 9 && !game.take_prompts().contains(&Prompt::Choices));
}

/// A benchmark, whose figures are in docs/performance.md.
#[test]
#[ignore = "it measures, and wants a release build on an idle machine"]
fn time_the_forecast_and_the_longest_edit() {
    use std::time::Instant;

    use crate::pattern::Blend;
    use crate::pattern::tests::soup;

    let real = || Sandbox::new(Host { clock: crate::host::clock, ..host() });
    let started = |cells: Pattern| {
        let mut game = Game::showing("O");
        game.sandbox.host = real().host;
        game.sandbox.tasks = real().tasks;
        game.act(Action::Handle(Handling::Become(cells)));
        game.act(Escape);
        game
    };
    let frame = |game: &mut Game| {
        let start = Instant::now();
        game.sandbox.work(crate::host::clock() + Duration::from_millis(7));
        start.elapsed()
    };
    let shapes = crate::builtin::LIFE.read();
    let gun = shapes.iter().find(|shape| shape.about.name == "Gosper glider gun").unwrap().world.cells.at_origin();
    for (near, held) in [(gun, "Eater"), (picture(GLIDER), "Glider")] {
        for side in [1, 4096] {
            let mut game = started(near.blend(Blend::Or, &soup(1500, 0, side, side, 1)));
            hold(&mut game, held);
            game.give((held == "Glider").then_some(MirrorLeftRight));
            let mut times = Vec::new();
            for step in 0..200 {
                let (x, y) =
                    if held == "Glider" { (15 + step % 20, step / 20 - 4) } else { (35 + step % 20, 26 + step / 20) };
                game.point(Gesture::Hover(Some(Point::new(x, y))));
                let mut time = frame(&mut game);
                let mut frames = 0;
                while game.aiming().is_working() {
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
    let place =
        |index: i64| (index.wrapping_mul(0x1e37_79b9_7f4a_7c15) >> 24, index.wrapping_mul(0x42b2_ae3d_27d4_eb4f) >> 24);
    let mut game =
        started(Pattern::from_cells((0..30_000).map(place).flat_map(|(x, y)| [(x, y), (x + 1, y), (x + 2, y)])));
    game.act(SelectAll);
    for command in [RotateRight, RotateRight, NudgeLeft, Erase, Undo, Invert] {
        let start = Instant::now();
        game.begin(command);
        let mut longest = start.elapsed();
        while !game.sandbox.tasks.is_empty() {
            longest = longest.max(frame(&mut game));
        }
        println!("{command:?} of 30,000 blinkers: {:?}, longest frame {longest:?}", start.elapsed());
    }
}
