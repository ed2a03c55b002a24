//! Comparing two tabs.

use super::*;
use crate::shell::tests::*;
use comparison::Differences;

const CROWD: &str = ".O...OO ..O..OO OOO . . . ...OOO";

#[test]
fn comparing_aligns_another_tab_and_follows_edits() {
    let mut game = Game::showing(CROWD);
    let first = game.tab().id();
    game.act(Command::NewTab);
    game.act(opening("O\n.\n.\n....O...OO\n.....O..OO\n...OOO\n.\n.\n.\n.\n.\n.\n............O"));
    game.act(Intent::call(move |shell| comparison::begin(shell.tab_mut(), first)));
    let found = |game: &Game| {
        let Differences { shift, only_here, only_there } = game.tab().answer().unwrap();
        (shift.clone(), only_here.first.len(), only_there.first.len())
    };
    assert_eq!(found(&game), (Point::new(3, 3), 2, 3));
    game.drag(&[(6, 9), (8, 9)]);
    assert_eq!(found(&game), (Point::new(3, 3), 2, 0));
}

#[test]
fn a_comparison_counts_each_side_until_it_is_closed() {
    let mut window = Window::new(LAPTOP, Game::showing("OO OO"));
    window.act(Action::SetAbout(crate::format::About::named("Block")));
    window.act(Command::NewTab);
    window.with_game(|game| game.drag(&[(0, 0), (2, 0)]));
    window.act(COMPARE);
    window.click("Block");
    assert!(window.mentions("1 only here") && window.mentions("2 only there"));
    window.click("Stop comparing");
    assert!(!window.mentions("only here"));
}
