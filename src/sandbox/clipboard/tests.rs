//! What is copied from a bare tab, and what the platform's answer then does.

use std::time::Duration;

use super::*;
use crate::pattern::tests::picture;
use crate::pattern::{Point, Rect};

fn tabs_with_selection(width: i64) -> Tabs {
    let mut tabs = Tabs::new(crate::sandbox::Scheduler::new(|| Duration::ZERO, Default::default()), false);
    let tab = tabs.shown_mut();
    tab.apply(Change::Cells(StepKind::Drawing, picture("OOO")));
    tab.apply(Change::About(About { name: "Row".into(), author: "Me".into(), comments: vec!["It blinks.".into()] }));
    tab.select(Some(Rect::sized(Point::ORIGIN, width, 1)));
    tabs
}

fn request_of(task: Copying) -> (String, CopyReceipt) {
    let Ok(Request::Copy(text, receipt)) = task.finish() else { panic!("nothing was copied") };
    (text, receipt)
}

#[test]
fn only_a_whole_pattern_is_copied_with_its_name_and_comments() {
    let has_about =
        |width| request_of(copy(tabs_with_selection(width).shown())).0.contains("#N Row\n#O Me\n#C It blinks.");
    assert_eq!([2, 3, 9].map(has_about), [false, true, true]);
}

#[test]
fn a_cut_erases_only_what_the_clipboard_has_taken() {
    let refused = Err(PlatformError::Other("it is too much".into()));
    for (outcome, is_drawn_on, left) in [(Ok(()), false, "..O"), (refused, false, "OOO"), (Ok(()), true, "OOOO")] {
        let mut tabs = tabs_with_selection(2);
        let (_, receipt) = request_of(cut(tabs.shown()).unwrap());
        if is_drawn_on {
            tabs.shown_mut().apply(Change::Cells(StepKind::Drawing, picture("OOOO")));
        }
        let mut notices = Notices::new(|| Duration::ZERO);
        take_answer(receipt, outcome, &mut tabs, &mut notices);
        assert_eq!(tabs.shown().world().cells, picture(left));
        assert_eq!(notices.shown()[0].text.starts_with("Cells copied"), left == "..O");
    }
}
