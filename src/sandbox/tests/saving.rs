//! Autosaves, stored options and links.

use dashu_int::UBig;

use super::*;
use crate::engine::tests::GLIDER;
use crate::pattern::random::Amount;
use crate::picture::{Theme, Zoom};
use crate::sandbox::saving::Chore;

const FIVE_SECONDS: usize = 300;

/// A window that has been drawn in, and has then stood for five seconds.
fn window_with_row(disk: &Disk, length: i64) -> Game {
    let mut game = Game::start(disk, None);
    game.act(Command::Clear);
    game.drag(&[(0, 0), (length - 1, 0)]);
    game.frames(FIVE_SECONDS);
    game
}

fn earlier_populations(game: &mut Game) -> Vec<usize> {
    game.act(Command::Earlier);
    let names: Vec<String> = game.autosave.earlier.iter().flatten().map(|entry| entry.name.clone()).collect();
    let population = |name| {
        game.act(Action::AskVault(Chore::Fetch(name)));
        game.cells().len()
    };
    names.into_iter().map(population).collect()
}

#[test]
fn a_first_start_is_already_moving() {
    let game = Game::start(&Disk::default(), None);
    assert!(game.runner.is_running() && game.cells().len() > 100);
}

#[test]
fn a_start_after_a_crash_has_the_world_the_view_and_the_options() {
    let disk = Disk::default();
    let mut game = Game::start(&disk, Some(opening("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")));
    game.act(Action::GoTo(UBig::ONE << 100));
    game.act(Command::Fit);
    game.change_options(|options| options.theme = Theme::Light);
    game.frames(FIVE_SECONDS);
    let next = Game::start(&disk, None);
    assert_eq!((next.world(), &next.options), (game.world(), &game.options));
    assert_eq!((next.desk.view.centre(), next.desk.view.zoom()), (game.desk.view.centre(), Zoom::CLOSEST));
}

#[test]
fn a_stroke_straight_after_a_save_is_saved_within_a_quarter_of_a_second() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 1);
    for x in 1..3 {
        game.drag(&[(x, 0)]);
        game.frames(15);
    }
    Game::start(&disk, None).assert_shows("OOO");
}

#[test]
fn exit_saves_at_once_and_a_lesson_is_never_what_is_saved() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 2);
    game.drag(&[(2, 0)]);
    game.act(Action::StartLesson(3));
    game.act(Command::Exit);
    Game::start(&disk, None).assert_shows("OOO");
}

#[test]
fn a_file_given_at_the_start_destroys_neither_the_recovered_world_nor_its_autosave() {
    let disk = Disk::default();
    window_with_row(&disk, 4);
    for length in 5..15 {
        Game::start(&disk, Some(opening(&"O".repeat(length)))).frames(FIVE_SECONDS);
    }
    let mut game = Game::start(&disk, Some(opening("O")));
    game.act(Command::Undo);
    assert_eq!(game.cells().len(), 14);
    assert!(earlier_populations(&mut game).contains(&4));
}

#[test]
fn two_windows_keep_each_others_worlds() {
    let disk = Disk::default();
    let (mut first, mut second) = (window_with_row(&disk, 3), window_with_row(&disk, 7));
    for (game, y) in [(&mut first, 2), (&mut second, 4)] {
        game.drag(&[(0, y)]);
        game.frames(FIVE_SECONDS);
    }
    assert_eq!(earlier_populations(&mut Game::start(&disk, None)), [8, 4]);
}

#[test]
fn a_window_that_starts_from_anothers_world_does_not_take_it_away() {
    let disk = Disk::default();
    let (_first, mut second) = (window_with_row(&disk, 3), Game::start(&disk, None));
    second.act(Action::Pan([100, 0]));
    second.frames(FIVE_SECONDS);
    second.drag(&[(0, 5)]);
    second.frames(FIVE_SECONDS);
    assert_eq!(earlier_populations(&mut Game::start(&disk, None)), [4, 3]);
}

#[test]
fn undoing_and_redoing_across_a_clear_keeps_the_drawing() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 6);
    for command in [Command::Clear, Command::Undo, Command::Redo] {
        game.act(command);
        game.frames(FIVE_SECONDS);
    }
    assert_eq!(earlier_populations(&mut game), [6]);
}

#[test]
fn edits_made_just_before_a_clear_and_an_exit_are_kept() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 6);
    game.drag(&[(0, 2)]);
    game.drag(&[(0, 4)]);
    game.act(Command::Clear);
    game.act(Command::Exit);
    assert_eq!(earlier_populations(&mut Game::start(&disk, None)), [0, 8]);
}

#[test]
fn an_exit_that_cannot_save_is_held_back_once() {
    let mut game = window_with_row(&Disk::default(), 3);
    let exits = [false, true, true].map(|is_full| {
        game.vault.storage.is_full = is_full;
        game.act(Command::Exit);
        game.sandbox.may_exit()
    });
    assert_eq!(exits, [true, false, true]);
}

