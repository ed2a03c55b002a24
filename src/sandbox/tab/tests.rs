//! One tab, with no other part.

use std::time::Duration;

use dashu_int::UBig;

use super::*;
use crate::engine::tests::{after, life};
use crate::format::Document;
use crate::pattern::tests::picture;
use crate::pattern::{Blend, Point};

const BLOCK: &str = "OO OO";

pub fn empty() -> Tab {
    Tab::new(TabId(0), View::new([800, 600]), 1 << 30)
}

pub fn drawn(rows: &str) -> Tab {
    let mut tab = empty();
    tab.apply(Change::Cells(StepKind::Drawing, picture(rows)));
    tab
}

/// As a runner would.
pub fn step(tab: &mut Tab) {
    let next = after(tab.world(), 1);
    tab.apply(Change::Reach { world: next.clone(), work: Duration::ZERO, follows: None });
    let source = &tab.timeline().source_of(&next.generation).after;
    let world = if source.generation == next.generation { source.clone() } else { next };
    tab.apply(Change::Show { world, previous: tab.world().cells.clone(), step: Some(StepKind::Step) });
}

fn rewind(tab: &mut Tab) {
    let world = tab.timeline().first_world().clone();
    tab.apply(Change::Show { previous: world.cells.clone(), world, step: Some(StepKind::Rewind) });
}

fn flip(tab: &mut Tab, rows: &str, x: i64) {
    let cells = tab.world().cells.blend(Blend::Xor, &picture(rows).translated(&Point::new(x, 0)));
    tab.apply(Change::Cells(StepKind::Drawing, cells));
}

fn open(tab: &mut Tab, name: &str, rows: &str) {
    let document = Document { world: life(picture(rows)), ..Document::default() };
    let location = Some(Location { path: name.into(), stamp: None, is_partly_read: false });
    tab.apply(Change::Replace(StepKind::Open, Box::new(NewWorld { document, location, ..NewWorld::default() })));
}

fn states(tab: &Tab) -> Vec<MarkState> {
    tab.timeline().marks().iter().map(|mark| mark.state).collect()
}

fn discarded_populations(tab: &mut Tab) -> Vec<u64> {
    let population = |event| match event {
        Event::Discarded(snapshot) => Some(snapshot.state.world.cells.root().population()),
        _ => None,
    };
    tab.take_events().into_iter().filter_map(population).collect()
}

#[test]
fn whatever_brings_back_the_saved_version_clears_the_mark() {
    let mut tab = empty();
    open(&mut tab, "a.rle", "OOO");
    open(&mut tab, "b.rle", BLOCK);
    tab.apply(Change::Undo);
    assert_eq!((tab.title().as_str(), tab.has_unsaved_changes()), ("a.rle", false));
    flip(&mut tab, "O", 9);
    assert!(tab.has_unsaved_changes());
    tab.apply(Change::Undo);
    assert!(!tab.has_unsaved_changes());
    step(&mut tab);
    assert!(tab.has_unsaved_changes());
    rewind(&mut tab);
    assert!(!tab.has_unsaved_changes() && !tab.is_edited());
}

#[test]
fn a_change_that_changes_nothing_is_no_step_and_no_revision() {
    let mut tab = drawn(BLOCK);
    let revision = tab.revision();
    tab.apply(Change::Cells(StepKind::Erase, picture(BLOCK)));
    tab.apply(Change::Rule(tab.world().rule.clone()));
    tab.apply(Change::About(About::default()));
    assert_eq!((tab.revision(), tab.next_undo()), (revision, Some("drawing")));
}

#[test]
fn a_later_edit_waits_when_the_past_changes_and_is_then_played_again() {
    let mut tab = drawn(BLOCK);
    step(&mut tab);
    flip(&mut tab, BLOCK, 10);
    rewind(&mut tab);
    flip(&mut tab, BLOCK, 20);
    assert_eq!(states(&tab), [MarkState::Waiting]);
    step(&mut tab);
    assert_eq!((states(&tab), tab.world().cells.root().population()), (vec![MarkState::Applied], 12));
}

