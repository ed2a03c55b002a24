//! The explainer on bare tabs.

use super::*;
use crate::job::ticking_clock;
use crate::pattern::Pattern;
use crate::pattern::tests::picture;
use crate::sandbox::tab::tests::drawn;
use crate::sandbox::tab::{Change, NewWorld, StepKind};

fn look(explainer: &mut Explainer, tab: &Tab) {
    let scene = Scene { tab, pointer: None, is_running: false, busy_engine_time: None, settings: Settings::default() };
    explainer.work(&scene, &mut Notices::new(ticking_clock));
}

#[test]
fn the_census_is_taken_only_while_it_shows_and_never_has_the_counts_of_the_world_before() {
    let mut explainer = Explainer::new(ticking_clock);
    let mut tab = drawn("OO OO");
    look(&mut explainer, &tab);
    assert!(explainer.census().is_none() && !explainer.is_working());
    explainer.set_interest(Interest { shows_census: true, shows_why: false });
    while explainer.census().is_none() {
        look(&mut explainer, &tab);
    }
    assert!(explainer.census().unwrap().as_ref().is_ok_and(|census| census.rest.tallies[0].shape == picture("OO OO")));
    tab.apply(Change::Replace(StepKind::Clear, Box::<NewWorld>::default()));
    let many = Pattern::from_cells((0..9000).map(|index| (index % 90 * 9, index / 90 * 9)));
    tab.apply(Change::Cells(StepKind::Drawing, many));
    look(&mut explainer, &tab);
    assert!(explainer.is_working() && explainer.census().is_none());
}
