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
fn a_post_shows_its_first_pattern_and_lists_all_among_the_shapes() {
    let mut game = Game::new();
    game.act(opening("One: [code]3o![/code] Two: [code]2o$2o![/code]"));
    game.assert_shows("OOO");
    game.assert_told("first of 2");
    assert_eq!((game.library.shapes().len(), game.take_prompts()), (2, vec![Prompt::Shapes]));
}

#[test]
fn warnings_too_many_for_notices_are_offered_as_a_list() {
    let mut game = Game::new();
    game.act(opening("xs4_33\nxs1_?\nxs1_!\nxs9_1\nxs1_y\n"));
    game.assert_told("has 4 warnings");
    game.take_prompts();
    game.act(game.notices()[0].offer.clone().unwrap().action);
    assert!(matches!(&game.take_prompts()[..], [Prompt::Warnings(all)] if all.len() == 4));
}

#[test]
fn a_photograph_leaves_the_board_until_the_player_has_said_how_to_trace_it() {
    let mut game = Game::showing(GLIDER);
    game.act(opening("P2\n4 1\n255\n0 90 170 255\n"));
    game.assert_shows(GLIDER);
    let [Prompt::Import(import)] = &game.take_prompts()[..] else { panic!("no prompt") };
    let answers = crate::format::Answers { threshold: Some(128), ..Default::default() };
    game.act(Action::Open(Source::Answered((import.clone(), answers).into()), import.purpose));
    game.assert_shows("OO");
}

#[test]
fn another_world_ends_old_messages_but_for_those_about_saving() {
    let mut game = Game::showing(GLIDER);
    game.save("glider.doc", SaveAs::World);
    game.act(opening("x = 3, y = 3\n3?!"));
    game.act(opening("x = 1, y = 1\nz!"));
    let starts: Vec<_> = game.notices().iter().map(|notice| &notice.text[..9]).collect();
    assert_eq!(starts, ["Cannot sa", "test.rle:"]);
}

#[test]
fn save_suggests_macrocell_for_a_pattern_that_repeats_itself() {
    let mut game = Game::showing(GLIDER);
    assert_eq!(crate::sandbox::files::suggested_name(&SaveAs::World, game.tab(), &game.library), "test.rle");
    game.select((0, 0), (3999, 3999));
    game.act(Command::Invert);
    assert_eq!(crate::sandbox::files::suggested_name(&SaveAs::World, game.tab(), &game.library), "test.mc");
}

#[test]
fn an_empty_world_saves_and_opens_in_every_format() {
    for extension in SaveAs::World.extensions() {
        let mut game = Game::new();
        let name = format!("empty.{extension}");
        game.save(&name, SaveAs::World);
        game.drag(&[(0, 0)]);
        let bytes = read_file(&name).unwrap().0;
        game.act(Action::Open(Source::Bytes { name: name.clone(), bytes }, OpenAs::World));
        assert!(game.cells().is_empty(), "{name}: {:?}", game.notices());
    }
}

#[test]
fn save_goes_to_the_current_file_and_clears_the_mark() {
    let mut game = Game::showing(GLIDER);
    game.save("glider.rle", SaveAs::World);
    assert_eq!((game.tab().title().as_str(), game.tab().has_unsaved_changes()), ("glider.rle", false));
    game.drag(&[(0, 0)]);
    assert!(game.tab().has_unsaved_changes());
    game.act(Command::Save);
    assert!(!game.tab().has_unsaved_changes() && game.saved("glider.rle").contains("2o$2bo$3o!"));
    assert_eq!(game.options.recent_files, ["glider.rle"]);
}

#[test]
fn a_save_that_ends_after_a_clear_is_not_the_new_worlds_file() {
    let mut game = Game::showing(GLIDER);
    game.begin(game.saving("glider.rle", SaveAs::World));
    game.act(Command::Clear);
    assert!(game.saved("glider.rle").contains("3o!") && game.tab().path().is_none());
}

#[test]
fn a_failed_save_says_so_and_keeps_the_mark() {
    let mut game = Game::new();
    game.drag(&[(0, 0)]);
    game.refusal = Some(PlatformError::Full);
    game.save("dot.rle", SaveAs::World);
    game.assert_told("Cannot save dot.rle: there is no space left");
    assert!(game.tab().has_unsaved_changes());
}

#[test]
fn an_area_saved_as_gol_keeps_its_margins_and_loads_as_a_shape() {
    let mut game = Game::showing("OO.....O");
    game.select((-2, -1), (2, 2));
    game.save("area.gol", SaveAs::Area);
    let text = game.saved("area.gol");
    game.act(Action::Open(Source::Bytes { name: "area.gol".into(), bytes: text.clone().into() }, OpenAs::Shape));
    assert_eq!(shape_of(game.library.held().unwrap()), cells_of(&picture("OO")));
    game.act(opening(&text));
    assert_eq!((game.world().rule.to_string(), game.cells()), ("B3/S23:P5,4".into(), [(0, -1), (1, -1)].into()));
}

#[test]
fn an_added_shape_is_in_the_saved_library() {
    let mut game = Game::showing("OO.O");
    game.act(Command::SelectAll);
    game.act(Action::AddToLibrary("Morse".into()));
    game.save("mine.lib", SaveAs::Library);
    let count = game.library.shapes().len();
    game.act(Command::LoadSpaceships);
    game.act(opening(&game.saved("mine.lib")));
    assert_eq!((game.library.shapes().len(), game.library.shapes()[0].about.name.as_str()), (count, "Morse"));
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
    let highlife = "x = 3, y = 1, rule = B36/S23\n3o!";
    let (mut empty, mut used) = (Game::new(), Game::showing(GLIDER));
    empty.paste(highlife);
    used.paste(highlife);
    assert_eq!([&empty, &used].map(|game| game.world().rule.to_string()), ["B36/S23", "B3/S23"]);
    used.assert_told("B36/S23");
}

