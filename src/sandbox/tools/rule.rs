//! Changing the rule, which can change the world's size too, and marking cells.

use super::edit::{Editing, Outcome};
use crate::pattern::Blend;
use crate::rule::Rule;
use crate::rule::marked::{MARKED_ALIVE, MARKED_DEAD, ONCE_ALIVE};

use crate::sandbox::tab::{Change, RuleChange, StepKind, Tab};
use crate::world::World;

/// What to do if the rule's world has no room for all the cells.
#[derive(Clone, Copy, PartialEq)]
pub enum IfTooSmall {
    Ask,
    DropCells,
}

/// Whether cells may have to be moved, dropped or put into another state.
pub fn touches_cells(world: &World, rule: &Rule) -> bool {
    rule.topology.is_bounded()
        || (1..=world.cells.highest_state()).any(|state| rule.state_from(&world.rule, state) != state)
}

pub fn set(tab: &Tab, rule: Rule, if_too_small: IfTooSmall) -> Editing {
    let (id, world, previous) = (tab.id(), tab.world().clone(), tab.previous().clone());
    Editing::new("Changing the rule", tab, async move |_| {
        let change = RuleChange::new(&world, &previous, rule.clone());
        let population = change.wanted.population();
        let dropped = &population - change.world.cells.population();
        Ok(match dropped.is_zero() || if_too_small == IfTooSmall::DropCells {
            true => Outcome::Ruled(Box::new(change)),
            false => Outcome::TooSmall { id, rule, dropped, population },
        })
    })
}

/// Goes over to the History rule, and marks any selection.
pub fn keep_history(tab: &mut Tab) {
    if tab.selection().is_some() {
        mark_selection(tab);
    } else if let Some(history) = tab.world().rule.with_history() {
        tab.apply(Change::Rule(history));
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
