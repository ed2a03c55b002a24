//! What Identify found.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::analysis::Identity;
use crate::app::ui::context::PanelContext;
use crate::sandbox::Action;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let sandbox = context.sandbox;
    let Some(identified) = sandbox.explainer().identified() else { return };
    ui.horizontal_top(|ui| {
        context.thumbnails.picture(
            ui,
            96.0,
            (&identified.world).into(),
            sandbox.palette(),
            "The cells that were examined",
        );
        ui.vertical(|ui| match &identified.identity {
            Ok(identity) => facts(ui, context, identity),
            Err(reason) => {
                ui.label(format!("Unknown: {reason}."));
                ui.weak("Select one object and try again, or count the objects.");
            }
        });
    });
    if sandbox.world().rule.topology.is_bounded() {
        ui.weak("This is how the cells behave on the endless plane, without this world's edges.");
    }
}

fn facts(ui: &mut Ui, context: &mut PanelContext, identity: &Identity) {
    ui.label(RichText::new(identity.name.unwrap_or(identity.kind())).heading());
    ui.label(format!("{}, period {}", identity.kind(), identity.period));
    if identity.moves() {
        ui.label(format!("{}, moving ({}, {}) each period", identity.speed(), identity.dx, identity.dy));
    }
    if let Some(code) = &identity.apgcode {
        ui.add(Label::new(RichText::new(code).monospace()).truncate());
        context.act_on_click(ui.button("Copy its code (apgcode)"), Action::CopyText(code.clone()));
    }
}
