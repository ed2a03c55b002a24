//! A soup search in the background.

use super::*;
use crate::analysis::identify;
use crate::job::at_once;
use crate::rule::Rule;
use crate::sandbox::Activity;
use crate::search::{Plan, Symmetry};
use crate::shell::tests::*;
use egui::Key;

fn searching(soups: u64) -> Intent {
    let plan = Plan {
        rule: Rule::default(),
        prefix: "=1+".into(),
        symmetry: Symmetry::default(),
        size: None,
        densities: vec![0.2, 0.5],
        soups,
    };
    Intent::call(|shell| search::start(shell.tab_mut(), plan))
}

/// In the first tab.
fn searched(game: &Game) -> u64 {
    search::of(&game.tabs.all()[0]).unwrap().results.borrow().findings.soups
}

fn planned_soups(window: &Window) -> Option<u64> {
    Some(search::of(window.tab())?.results.borrow().findings.plan.soups)
}

#[test]
fn a_search_goes_on_beside_a_run_and_its_soups_open_and_are_exported() {
    let mut game = Game::showing(GLIDER);
    game.act(Command::Run);
    game.begin(searching(150));
    search::pause(game.tab(), true);
    game.frames(10);
    assert_eq!(searched(&game), 0);
    search::pause(game.tab(), false);
    while searched(&game) < 300 {
        game.frames(1);
    }
    assert!(game.tab().runner.is_running() && game.generation() > 0);

    let longest = search::of(game.tab()).unwrap().results.borrow().findings.longest_lived[0];
    game.act(Intent::call(move |shell| _ = search::open_soup(shell, longest.soup, &longest.remark())));
    game.go_to(longest.generation);
    assert_eq!(game.populations(), [5, longest.population]);
    let file = search::of(game.tab()).unwrap().results.borrow().file();
    game.act(file.request(game.tab()));
    game.save_as_asked("soups.csv");
    let table = game.saved("soups.csv");
    assert_eq!(table.lines().count(), 301);
    assert!(table.starts_with("seed,rule,density,lifetime,final_population\n'=1+0,B3/S23,0.2,"), "{table}");
}

#[test]
fn a_hidden_tabs_search_goes_on_while_another_runs_and_keeps_no_drawing_from_being_stored() {
    let mut game = Game::new();
    game.drag(&[(0, 0), (4, 0)]);
    game.begin(searching(100_000));
    game.act(Command::NewTab);
    game.drag(&[(0, 0), (2, 0)]);
    game.act(Command::Run);
    let before = searched(&game);
    game.frames(30);
    assert!(searched(&game) > before && game.generation() > 0);
    assert_eq!(game.tabs.all()[0].activity(), Some(Activity::Working));
    let mut game = game.crashed();
    game.act(Command::Rewind);
    game.assert_shows("OOO");
    game.act(Command::PreviousTab);
    game.assert_shows("OOOOO");
}

#[test]
fn its_progress_stands_out_in_every_theme() {
    let mut window = Window::after_command(LAPTOP, SEARCH);
    window.act(searching(500));
    assert!(window.mentions(" of 1,000 soups"));
    window.assert_all_text_stands_out();
}

#[test]
fn the_number_of_soups_is_read_as_a_generation_is() {
    for (text, soups) in [("1,000", 1000), ("2.5e3", 2500), ("2^10", 1024), (" 1_200 ", 1200)] {
        let mut window = Window::after_command(LAPTOP, SEARCH);
        window.type_number("Soups", text);
        window.click("Search");
        assert_eq!(planned_soups(&window), Some(soups), "{text}");
    }
}

#[test]
fn text_that_is_refused_stays_with_its_reason_and_holds_up_the_search() {
    let reasons =
        [("1,00", "not a whole number"), ("1.5", "not a whole number"), ("0", "from 1 to"), ("-3", "from 1 to")];
    for (text, reason) in reasons.into_iter().chain([("1e30", "from 1 to")]) {
        let mut window = Window::after_command(LAPTOP, SEARCH);
        window.type_number("Soups", text);
        window.press(Key::Enter);
        window.click("Search");
        assert!(window.mentions(reason) && planned_soups(&window).is_none(), "{text}");
        assert_eq!(window.number("Soups"), text);
        window.press(Key::Escape);
        assert!(!window.mentions(reason));
        assert_eq!(window.number("Soups"), "10,000");
    }
}

#[test]
fn a_search_of_two_densities_is_plotted_and_a_find_leads_to_its_object() {
    let mut window = Window::after_command(LAPTOP, SEARCH);
    window.type_into("Densities", ", 20%");
    window.click("Search");
    window.with_game(|game| game.frames(3));
    assert!(window.mentions("Mean lifetime"));
    window.click("Pause the search");
    window.click("Objects");
    window.choose_first(" × ");
    assert!(window.tabs.all().len() == 2 && window.tab().title().starts_with("Soup "));
    window.with_game(Game::settle);
    let rarest = search::of(window.tab()).unwrap().results.borrow().findings.rarest_first()[0]
        .object_kind
        .identity
        .apgcode
        .clone();
    let selected = window.tab().world().with_cells(&window.tab().selected_cells());
    assert_eq!(at_once(async |pace| identify(&selected, pace).await).unwrap().apgcode, rarest);
    assert!(window.generation() > 0 && window.tab().view().shows(window.tab().selection().unwrap()));

    window.click("Open the rarest as a stamp collection");
    assert!(window.tab().title().starts_with("The rarest objects") && !window.tab().script().notes.is_empty());
}

#[test]
fn a_search_goes_on_after_a_restart_and_ends_with_the_same_finds_and_rows() {
    let outcome = |game: &mut Game| {
        while searched(game) < 120 {
            game.frames(1);
        }
        let results = search::of(game.tab()).unwrap().results.clone();
        let file = results.borrow().file();
        game.act(file.request(game.tab()));
        game.save_as_asked("soups.csv");
        (serde_json::json!(crate::search::SearchState::of(&results.borrow().findings)), game.saved("soups.csv"))
    };
    let mut unbroken = Game::new();
    unbroken.begin(searching(60));
    let expected = outcome(&mut unbroken);

    let mut game = Game::new();
    game.begin(searching(60));
    while searched(&game) < 5 {
        game.work_for(Duration::from_millis(1));
    }
    search::pause(game.tab(), true);
    let before = searched(&game);
    game.frames(FIVE_SECONDS);
    let mut game = game.crashed();
    game.frames(3);
    assert!(before < 120 && searched(&game) == before);
    assert!(game.is_on(SEARCH) && game.tab().title() == "Soup search");
    search::pause(game.tab(), false);
    assert_eq!(outcome(&mut game), expected);
}
