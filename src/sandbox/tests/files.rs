//! Opening, saving and the clipboard.

use super::*;
use crate::engine::tests::GLIDER;

#[test]
fn a_bad_file_is_named_with_its_line_and_leaves_the_board() {
    let mut game = Game::showing(GLIDER);
    game.act(opening("x = 3, y = 3\nbo$2bo$\n3?!"));
    game.assert_told("test.rle: line 3");
    game.assert_shows(GLIDER);
}

#[test]
fn another_world_ends_old_messages_but_for_those_about_saving() {
    let mut game = Game::showing(GLIDER);
    game.act(Action::Save("glider.doc".into(), SaveAs::World));
    game.act(opening("x = 3, y = 3\n3?!"));
    game.act(opening("x = 1, y = 1\nz!"));
    let starts: Vec<_> = game.notices.shown.iter().map(|notice| &notice.text[..9]).collect();
    assert_eq!(starts, ["Cannot sa", "test.rle:"]);
}

#[test]
fn save_suggests_macrocell_for_a_pattern_that_repeats_itself() {
    let mut game = Game::showing(GLIDER);
    assert_eq!(game.suggested_name(SaveAs::World), "test.rle");
    game.select((0, 0), (3999, 3999));
    game.act(Command::Invert);
    assert_eq!(game.suggested_name(SaveAs::World), "test.mc");
}

#[test]
fn an_empty_world_saves_and_opens_in_every_format() {
    for extension in SaveAs::World.extensions() {
        let (mut game, name) = (Game::new(), format!("empty.{extension}"));
        game.act(Action::Save(name.clone().into(), SaveAs::World));
        game.drag(&[(0, 0)]);
        let bytes = game.files.read(&name, 0).unwrap();
        game.act(Action::Open(Source::Bytes { name: name.clone(), bytes }, OpenAs::World));
        assert!(game.cells().is_empty(), "{name}: {:?}", game.notices.shown);
    }
}

#[test]
fn save_goes_to_the_current_file_and_clears_the_mark() {
    let mut game = Game::showing(GLIDER);
    game.act(Action::Save("glider.rle".into(), SaveAs::World));
    assert_eq!((game.title().as_str(), game.has_unsaved_changes()), ("glider.rle", false));
    game.drag(&[(0, 0)]);
    assert!(game.has_unsaved_changes());
    game.act(Command::Save);
    assert!(!game.has_unsaved_changes() && game.saved("glider.rle").contains("2o$2bo$3o!"));
    assert_eq!(game.options.recent_files, ["glider.rle"]);
}

#[test]
fn a_save_that_ends_after_a_clear_is_not_the_new_worlds_file() {
    let mut game = Game::showing(GLIDER);
    game.begin(Action::Save("glider.rle".into(), SaveAs::World));
    game.act(Command::Clear);
    assert!(game.saved("glider.rle").contains("3o!") && game.desk.state.file.is_none());
}

#[test]
fn a_failed_save_says_so_and_keeps_the_mark() {
    let mut game = Game::new();
    game.drag(&[(0, 0)]);
    game.files.is_full = true;
    game.act(Action::Save("dot.rle".into(), SaveAs::World));
    game.assert_told("Cannot save dot.rle: no space");
    assert!(game.has_unsaved_changes());
}

#[test]
fn an_area_saved_as_gol_keeps_its_margins_and_loads_as_a_shape() {
    let mut game = Game::showing("OO.....O");
    game.select((-2, -1), (2, 2));
    game.act(Action::Save("area.gol".into(), SaveAs::Area));
    let text = game.saved("area.gol");
    game.act(Action::Open(Source::Bytes { name: "area.gol".into(), bytes: text.clone().into() }, OpenAs::Shape));
    assert_eq!(shape_of(game.shelf.held().unwrap()), cells_of(&picture("OO")));
    game.act(opening(&text));
    assert_eq!((game.world().rule.to_string(), game.cells()), ("B3/S23:P5,4".into(), [(0, -1), (1, -1)].into()));
}

#[test]
fn an_added_shape_is_in_the_saved_library() {
    let mut game = Game::showing("OO.O");
    game.act(Command::SelectAll);
    game.act(Action::AddToLibrary("Morse".into()));
    game.act(Action::Save("mine.lib".into(), SaveAs::Library));
    let count = game.shelf.library.len();
    game.act(Command::LoadSpaceships);
    game.act(opening(&game.saved("mine.lib")));
    assert_eq!((game.shelf.library.len(), game.shelf.library[0].about.name.as_str()), (count, "Morse"));
    game.assert_shows("OO.O");
}

#[test]
fn cut_puts_rle_on_the_clipboard_and_paste_holds_it() {
    let mut game = Game::showing(GLIDER);
    game.act(Command::SelectAll);
    game.act(Command::Cut);
    assert!(game.cells().is_empty() && game.clipboard.ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
    game.act(Command::Paste);
    game.drag(&[(1, 1)]);
    game.assert_shows(GLIDER);
}

#[test]
fn a_paste_for_another_rule_sets_it_on_an_empty_board_and_warns_on_a_used_one() {
    let highlife = || Action::Paste("x = 3, y = 1, rule = B36/S23\n3o!".into());
    let (mut empty, mut used) = (Game::new(), Game::showing(GLIDER));
    empty.act(highlife());
    used.act(highlife());
    assert_eq!([&empty, &used].map(|game| game.world().rule.to_string()), ["B36/S23", "B3/S23"]);
    used.assert_told("B36/S23");
}

#[test]
fn the_graph_exports_each_generation_that_was_shown() {
    let mut game = Game::showing("OOOO");
    (0..2).for_each(|_| game.act(Command::Step));
    game.act(Action::Save("graph.csv".into(), SaveAs::Graph));
    assert_eq!(game.saved("graph.csv"), "generation,population\n0,4\n1,6\n2,6\n");
}

#[test]
fn undo_does_not_send_save_back_to_the_file_before_save_as() {
    let mut game = Game::showing("OO");
    game.act(Action::Save("first.rle".into(), SaveAs::World));
    game.drag(&[(0, 2)]);
    game.drag(&[(0, 4)]);
    game.act(Action::Save("second.rle".into(), SaveAs::World));
    game.act(Command::Undo);
    game.act(Command::Save);
    assert!(game.saved("first.rle").ends_with("2o!\n") && game.saved("second.rle").ends_with("2o2$o!\n"));
}

#[test]
fn a_cut_asked_for_while_a_file_opens_leaves_that_file_whole() {
    let mut game = Game::showing("OOO");
    game.act(Command::SelectAll);
    game.begin(opening("OO"));
    game.act(Command::Cut);
    game.assert_shows("OO");
}
