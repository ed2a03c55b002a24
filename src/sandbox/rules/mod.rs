//! The rule files that the player has opened, and the rules that the game suggests.

mod gallery;
mod surprise;

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::action::{OpenAs, Source};
use crate::rule::{Rule, RuleBook};
pub use gallery::{Card, GALLERY, speed_factor, start_of, view_of};
pub use surprise::surprise;

/// Where rules come from while the game runs.
pub struct Rules {
    book: RuleBook,
    /// Texts by their file names. The book shares them, so that a pattern that is dropped along with its rule file
    /// finds it even though its reading was planned first.
    opened: Arc<Mutex<FxHashMap<String, String>>>,
    waiting: Option<Waiting>,
}

/// The last pattern that did not open for lack of its rule file.
struct Waiting {
    rule: String,
    source: Source,
    purpose: OpenAs,
}

impl Rules {
    pub(super) fn new(installed: &RuleBook) -> Self {
        let opened = Arc::<Mutex<FxHashMap<String, String>>>::default();
        let source = opened.clone();
        let mut book = installed.with_source(Arc::new(move |name| source.lock().ok()?.get(name).cloned()));
        book.advice = "open that file, or drop it here";
        Self { book, opened, waiting: None }
    }

    pub(super) fn book(&self) -> &RuleBook {
        &self.book
    }

    pub(super) fn wait_for(&mut self, rule: String, source: Source, purpose: OpenAs) {
        self.waiting = Some(Waiting { rule, source, purpose });
    }

    /// Keeps the files of these rules. Gives the pattern that was waiting for one of them.
    pub(super) fn learn<'a>(&mut self, rules: impl Iterator<Item = &'a Rule>) -> Option<(Source, OpenAs)> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let mut ready = None;
        for rule in rules {
            let name = rule.to_string();
            opened.extend(rule.definition().map(|text| (format!("{name}.rule"), text.into())));
            ready = ready.or(self.waiting.take_if(|waiting| waiting.rule == name));
        }
        ready.map(|Waiting { source, purpose, .. }| (source, purpose))
    }
}

#[cfg(test)]
mod tests;
