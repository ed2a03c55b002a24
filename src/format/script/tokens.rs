//! The words between `[[` and `]]` in a pattern's comments.

use std::ops::Range;

/// The zero-width non-joiner. It is invisible, and separates characters that together would mean something to
/// LifeViewer.
const GUARD: char = '\u{200c}';

/// One word or quoted string. A script may go on over several comments.
#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// Where a token stands: in which comment, and at which bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub line: usize,
    pub bytes: Range<usize>,
}

impl Token<'_> {
    /// Such as `12`, `-.5` or `1/3`.
    pub fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        Some(decimal(above)? / decimal(below)?).filter(|number| number.is_finite())
    }

    /// What a quoted string says.
    pub fn string(&self) -> Option<String> {
        let inside = self.text.strip_prefix('"')?;
        let mut letters = inside.strip_suffix('"').unwrap_or(inside).chars().peekable();
        let mut text = String::new();
        while let Some(letter) = letters.next() {
            let escaped = letters.next_if(|&next| matches!((letter, next), ('\\', 'n' | '"' | '\\') | ('#', '#')));
            let is_guard = letter == GUARD && text.chars().next_back().is_none_or(|last| "\"\\# ".contains(last));
            if !is_guard {
                text.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(letter) });
            }
        }
        Some(text)
    }
}

/// `str::parse` would add 13 KB of tables to the small player. Up to 15 digits, this gives the same number.
fn decimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    (whole.len() + fraction.len() > 0).then_some(())?;
    let mut all = whole.chars().chain(fraction.chars());
    let size = all.try_fold(0.0, |size, digit| Some(size * 10.0 + f64::from(digit.to_digit(10)?)))?;
    let size = size / 10f64.powi(fraction.len() as i32) * 10f64.powi(exponent.parse().ok()?);
    Some(if digits.starts_with('-') { -size } else { size })
}

/// A string that LifeViewer shows as this text. It has no escapes but `\n` and `##`. It ends a string at any word that
/// ends in a quote, joins words by one space, and fills in `#G`, `#H`, `#I`, `#J` and `#P` even after `##`.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    if text.starts_with(|first: char| first.is_whitespace() && first != '\n') {
        quoted.push(GUARD);
    }
    let mut letters = text.chars().map(|each| if each.is_whitespace() && each != '\n' { ' ' } else { each }).peekable();
    while let Some(letter) = letters.next() {
        match (letter, letters.peek().copied()) {
            ('\n', _) => quoted += r"\n",
            ('"' | ' ', Some(' ')) | ('\\', None | Some('n' | '"' | '\\' | '\n')) | ('#', Some('G'..='J' | 'P')) => {
                quoted.extend([letter, GUARD]);
            }
            ('#', _) => quoted += "##",
            // Doubled, they could end the script for another reader.
            ('[' | ']', Some(next)) if next == letter => quoted.extend([letter, ' ']),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

pub fn tokens(comments: &[String]) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut is_in_script = false;
    for (line, comment) in comments.iter().enumerate() {
        let mut rest = if is_in_script || comment.contains("[[") { comment.trim_start() } else { "" };
        while !rest.is_empty() {
            let is_string = is_in_script && rest.starts_with('"');
            let length = if is_string { string_length(rest) } else { rest.find(char::is_whitespace) };
            let text = &rest[..length.unwrap_or(rest.len())];
            let start = comment.len() - rest.len();
            match text {
                "[[" => is_in_script = true,
                "]]" => is_in_script = false,
                _ if is_in_script => tokens.push(Token { text, span: Span { line, bytes: start..start + text.len() } }),
                _ => {}
            }
            rest = rest[text.len()..].trim_start();
        }
    }
    tokens
}

/// Up to and with the closing quote, which ends a word.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    for (at, letter) in text.char_indices() {
        if letter == '"' && !is_escaped && text[at + 1..].chars().next().is_none_or(char::is_whitespace) {
            return Some(at + 1);
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}

/// Whether the line begins a script. A list that numpy prints goes on with a number.
pub fn opens(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next() == Some("[[")
        && words.next().is_none_or(|word| {
            word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '"')
                && !["True", "False"].contains(&word)
        })
}

/// Tells the lines of a script that has no comment marks from those around it.
#[derive(Default)]
pub struct ScriptLines {
    is_open: bool,
}

impl ScriptLines {
    /// Takes each line in turn.
    pub fn includes(&mut self, line: &str) -> bool {
        let is_script = self.is_open || opens(line);
        self.is_open = is_script && line.split_whitespace().rfind(|word| ["[[", "]]"].contains(word)) != Some("]]");
        is_script
    }
}
