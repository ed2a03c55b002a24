//! A pattern's name, author and comments.

use serde::{Deserialize, Serialize};

use super::words::strip_prefix_any_case;

/// Golly splits longer lines, and would read the rest of one as cells.
const MAX_LINE_CHARS: usize = 1000;
/// A longer line is truncated when it is read.
const MAX_LINE_BYTES: usize = 1 << 16;
const MAX_COMMENTS: usize = 100_000;
const NAME_LABEL: &str = "Name:";
const AUTHOR_LABEL: &str = "Author:";

/// What a file says about its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    pub name: String,
    pub author: String,
    pub comments: Vec<String>,
}

/// What begins each kind of line in a format's comments.
pub(super) struct CommentPrefixes<'a> {
    pub name: &'a str,
    pub author: &'a str,
    pub comment: &'a str,
}

impl CommentPrefixes<'static> {
    /// Those of RLE and macrocell.
    pub const GOLLY: Self = Self { name: "#N ", author: "#O ", comment: "#C " };
}

/// One line that is safe for a file and for a terminal: control characters become spaces.
pub fn printable(text: &str) -> String {
    let is_unsafe = |each: char| each.is_control() || matches!(each, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let start = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
    start.replace(is_unsafe, " ").trim_end().to_owned()
}

impl About {
    /// With a name and nothing else.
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

    /// Whether one more line of this text would be kept whole.
    pub(super) fn has_room_for(&self, text: &str) -> bool {
        self.comments.len() < MAX_COMMENTS && text.len() <= MAX_LINE_BYTES
    }

    /// For formats whose comments begin `Name:` or `Author:`.
    pub(super) fn add_labelled(&mut self, text: &str) {
        let line = text.strip_prefix(' ').unwrap_or(text);
        if let Some(name) = strip_prefix_any_case(line, NAME_LABEL) {
            self.add_name(name);
        } else if let Some(author) = strip_prefix_any_case(line, AUTHOR_LABEL) {
            self.add_author(author);
        } else {
            self.add_comment(text);
        }
    }

    /// Lines that begin with the name's, the author's and the comments' own marks.
    pub(super) fn lines(&self, marks: CommentPrefixes<'_>) -> String {
        let mut text = String::new();
        for (mark, words) in [(marks.name, &self.name), (marks.author, &self.author)] {
            for piece in short_lines(words) {
                push_line(&mut text, mark, piece);
            }
        }
        for comment in self.comments.iter().flat_map(|comment| comment.split('\n')) {
            if comment.is_empty() {
                push_line(&mut text, marks.comment, "");
            }
            for mut piece in short_lines(comment).map(String::from) {
                // An extra space keeps a comment from being read back as a label.
                if strip_prefix_any_case(&piece, NAME_LABEL).is_some()
                    || strip_prefix_any_case(&piece, AUTHOR_LABEL).is_some()
                {
                    piece.insert(0, ' ');
                }
                push_line(&mut text, marks.comment, &piece);
            }
        }
        text
    }

    /// Lines for a format that has one mark for all comments.
    pub(super) fn labelled_lines(&self, mark: &str) -> String {
        let name = format!("{mark}{NAME_LABEL} ");
        let author = format!("{mark}{AUTHOR_LABEL} ");
        self.lines(CommentPrefixes { name: &name, author: &author, comment: mark })
    }
}

/// Breaks between words where it can, since a command for LifeViewer may go on in the next line but a word may not.
fn short_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let limit = text.char_indices().nth(MAX_LINE_CHARS).map(|(at, _)| at);
        let end = limit.map_or(text.len(), |limit| text[..limit].rfind(' ').map_or(limit, |space| space + 1));
        let line;
        (line, text) = text.split_at(end);
        (!line.is_empty()).then_some(line)
    })
}

fn push_line(text: &mut String, mark: &str, words: &str) {
    let line = format!("{mark}{}", printable(words));
    text.push_str(line.trim_end());
    text.push('\n');
}
