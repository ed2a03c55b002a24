//! The row of tabs, which are told apart by their populations.

use super::*;
use crate::pattern::tests::picture;
use crate::sandbox::tab::{Change, StepKind};

fn row_of(count: usize) -> Tabs {
    let mut tabs = Tabs::new(Scheduler::new(crate::job::ticking_clock, Default::default()), false);
    for length in 1..=count {
        let tab = if length == 1 { tabs.shown_mut() } else { tabs.add().unwrap() };
        tab.apply(Change::Cells(StepKind::Drawing, picture(&"O".repeat(length))));
    }
    tabs
}

/// All of them, and the one that is showing.
fn populations(tabs: &Tabs) -> (Vec<u64>, u64) {
    let population = |tab: &OpenTab| tab.world().cells.root().population();
    (tabs.all().iter().map(population).collect(), population(tabs.shown()))
}

#[test]
fn a_closed_tab_gives_way_to_its_right_neighbour_and_reopens_where_it_was() {
    let mut tabs = row_of(3);
    tabs.show_neighbour(-1);
    tabs.close(tabs.shown().id());
    assert_eq!(populations(&tabs), (vec![1, 3], 3));
    tabs.close(tabs.all()[0].id());
    assert_eq!(populations(&tabs), (vec![3], 3));
    tabs.reopen().unwrap();
    tabs.reopen().unwrap();
    assert_eq!((populations(&tabs), tabs.shown().next_undo()), ((vec![1, 2, 3], 2), Some("drawing")));
}

#[test]
fn the_last_tab_leaves_an_empty_one_which_reopening_replaces() {
    let mut tabs = row_of(1);
    assert!(tabs.close(tabs.shown().id()).is_some() && tabs.shown().is_blank());
    tabs.reopen().unwrap();
    assert_eq!(populations(&tabs), (vec![1], 1));
}

#[test]
fn moving_a_tab_leaves_the_same_one_showing() {
    let mut tabs = row_of(3);
    tabs.move_to(tabs.all()[0].id(), 99);
    assert_eq!(populations(&tabs), (vec![2, 3, 1], 3));
    tabs.move_shown(-1);
    tabs.show_neighbour(-1);
    assert_eq!(populations(&tabs), (vec![3, 2, 1], 1));
}

#[test]
fn a_tab_past_the_limit_is_refused() {
    assert_eq!(row_of(MAX_TABS).add().err(), Some(TooManyTabs));
}
