//! The outcomes of trying a shape nearby.

use egui::Ui;

use super::forecast::{self, Tried};
use crate::analysis::forecast::{Choice, Sweep};
use crate::number::readable;
use crate::shell::widgets::capitalised;
use crate::shell::{Dialog, Intent, PanelContext, Row, Subject};

pub fn dialog(tried: Tried) -> Dialog {
    Dialog::page("Try nearby", 420.0, move |ui, context| show(ui, context, &tried))
}

fn show(ui: &mut Ui, context: &mut PanelContext, tried: &Tried) {
    if !tried.world.is(context.tab.world()) {
        return context.close_dialog();
    }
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
    for Choice { forecast, count, shape } in choices {
        let ways = if *count == 1 { "1 way".into() } else { format!("{count} ways") };
        let when = forecast.verdict.generation().map(|generation| format!("at generation {}; ", readable(generation)));
        let row = Row {
            subject: Subject { cells: &forecast.outcome, rule: &context.tab.world().rule },
            name: &capitalised(&forecast.verdict.summary()),
            detail: &format!("{}{ways}; looked {} ahead", when.unwrap_or_default(), forecast.horizon),
            is_chosen: false,
        };
        if context.thumbnails.row(ui, row, context.palette()).clicked() {
            let shape = shape.clone();
            context.close_dialog_and(Intent::call(|shell| forecast::place(shell, shape)));
        }
    }
}
