//! A pattern's name, author and comments.

use serde::{Deserialize, Serialize};

/// Golly splits longer lines, and would read the rest of one as cells.
const MAX_LINE_CHARS: usize = 1000;
/// A line is cut here when it is read.
const MAX_LINE_BYTES: usize = 1 << 16;
const MAX_COMMENTS: usize = 100_000;
const NAME_LABEL: &str = "Name:";
const AUTHOR_LABEL: &str = "Author:";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    pub name: String,
    pub author: String,
    pub comments: Vec<String>,
}

/// One line that is safe for a file and for a terminal: control characters become spaces.
pub fn printable(text: &str) -> String {
    let is_unsafe = |each: char| each.is_control() || matches!(each, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text[..text.floor_char_boundary(MAX_LINE_BYTES)].replace(is_unsafe, " ").trim_end().to_owned()
}

impl About {
    pub fn named(name: &str) -> Self {
        Self { name: printable(name.trim()), ..Self::default() }
    }

    /// Takes the text after a comment mark. A second name or author is kept as a comment.
    pub(super) fn add_name(&mut self, text: &str) {
        if self.name.is_empty() { self.name = printable(text.trim()) } else { self.add_comment(text) }
    }

    pub(super) fn add_author(&mut self, text: &str) {
        if self.author.is_empty() { self.author = printable(text.trim()) } else { self.add_comment(text) }
    }

    pub(super) fn add_comment(&mut self, text: &str) {
        let is_leading_blank = self.comments.is_empty() && text.trim().is_empty();
        if self.comments.len() < MAX_COMMENTS && !is_leading_blank {
            self.comments.push(printable(text.strip_prefix(' ').unwrap_or(text)));
        }
    }

    /// For formats whose comments begin `Name:` or `Author:`.
    pub(super) fn add_labelled(&mut self, text: &str) {
        let line = text.strip_prefix(' ').unwrap_or(text);
        let after = |label: &str| super::text::strip_prefix_any_case(line, label);
        match (after(NAME_LABEL), after(AUTHOR_LABEL)) {
            (Some(name), _) => self.add_name(name),
            (_, Some(author)) => self.add_author(author),
            _ => self.add_comment(text),
        }
    }

    /// Lines that begin with the name's, the author's and the comments' own marks.
    pub(super) fn lines(&self, [name_mark, author_mark, comment_mark]: [&str; 3]) -> String {
        let mut text = String::new();
        let mut line =
            |mark: &str, words: &str| text += &format!("{}\n", format!("{mark}{}", printable(words)).trim_end());
        for (mark, words) in [(name_mark, &self.name), (author_mark, &self.author)] {
            if !words.is_empty() {
                line(mark, &words.chars().take(MAX_LINE_CHARS).collect::<String>());
            }
        }
        for comment in self.comments.iter().flat_map(|comment| comment.split('\n')) {
            let chars: Vec<char> = comment.chars().collect();
            for piece in chars.chunks(MAX_LINE_CHARS).map(String::from_iter).chain(chars.is_empty().then(String::new)) {
                // An extra space keeps a comment from being read back as a label.
                let is_labelled = |label| super::text::strip_prefix_any_case(&piece, label).is_some();
                let guard = if is_labelled(NAME_LABEL) || is_labelled(AUTHOR_LABEL) { " " } else { "" };
                line(comment_mark, &format!("{guard}{piece}"));
            }
        }
        text
    }

    pub(super) fn labelled_lines(&self, mark: &str) -> String {
        self.lines([&format!("{mark}{NAME_LABEL} "), &format!("{mark}{AUTHOR_LABEL} "), mark])
    }
}
