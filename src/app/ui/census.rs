//! The census panel, and the run's fate.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::context::PanelContext;
use super::thumbnail::{ROW_HEIGHT, Row, Subject};
use super::widgets;
use crate::analysis::{Census, Identity};
use crate::app::intent::PanelAction;
use crate::number::readable;
use crate::sandbox::Action;

/// A click on a kind of object goes to the next one of them.
#[derive(Default)]
pub struct CensusPanel {
    last_visit: Option<Visit>,
}

/// A kind of object, and which one of them.
struct Visit {
    kind: String,
    index: usize,
}

impl CensusPanel {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        context.act_on_click(widgets::heading(ui, "Objects (census)"), PanelAction::CloseSide);
        fate(ui, context);
        ui.separator();
        match context.sandbox.explainer().census() {
            Some(Ok(census)) => self.list(ui, context, census),
            Some(Err(reason)) => {
                ui.label(format!("Unknown: {reason}."));
            }
            None => {
                ui.weak("Counting…");
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext, census: &Census) {
        let objects: usize = census.tallies.iter().map(|tally| tally.places.len()).sum();
        let totals =
            format!("Objects: {}.  Cells in no object: {}.", readable(objects), readable(census.unknown_cells));
        ui.label(RichText::new(totals).small().weak());
        ui.spacing_mut().item_spacing.y = 1.0;
        let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        scroll.show_rows(ui, ROW_HEIGHT, census.tallies.len(), |ui, rows| {
            for tally in &census.tallies[rows] {
                let identity = &tally.identity;
                let last_visit = self.last_visit.as_ref().filter(|visit| visit.kind == tally.label());
                let name = format!("{} × {}", readable(tally.places.len()), identity.name.unwrap_or(identity.kind()));
                let row = Row {
                    subject: Subject { cells: &tally.shape, rule: &context.sandbox.world().rule },
                    name: &name,
                    detail: &detail(identity),
                    is_chosen: last_visit.is_some(),
                };
                let row = context.thumbnails.row(ui, row, context.sandbox.palette());
                if row.on_hover_text("Go to the next one").clicked() {
                    let index = last_visit.map_or(0, |visit| visit.index + 1) % tally.places.len();
                    self.last_visit = Some(Visit { kind: tally.label().into(), index });
                    context.act(Action::Visit(tally.places[index].clone()));
                }
            }
        });
    }
}

fn fate(ui: &mut Ui, context: &mut PanelContext) {
    if let Some(fate) = context.sandbox.explainer().fate() {
        let link = ui.link(fate.to_string()).on_hover_text("Go to that generation");
        context.act_on_click(link, Action::GoTo(fate.world.generation.clone()));
    } else {
        ui.weak("Not seen to settle so far.");
    }
    context.change_options(|options| {
        ui.checkbox(&mut options.pauses_when_settled, "Pause when it settles");
    });
}

/// What the object's name or kind does not already say.
fn detail(identity: &Identity) -> String {
    let pace = match identity.period {
        _ if identity.moves() => Some(identity.speed()),
        1 => None,
        period => Some(format!("period {period}")),
    };
    let parts =
        if identity.name.is_some() { [Some(identity.kind().into()), pace] } else { [pace, identity.apgcode.clone()] };
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
