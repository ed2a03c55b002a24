//! What a start finds: nothing, this version's tabs, another window, an older version, or damage.

use dashu_int::UBig;

use super::*;
use crate::engine::tests::GLIDER;
use crate::picture::{Theme, Zoom};
use crate::sandbox::storage::tests::Session;

const V1_AUTOSAVE: &[u8] = include_bytes!("../../../tests/stored/v1.autosave");
const V1_OPTIONS: &[u8] = include_bytes!("../../../tests/stored/v1-options.json");
const V2_AUTOSAVE: &[u8] = include_bytes!("../../../tests/stored/v2.autosave");
const V1_LAYOUT: &[u8] = include_bytes!("../../../tests/stored/v1-tabs.layout");

#[test]
fn a_first_start_is_already_moving() {
    let game = Game::started();
    assert!(game.tab().runner.is_running() && game.cells().len() > 100);
}

#[test]
fn a_start_after_a_crash_has_the_world_the_view_and_the_options() {
    let mut game = Game::start(&Disk::default(), Some(opening("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")));
    game.act(Action::GoTo(UBig::ONE << 100));
    game.act(Command::Fit);
    game.change_options(|options| options.theme = Theme::Light);
    game.frames(FIVE_SECONDS);
    let seen = |game: &Game| (game.world().clone(), game.options.clone(), game.tab().camera());
    assert_eq!(seen(&game), seen(&game.restarted()));
}

#[test]
fn a_start_has_the_drawing_the_edits_along_its_run_and_undo() {
    let mut game = window_with_row(&Disk::default(), 10);
    game.go_to(5);
    game.drag(&[(30, 0), (32, 0)]);
    game.go_to(12);
    game.frames(FIVE_SECONDS);
    let present = game.world().clone();
    let mut game = game.restarted();
    game.act(Command::Rewind);
    game.assert_shows("OOOOOOOOOO");
    game.act(Command::Latest);
    assert_eq!(*game.world(), present);
    game.give([Command::Undo; 5]);
    game.assert_shows("OOOOOOOOOO");
}

#[test]
fn a_file_given_at_the_start_replaces_no_drawing_and_piles_up_no_tabs() {
    let disk = Disk::default();
    window_with_row(&disk, 4);
    for length in 5..15 {
        Game::start(&disk, Some(opening(&"O".repeat(length)))).frames(FIVE_SECONDS);
    }
    assert_eq!(Game::start(&disk, None).populations(), [4, 14]);
}

#[test]
fn starting_and_looking_around_again_and_again_piles_nothing_up() {
    let disk = Disk::default();
    window_with_row(&disk, 3);
    let names = disk.names();
    for _ in 0..5 {
        let mut game = Game::start(&disk, None);
        game.act(Action::Pan([100, 0]));
        // A second window that is never used.
        Game::start(&disk, None).act(Command::Exit);
        game.act(Command::Exit);
    }
    assert_eq!(disk.names(), names);
}

#[test]
fn two_windows_keep_their_own_tabs_and_each_others_options_and_the_next_start_has_all() {
    let disk = Disk::default();
    let mut first = window_with_row(&disk, 3);
    let mut second = window_with_row(&disk, 7);
    first.change_options(|options| options.theme = Theme::Light);
    second.change_options(|options| options.calm = true);
    for game in [&mut first, &mut second] {
        game.drag(&[(0, 2)]);
        game.frames(FIVE_SECONDS);
    }
    assert_eq!((second.populations(), second.earlier_populations()[0]), (vec![8], 4));
    drop(first);
    let next = second.restarted();
    assert_eq!((next.populations(), next.options.theme, next.options.calm), (vec![4, 8], Theme::Light, true));
}

#[test]
fn each_page_gets_its_own_world_when_all_are_reloaded_at_once() {
    let disk = Disk::default();
    let sessions = [Session::default(), Session::default()];
    let load = || sessions.each_ref().map(|session| Game::start_in(disk.page(session), &disk, None));
    for (length, mut page) in (2..).zip(load()) {
        page.act(Command::Clear);
        page.drag(&[(0, 0), (length - 1, 0)]);
        page.frames(FIVE_SECONDS);
    }
    assert_eq!(load().map(|page| page.populations()), [[2], [3]]);
}

