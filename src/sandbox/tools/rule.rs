//! Changing the rule, which can change the world's size too.

use crate::number::readable;
use crate::rule::Rule;
use crate::sandbox::action::{Action, Choice};
use crate::sandbox::outbox::{Outbox, Prompt, Question};
use crate::sandbox::tab::{Change, Tab};

/// Asks first if the rule's world has no room for all the cells.
pub fn set(tab: &mut Tab, rule: Rule, outbox: &mut Outbox) {
    let population = tab.world().cells.population();
    let dropped = &population - tab.world().with_rule(rule.clone()).cells.population();
    if dropped.is_zero() {
        return tab.apply(Change::Rule(rule));
    }
    outbox.prompts.push(Prompt::Question(Box::new(Question {
        title: "The world is too small",
        text: format!(
            "It has no room for {} of the {} live cells. They would be dropped.",
            readable(dropped),
            readable(population)
        ),
        go_ahead: Choice { label: "Drop them", action: Action::SetRuleDroppingCells(tab.id(), rule) },
        safe_way: None,
    })));
}
