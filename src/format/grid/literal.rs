//! Lists as Python, numpy, C, Java and MATLAB write them, turned into the values of JSON.

use serde_json::{Map, Value};

use super::error::GridError;

const MAX_DEPTH: usize = 8;

/// The ways to see the text as one value: as an object of all that it assigns, and as a list of all that stands in
/// brackets, since what is printed row by row has none around the whole.
pub fn parse(text: &str) -> Result<Vec<Value>, GridError> {
    let mut reader = Reader { rest: text };
    let mut lists = Vec::new();
    let mut named = Vec::new();
    let [mut last_word, mut name] = [""; 2];
    while let Some(token) = reader.token(Quotes::Ignored) {
        match token {
            Token::Word(word) => last_word = word,
            Token::Names => name = last_word,
            Token::Open(bracket) => {
                let Some(list) = reader.group(bracket, 0)? else { return Ok(Vec::new()) };
                named.push(Value::from_iter([(name, list.clone())]));
                lists.push(list);
            }
            Token::Close => return Ok(Vec::new()),
            Token::RowEnd | Token::LineEnd => {}
        }
    }
    let assigned = text.lines().filter_map(|line| {
        let (name, value) = line.split_once('=')?;
        let value = value.trim().trim_end_matches(';').trim_matches(['"', '\'']);
        let is_single = !value.is_empty() && (!value.contains(['[', '{', '(']) || name.to_lowercase().contains("rule"));
        is_single.then_some((name.split_whitespace().last()?, Value::from(value)))
    });
    let with_facts = |cells: Vec<Value>| Value::from_iter(assigned.clone().chain([("cells", cells.into())]));
    Ok(vec![with_facts(named), with_facts(lists)])
}

enum Token<'a> {
    /// With the symbol that it opens with.
    Open(char),
    Close,
    /// A colon or an equals sign.
    Names,
    /// MATLAB's semicolon.
    RowEnd,
    LineEnd,
    Word(&'a str),
}

/// Outside brackets, a quote is more likely an apostrophe.
#[derive(PartialEq)]
enum Quotes {
    Ignored,
    MakeStrings,
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn token(&mut self, quotes: Quotes) -> Option<Token<'a>> {
        self.rest = self.rest.trim_start_matches([' ', '\t', ',']);
        if self.rest.starts_with("//") || self.rest.starts_with("# ") || self.rest.starts_with("% ") {
            self.rest = &self.rest[self.rest.find('\n')?..];
        }
        let first = self.rest.chars().next()?;
        let after = &self.rest[first.len_utf8()..];
        let (token, rest) = match first {
            '[' | '{' | '(' => (Token::Open(first), after),
            ']' | '}' | ')' => (Token::Close, after),
            ':' | '=' => (Token::Names, after),
            ';' => (Token::RowEnd, after),
            '\n' => (Token::LineEnd, after),
            '"' | '\'' if quotes == Quotes::MakeStrings => {
                let (word, rest) = after.split_once(first)?;
                (Token::Word(word), rest)
            }
            _ => {
                let (word, rest) = self
                    .rest
                    .split_at(self.rest.find(|each| " \t\n,;:=[]{}()".contains(each)).unwrap_or(self.rest.len()));
                (Token::Word(word), rest)
            }
        };
        self.rest = rest;
        Some(token)
    }

    /// Reads up to the closing bracket. `depth` counts the brackets around it.
    fn group(&mut self, bracket: char, depth: usize) -> Result<Option<Value>, GridError> {
        if depth == MAX_DEPTH {
            return Ok(None);
        }
        let mut group = Group::default();
        loop {
            match self.token(Quotes::MakeStrings).ok_or(GridError::Unclosed)? {
                Token::Close => return Ok(Some(group.finish(bracket, depth))),
                Token::Word("...") => return Err(GridError::Shortened),
                // The name of a type, as in `array([0, 1])` and `Point(2, 3)`.
                Token::Word(_) if self.rest.starts_with('(') => {}
                Token::Word(word) => group.push(word.into()),
                Token::Names => group.key = group.items.pop().and_then(|key| key.as_str().map(String::from)),
                Token::RowEnd => {
                    group.has_semicolons = true;
                    group.row_ends.push(group.items.len());
                }
                Token::LineEnd => group.row_ends.push(group.items.len()),
                Token::Open(inner) => {
                    let Some(list) = self.group(inner, depth + 1)? else { return Ok(None) };
                    group.push(list);
                }
            }
        }
    }
}

/// What stands in one pair of brackets.
#[derive(Default)]
struct Group {
    items: Vec<Value>,
    named: Map<String, Value>,
    /// The name of the next item.
    key: Option<String>,
    /// How many items came before each semicolon or line end.
    row_ends: Vec<usize>,
    has_semicolons: bool,
}

impl Group {
    fn push(&mut self, item: Value) {
        match self.key.take() {
            Some(key) => drop(self.named.insert(key, item)),
            None => self.items.push(item),
        }
    }

    fn finish(mut self, bracket: char, depth: usize) -> Value {
        if self.items.is_empty() && !self.named.is_empty() {
            return self.named.into();
        }
        if bracket == '(' && self.items.len() == 1 {
            return self.items.swap_remove(0);
        }
        let starts = std::iter::once(0).chain(self.row_ends.iter().copied());
        let ends = self.row_ends.iter().copied().chain([self.items.len()]);
        let rows: Vec<&[Value]> = starts
            .zip(ends)
            .filter_map(|(start, end)| self.items.get(start..end))
            .filter(|row| !row.is_empty())
            .collect();
        // A flat list may be laid out as its rows. numpy breaks the long rows of a list in a list anywhere.
        let is_laid_out = depth == 0 && rows.iter().all(|row| row.len() > 1 && row.len() == rows[0].len());
        if rows.len() > 1 && self.items.iter().all(Value::is_string) && (self.has_semicolons || is_laid_out) {
            return rows.into();
        }
        self.items.into()
    }
}
