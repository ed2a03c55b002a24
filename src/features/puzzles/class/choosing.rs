//! The teacher picks puzzles, and gets one link to them.

use egui::{Button, ScrollArea, Ui};

use super::super::attempt::Attempt;
use super::super::class_comments::MAX_PUZZLES;
use super::super::course::{Track, course};
use super::super::puzzle::Puzzle;
use super::super::{MARK_ANSWERS, play};
use super::set;
use crate::format::Document;
use crate::number::shortened;
use crate::sandbox::{CopyReceipt, Request, Task};
use crate::shell::{Dialog, Intent, PanelContext, Shell, form};

struct Choosing {
    /// The teacher's own, and then the game's, each with its heading.
    puzzles: Vec<(&'static str, Document)>,
    /// Places in that list, in the order of picking.
    picked: Vec<usize>,
}

pub fn dialog(shell: &mut Shell) -> Dialog {
    let is_to_build = |document: &Document| {
        Puzzle::read(&document.about).is_some_and(|puzzle| puzzle.is_ok_and(|puzzle| puzzle.zone.is_some()))
    };
    let own = shell.tabs.all().iter().filter(|tab| Attempt::of(tab).is_some_and(|attempt| attempt.level().is_none()));
    let own = own.filter_map(play::hand_out).map(|document| ("Yours, from the open tabs", document));
    let built_in =
        course().iter().filter(|level| level.track == Track::Puzzles).map(|level| (level.chapter, level.unsolved()));
    let puzzles = own.chain(built_in).filter(|(_, document)| is_to_build(document)).collect();
    let mut choosing = Choosing { puzzles, picked: Vec::new() };
    Dialog::form("Puzzles for a class", 620.0, move |ui, context| choosing.show(ui, context))
}

impl Choosing {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.label("Pick puzzles in the order that the class is to get them.");
        let height = (ui.ctx().content_rect().bottom() - ui.cursor().top() - 120.0).max(60.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| self.list(ui));
        let picked: Vec<Document> = self.picked.iter().map(|&place| self.puzzles[place].1.clone()).collect();
        let copying = (!picked.is_empty()).then(|| Intent::call(move |shell| copy_link(shell, picked)));
        form::buttons_and_more(ui, context, "Copy link", copying, |ui, context| {
            if ui.button("Mark answers").clicked() {
                context.close_dialog_and(MARK_ANSWERS);
            }
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        let places: Vec<usize> = (0..self.puzzles.len()).collect();
        for chapter in places.chunk_by(|&one, &other| self.puzzles[one].0 == self.puzzles[other].0) {
            ui.weak(self.puzzles[chapter[0]].0);
            ui.horizontal_wrapped(|ui| {
                for &place in chapter {
                    let turn = self.picked.iter().position(|&each| each == place);
                    let name = shortened(&self.puzzles[place].1.about.name, 30);
                    let words = turn.map_or(name.to_string(), |turn| format!("{}. {name}", turn + 1));
                    let has_room = turn.is_some() || self.picked.len() < MAX_PUZZLES;
                    if ui.add_enabled(has_room, Button::new(words).selected(turn.is_some())).clicked() {
                        match turn {
                            Some(turn) => _ = self.picked.remove(turn),
                            None => self.picked.push(place),
                        }
                    }
                }
            });
        }
    }
}

fn copy_link(shell: &mut Shell, puzzles: Vec<Document>) {
    let site = shell.site();
    shell.copy(Task::new("Making the link", async move |pace| {
        let news = format!(
            "Link copied. Puzzles in it: {}. When answers come back, choose Puzzles > For a class > Mark answers.",
            puzzles.len()
        );
        Ok(Request::Copy(site + &set::link_to(puzzles, pace).await?, CopyReceipt::Tell(news)))
    }));
}
