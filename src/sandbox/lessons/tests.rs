//! Lessons on a bare row of tabs.

use std::time::Duration;

use super::*;

#[test]
fn lessons_share_one_tab_which_goes_when_they_are_left() {
    let mut lessons = Lessons::default();
    let mut tabs = Tabs::new(1 << 30);
    let mut outbox = Outbox::new(|| Duration::ZERO);
    let own = tabs.shown().id();
    tabs.add().unwrap();
    tabs.show(own);
    for lesson in [1, 3] {
        assert_eq!(lessons.start(lesson, &mut tabs, &mut outbox), Cue::NewTask);
        assert_eq!((tabs.all().len(), lessons.in_tab(tabs.shown().id()).unwrap().lesson()), (3, lesson));
    }
    assert!(lessons.in_tab(own).is_none() && lessons.leave(&mut tabs).is_none());
    assert_eq!((tabs.all().len(), tabs.shown().id()), (2, own));
}
