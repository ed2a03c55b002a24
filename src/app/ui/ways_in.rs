//! Explore, Puzzles and Learn. They always have their words, and stand wherever there is room for those.

use bevy_egui::egui::Ui;

use super::context::PanelContext;
use super::fonts::icons;
use super::widgets;
use crate::app::commands::{AnyCommand, PanelCommand};
use crate::sandbox::Command;

/// From this width in points, the toolbar has room for them.
const ROOM_IN_TOOLBAR: f32 = 780.0;

/// Each with its icon and its word.
const WAYS: [(AnyCommand, &str, &str); 3] = [
    (AnyCommand::Panel(PanelCommand::Explore), icons::COMPASS, "Explore"),
    (AnyCommand::Panel(PanelCommand::Puzzles), icons::PUZZLE_PIECE, "Puzzles"),
    (AnyCommand::Game(Command::Learn), icons::GRADUATION_CAP, "Learn"),
];

pub fn are_in_toolbar(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() >= ROOM_IN_TOOLBAR
}

pub fn width(ui: &Ui) -> f32 {
    let slot = widgets::control_side(ui) + ui.spacing().item_spacing.x;
    WAYS.iter().map(|(_, _, word)| slot + widgets::word_width(ui, word)).sum()
}

/// Says whether one was chosen.
pub fn buttons(ui: &mut Ui, context: &mut PanelContext) -> bool {
    let mut is_chosen = false;
    for (command, icon, word) in WAYS {
        let is_on = false;
        let button = widgets::word_toggle(ui, icon, word, &context.tooltip(command), is_on);
        is_chosen |= button.clicked();
        context.act_on_click(button, command);
    }
    is_chosen
}
