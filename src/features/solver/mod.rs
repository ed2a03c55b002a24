//! The solver on the board: a past, a drawing that stands still, a pattern to order, and a glider recipe.

mod card;
mod finder;
mod finder_panel;
mod overlay;
mod question;
mod search;

use crate::sandbox::Command;
use crate::shell::{CommandSpec, Feature, Place, Shell};
use question::Question;

pub const FEATURE: Feature = Feature {
    commands: &[FIND_PAST, STAND_STILL, FIND_PATTERN, BUILD],
    stand_ins: &[(Command::StepBack, FIND_PAST.allowed_if(could_have_a_past))],
    update: |shell| {
        finder::update(shell);
        search::update(shell);
    },
    overlay: overlay::paint,
    ..Feature::NONE
};

const FIND_PAST: CommandSpec =
    CommandSpec::call("FindPast", "Find a past…", search::offer_a_past).at(&[Place::PlayMenu]).allowed_if(has_cells);
const STAND_STILL: CommandSpec =
    CommandSpec::call("StandStill", "Make it stand still", |shell| search::start(shell, Question::still(shell)))
        .at(&[Place::PlayMenu])
        .allowed_if(has_cells);
const FIND_PATTERN: CommandSpec = CommandSpec::side_panel("FindPattern", "Find a pattern", finder_panel::show)
    .at(&[Place::PlayMenu])
    .allowed_if(is_allowed);
const BUILD: CommandSpec = CommandSpec::call("BuildWithGliders", "Build it with gliders", |shell| {
    search::start(shell, Question::recipe(shell))
})
.at(&[Place::PlayMenu, Place::IdentifyDialog])
.allowed_if(|shell| has_cells(shell) || (is_allowed(shell) && shell.library.held().is_some()));

/// Not in a puzzle, which it would solve.
fn is_allowed(shell: &Shell) -> bool {
    shell.tab().restriction().is_none()
}

fn has_cells(shell: &Shell) -> bool {
    is_allowed(shell) && !shell.tab().world().cells.is_empty()
}

/// Nothing is offered that would only be refused.
fn could_have_a_past(shell: &Shell) -> bool {
    has_cells(shell) && shell.tab().world().rule.tables().is_some()
}

#[cfg(test)]
mod tests;
