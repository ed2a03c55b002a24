//! The search through all commands and shapes, and whatever the features offer.

use egui::{Align, Button, Key, Layout, Ui};

use crate::builtin::Query;
use crate::sandbox::Action;
use crate::shell::widgets::fitted_to_button;
use crate::shell::{Dialog, Findable, Intent, MainField, PanelContext, Shell};

const MAX_MATCHES: usize = 10;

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

/// Enter takes the first match, and Tab reaches the others.
pub fn dialog(_: &mut Shell) -> Dialog {
    let mut text = MainField::default();
    Dialog::page("Find a command", 420.0, move |ui, context| show(ui, context, &mut text))
}

fn show(ui: &mut Ui, context: &mut PanelContext, text: &mut MainField) {
    let field = text.show(ui, "A command, a shape or something to open", "");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let words = text.text.trim().to_lowercase();
    let mut matches = candidates(context);
    matches.retain(|candidate| fit(candidate.label, &words).is_some());
    matches.sort_by_cached_key(|candidate| fit(candidate.label, &words));
    let described = context.described_patterns();
    let by_words = Query::new(&words).find(described.iter().map(|findable| findable.about));
    let by_words = by_words.into_iter().take(MAX_MATCHES).map(|place| Candidate::from(described[place]));
    let is_new = |found: &Candidate| !matches.iter().any(|other| other.label.eq_ignore_ascii_case(found.label));
    matches.extend(by_words.filter(is_new).collect::<Vec<_>>());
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

fn candidates<'a>(context: &PanelContext<'a>) -> Vec<Candidate<'a>> {
    let mut all = Vec::new();
    for command in context.commands().into_iter().filter(|&command| context.allows(command)) {
        all.push(Candidate { label: command.label, note: context.keymap.text(command), intent: command.into() });
    }
    all.extend(context.findables().into_iter().map(Candidate::from));
    for (index, shape) in context.library.shapes().iter().enumerate() {
        all.push(Candidate { label: &shape.about.name, note: "shape".into(), intent: Action::PickShape(index).into() });
    }
    all
}

impl From<Findable> for Candidate<'_> {
    fn from(findable: Findable) -> Self {
        Self { label: &findable.about.name, note: findable.kind.into(), intent: findable.into() }
    }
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
