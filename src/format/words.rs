//! Picking words and numbers out of one line.

use std::str::FromStr;

use crate::pattern::Point;

/// Enough for any position on the plane. Longer numbers are slow to read.
const MAX_NUMBER_CHARS: usize = 620;

/// Whether a position would be read back.
pub fn is_writable(position: &Point) -> bool {
    [&position.x, &position.y].iter().all(|number| number.to_string().len() <= MAX_NUMBER_CHARS)
}

pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether the line is neither blank nor a `#` comment.
pub fn is_data(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

/// Whether the line has no symbols but these.
#[inline]
pub fn is_made_of(line: &str, symbols: &[u8]) -> bool {
    line.bytes().all(|byte| symbols.contains(&byte))
}

/// Two integers apart by white space, a comma or a semicolon, and nothing else.
pub fn integer_pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let mut next_integer = || words.next().filter(|word| word.len() <= MAX_NUMBER_CHARS)?.parse().ok();
    let first = next_integer()?;
    let second = next_integer()?;
    words.next().is_none().then_some((first, second))
}

/// Where a word of ASCII first stands in the text. It must begin with a symbol that has no case.
pub fn find_any_case(text: &str, word: &str) -> Option<usize> {
    let mut starts = text.match_indices(word.chars().next()?).map(|(at, _)| at);
    starts.find(|&at| strip_prefix_any_case(&text[at..], word).is_some())
}
