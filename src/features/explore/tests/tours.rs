//! Opening wonders, and taking their tours.

use super::*;
use crate::sandbox::Speed;
use crate::shell::tests::*;

fn tour_in(game: &Game) -> Option<&tour::Tour> {
    game.tab().state.get()
}

fn opening_wonder(title: &str) -> Intent {
    findables().into_iter().find(|findable| findable.about.name == title).unwrap().into()
}

#[test]
fn every_tour_runs_at_its_own_speed_with_each_stop_in_view() {
    let mut game = Game::new();
    game.act(Action::SetSpeed(10.into()));
    for (index, wonder) in wonders() {
        game.act(Intent::call(move |shell| tour::open(shell, index)));
        for (place, stop) in wonder.stops.iter().enumerate() {
            game.act(Intent::call(move |shell| tour::go_to(shell.tab_mut(), place)));
            game.frames(60);
            assert!(
                game.tab().runner.is_running() && (game.generation() >= stop.at.unwrap_or(0)) != stop.backward,
                "{}",
                stop.words
            );
            assert_eq!(game.speed(), Speed::at_least(stop.shot.speed));
            assert!(!game.world().cells.inside(&game.tab().view().visible()).is_empty(), "{}", stop.words);
        }
        // Only a backward run, which gives the timeline a new start, keeps the next wonder out of this tab.
        assert_eq!(game.tab().holds_work(), wonder.stops.iter().any(|stop| stop.backward));
    }
    assert_eq!(game.options.speed, 10.into());
}

#[test]
fn a_tour_stays_with_its_tab_until_it_is_left() {
    let mut game = Game::showing(GLIDER);
    game.drag(&[(9, 9)]);
    game.act(opening_wonder("The first gun"));
    game.act(Command::PreviousTab);
    assert!(tour_in(&game).is_none() && game.cells().len() == 6);
    game.act(Command::NextTab);
    assert!(tour_in(&game).is_some());
    game.act(Intent::call(|shell| tour::leave(shell.tab_mut())));
    assert!(tour_in(&game).is_none() && !game.tab().script().notes.is_empty());
}

#[test]
fn the_printer_takes_another_text_or_says_why_not() {
    let mut game = Game::new();
    game.act(opening_wonder("Printer"));
    let hello = game.tab().timeline().first_world().clone();
    game.act(Intent::call(|shell| tour::print(shell.tab_mut(), "李".into())));
    game.assert_told("no letter for “李”");
    game.act(Intent::call(|shell| tour::print(shell.tab_mut(), "Ada".into())));
    assert!(tour_in(&game).is_some() && *game.tab().timeline().first_world() != hello);
}
#[test]
fn the_first_screen_leads_to_a_tour_at_any_size() {
    for size in [SMALL_PHONE, PHONE, SIDEWAYS_PHONE, LAPTOP] {
        let mut window = Window::new(size, Game::started());

        window.click("Explore the wonders");
        window.type_text("breeder");
        window.click("Breeder");
        window.click("Next");
        assert_eq!((window.tab().title().as_str(), tour_in(&window).unwrap().place), ("Breeder", 1));
        window.assert_controls_are_labelled_and_fit("on a tour");
        window.click("Leave the tour");
        assert!(tour_in(&window).is_none());
    }
}

#[test]
fn the_picker_finds_what_only_the_catalogue_or_the_gallery_has() {
    let mut window = Window::after_command(LAPTOP, command("Shapes"));
    window.type_text("stable reflector snark");
    window.click("Snark");
    assert_eq!(window.library.arrows().len(), 2);
    let mut window = Window::after_command(LAPTOP, command("Shapes"));
    window.type_text("computer");
    window.click("Adding machine");
    assert!(tour_in(&window).is_some());
}

#[test]
fn a_wonder_replaces_a_world_only_if_it_holds_no_work() {
    let mut game = Game::showing(GLIDER);
    game.go_to(4);
    game.act(opening_wonder("The first gun"));
    assert_eq!(game.tabs.all().len(), 1);
    game.drag(&[(900, 900), (901, 900)]);
    assert!(!game.tab().is_edited(), "a swipe only pans");
    game.act(Command::Draw);
    game.drag(&[(900, 900), (901, 900)]);

    game.act(opening_wonder("Breeder"));
    assert_eq!(game.tabs.all().len(), 2);
}

#[test]
fn the_gas_unmixes() {
    let mut game = Game::new();
    game.act(opening_wonder("Unmixing"));
    let word = game.tab().timeline().first_world().clone();
    game.act(Intent::call(|shell| tour::go_to(shell.tab_mut(), 1)));
    game.frames(600);
    assert!(*game.world() == word && !game.tab().runner.is_moving());
}

fn playing(script: &str) -> Game {
    let mut game = Game::new();
    game.act(opening(&format!("#C [[ {script} ]]\nx = 3, y = 3\nbo$2bo$3o!")));
    game
}

#[test]
fn a_script_starts_stops_and_loops_its_pattern() {
    let mut game = playing("AUTOSTART STEP 7 STOP 30");
    game.frames(60);
    assert!(game.generation() == 30 && !game.tab().runner.is_moving());
    game.act(Command::Run);
    game.frames(10);
    assert!(game.generation() > 30);

    let mut game = playing("GPS 60 LOOP 20");
    game.frames(30);
    assert_eq!(game.generation(), 0);
    game.act(Command::Run);
    let generations: Vec<u64> = (0..100)
        .map(|_| {
            game.frames(1);
            game.generation()
        })
        .collect();
    assert!(generations.windows(2).filter(|pair| pair[1] + 10 < pair[0]).count() >= 3, "{generations:?}");
}

#[test]
fn the_view_travels_between_waypoints_and_waits_at_a_pause() {
    let mut game = playing("AUTOSTART GPS 60 ZOOM 16 T 60 X 40 ZOOM 4 \"Away\" PAUSE 1 \"Wait\" T 90 Y 20");
    let start = game.tab().camera();
    game.frames(30);
    let way = &game.tab().camera().centre - &start.centre;
    assert!((10..30).contains(&way.small().unwrap().0) && tour_in(&game).unwrap().leg().words == "Away");
    game.frames(60);
    assert_eq!((game.generation(), tour_in(&game).unwrap().leg().words.as_str()), (60, "Wait"));
    game.frames(120);
    let (x, y) = (&game.tab().camera().centre - &start.centre).small().unwrap();
    assert!(x.abs_diff(40) <= 1 && y.abs_diff(20) <= 1 && game.generation() > 90, "{x} {y}");
    assert!((game.tab().camera().zoom.level() - 2.0).abs() < 0.1);
}
