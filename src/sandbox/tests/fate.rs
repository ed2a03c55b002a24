//! Where a run settles, and what its graph keeps.

use super::*;
use crate::engine::tests::R_PENTOMINO;

#[test]
fn a_run_pauses_at_the_generation_it_settled_in_until_an_edit_voids_that() {
    let mut game = Game::showing(R_PENTOMINO);
    game.change_options(|options| (options.pauses_when_settled, options.speed) = (true, 11.into()));
    game.act(Command::Run);
    game.frames(120);
    game.assert_told("Settled at generation 1103: 116 cells, 6 gliders escaping");
    assert_eq!((game.tab().runner.is_running(), game.generation()), (false, 1103));
    game.act(Command::Rewind);
    game.act(Command::Run);
    game.frames(120);
    assert_eq!((game.tab().runner.is_running(), game.generation()), (false, 1103));
    game.drag(&[(0, 0), (9, 0)]);
    assert!(game.tab().fate().is_none());
}

#[test]
fn the_graph_has_no_line_across_a_jump() {
    let mut game = Game::showing(R_PENTOMINO);
    game.give([Command::Step; 3]);
    game.go_to(1000);
    game.act(Action::SetSpeed(9.into()));
    game.act(Command::Run);
    game.frames(5);
    let lines = game.tab().timeline().graph().lines(game.tab().timeline().start());
    let spans = lines
        .iter()
        .filter(|line| line.len() > 1)
        .map(|line| [line[0].0, line[line.len() - 1].0].map(ToString::to_string));
    assert_eq!(spans.collect::<Vec<_>>(), [["0".into(), "3".into()], ["999".into(), game.generation().to_string()]]);
}
