//! The outcomes of trying a shape nearby.

use bevy_egui::egui::Ui;

use crate::analysis::forecast::{Choice, Sweep};
use crate::app::ui::context::PanelContext;
use crate::app::ui::thumbnail::{Row, Subject};
use crate::app::ui::widgets::capitalised;
use crate::number::readable;
use crate::sandbox::Action;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let sandbox = context.sandbox;
    let Some(tried) = sandbox.aiming().tried(sandbox.tab()) else { return context.close_dialog() };
    let Some(Sweep { choices, reach, phases }) = &tried.sweep else {
        ui.label("Nothing was tried: the shape is empty or very large, or too many cells lie around it.");
        return;
    };
    let phases = if *phases > 1 { format!(", in {phases} phases") } else { String::new() };
    let reach = if *reach == 1 { "1 cell".into() } else { format!("{reach} cells") };
    ui.weak(format!("Up to {reach} each way{phases}. The cleanest come first; choose one to place it."));
    if choices.is_empty() {
        ui.label("Everywhere here it would lie on other cells.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, Choice { forecast, count, .. }) in choices.iter().enumerate() {
        let ways = if *count == 1 { "1 way".into() } else { format!("{count} ways") };
        let when = forecast.verdict.generation().map(|generation| format!("at generation {}; ", readable(generation)));
        let row = Row {
            subject: Subject { cells: &forecast.outcome, rule: &sandbox.world().rule },
            name: &capitalised(&forecast.verdict.summary()),
            detail: &format!("{}{ways}; looked {} ahead", when.unwrap_or_default(), forecast.horizon),
            is_chosen: false,
        };
        if context.thumbnails.row(ui, row, sandbox.palette()).clicked() {
            context.close_dialog_and(Action::TakeChoice(index));
        }
    }
}
