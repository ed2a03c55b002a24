//! The list of puzzles or of lessons, by chapter, with the best scores.

use egui::{RichText, Ui};

use super::course::{Level, Track, course};
use super::{FOR_A_CLASS, MAKE, play};
use crate::shell::{Dialog, Intent, PanelContext, Row, Subject, icons, widgets};

const LEAST_COLUMN_WIDTH: f32 = 230.0;

pub fn dialog(track: Track) -> Dialog {
    let title = if track == Track::Puzzles { "Puzzles" } else { "Lessons" };
    Dialog::page(title, 760.0, move |ui, context| show(ui, context, track))
}

fn show(ui: &mut Ui, context: &mut PanelContext, track: Track) {
    let scores = &context.options.scores;
    let levels: Vec<usize> = (0..course().len()).filter(|&index| course()[index].track == track).collect();
    let is_done = |index: &usize| scores.contains_key(&course()[*index].key);
    let next = levels.iter().copied().find(|index| !is_done(index));
    widgets::row_from_right(ui, |ui| {
        if track == Track::Puzzles && ui.button("Make a puzzle").clicked() {
            context.close_dialog();
            // The command would close a maker that is open.
            if !context.is_on(MAKE) {
                context.act(MAKE);
            }
        }
        if track == Track::Puzzles && ui.button("For a class").clicked() {
            context.close_dialog_and(FOR_A_CLASS);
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
                        subject: Subject { cells: &level.picture, rule: &level.solved.world.rule },
                        name: level.title(),
                        detail: &detail(level, scores.get(&level.key).copied()),
                        is_chosen: next == Some(index),
                    };
                    if context.thumbnails.row(ui, row, context.options.board_palette()).clicked() {
                        context.close_dialog_and(Intent::call(move |shell| play::open_level(shell, index)));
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