#[test]
fn a_drawing_that_was_cleared_is_among_the_earlier_worlds() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 6);
    game.act(Command::Clear);
    game.frames(FIVE_SECONDS);
    assert_eq!(earlier_populations(&mut game), [6]);
}

#[test]
fn starting_and_looking_around_again_and_again_piles_nothing_up() {
    let disk = Disk::default();
    window_with_row(&disk, 3);
    for _ in 0..5 {
        let mut game = Game::start(&disk, None);
        game.act(Action::Pan([100, 0]));
        game.act(Command::Exit);
    }
    assert_eq!(disk.names().iter().filter(|name| name.ends_with(".autosave")).count(), 1);
}

#[test]
fn what_is_damaged_or_newer_is_set_aside_whole_and_the_world_before_it_opens() {
    let (world, options) = ("edited-99999999999-0.autosave", "options.json");
    let cases = [
        (world, &b"vivarium-autosave 2 hello\n"[..], "newer"),
        (world, &V1_AUTOSAVE[..V1_AUTOSAVE.len() - 9], "damaged"),
        (world, b"", "damaged"),
        (options, br#"{"version": 2}"#, "newer"),
        (options, b"{\"vers", "damaged"),
    ];
    for (name, bytes, cause) in cases {
        let mut disk = Disk::default();
        window_with_row(&disk, 3);
        disk.write(name, bytes).unwrap();
        let mut game = Game::start(&disk, None);
        game.assert_told(cause);
        game.assert_shows("OOO");
        game.act(Command::Faster);
        game.act(Command::Step);
        game.frames(FIVE_SECONDS);
        let aside = disk.names().into_iter().find(|each| each.starts_with("set-aside") && each.ends_with(name));
        assert_eq!(disk.read(&aside.unwrap(), 0).unwrap(), bytes);
    }
}

#[test]
fn a_full_disk_gives_a_warning_and_saving_resumes_when_there_is_room() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 3);
    game.vault.storage.is_full = true;
    game.drag(&[(3, 0)]);
    game.frames(FIVE_SECONDS);
    game.assert_told("Autosave failed: no space");
    Game::start(&disk, None).assert_shows("OOO");
    game.vault.storage.is_full = false;
    game.frames(FIVE_SECONDS);
    Game::start(&disk, None).assert_shows("OOOO");
}

const V1_AUTOSAVE: &[u8] = include_bytes!("../../../tests/stored/v1.autosave");

#[test]
fn the_stored_samples_of_every_version_open_whole() {
    let mut disk = Disk::default();
    disk.write("edited-1-0.autosave", V1_AUTOSAVE).unwrap();
    disk.write("options.json", include_bytes!("../../../tests/stored/v1-options.json")).unwrap();
    let (recovered, mut linked) = (Game::start(&disk, None), Game::new());
    linked.act(Action::Paste(include_str!("../../../tests/stored/v1-link.txt").into()));
    for game in [&recovered, &linked] {
        assert_eq!(game.world().cells, picture(GLIDER).translated(&Point::new(25, 25)));
        assert_eq!((game.generation(), game.world().rule.to_string()), (100, "B36/S23:T80,60".into()));
        assert_eq!((game.desk.view.centre(), game.desk.view.zoom()), (Point::new(20, -7), Zoom::CLOSEST));
        assert_eq!(game.desk.state.about.name, "Sample");
    }
    assert_eq!(recovered.options.encode(), include_bytes!("../../../tests/stored/v1-options.json"));
}

fn link_to(game: &mut Game) -> String {
    game.change_options(|options| options.site = "example.org/life/".into());
    game.act(Command::CopyLink);
    game.clipboard.clone()
}

#[test]
fn a_link_holds_the_world_and_the_view_but_not_the_file() {
    let mut game = Game::showing(GLIDER);
    game.act(Action::SetRule("B013/S23".parse().unwrap()));
    game.act(Command::Step);
    game.act(Command::ResetGeneration);
    game.act(Action::Save("/home/me/secret.rle".into(), SaveAs::World));
    game.act(Action::Zoom(-9, [40, 0]));
    let (link, mut other) = (link_to(&mut game), Game::new());
    assert!(link.starts_with("https://example.org/life/#v1."));
    other.act(Action::Open(Source::Link(link), OpenAs::World));
    assert_eq!((other.world(), other.desk.view.zoom()), (game.world(), game.desk.view.zoom()));
    assert!(other.world().flashed && other.desk.state.file.is_none());
}

#[test]
fn a_link_cut_off_anywhere_or_from_a_newer_version_is_refused() {
    let (link, mut game) = (link_to(&mut Game::showing(GLIDER)), Game::showing("OO"));
    for end in link.find("#v1.").unwrap() + 4..link.len() {
        game.sandbox.notices.shown.clear();
        game.act(Action::Paste(link[..end].into()));
        game.assert_told("cut off");
    }
    game.act(Action::Paste(link.replace("#v1.", "#v2.")));
    game.assert_told("newer");
    game.assert_shows("OO");
}

