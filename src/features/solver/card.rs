//! The card above the board, which says how the search goes and has its buttons.

use egui::{Label, RichText, Ui};

use super::question::Question;
use super::search::{self, Search, Stage};
use crate::number::readable;
use crate::shell::{PanelContext, icons, widgets};

/// Further back, a search may take hours.
const OFFERED_GENERATIONS: [&str; 3] = ["1 generation back", "2 back", "3 back"];

/// Its words are at most so wide.
pub fn show(ui: &mut Ui, context: &mut PanelContext, search: &Search, width: f32) {
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.add_space(4.0);
        ui.add(Label::new(words(search)).wrap());
        ui.horizontal_wrapped(|ui| buttons(ui, context, search));
        ui.add_space(2.0);
    });
    if !matches!(search.stage, Stage::Working(_)) {
        context.call_on_click(widgets::icon_button(ui, icons::X, "Close the solver"), search::close);
    }
}

fn words(search: &Search) -> String {
    match &search.stage {
        Stage::Offered => "What came before? Find a past that turns into this.".into(),
        Stage::Working(_) => format!("{}…", search.question.activity()),
        Stage::Proposed { words, .. } | Stage::Failed { words, .. } => words.clone(),
    }
}

fn buttons(ui: &mut Ui, context: &mut PanelContext, search: &Search) {
    match &search.stage {
        Stage::Offered => {
            for (label, generations) in OFFERED_GENERATIONS.into_iter().zip(1..) {
                context.call_on_click(ui.button(label), move |shell| search::start(shell, Question::past(generations)));
            }
        }
        Stage::Working(work) => {
            context.call_on_click(ui.button("Stop"), search::stop);
            ui.add(
                Label::new(RichText::new(format!("{} dead ends", readable(work.effort.dead_ends()))).weak()).extend(),
            );
        }
        Stage::Proposed { .. } => {
            context.call_on_click(ui.add(widgets::main_button(ui, "Accept")), search::accept);
            context.call_on_click(ui.button("Another"), search::another);
        }
        Stage::Failed { may_widen: true, .. } => context.call_on_click(ui.button("Look wider"), search::look_wider),
        Stage::Failed { .. } => {}
    }
}