#[test]
fn what_is_damaged_or_newer_is_set_aside_whole_and_the_rest_opens() {
    let tab = "tab-0-0.autosave";
    let cases = [
        (tab, &b"vivarium-autosave 5 hello\n"[..], "newer"),
        (tab, &V2_AUTOSAVE[..V2_AUTOSAVE.len() - 9], "damaged"),
        (tab, b"", "damaged"),
        ("options.json", br#"{"version": 2}"#, "newer"),
        ("options.json", b"{\"vers", "damaged"),
    ];
    for (name, bytes, cause) in cases {
        let disk = Disk::default();
        window_with_row(&disk, 3);
        disk.put(name, bytes);
        let mut game = Game::start(&disk, None);
        game.assert_told(cause);
        assert_eq!(game.populations(), [3]);
        game.give([Command::Faster, Command::Step]);
        game.frames(FIVE_SECONDS);
        let aside = disk.names().into_iter().find(|each| each.starts_with("set-aside") && each.ends_with(name));
        assert_eq!(disk.get(&aside.unwrap()).unwrap(), bytes);
    }
}

#[test]
fn the_newest_version_1_autosave_that_opens_becomes_a_tab_once_and_all_stay_listed() {
    let disk = Disk::default();
    disk.put("opened-1-0.autosave", V1_AUTOSAVE);
    disk.put("edited-2-0.autosave", V1_AUTOSAVE);
    disk.put("edited-3-0.autosave", &V1_AUTOSAVE[..V1_AUTOSAVE.len() - 9]);
    let mut game = Game::start(&disk, None);
    game.assert_told("damaged");
    assert_eq!((game.populations(), game.earlier_populations()), (vec![5], vec![5, 5]));
    assert_eq!(shape_of(&game.earlier_worlds().borrow().as_ref().unwrap()[0].picture), cells_of(&picture(GLIDER)));
    game.act(Command::CloseTab);
    game.frames(FIVE_SECONDS);
    assert_eq!(game.restarted().populations(), [0]);
}

#[test]
fn the_stored_samples_of_version_1_open_whole() {
    let disk = Disk::default();
    disk.put("edited-1-0.autosave", V1_AUTOSAVE);
    disk.put("options.json", V1_OPTIONS);
    let recovered = Game::start(&disk, None);
    let mut linked = Game::new();
    linked.paste(include_str!("../../../tests/stored/v1-link.txt"));
    for game in [&recovered, &linked] {
        assert_eq!(game.world().cells, picture(GLIDER).translated(&Point::new(25, 25)));
        assert_eq!((game.generation(), game.world().rule.to_string()), (100, "B36/S23:T80,60".into()));
        assert_eq!((game.tab().view().centre(), game.tab().view().zoom()), (Point::new(20, -7), Zoom::at_stop(7)));
        assert_eq!(game.tab().about().name, "Sample");
    }
    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    let written = recovered.options.changes_since(&Options::default()).merged_into(None).unwrap();
    for (key, value) in json(V1_OPTIONS).as_object().unwrap() {
        assert_eq!(json(&written)[key], *value);
    }
}

#[test]
fn the_stored_samples_of_a_version_2_autosave_and_of_the_layout_open_whole() {
    let disk = Disk::default();
    disk.put("tab-0-1.autosave", V2_AUTOSAVE);
    disk.put("tab-0-2.autosave", V1_AUTOSAVE);
    disk.put("tabs.layout", V1_LAYOUT);
    let mut game = Game::start(&disk, None);
    assert_eq!((game.populations(), game.generation()), (vec![5, 13], 12));
    assert_eq!((game.tab().title().as_str(), game.tab().about().author.as_str()), ("sample.rle", "Vivarium"));
    assert_eq!((game.tab().view().centre(), game.tab().view().zoom()), (Point::new(20, -7), Zoom::USUAL));
    let states: Vec<_> = game.tab().timeline().marks().iter().map(|mark| mark.state).collect();
    assert_eq!(states, [MarkState::Applied, MarkState::LeftOut, MarkState::Waiting]);
    assert_eq!((game.tab().next_undo(), game.tab().next_redo()), (Some("jump"), Some("drawing")));
    assert!(!game.tab().has_unsaved_changes() && game.world().rule.to_string() == "B36/S23:T80,60");
    game.go_to(20);
    assert_eq!(game.cells().len(), 17);
}
