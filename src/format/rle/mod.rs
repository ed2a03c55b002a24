//! Run-length encoding, with Golly's `#CXRLE` position and generation.

mod body;
mod writer;

use dashu_int::IBig;

use super::draft::{Draft, MAX_SETTING_BYTES};
use super::text::{Lines, integer_pair, quoted, strip_prefix_any_case};
use super::{Contents, ReadError};
use crate::pattern::{Pattern, Point};
use crate::rule::Topology;
pub use writer::write;

/// Quoted mail puts `>` before every line.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

/// The value of `key = value`, and all that follows it.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let text = text.trim_start_matches([' ', '\t', ',', ';']);
    Some(strip_prefix_any_case(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// The declared width and height, and the rest of the line. The size is only a hint, so one that
/// cannot be a size counts as zero.
fn split_header(line: &str) -> Option<([i64; 2], &str)> {
    let mut rest = unquoted(line);
    let mut size = [0; 2];
    for (side, key) in size.iter_mut().zip(["x", "y"]) {
        let value = after_key(rest, key)?;
        let end = value.find(|each: char| !each.is_ascii_digit() && each != '-').unwrap_or(value.len());
        (*side, rest) = (value[..end].parse().unwrap_or(0), &value[end..]);
    }
    Some((size, rest))
}

pub fn is_header(line: &str) -> bool {
    split_header(line).is_some()
}

/// Whether the text is RLE without a header, as opposed to a picture or prose.
pub async fn is_bare(lines: &Lines<'_>) -> bool {
    let (mut has_mark, mut has_cell, mut is_valid) = (false, false, true);
    let ends_it = |line: &str| {
        let (data, has_end) = line.split_once('!').map_or((line, false), |(data, _)| (data, true));
        if line.starts_with('#') {
            return false;
        }
        // Capitals are accepted only with the end mark or a row mark, which no word has.
        let symbols: &[u8] = if has_end || data.contains('$') { b"bo$ \tBO" } else { b"bo$ \t" };
        is_valid = data.bytes().all(|byte| byte.is_ascii_digit() || symbols.contains(&byte));
        has_mark |= has_end || data.bytes().any(|byte| byte.is_ascii_digit() || byte == b'b');
        has_cell |= data.contains(['o', 'O']);
        has_end || !is_valid
    };
    lines.any(ends_it).await;
    is_valid && has_mark && has_cell
}

pub async fn read(mut lines: Lines<'_>, has_header: bool) -> Result<Contents, ReadError> {
    let (mut draft, mut position, mut size, mut in_prose) = (Draft::new(lines.budget), None, [0; 2], false);
    let mut noted_rule = None;
    loop {
        let here = lines.clone();
        let Some(line) = lines.next().await.map(unquoted) else { break };
        if let Some(fields) = strip_prefix_any_case(line, "#CXRLE") {
            read_extensions(fields, &mut draft, &mut position).map_err(|cause| lines.error(cause))?;
        } else if let Some(comment) = line.strip_prefix('#') {
            noted_rule = read_comment(comment, &mut draft).map(|rule| (rule, lines.number)).or(noted_rule);
        } else if let Some((declared, rest)) = split_header(line) {
            size = declared;
            let (rule, data) = split_rule(rest).map_err(|cause| lines.error(cause))?;
            noted_rule = rule.map(|rule| (rule, lines.number)).or(noted_rule);
            if !data.is_empty() {
                let start =
                    here.rest.len() - here.rest.trim_start_matches([' ', '\t', '>']).len() + line.len() - data.len();
                (lines.rest, lines.number) = (&here.rest[start..], here.number);
            }
            break;
        } else if !has_header && !line.is_empty() {
            lines = here;
            break;
        } else {
            in_prose |= !line.is_empty();
        }
    }
    if let Some((rule, line)) = noted_rule {
        draft.set_rule(rule).map_err(|cause| ReadError::at(line, cause))?;
    }
    let has_end = body::read(&mut lines, &mut draft).await?;
    while let Some(line) = lines.next_filled().await {
        if is_header(line) {
            draft.warn(format!("only the first pattern is read; another starts on line {}", lines.number));
            break;
        } else if !in_prose {
            draft.about.add_comment(strip_prefix_any_case(line, "#C").unwrap_or(line));
        }
    }
    let cells = draft.take_cells(lines.pace).await;
    let extent = cells.bounds().and_then(|bounds| bounds.max.offset(1, 1).small()).unwrap_or_default();
    if !has_end && extent.1 < size[1] {
        draft.warn(format!("it may be cut off: it has no closing ! and only {} of its {} rows", extent.1, size[1]));
    }
    let position =
        position.unwrap_or_else(|| default_position(&cells, size, [extent.0, extent.1], &draft.rule.topology));
    Ok(draft.finish_with(&cells.translated(&position)))
}

/// Returns the rule, if the comment gives one.
fn read_comment<'a>(comment: &'a str, draft: &mut Draft) -> Option<&'a str> {
    let (letter, text) = comment.split_at_checked(1).unwrap_or_default();
    let is_tag = text.is_empty() || text.starts_with([' ', '\t']);
    match letter {
        // An offset from old programs, which Golly ignores too.
        "P" | "R" | "p" | "r" if integer_pair::<i64>(text).is_some() => {}
        "r" | "R" if is_tag && text.contains('/') => return Some(text),
        "r" if is_tag => return Some(text),
        "N" | "n" if is_tag => draft.about.add_name(text),
        "O" | "o" if is_tag => draft.about.add_author(text),
        "C" | "c" | "D" | "d" if is_tag => draft.about.add_comment(text),
        _ => draft.about.add_comment(comment),
    }
    None
}

