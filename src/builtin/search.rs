//! Finding shapes and wonders by name, kind, period, speed and plain words.

use crate::format::About;

/// A comment with this prefix lists extra search keywords for its pattern.
pub const WORDS_LABEL: &str = "Words: ";
/// Only a pattern's first few comments are searched.
const MAX_COMMENTS: usize = 6;

/// What was typed into a search box.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Query(Vec<String>);

/// In lower case, with "period 30" as the one word "p30".
fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['’', '\''], "");
    let mut words: Vec<String> = Vec::new();
    for word in text.split(|each: char| !each.is_alphanumeric() && each != '/').filter(|word| !word.is_empty()) {
        match words.last_mut().filter(|last| *last == "period" && word.parse::<u64>().is_ok()) {
            Some(last) => *last = format!("p{word}"),
            None => words.push(word.into()),
        }
    }
    words
}

/// A period or a speed must match whole, so that p3 does not find p30. A plural finds its singular.
fn matches(typed: &str, word: &str) -> bool {
    let is_measure =
        typed.ends_with(|last: char| last.is_ascii_digit()) && (typed.starts_with('p') || typed.contains('/'));
    word == typed || (!is_measure && (word.starts_with(typed) || typed.strip_suffix('s') == Some(word)))
}

impl Query {
    pub fn new(text: &str) -> Self {
        Self(words_of(text))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The indices of the patterns that match every word: an exact name first, then other names, then the rest.
    pub fn find<'a>(&self, all: impl IntoIterator<Item = &'a About>) -> Vec<usize> {
        let ranked = all.into_iter().enumerate().filter_map(|(place, about)| Some((self.rank(about)?, place)));
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, place)| place).collect()
    }

    fn rank(&self, about: &About) -> Option<u8> {
        let mut words = if self.is_empty() { Vec::new() } else { words_of(&about.name) };
        let has_all = |words: &[String]| self.0.iter().all(|typed| words.iter().any(|word| matches(typed, word)));
        if words == self.0 {
            return Some(0);
        }
        let name = about.name.to_lowercase();
        if has_all(&words) || self.0.iter().all(|typed| typed.chars().all(char::is_alphabetic) && name.contains(typed))
        {
            return Some(1);
        }
        for line in about.prose().take(MAX_COMMENTS).chain([&about.author]) {
            words.extend(words_of(line.strip_prefix(WORDS_LABEL).unwrap_or(line)));
        }
        has_all(&words).then_some(2)
    }
}