#[test]
fn an_edit_whose_cells_have_changed_is_left_out_but_can_still_move_to_the_start() {
    let mut tab = drawn(BLOCK);
    step(&mut tab);
    flip(&mut tab, BLOCK, 10);
    rewind(&mut tab);
    flip(&mut tab, BLOCK, 11);
    step(&mut tab);
    assert_eq!((states(&tab), tab.world().cells.root().population()), (vec![MarkState::LeftOut], 8));
    let [Event::EditLeftOut { id, .. }] = tab.take_events()[..] else { panic!("nothing was said") };
    tab.apply(Change::MoveEditToStart(id));
    assert_eq!(tab.world().cells, picture("OO........OOO OO........OOO"));
    assert_eq!((states(&tab), &tab.world().generation), (vec![], &UBig::ZERO));
}

#[test]
fn a_rule_change_is_played_again_unless_it_would_now_drop_cells() {
    for (x, state) in [(3, MarkState::Applied), (30, MarkState::LeftOut)] {
        let mut tab = drawn(BLOCK);
        step(&mut tab);
        tab.apply(Change::Rule("B36/S23:P12,12".parse().unwrap()));
        rewind(&mut tab);
        flip(&mut tab, ". . . OO OO", x);
        step(&mut tab);
        assert_eq!((states(&tab), tab.world().rule.is_life()), (vec![state], state == MarkState::LeftOut));
    }
}

#[test]
fn what_sweeps_a_drawing_away_discards_it_first_and_only_once() {
    for kind in [StepKind::Random, StepKind::Invert, StepKind::Erase, StepKind::Cut, StepKind::Placing] {
        let mut tab = drawn("OOOOO");
        for rows in [". O", ". .O"] {
            tab.apply(Change::Cells(kind, picture(rows)));
        }
        assert_eq!(discarded_populations(&mut tab), [5], "{kind:?}");
    }
    let mut tab = drawn("OOOOO");
    tab.apply(Change::Cells(StepKind::Erase, picture("OOOO")));
    assert!(discarded_populations(&mut tab).is_empty());
    tab.apply(Change::ResetGeneration);
    assert_eq!(discarded_populations(&mut tab), [4]);
}

#[test]
fn a_full_timeline_is_discarded_whole_before_its_start_moves() {
    let mut tab = drawn(BLOCK);
    for _ in 0..1000 {
        step(&mut tab);
        flip(&mut tab, "O", 9);
    }
    let events = tab.take_events();
    let [Event::Discarded(whole), Event::StartMoved(start)] = &events[..] else { panic!("{} events", events.len()) };
    assert_eq!((whole.edits.start().generation(), start), (&UBig::ZERO, &500u16.into()));
}

#[test]
fn a_snapshot_takes_as_much_undo_as_its_limits_allow() {
    let mut tab = empty();
    for x in 0..50 {
        flip(&mut tab, "O", x);
    }
    let steps = |most_steps, most_bytes| tab.snapshot(most_steps, most_bytes).history.undo.len();
    assert_eq!([steps(100, usize::MAX), steps(7, usize::MAX), steps(100, 0)], [50, 7, 0]);
    assert!((5..25).contains(&steps(100, 10_000)), "{}", steps(100, 10_000));
}

#[test]
fn a_long_run_keeps_its_checkpoints_and_graph_within_their_budgets() {
    let mut timeline = Timeline::new(EditList::new(&World::default(), 0), 100_000);
    for generation in 1..5000u64 {
        let cells = Pattern::from_cells([(generation as i64 % 50, 0), (100, 100)]);
        timeline.reach(&World { generation: generation.into(), ..life(cells) }, Duration::from_secs(1), generation);
    }
    assert!((50_000..=100_000).contains(&timeline.checkpoint_bytes()));
    assert!((1000..=2048).contains(&timeline.graph().lines(&UBig::ZERO).concat().len()));
    let nearest = |target: u64| u64::try_from(&timeline.path_to(&target.into()).last().unwrap().generation).unwrap();
    assert!(nearest(4999) >= 4995 && nearest(2500) > 1000, "{} {}", nearest(4999), nearest(2500));
}
