//! A line of a grid, before it is split.

/// The upright lines of a box or a table.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// A line that may be a row.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// In the file. The rows of a program's list have none.
    pub number: Option<usize>,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '"')
}
