//! The graph as a file.

use super::*;
use crate::shell::tests::*;

#[test]
fn the_graph_exports_each_generation_that_was_shown() {
    let mut game = Game::showing("OOOO");
    game.give([Command::Step; 2]);
    game.act(EXPORT);
    game.save_as_asked("graph.csv");
    assert_eq!(game.saved("graph.csv"), "generation,population\n0,4\n1,6\n2,6\n");
}
