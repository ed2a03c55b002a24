//! Whose choice the lens is.

use super::*;
use crate::sandbox::Guide;
use crate::shell::tests::*;

#[test]
fn a_guides_lens_is_not_left_on_in_the_players_own_tab() {
    let mut game = Game::showing(GLIDER);
    game.act(Command::NewTab);
    game.act(Intent::call(|shell| {
        shell.tab_mut().guide = Some(Guide { explains_cells: Some(true), ..Guide::default() })
    }));
    assert!(game.is_on(WHY));
    game.act(Command::PreviousTab);
    assert!(!game.is_on(WHY));
    game.act(WHY);
    game.act(Command::NextTab);
    game.act(WHY);
    assert!(!game.is_on(WHY));
    game.act(Command::CloseTab);
    assert!(game.is_on(WHY));
}
