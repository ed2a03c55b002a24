//! Changing the rule, which can change the world's size too, and marking cells.

use crate::number::readable;
use crate::pattern::Blend;
use crate::rule::Rule;
use crate::rule::marked::{MARKED_ALIVE, MARKED_DEAD, ONCE_ALIVE};
use crate::sandbox::action::{Action, Choice};
use crate::sandbox::outbox::{Outbox, Prompt, Question};
use crate::sandbox::tab::{Change, StepKind, Tab};

/// Asks first if the rule's world has no room for all the cells.
pub fn set(tab: &mut Tab, rule: Rule, outbox: &mut Outbox) {
    let population = tab.world().with_rule(rule.unbounded()).cells.population();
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

/// Goes over to the History rule, marking any selection, or back from it.
pub fn toggle_history(tab: &mut Tab) {
    match (tab.world().rule.unmarked(), tab.world().rule.with_history()) {
        (Some(base), _) => tab.apply(Change::Rule(base)),
        _ if tab.selection().is_some() => mark_selection(tab),
        (_, Some(history)) => tab.apply(Change::Rule(history)),
        _ => {}
    }
}

/// Marks the selected cells that are or have been alive, or takes the marks off if there is none left to mark. A
/// two-state world first goes over to History.
pub fn mark_selection(tab: &mut Tab) {
    const PAIRS: [[u8; 2]; 2] = [[1, MARKED_ALIVE], [ONCE_ALIVE, MARKED_DEAD]];
    // A change of rule puts a picked piece down, and leaves nothing selected.
    let selected = tab.selected_cells();
    let history = tab.world().rule.with_history();
    if let Some(history) = &history {
        tab.apply(Change::Rule(history.clone()));
        // A restriction has refused it.
        if tab.world().rule != *history {
            return;
        }
    }
    let turned = |from: usize| {
        selected.mapped(|state| PAIRS.iter().find(|pair| pair[from] == state).map_or(state, |pair| pair[1 - from]))
    };
    let marked = Some(turned(0)).filter(|marked| *marked != selected).unwrap_or_else(|| turned(1));
    let cells = tab.world().cells.blend(Blend::Or, &marked);
    tab.apply(if history.is_some() { Change::MoreDrawing(cells) } else { Change::Cells(StepKind::Drawing, cells) });
}
