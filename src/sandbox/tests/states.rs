//! Rules with more states, rule files, and hexagons.

use super::links::link_to;
use super::*;
use crate::engine::tests::GLIDER;
use crate::pattern::Lattice;
use crate::pattern::random::Amount;
use crate::pattern::tests::digits;

const FADE: &str = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
const FADING: &str = "x = 3, y = 1, rule = Fade\nA.B!\n";

fn under(rule: &str) -> Game {
    let mut game = Game::new();
    game.act(Action::SetRule(rule.parse().unwrap()));
    game
}

fn assert_states(game: &Game, states: &str) {
    assert_eq!(game.world().cells.at_origin(), digits(states));
}

/// The world of [`FADING`], with its rule file.
pub fn assert_is_fading(world: &World) {
    assert_eq!((world.rule.definition(), world.cells.at_origin()), (Some(FADE), digits("1.2")));
}

#[test]
fn the_chosen_state_is_drawn_and_the_dropper_takes_the_one_under_the_pointer() {
    let mut game = under("WireWorld");
    game.act(Action::ChooseState(3));
    game.drag(&[(0, 0), (4, 0)]);
    game.act(Command::PreviousState);
    game.drag(&[(0, 0)]);
    game.act(Command::PreviousState);
    game.drag(&[(1, 0)]);
    assert_states(&game, "21333");
    game.act(Command::PickState);
    game.drag(&[(3, 0)]);
    game.drag(&[(4, 0)]);
    game.act(Command::Line);
    game.drag(&[(0, 1), (1, 1)]);
    assert_states(&game, "2133 33");
    game.act(Action::ChooseState(0));
    game.drag(&[(0, 1), (1, 1)]);
    game.act(Command::Step);
    assert_states(&game, "3213");
    game.act(Command::Undo);
    game.act(Command::Undo);
    assert_states(&game, "2133 33");
}

#[test]
fn states_survive_turning_cutting_and_pasting_and_a_soup_has_them_all() {
    let mut game = Game::new();
    game.act(opening("x = 3, y = 1, rule = WireWorld\nABC!"));
    game.act(Command::SelectAll);
    game.act(Command::RotateRight);
    game.act(Command::Cut);
    game.act(Command::Paste);
    game.drag(&[(9, 9)]);
    assert_states(&game, "1 2 3");
    game.select((0, 0), (19, 19));
    game.act(Action::Random { amount: Amount::Density(0.5), seed: 1 });
    assert!((1..4).all(|wanted| game.world().cells.sites().any(|site| site.state == wanted)));
}

#[test]
fn one_command_keeps_history_and_marks_the_selection_and_takes_it_all_back() {
    let mut game = Game::showing("OOO");
    game.select((1, 0), (1, 0));
    game.act(Command::KeepHistory);
    assert_states(&game, "131");
    game.act(Command::Step);
    assert_states(&game, ".1. 232 .1.");
    game.act(Command::MarkSelection);
    assert_states(&game, ".1. 212 .1.");
    game.act(Command::KeepHistory);
    assert_states(&game, "1 1 1");
    assert!(game.world().rule.is_life() && game.notices().is_empty());
}

#[test]
fn a_marked_pattern_keeps_its_marks_except_in_a_world_of_life() {
    let marked = "x = 3, y = 1, rule = LifeHistory\nCBA!";
    let mut game = Game::showing(GLIDER);
    game.paste(marked);
    assert_eq!(game.library.held().unwrap().at_origin(), digits("1.1"));
    game.act(opening(marked));
    assert_states(&game, "321");
}

#[test]
fn a_pattern_that_lacks_its_rule_file_opens_once_that_does() {
    let mut game = Game::new();
    game.act(opening(FADING));
    game.assert_told("Fade.rule; open that file");
    game.act(opening(FADE));
    assert_is_fading(game.world());
    assert_eq!(game.rule_book().rule("Fade:T9").unwrap().states(), 3);
}

#[test]
fn a_link_an_autosave_and_one_of_my_shapes_carry_their_rule_file() {
    let disk = Disk::default();
    let mut game = Game::start(&disk, Some(opening(&format!("{FADING}{FADE}"))));
    game.act(Action::AddToLibrary("Fading".into()));
    let link = link_to(&mut game);
    game.frames(FIVE_SECONDS);
    drop(game);
    let mut later = Game::start(&disk, None);
    assert_is_fading(later.world());
    later.act(Command::LoadMine);
    assert_is_fading(&later.library.shapes()[0].world);
    let mut other = Game::new();
    other.paste(&link);
    assert!(link.contains("#v2."));
    assert_is_fading(other.world());
}

#[test]
fn six_turns_of_hexagons_come_back_and_each_keeps_an_oscillator_one() {
    let mut game = Game::new();
    game.act(opening("x = 3, y = 3, rule = B2/S34H\n2bo$bo$o!"));
    assert_eq!(game.tab().view().lattice(), Lattice::Hexagonal);
    let start = game.world().clone();
    game.act(Command::SelectAll);
    for turns in 1..=6 {
        game.act(Command::RotateRight);
        assert_eq!(*game.world() == start, turns % 3 == 0);
        assert_eq!(crate::engine::tests::after(game.world(), 4).cells, game.world().cells);
    }
    game.act(Action::SetRule(Rule::default()));
    assert_eq!(game.tab().view().lattice(), Lattice::Square);
    game.act(Command::Undo);
    assert_eq!(game.tab().view().lattice(), Lattice::Hexagonal);
}

#[test]
fn watching_a_rule_runs_its_start_beside_the_players_work_and_lists_it_as_recent() {
    let mut game = Game::new();
    game.drag(&[(0, 0), (2, 0)]);
    game.act(Action::WatchRule("Langton's Ant".parse().unwrap()));
    assert!(game.tabs.all().len() == 2 && game.tab().runner.is_running() && game.speed() > Speed::default());
    assert_eq!(game.options.recent_rules, ["Langtons-Ant"]);
}

#[test]
fn a_new_wireworld_is_drawn_in_wire() {
    let mut game = Game::new();
    game.act(Action::SetRule("WireWorld".parse().unwrap()));
    game.drag(&[(0, 0)]);
    assert_eq!(game.world().cells.state_at(&Point::ORIGIN), 3);
}
