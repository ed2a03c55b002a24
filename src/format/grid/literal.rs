//! Lists as Python, numpy, C, Java and MATLAB write them, turned into the values of JSON.

use serde_json::{Map, Value};

use super::error::GridError;

const MAX_DEPTH: usize = 8;
const QUOTES: [char; 2] = ['"', '\''];

/// The ways to see the text as one value: as an object of all that it assigns, and as a list of all that stands in
/// brackets, since what is printed row by row has none around the whole.
pub fn parse(text: &str) -> Result<Vec<Value>, GridError> {
    let mut rest = text;
    let [mut named, mut lists] = [Vec::new(), Vec::new()];
    let mut callers = Vec::new();
    let [mut last_word, mut name] = [""; 2];
    // Outside brackets, a quote is more likely an apostrophe.
    while let Some(token) = next_token(&mut rest, &[]) {
        match token {
            ":" | "=" => name = last_word,
            "[" | "{" | "(" => {
                let is_call = token == "(" && text[..text.len() - rest.len() - 1].ends_with(char::is_alphanumeric);
                callers.push(Some(last_word).filter(|_| is_call && !rest.starts_with('[')));
                let Some(list) = group(&mut rest, token, 0)? else { return Ok(Vec::new()) };
                named.push(Value::from_iter([(name, list.clone())]));
                lists.push(list);
            }
            "]" | "}" | ")" => return Ok(Vec::new()),
            ";" | "\n" => {}
            word => last_word = word,
        }
    }
    // A call's arguments are cells only in a series such as `Point(2, 3)`, and not in a program.
    if matches!(callers[..], [Some(_)]) || callers.windows(2).any(|pair| pair[0] != pair[1]) {
        lists.clear();
    }
    let assigned = text.lines().filter_map(|line| {
        let (name, value) = line.split_once('=')?;
        let value = value.trim().trim_end_matches(';').trim_matches(QUOTES);
        let is_single = !value.is_empty() && (!value.contains(['[', '{', '(']) || name.to_lowercase().contains("rule"));
        is_single.then_some((name.split_whitespace().last()?, Value::from(value)))
    });
    let with_facts = |cells: Vec<Value>| Value::from_iter(assigned.clone().chain([("cells", cells.into())]));
    Ok(vec![with_facts(named), with_facts(lists)])
}

/// Takes a word, a string with its quotes, a line end or one mark of punctuation.
fn next_token<'a>(rest: &mut &'a str, quotes: &[char]) -> Option<&'a str> {
    *rest = rest.trim_start_matches([' ', '\t', ',']);
    if ["//", "# ", "% "].iter().any(|mark| rest.starts_with(mark)) {
        *rest = &rest[rest.find('\n')?..];
    }
    let length = match rest.chars().next()? {
        quote if quotes.contains(&quote) => rest[1..].find(quote)? + 2,
        _ => rest.find(|each| " \t\n,;:=[]{}()".contains(each)).unwrap_or(rest.len()).max(1),
    };
    let token;
    (token, *rest) = rest.split_at(length);
    Some(token)
}

/// Reads up to the closing bracket. `depth` counts the brackets around it.
fn group(rest: &mut &str, bracket: &str, depth: usize) -> Result<Option<Value>, GridError> {
    let mut rows = vec![Vec::<Value>::new()];
    let mut named = Map::new();
    let mut key = None;
    let mut has_semicolons = false;
    loop {
        let row = rows.len() - 1;
        let item = match next_token(rest, &QUOTES).ok_or(GridError::Unclosed)? {
            "]" | "}" | ")" => break,
            "..." => return Err(GridError::Shortened),
            "[" | "{" | "(" if depth + 1 == MAX_DEPTH => return Ok(None),
            inner @ ("[" | "{" | "(") => group(rest, inner, depth + 1)?,
            ":" | "=" => {
                key = rows[row].pop().and_then(|key| key.as_str().map(String::from));
                continue;
            }
            end @ (";" | "\n") => {
                has_semicolons |= end == ";";
                rows.push(Vec::new());
                continue;
            }
            // The name of a type, as in `array([0, 1])` and `Point(2, 3)`.
            _ if rest.starts_with('(') => continue,
            word => Some(word.trim_matches(QUOTES).into()),
        };
        let Some(item) = item else { return Ok(None) };
        match key.take() {
            Some(key) => drop(named.insert(key, item)),
            None => rows[row].push(item),
        }
    }
    rows.retain(|row| !row.is_empty());
    // A flat list may be laid out as its rows. numpy breaks the long rows of a list in a list anywhere.
    let is_laid_out = depth == 0 && rows.iter().all(|row| row.len() > 1 && row.len() == rows[0].len());
    let has_rows = rows.len() > 1 && rows.iter().flatten().all(Value::is_string) && (has_semicolons || is_laid_out);
    Ok(Some(match &mut rows[..] {
        [] if !named.is_empty() => named.into(),
        [row] if bracket == "(" && row.len() == 1 => row.swap_remove(0),
        _ if has_rows => rows.into(),
        _ => rows.into_iter().flatten().collect(),
    }))
}
