//! A soup search in the background.

use super::*;
use crate::engine::tests::GLIDER;
use crate::search::{Plan, Symmetry};

pub fn searching(soups: u64, rule: Rule) -> Action {
    let densities = vec![0.2, 0.5];
    Action::StartSearch(Box::new(Plan {
        rule,
        prefix: "=1+".into(),
        symmetry: Symmetry::default(),
        size: None,
        densities,
        soups,
    }))
}

#[test]
fn a_search_goes_on_beside_a_run_and_its_soups_open_and_are_exported() {
    let mut game = Game::showing(GLIDER);
    game.act(Command::Run);
    game.begin(searching(150, Rule::default()));
    game.act(Action::PauseSearch(true));
    game.frames(10);
    assert_eq!(game.soups().harvest().unwrap().findings.soups, 0);
    game.act(Action::PauseSearch(false));
    while game.soups().is_working() {
        game.frames(1);
    }
    assert!(game.runner.is_running() && game.generation() > 0);
    let longest = game.soups().harvest().unwrap().findings.longest_lived[0];
    game.act(Action::OpenSoup(longest.soup, longest.remark()));
    game.go_to(longest.generation);
    assert_eq!(game.populations(), [5, longest.population]);
    game.save("soups.csv", SaveAs::Soups);
    let table = game.saved("soups.csv");
    assert_eq!(table.lines().count(), 301);
    assert!(table.starts_with("seed,rule,density,lifetime,final_population\n'=1+0,B3/S23,0.2,"), "{table}");
}