#[test]
fn a_pattern_too_big_for_a_link_is_refused() {
    let mut game = Game::new();
    game.select((0, 0), (799, 799));
    game.act(Action::Random { amount: Amount::Density(0.5), seed: 1 });
    assert_eq!(link_to(&mut game), "");
    game.assert_told("too big for a link");
}

fn add_row_as_shape(game: &mut Game, length: i64) {
    game.act(opening(&"O".repeat(length as usize)));
    game.act(Command::SelectAll);
    game.act(Action::AddToLibrary(format!("Row of {length}")));
    game.frames(1);
}

fn my_shapes(game: &mut Game) -> Vec<(String, u64)> {
    game.act(Command::LoadMine);
    game.shelf.library.iter().map(|shape| (shape.about.name.clone(), shape.world.cells.root().population())).collect()
}

#[test]
fn shapes_added_in_any_window_are_kept_until_they_are_deleted() {
    let disk = Disk::default();
    let (mut first, mut second) = (Game::start(&disk, None), Game::start(&disk, None));
    add_row_as_shape(&mut first, 2);
    assert_eq!(my_shapes(&mut second), [("Row of 2".into(), 2)]);
    add_row_as_shape(&mut second, 3);
    second.settle();
    assert_eq!(second.shelf.library.len(), 2);
    let mut later = Game::start(&disk, None);
    assert_eq!(my_shapes(&mut later), [("Row of 3".into(), 3), ("Row of 2".into(), 2)]);
    later.act(Action::PickShape(1));
    later.act(Action::AskVault(Chore::DeleteShape(later.shelf.picked_stored_name().unwrap().into())));
    assert_eq!(later.shelf.library.len(), 1);
    assert_eq!(my_shapes(&mut first), [("Row of 3".into(), 3)]);
}

#[test]
fn a_shape_that_cannot_be_kept_or_read_brings_a_warning_and_spoils_no_other() {
    let mut game = Game::new();
    add_row_as_shape(&mut game, 2);
    game.vault.storage.write("shape-1.mc.gz", b"\x1f\x8b").unwrap();
    game.vault.storage.is_full = true;
    add_row_as_shape(&mut game, 3);
    game.assert_told("could not be kept for next time: no space");
    assert_eq!(my_shapes(&mut game), [("Row of 2".into(), 2)]);
    game.assert_told("One of My shapes could not be read");
}

#[test]
fn many_sittings_at_one_world_do_not_push_out_the_others() {
    let disk = Disk::default();
    window_with_row(&disk, 2);
    window_with_row(&disk, 5);
    for y in 1..=25 {
        let mut game = Game::start(&disk, None);
        game.drag(&[(0, 2 * y)]);
        game.act(Command::Exit);
    }
    let populations = earlier_populations(&mut Game::start(&disk, None));
    assert_eq!((populations.len(), populations[0], populations[19]), (20, 30, 2));
}

#[test]
fn a_drawing_outlives_a_world_that_cannot_be_autosaved() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 6);
    game.act(Command::Clear);
    let far = Point::new(dashu_int::IBig::ONE << 2100, 0);
    game.sandbox.edit("test", picture("O").blend(crate::pattern::Blend::Or, &picture("O").translated(&far)));
    game.frames(FIVE_SECONDS);
    game.assert_told("Autosave failed: the world is too large");
    game.act(Command::Clear);
    game.frames(FIVE_SECONDS);
    assert_eq!(earlier_populations(&mut game), [6]);
}

#[test]
fn a_drawing_that_undo_brings_back_from_before_a_save_counts_as_unsaved() {
    let disk = Disk::default();
    let mut game = window_with_row(&disk, 3);
    game.act(Action::Save("row.rle".into(), SaveAs::World));
    game.drag(&[(0, 5)]);
    [Command::Save, Command::Undo].into_iter().for_each(|command| game.act(command));
    game.frames(FIVE_SECONDS);
    assert!(Game::start(&disk, None).has_unsaved_changes());
}

#[test]
fn an_exit_waits_for_an_export_without_holding_the_frame_and_can_be_cancelled() {
    let film = SaveAs::Picture(Export { scope: Scope::View, kind: crate::picture::export::Kind::Gif, frames: Some(3) });
    for cancels in [false, true] {
        let mut game = Game::showing(GLIDER);
        game.begin(Action::Save("film.gif".into(), film));
        game.begin(Command::Exit);
        assert_eq!(game.sandbox.requests, []);
        cancels.then(|| game.begin(Action::CancelWork));
        game.sandbox.work(Duration::MAX);
        assert_eq!(matches!(game.sandbox.requests[..], [Request::Write(..), Request::Exit]), !cancels);
    }
}
