//! What Identify found.

use egui::{Grid, Label, RichText, Ui};

use crate::analysis::{Examination, Growth, Identity, Measures};
use crate::sandbox::Action;
use crate::shell::widgets::{capitalised, one_line};
use crate::shell::{PanelContext, Place};

pub(super) fn show(ui: &mut Ui, context: &mut PanelContext, identified: &super::Identified) {
    ui.horizontal_top(|ui| {
        context.thumbnails.picture(
            ui,
            96.0,
            (&identified.world).into(),
            context.palette(),
            "The cells that were examined",
        );
        ui.vertical(|ui| match &identified.found {
            Examination { identity: Ok(identity), .. } => facts(ui, context, identity),
            Examination { growth: Some(growth), .. } => growth_facts(ui, growth),
            Examination { fate: Some(fate), .. } => _ = ui.label(format!("It {}.", fate.outcome())),
            Examination { trend: Some(trend), .. } if trend.is_growth() => {
                _ = ui.label(capitalised(&format!("{trend}.")))
            }
            Examination { identity: Err(reason), trend, .. } => {
                ui.label(format!("Unknown: {reason}."));
                if let Some(trend) = trend.filter(|trend| trend.generations.is_some()) {
                    ui.label(capitalised(&format!("{trend}.")));
                }
                ui.weak("Select one object and try again, or count the objects.");
            }
        });
    });
    let Examination { measures, digest, .. } = &identified.found;
    if !identified.world.cells.is_empty() {
        ui.separator();
        Grid::new("measures").num_columns(2).min_row_height(0.0).show(ui, |ui| {
            for (name, value) in measures.iter().flat_map(Measures::facts).chain([("digest", digest.clone())]) {
                ui.weak(capitalised(name));
                ui.add(Label::new(value).selectable(true).wrap());
                ui.end_row();
            }
        });
    }
}

fn facts(ui: &mut Ui, context: &mut PanelContext, identity: &Identity) {
    ui.label(RichText::new(identity.name.unwrap_or(identity.kind())).heading());
    ui.label(format!("{}, period {}", identity.kind(), identity.period));
    if identity.moves() {
        let heading = identity.repetition().heading(identity.lattice);
        ui.label(format!("{}, heading {heading} by ({}, {}) each period", identity.speed(), identity.dx, identity.dy));
    }
    if let Some(code) = &identity.apgcode {
        one_line(ui, code);
        context.act_on_click(ui.button("Copy its code (apgcode)"), Action::CopyText(code.clone()));
    }
    for command in context.commands_at(Place::IdentifyDialog) {
        if context.allows(command) && ui.button(command.label).clicked() {
            context.close_dialog_and(command);
        }
    }
}

fn growth_facts(ui: &mut Ui, growth: &Growth) {
    ui.label(RichText::new(growth.name.map_or_else(|| growth.kind_in_words(), String::from)).heading());
    ui.label(format!("{}, {}", growth.kind_in_words(), growth.pace()));
    ui.label(format!("Each period, it {}.", growth.output()));
}
