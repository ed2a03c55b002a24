//! Comparing the tab that is showing with another.

mod comparison;
mod panels;

use crate::shell::{CommandSpec, Feature, Place};

pub const FEATURE: Feature = Feature {
    commands: &[COMPARE],
    update: |shell| comparison::update(shell),
    overlay: panels::overlay,
    ..Feature::NONE
};

const COMPARE: CommandSpec = CommandSpec::dialog("Compare", "Compare with another tab…", panels::choose_tab)
    .at(&[Place::ViewMenu])
    .allowed_if(|shell| shell.tabs.all().len() > 1);

#[cfg(test)]
mod tests;
