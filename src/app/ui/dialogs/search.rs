//! The search through all commands, wonders, puzzles, lessons and shapes.

use bevy_egui::egui::{Align, Button, Key, Layout, Ui};

use super::form::MainField;
use crate::app::commands::AnyCommand;
use crate::app::intent::Intent;
use crate::app::ui::context::PanelContext;
use crate::app::ui::widgets::fitted_to_button;
use crate::builtin::{Query, catalogue};
use crate::sandbox::Action;
use crate::sandbox::explore::wonders;
use crate::sandbox::puzzles::{Track, course};

const MAX_MATCHES: usize = 10;

/// Enter takes the first match, and Tab reaches the others.
#[derive(Default)]
pub struct Search {
    words: MainField,
}

/// Something that can be found.
struct Candidate<'a> {
    label: &'a str,
    /// Its shortcut, or what kind of thing it is.
    note: String,
    intent: Intent,
}

/// How well a label matches, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Start,
    Within,
    /// It has all the words, but apart or in another order.
    Scattered,
}

impl Search {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let field = self.words.show(ui, "Command, wonder, puzzle or shape", "");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let words = self.words.text.trim().to_lowercase();
        let mut matches = candidates(context);
        matches.retain(|candidate| fit(candidate.label, &words).is_some());
        matches.sort_by_cached_key(|candidate| fit(candidate.label, &words));
        let by_words = described(&Query::new(&words));
        let is_new = |found: &Candidate| !matches.iter().any(|other| other.label.eq_ignore_ascii_case(found.label));
        matches.extend(by_words.into_iter().filter(is_new).collect::<Vec<_>>());
        if matches.is_empty() {
            ui.weak("Nothing has those words.");
        }
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, found) in matches.into_iter().take(MAX_MATCHES).enumerate() {
                let is_first = index == 0;
                let label = fitted_to_button(ui, found.label, &found.note);
                let button = Button::new(label).shortcut_text(found.note).frame_when_inactive(is_first);
                if ui.add(button.truncate()).clicked() || (is_entered && is_first) {
                    context.close_dialog_and(found.intent);
                }
            }
        });
    }
}

fn candidates<'a>(context: &PanelContext<'a>) -> Vec<Candidate<'a>> {
    let mut all = Vec::new();
    for command in AnyCommand::all().filter(|&command| context.allows(command)) {
        all.push(Candidate { label: command.label(), note: context.keymap.text(command), intent: command.into() });
    }
    let mut add =
        |label, kind: &str, action: Action| all.push(Candidate { label, note: kind.into(), intent: action.into() });
    for (index, wonder) in wonders() {
        add(wonder.title(), "wonder", Action::OpenWonder(index));
    }
    for (index, level) in course().iter().enumerate() {
        add(level.title(), if level.track == Track::Lessons { "lesson" } else { "puzzle" }, Action::OpenLevel(index));
    }
    for (index, shape) in context.sandbox.library().shapes().iter().enumerate() {
        add(&shape.about.name, "shape", Action::PickShape(index));
    }
    all
}

/// The wonders and the catalogue's objects that the words describe.
fn described(query: &Query) -> Vec<Candidate<'static>> {
    let wonders = wonders().map(|(index, wonder)| (&wonder.listing, "wonder", Action::OpenWonder(index)));
    let objects = catalogue::documents().iter().enumerate();
    let all: Vec<_> =
        wonders.chain(objects.map(|(index, object)| (&object.about, "shape", Action::PickObject(index)))).collect();
    let found =
        query.find(all.iter().map(|(about, ..)| *about)).into_iter().take(MAX_MATCHES).map(|place| all[place].clone());
    found
        .map(|(about, kind, action)| Candidate { label: &about.name, note: kind.into(), intent: action.into() })
        .collect()
}

fn fit(label: &str, words: &str) -> Option<Fit> {
    let label = label.to_lowercase();
    match label.find(words) {
        Some(0) if label.trim_end_matches('…') == words => Some(Fit::Whole),
        Some(0) => Some(Fit::Start),
        Some(_) => Some(Fit::Within),
        None => words.split_whitespace().all(|word| label.contains(word)).then_some(Fit::Scattered),
    }
}
