//! Saves from bare tabs, with answers that come late.

use std::time::Duration;

use super::*;
use crate::pattern::tests::picture;
use crate::sandbox::tab::{Change, StepKind};

#[test]
fn a_late_answer_marks_only_the_tab_and_the_version_that_were_written() {
    let mut files = Files::default();
    let mut tabs = Tabs::new(crate::sandbox::Scheduler::new(|| Duration::ZERO, Default::default()), false);
    let mut options = Options::default();
    let mut outbox = Outbox::new(|| Duration::ZERO);
    let draw = |tabs: &mut Tabs, rows| tabs.shown_mut().apply(Change::Cells(StepKind::Drawing, picture(rows)));
    draw(&mut tabs, "O");
    let library = Library::default();
    let saving = Saving { tab: tabs.shown().id(), what: SaveAs::World };
    let encoding = Files::encode("dot.rle".into(), saving, Overwrite::Always, tabs.shown(), &library);
    files.write(encoding.finish(), &mut outbox);
    let Some(Request::Write(_, receipt)) = outbox.requests.pop() else { panic!("nothing was written") };
    draw(&mut tabs, "OO");
    tabs.add().unwrap();
    draw(&mut tabs, "O");
    files.take_answer(&receipt, Ok(Delivery::File(None)), &mut tabs, &mut options, &mut outbox);
    let states =
        |tabs: &Tabs| tabs.all().iter().map(|tab| (tab.title(), tab.has_unsaved_changes())).collect::<Vec<_>>();
    assert_eq!(states(&tabs), [("dot.rle".into(), true), ("Drawing 2".into(), true)]);
    tabs.all_mut()[0].apply(Change::Undo);
    assert_eq!(states(&tabs), [("dot.rle".into(), false), ("Drawing 2".into(), true)]);
}
