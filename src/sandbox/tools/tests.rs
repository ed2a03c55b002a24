//! Gestures on a bare tab.

use std::time::Duration;

use super::*;
use crate::pattern::tests::picture;
use crate::sandbox::action::Gesture;
use crate::sandbox::notices::Notices;
use crate::sandbox::tab::Change;
use crate::sandbox::tab::tests::{drawn, empty};

fn make(gestures: Vec<Gesture>, state: &mut GestureState, tab: &mut Tab, motion: Motion) {
    let mut library = Library::default();
    let mut notices = Notices::new(|| Duration::ZERO);
    for gesture in gestures {
        state.handle(
            gesture,
            &mut Tools::default(),
            &mut ToolContext {
                tab,
                state: &mut Default::default(),
                library: &mut library,
                notices: &mut notices,
                motion,
            },
        );
    }
}

#[test]
fn a_press_on_a_running_world_asks_for_a_stop_and_draws_only_if_it_becomes_a_drag() {
    let mut state = GestureState::default();
    let mut tab = empty();
    make(vec![Gesture::Press(Point::ORIGIN)], &mut state, &mut tab, Motion::Running);
    assert!(state.needs_a_still_world(Motion::Running) && tab.world().cells.is_empty());
    make(vec![Gesture::Drag(Point::new(2, 2))], &mut state, &mut tab, Motion::Paused);
    assert_eq!(tab.world().cells, picture("O .O ..O"));
}

#[test]
fn a_drag_outlasts_its_own_edits_but_no_others() {
    let mut state = GestureState::default();
    let mut tab = drawn("..O");
    make(vec![Gesture::Press(Point::ORIGIN)], &mut state, &mut tab, Motion::Paused);
    state.follow(&tab);
    assert!(state.is_dragging());
    tab.apply(Change::Undo);
    state.follow(&tab);
    assert!(!state.is_dragging());
}