#[test]
fn undo_does_not_send_save_back_to_the_file_before_save_as() {
    let mut game = Game::showing("OO");
    game.save("first.rle", SaveAs::World);
    game.drag(&[(0, 2)]);
    game.drag(&[(0, 4)]);
    game.save("second.rle", SaveAs::World);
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

#[test]
fn undoing_an_open_brings_back_the_file_before_it_as_saved() {
    write_file("a.rle", "3o!");
    write_file("b.rle", "2o!");
    let mut game = Game::new();
    for action in [opening_path("a.rle"), opening_path("b.rle"), Command::Undo.into()] {
        game.act(action);
    }
    assert_eq!((game.tab().title().as_str(), game.tab().has_unsaved_changes()), ("a.rle", false));
}

#[test]
fn save_asks_before_replacing_a_file_that_has_changed_even_after_a_restart() {
    write_file("shared.rle", "3o!");
    let mut game = Game::new();
    game.act(opening_path("shared.rle"));
    game.drag(&[(0, 2)]);
    game.frames(FIVE_SECONDS);
    write_file("shared.rle", "9o!");
    let mut game = game.restarted();
    game.act(Command::Save);
    let question = game.question();
    assert!(question.text.contains("changed on disk") && game.saved("shared.rle") == "9o!");
    game.act(question.go_ahead.action);
    assert!(game.saved("shared.rle").ends_with("3o2$o!\n") && !game.tab().has_unsaved_changes());
}

#[test]
fn two_quick_saves_do_not_take_each_other_for_a_stranger() {
    write_file("mine.rle", "3o!");
    let mut game = Game::new();
    game.act(opening_path("mine.rle"));
    game.begin(Command::Save);
    game.point(Gesture::Press(Point::new(3, 0)));
    game.act(Command::Save);
    assert!(game.take_prompts().is_empty() && game.saved("mine.rle").ends_with("4o!\n"));
}

#[test]
fn save_asks_before_replacing_a_file_of_which_only_one_pattern_was_read() {
    let two_patterns = [
        "x = 3, y = 1\n3o!\nx = 2, y = 1\n2o!\n",
        "First:\n[code]\nx = 3, y = 1\n3o!\n[/code]\nSecond:\n[code]x = 2, y = 1\n2o![/code]\n",
        "First:\n```\nx = 3, y = 1\n3o!\n```\nSecond:\n```\nx = 2, y = 1\n2o!\n```\n",
    ];
    for text in two_patterns {
        write_file("two.rle", text);
        let mut game = Game::new();
        game.act(opening_path("two.rle"));
        game.act(Command::Save);
        assert_eq!(game.saved("two.rle"), text);
        let question = game.question();
        game.act(question.safe_way.unwrap().action);
        assert_eq!(game.asked_where.len(), 1);
    }
}

#[test]
fn save_asks_unless_all_of_the_file_would_be_written_back() {
    for (name, text, asks) in [
        ("a.rle", "Look:\n[code]x = 3, y = 1\n3o![/code]\nNice.", true),
        ("a.rle", "#P 5 5\nx = 2, y = 1\nxo!", true),
        ("a.cells", "x = 3, y = 1, rule = B36/S23\n3o!", true),
        ("a.rle", "#C Mine\nx = 6, y = 1, rule = LifeHistory\nABCDEF!", false),
        ("a.cells", "!Name: Row\nOOO", false),
    ] {
        write_file(name, text);
        let mut game = Game::new();
        game.act(opening_path(name));
        game.take_prompts();
        game.act(Command::Save);
        assert_eq!([game.saved(name) == text, !game.take_prompts().is_empty()], [asks; 2], "{text}");
    }
}

#[test]
fn a_copy_opens_in_a_new_tab_with_its_world_its_place_and_its_background() {
    for header in ["Pos=-4,2\nx = 3, y = 1, rule = B3/S23:T8,6", "Pos=0,0 Gen=1\nx = 3, y = 1, rule = B03/S23"] {
        let mut game = Game::new();
        game.act(opening(&format!("#CXRLE {header}\n3o!")));
        let before = game.world().clone();
        game.give([Command::Copy, Command::OpenClipboard]);
        assert_eq!((game.sandbox.tabs.all().len(), game.world()), (2, &before));
    }
}

#[test]
fn a_download_counts_as_saved_only_on_the_players_word() {
    let mut game = Game::new();
    game.downloads = true;
    game.drag(&[(0, 0)]);
    game.save("dot.rle", SaveAs::World);
    assert!(game.tab().has_unsaved_changes());
    game.take_offer();
    assert!(!game.tab().has_unsaved_changes() && game.tab().path().is_none());
}

#[test]
fn name_author_and_comments_go_with_a_copy_into_an_empty_world_or_a_new_tab() {
    let mut game = Game::new();
    game.act(opening("#N Row\n#O Me\n#C It blinks.\nx = 3, y = 1\n3o!"));
    let about = game.tab().about().clone();
    game.give([Command::Copy, Command::OpenClipboard]);
    assert_eq!((game.populations(), game.tab().about()), (vec![3, 3], &about));
    game.give([Command::NewTab, Command::Paste, Command::PlaceInMiddle]);
    assert_eq!((game.populations(), game.tab().about()), (vec![3, 3, 3], &about));
}

#[test]
fn an_area_that_was_saved_is_still_selected() {
    let mut game = Game::showing("OO.....O");
    game.select((-2, -1), (2, 2));
    game.save("area.rle", SaveAs::Area);
    game.act(Command::Erase);
    game.assert_shows(".......O");
}
