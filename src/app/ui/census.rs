//! The census panel, and the run's fate.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::thumbnail::{ROW_HEIGHT, Thumbnails};
use super::widgets::{self, Player};
use crate::number::readable;
use crate::sandbox::Action;

/// The kind of object visited last, and which one of them.
#[derive(Default)]
pub struct Memory(Option<(String, usize)>);

pub fn show(ui: &mut Ui, player: &mut Player, Memory(visited): &mut Memory, thumbnails: &mut Thumbnails) {
    let sandbox = player.sandbox;
    if widgets::heading(ui, "Census") {
        player.act(Action::ShowSide(None));
    }
    match sandbox.fate() {
        Some(fate) => {
            let link = ui.link(fate.to_string()).on_hover_text("Go to that generation");
            player.act_if(link, Action::GoTo(fate.world.generation.clone()));
        }
        None => drop(ui.weak("Not seen to settle so far.")),
    }
    player.change_options(|options| drop(ui.checkbox(&mut options.pauses_when_settled, "Pause when it settles")));
    ui.separator();
    let census = match sandbox.census() {
        Some(Ok(census)) => census,
        Some(Err(reason)) => return drop(ui.label(format!("Unknown: {reason}."))),
        None => return drop(ui.weak("Counting…")),
    };
    let objects: usize = census.tallies.iter().map(|tally| tally.places.len()).sum();
    ui.label(
        RichText::new(format!(
            "Objects: {}.  Cells in no object: {}.",
            readable(objects),
            readable(census.unknown_cells)
        ))
        .small()
        .weak(),
    );
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        ROW_HEIGHT,
        census.tallies.len(),
        |ui, rows| {
            for tally in &census.tallies[rows] {
                let (identity, last) =
                    (&tally.identity, visited.as_ref().filter(|last| last.0 == tally.label()).map(|last| last.1));
                let pace = match identity.period {
                    _ if identity.moves() => Some(identity.speed()),
                    1 => None,
                    period => Some(format!("period {period}")),
                };
                let (title, details) = match identity.name {
                    Some(name) => (name, [Some(identity.kind().into()), pace]),
                    None => (identity.kind(), [pace, identity.apgcode.clone()]),
                };
                let name = format!("{} × {title}", readable(tally.places.len()));
                let detail = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
                let row = thumbnails.row(ui, &tally.shape, sandbox.palette(), [&name, &detail], last.is_some());
                if row.on_hover_text("Go to the next one").clicked() {
                    let next = last.map_or(0, |last| last + 1) % tally.places.len();
                    *visited = Some((tally.label().into(), next));
                    player.act(Action::Visit(tally.places[next].clone()));
                }
            }
        },
    );
}
