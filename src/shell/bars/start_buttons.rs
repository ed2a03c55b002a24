//! The buttons that a newcomer starts from. They keep their labels, so they move to whichever bar has room.

use egui::Ui;

use crate::shell::{PanelContext, Place, widgets};

/// From this width in points, the toolbar has room for them.
const ROOM_IN_TOOLBAR: f32 = 780.0;

pub fn are_in_toolbar(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() >= ROOM_IN_TOOLBAR
}

pub fn width(ui: &Ui, context: &PanelContext) -> f32 {
    let slot = widgets::control_side(ui) + ui.spacing().item_spacing.x;
    context.commands_at(Place::StartButtons).iter().map(|command| slot + widgets::word_width(ui, command.word)).sum()
}

/// Says whether one was chosen.
pub fn buttons(ui: &mut Ui, context: &mut PanelContext) -> bool {
    let mut is_chosen = false;
    for command in context.commands_at(Place::StartButtons) {
        let is_on = false;
        let button = widgets::word_toggle(ui, command.icon, command.word, &context.tooltip(command), is_on);
        is_chosen |= button.clicked();
        context.act_on_click(button, command);
    }
    is_chosen
}