fn read_extensions(fields: &str, draft: &mut Draft, position: &mut Option<Point>) -> Result<(), String> {
    draft.admit_setting(fields)?;
    let fields = fields.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let fields = fields.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
    for field in fields.split(' ') {
        if let Some(value) = field.strip_prefix("pos=") {
            let (x, y) = integer_pair::<IBig>(value).ok_or(format!("{} is not a position", quoted(value)))?;
            *position = Some(Point { x, y });
        } else if let Some(value) = field.strip_prefix("gen=") {
            draft.set_generation(value)?;
        }
    }
    Ok(())
}

/// The rule and any cells that follow it, as they do when a paste has lost its line ends.
fn split_rule(rest: &str) -> Result<(Option<&str>, &str), String> {
    let is_data = |word: &str| {
        word.contains(['$', '!']) || word.bytes().all(|byte| b"0123456789bo".contains(&byte)) && word.contains('o')
    };
    let words = rest[..rest.floor_char_boundary(MAX_SETTING_BYTES)].match_indices(' ').map(|(space, _)| space + 1);
    let data_start = words.into_iter().find(|&start| rest[start..].split(' ').next().is_some_and(is_data));
    let (fields, data) = rest.split_at(data_start.unwrap_or(rest.len()));
    if fields.len() > MAX_SETTING_BYTES {
        return Err(format!("the header is longer than the limit of {MAX_SETTING_BYTES} characters"));
    }
    let mut starts = std::iter::once(0).chain(fields.match_indices(',').map(|(comma, _)| comma));
    let rule = starts.find_map(|start| after_key(&fields[start..], "rule"));
    // Anything else might be a mistyped rule, which must not run as Life.
    let is_harmless =
        |field: &str| field.trim().is_empty() || ["h", "v", "gen"].iter().any(|key| after_key(field, key).is_some());
    match rule {
        None if !fields.split([',', ';']).all(is_harmless) => Err(format!(
            "the header ends in {}; expected \"rule = \" and a rule",
            quoted(fields.trim_matches([' ', ',']))
        )),
        _ => Ok((rule.map(|rule| rule.trim_end_matches([' ', ',', ';'])), data)),
    }
}

/// Golly's placing, except that a wrong declared size never pushes cells out of a world they fit.
fn default_position(cells: &Pattern, declared: [i64; 2], extent: [i64; 2], topology: &Topology) -> Point {
    if !topology.is_bounded() {
        return Point::ORIGIN;
    }
    let centred = |size: [i64; 2]| {
        let fits = (0..2).all(|axis| size[axis] > 0 && (topology.size[axis] == 0 || size[axis] <= topology.size[axis]));
        let [width, height] = if fits { size } else { topology.size };
        Point::new(-(width / 2), -(height / 2))
    };
    let placed = cells.bounds().map(|bounds| bounds.translated(&centred(declared)));
    centred(if placed.is_none_or(|bounds| topology.clip(&bounds) == Some(bounds)) { declared } else { extent })
}
