//! Work is never lost: to what replaces it, to a sudden end, or to storage that fails.

use super::*;
use crate::pattern::random::Amount;
use Command::*;

#[test]
fn a_stroke_straight_after_a_save_is_saved_within_a_quarter_of_a_second() {
    let mut game = window_with_row(&Disk::default(), 1);
    for x in 1..3 {
        game.drag(&[(x, 0)]);
        game.frames(15);
    }
    game.restarted().assert_shows("OOO");
}

#[test]
fn an_exit_and_an_end_that_cannot_wait_both_save_the_last_change_and_the_one_it_swept_away() {
    for can_wait in [true, false] {
        let mut game = window_with_row(&Disk::default(), 6);
        game.drag(&[(0, 2)]);
        game.point(Gesture::Press(Point::new(0, 4)));
        game.begin(Clear);
        game.point(Gesture::Press(Point::ORIGIN));
        game.begin(Faster);
        if can_wait {
            game.act(Exit);
            assert!(game.has_exited);
        } else {
            game.sandbox.save_before_end();
            game.meet_requests();
        }
        let mut game = game.restarted();
        assert_eq!((game.populations(), game.earlier_populations()[0]), (vec![1], 8));
        assert_eq!(game.speed(), Speed::default().stepped(1));
    }
}

#[test]
fn a_drawing_is_among_the_earlier_worlds_whatever_sweeps_it_away_and_however_often() {
    let random = |seed| Action::Random { amount: Amount::Density(0.5), seed };
    let ways: [Vec<Action>; 4] = [
        (0..60).map(random).collect(),
        (0..60).flat_map(|seed| [Clear.into(), random(seed)]).collect(),
        vec![SelectAll.into(), Erase.into()],
        vec![Clear.into(), Undo.into(), Redo.into(), Undo.into(), Clear.into()],
    ];
    for actions in ways {
        let mut game = window_with_row(&Disk::default(), 6);
        for action in actions {
            game.act(action);
        }
        assert_eq!(game.earlier_populations().iter().filter(|&&population| population == 6).count(), 1);
    }
}

#[test]
fn a_world_that_was_opened_or_just_saved_is_among_the_earlier_worlds_once_it_is_replaced() {
    let mut game = Game::showing("OOOO");
    game.act(opening("OO"));
    game.drag(&[(2, 0)]);
    game.save("row.rle", super::SaveAs::World);
    game.act(Clear);
    assert_eq!(game.earlier_populations(), [3, 4]);
}

#[test]
fn an_earlier_world_opens_beside_the_present_one_with_its_timeline() {
    let mut game = window_with_row(&Disk::default(), 4);
    game.go_to(9);
    game.act(Clear);
    game.drag(&[(0, 0)]);
    game.act(Action::ListEarlierWorlds);
    let name = game.earlier_names().remove(0);
    game.act(Action::OpenEarlierWorld(name.clone()));
    game.act(Rewind);
    assert_eq!(game.populations(), [1, 4]);
    game.act(Action::DeleteEarlierWorld(name.clone()));
    assert!(!game.earlier_names().contains(&name));
}

#[test]
fn while_storage_fails_the_danger_stands_and_saving_resumes_by_itself() {
    let breakages: [fn(&Disk); 2] = [|disk| disk.set_room(0), Disk::break_down];
    for breakage in breakages {
        let mut game = window_with_row(&Disk::default(), 3);
        breakage(&game.disk);
        game.drag(&[(3, 0)]);
        for _ in 0..5 {
            game.frames(FIVE_SECONDS);
            game.act(Escape);
            assert!(game.danger().is_some() && game.has_unstored_edits());
        }
        game.disk.mend();
        game.frames(FIVE_SECONDS);
        assert!(game.danger().is_none() && !game.has_unstored_edits());
        game.restarted().assert_shows("OOOO");
    }
}

#[test]
fn a_cleared_or_closed_drawing_that_could_not_be_stored_is_tried_again() {
    for command in [Clear, CloseTab] {
        let mut game = window_with_row(&Disk::default(), 3);
        game.fill_storage();
        game.drag(&[(3, 0)]);
        game.act(command);
        game.frames(FIVE_SECONDS);
        assert_eq!(game.danger(), Some(&AutosaveError::Storage(PlatformError::Full)));
        game.disk.mend();
        game.frames(FIVE_SECONDS);
        let mut game = game.restarted();
        assert_eq!((game.populations(), game.earlier_populations()), (vec![0], vec![4]));
    }
}

#[test]
fn full_storage_makes_room_and_says_so() {
    let mut game = Game::showing("OO");
    for length in 3..9 {
        game.act(opening(&"O".repeat(length)));
    }
    game.frames(FIVE_SECONDS);
    game.disk.set_room(game.disk.used());
    game.drag(&[(0, 2)]);
    game.frames(FIVE_SECONDS);
    game.assert_told("deleted to make room");
    assert!(game.danger().is_none());
    assert_eq!(game.restarted().populations(), [9]);
}

#[test]
fn a_stored_drawing_can_be_closed_when_there_is_no_room_for_a_copy() {
    let mut game = window_with_row(&Disk::default(), 3);
    game.fill_storage();
    game.act(CloseTab);
    game.frames(FIVE_SECONDS);
    assert_eq!((game.danger().cloned(), game.earlier_populations()), (None, vec![3]));
}

#[test]
fn an_exit_that_would_lose_work_asks_every_time_until_the_work_is_in_a_file() {
    let mut game = window_with_row(&Disk::default(), 3);
    game.fill_storage();
    game.drag(&[(3, 0)]);
    for _ in 0..3 {
        game.act(Exit);
        assert!(game.question().text.contains("no space") && !game.has_exited);
    }
    game.save("rescued.rle", super::SaveAs::World);
    game.act(Exit);
    assert!(game.has_exited && game.danger().is_none());
}

#[test]
fn a_world_beyond_the_plane_is_said_to_be_unsafe_and_spoils_nothing_else() {
    let mut game = window_with_row(&Disk::default(), 6);
    game.act(Clear);
    game.drag(&[(0, 0)]);
    game.point(Gesture::Press(Point::new(dashu_int::IBig::ONE << 2100, 0)));
    game.frames(FIVE_SECONDS);
    assert_eq!(game.danger(), Some(&AutosaveError::OffThePlane));
    assert_eq!(game.restarted().earlier_populations()[0], 6);
}

#[test]
fn a_drawing_that_undo_brings_back_from_before_a_save_counts_as_unsaved_after_a_restart_too() {
    let mut game = window_with_row(&Disk::default(), 3);
    game.save("row.rle", super::SaveAs::World);
    game.drag(&[(0, 5)]);
    game.give([Save, Undo]);
    game.frames(FIVE_SECONDS);
    let mut game = game.restarted();
    assert!(game.tab().has_unsaved_changes());
    game.act(Redo);
    assert!(!game.tab().has_unsaved_changes());
}
