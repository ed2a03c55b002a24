//! The list of puzzles or of lessons, by chapter, with the best scores.

use bevy_egui::egui::{RichText, Ui};

use crate::app::commands::PanelCommand;
use crate::app::ui::context::PanelContext;
use crate::app::ui::fonts::icons;
use crate::app::ui::thumbnail::{Row, Subject};
use crate::app::ui::widgets;
use crate::sandbox::Action;
use crate::sandbox::puzzles::{Level, Track, course};

const LEAST_COLUMN_WIDTH: f32 = 230.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext, track: Track) {
    let scores = &context.sandbox.options().scores;
    let levels: Vec<usize> = (0..course().len()).filter(|&index| course()[index].track == track).collect();
    let is_done = |index: &usize| scores.contains_key(&course()[*index].key);
    let next = levels.iter().copied().find(|index| !is_done(index));
    widgets::row_from_right(ui, |ui| {
        if track == Track::Puzzles && ui.button("Make a puzzle").clicked() {
            context.close_dialog();
            // The command would close a maker that is open.
            if !context.is_on(PanelCommand::MakePuzzle) {
                context.act(PanelCommand::MakePuzzle);
            }
        }
        let done = levels.iter().filter(|index| is_done(index)).count();
        widgets::rest_of_row(ui, |ui| ui.weak(format!("{done} of {} done", levels.len())));
    });
    let columns = (ui.available_width() / LEAST_COLUMN_WIDTH).max(1.0) as usize;
    for chapter in levels.chunk_by(|&one, &other| course()[one].chapter == course()[other].chapter) {
        ui.label(RichText::new(course()[chapter[0]].chapter).strong());
        for line in chapter.chunks(columns) {
            ui.columns(columns, |places| {
                for (ui, &index) in places.iter_mut().zip(line) {
                    let level = &course()[index];
                    let row = Row {
                        subject: Subject { cells: &level.puzzle.fixed, rule: &level.solved.world.rule },
                        name: level.title(),
                        detail: &detail(level, scores.get(&level.key).copied()),
                        is_chosen: next == Some(index),
                    };
                    if context.thumbnails.row(ui, row, context.sandbox.options().board_palette()).clicked() {
                        context.close_dialog_and(Action::OpenLevel(index));
                    }
                }
            });
        }
    }
}

fn detail(Level { puzzle, track, .. }: &Level, best: Option<u32>) -> String {
    match (best, puzzle.budget) {
        (Some(_), _) if *track == Track::Lessons => format!("{} Done", icons::CHECK_CIRCLE),
        (Some(best), _) => {
            let is_best_known = puzzle.par.is_some_and(|par| best <= par);
            format!(
                "{} Solved with {}",
                if is_best_known { icons::STAR } else { icons::CHECK_CIRCLE },
                puzzle.counted(best)
            )
        }
        (None, Some(budget)) => format!("Up to {}", puzzle.counted(budget)),
        (None, None) => "A question".into(),
    }
}
