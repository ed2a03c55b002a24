//! Go to generation.

use dashu_int::UBig;

use crate::number::readable;
use crate::sandbox::Action;
use crate::shell::{Dialog, MainField, Shell, form};

pub fn dialog(_: &mut Shell) -> Dialog {
    let mut field = MainField::default();
    Dialog::form("Go to generation", 340.0, move |ui, context| {
        field.show(ui, "Generation", "1000, 1e12, 2^100, +30 or -20");
        if field.text.is_empty() {
            return form::idle_buttons(ui, context, "Go");
        }
        let now = context.tab.heading();
        let start = if context.tab.can_run_backward() { &UBig::ZERO } else { context.tab.timeline().start() };
        form::conclude(ui, context, "Go", action(field.text.trim(), start, now));
    })
}

/// A number with a sign counts from `now`.
fn action(text: &str, start: &UBig, now: &UBig) -> form::Checked<Action> {
    let from = if text.starts_with(['+', '-', '−']) { now.clone() } else { UBig::ZERO };
    let generation = UBig::try_from(form::signed_count(text)? + from).ok().filter(|generation| generation >= start);
    generation.map(Action::GoTo).ok_or_else(|| format!("this run starts at generation {}", readable(start)).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_with_a_sign_counts_from_the_present() {
        let typed = |text: &str| action(text.trim(), &10u8.into(), &50u8.into()).ok();
        for (text, generation) in [("30", 30u32), ("+30", 80), (" - 20", 30), ("+1e3", 1050)] {
            assert_eq!(typed(text), Some(Action::GoTo(generation.into())), "{text}");
        }
        assert_eq!([typed("-41"), typed("-51"), typed("+"), typed("--3")], [None, None, None, None]);
    }
}
