//! Run-length encoding, with Golly's `#CXRLE` position and generation.

mod body;
mod plain;
mod repair;
mod writer;

use dashu_int::IBig;

use super::draft::{Draft, MAX_SETTING_BYTES};
use super::error::{Cause, Excerpt, ReadError, SyntaxError};
use super::script::ScriptLines;
use super::spec::{Losses, Spec};
use super::text::Lines;
use super::words::{integer_pair, is_data, is_made_of, strip_prefix_any_case};
use super::{About, Reading};
use crate::pattern::{Pattern, Point};
use crate::rule::{Family, Rule, Topology};
pub use repair::repair;
pub use writer::{write, write_from_header};

pub const SPEC: Spec = Spec {
    extensions: &["rle"],
    description: "RLE, which most Life programs open.",
    is_text: true,
    holds_many: false,
    holds_generation: true,
    holds_states: true,
    losses: Losses::of_spelling,
};

/// Begins a line like `#CXRLE` that other programs take for a comment.
pub const OWN_EXTENSIONS: &str = "#CVIVARIUM";

/// What can be wrong with the header line.
#[derive(Debug, thiserror::Error)]
enum HeaderError {
    #[error("the header is longer than the limit of {MAX_SETTING_BYTES} characters")]
    TooLong,
    #[error("the header ends in {0}; expected \"rule = \" and a rule")]
    UnknownField(Excerpt),
}

impl SyntaxError for HeaderError {}

/// Whether the text has an `x = , y =` line. Without one, the cells begin at the first line that is no comment.
#[derive(Clone, Copy, PartialEq)]
pub enum Header {
    Present,
    Missing,
}

/// The header line, as far as its size.
struct SizeLine<'a> {
    /// The width and the height. They are only a hint, so one that cannot be a size counts as zero.
    size: [i64; 2],
    rest: &'a str,
}

/// The header line after its size.
struct HeaderEnd<'a> {
    rule: Option<&'a str>,
    /// Cells follow on the same line when a paste has lost its line ends.
    cells: &'a str,
    has_other_fields: bool,
}

/// What the lines before the cells say.
#[derive(Default)]
struct Preamble {
    position: Option<Point>,
    /// What labels count from, if not from the position.
    label_origin: Option<Point>,
    declared_size: [i64; 2],
    /// Whether the pattern stands in an email or a forum post, whose other lines are not its comments.
    is_in_prose: bool,
}

/// Quoted mail puts `>` before every line.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

/// The value of `key = value`, and all that follows it.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let text = text.trim_start_matches([' ', '\t', ',', ';']);
    let rest = strip_prefix_any_case(text, key)?;
    let value = rest.trim_start().strip_prefix('=')?;
    Some(value.trim_start())
}

/// Reads the size, if the line is a header.
fn split_header(line: &str) -> Option<SizeLine<'_>> {
    let mut rest = unquoted(line);
    let mut size = [0; 2];
    for (side, key) in size.iter_mut().zip(["x", "y"]) {
        let value = after_key(rest, key)?;
        let end = value.find(|each: char| !each.is_ascii_digit() && each != '-').unwrap_or(value.len());
        *side = value[..end].parse().unwrap_or(0);
        rest = &value[end..];
    }
    Some(SizeLine { size, rest })
}

pub fn is_header(line: &str) -> bool {
    split_header(line).is_some()
}

/// Where headers begin in the text, whether or not at the start of a line.
pub fn header_starts(text: &str) -> impl Iterator<Item = usize> {
    let before_signs = text.match_indices('=').map(|(at, _)| text[..at].trim_end_matches(' '));
    let starts = before_signs.filter_map(|before| Some(before.strip_suffix(['x', 'X'])?.len()));
    starts.filter(|&start| is_header(&text[start..]))
}

/// Whether the line could begin RLE that has no header, and could be nothing else.
pub fn is_bare_line(line: &str) -> bool {
    let data = line.split('!').next().unwrap_or_default();
    is_made_of(data, b"0123456789bo$") && data.contains('o') && (data.contains('$') || line.ends_with('!'))
}

/// Whether the text is RLE without a header, as opposed to a picture or prose.
pub async fn is_bare(lines: &Lines<'_>) -> bool {
    let mut lines = lines.clone();
    let mut has_mark = false;
    let mut has_row_end = false;
    let mut has_dead_cell = false;
    let mut has_live_cell = false;
    let mut filled_lines = 0;
    let mut script = ScriptLines::default();
    while let Some(line) = lines.find(|line| is_data(line) && !script.includes(line)).await {
        let end = line.find('!');
        let data = &line[..end.unwrap_or(line.len())];
        // Capitals are accepted only with the end mark or a row mark, which no word has.
        let symbols: &[u8] = if end.is_some() || data.contains('$') { b"bo$ \tBO" } else { b"bo$ \t" };
        if !data.bytes().all(|byte| byte.is_ascii_digit() || symbols.contains(&byte)) {
            return false;
        }
        // No count begins with 0, which a picture may use for its dead cells.
        has_mark |= end.is_some() || data.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
        has_row_end |= data.contains('$');
        has_dead_cell |= data.contains('b');
        has_live_cell |= data.contains(['o', 'O']);
        filled_lines += 1;
        if end.is_some() {
            break;
        }
    }
    // Several lines of just b and o are the rows of a picture.
    has_live_cell && (has_mark || (has_dead_cell && (has_row_end || filled_lines == 1)))
}

pub async fn read(mut lines: Lines<'_>, header: Header) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(&lines);
    let rule_file = split_definition(lines.rest);
    if let Some((pattern, definition)) = rule_file {
        draft.book = draft.book.with_definition(definition);
        lines.rest = pattern;
    }
    let preamble = read_preamble(&mut lines, header, &mut draft).await?;
    if let Some((_, definition)) = rule_file
        && draft.rule.definition().is_some_and(|kept| kept.contains(definition.trim()))
    {
        draft.account.keep(definition);
    }
    let is_closed = body::read(&mut lines, &mut draft).await?;
    let mut script = ScriptLines::default();
    while let Some(line) = lines.next_filled().await {
        if is_header(line) {
            draft.warn(format!("only the first pattern is read; another starts on line {}", lines.number));
            break;
        }
        if script.includes(strip_prefix_any_case(line, "#C").unwrap_or(line)) || !preamble.is_in_prose {
            draft.note(line, About::add_comment, strip_prefix_any_case(line, "#C").unwrap_or(line));
        }
    }

    let cells = draft.take_cells(lines.pace).await;
    let (width, height) = cells.bounds().and_then(|bounds| bounds.max.offset(1, 1).small()).unwrap_or_default();
    let [_, declared_height] = preamble.declared_size;
    if !is_closed && height < declared_height {
        draft.warn(format!("it may be cut off: it has no closing ! and only {height} of its {declared_height} rows"));
    }
    let by_size = || default_position(&cells, preamble.declared_size, [width, height], &draft.rule.topology);
    let position = preamble.position.unwrap_or_else(|| in_step(by_size(), &cells, &draft.rule));
    draft.corner = Some(preamble.label_origin.unwrap_or(position.clone()));
    Ok(draft.finish_with(&cells.translated(&position)))
}

/// The text before a rule file that follows the closing `!`, and that file.
pub fn split_definition(text: &str) -> Option<(&str, &str)> {
    let mut searched = 0;
    loop {
        // The cells have no @, so the search is as quick as one for a byte.
        let at = searched + text[searched..].find('@')?;
        let (before, rest) = text.split_at(at);
        searched = at + 1;
        if rest.starts_with("@RULE") && before.ends_with(['\n', '!']) {
            let line = before.rsplit('\n').next().unwrap_or_default();
            if !line.trim_start().starts_with('#') {
                return Some((before, rest));
            }
            searched = at + rest.find('\n')?;
        }
    }
}

/// Reads the comments and the header, and leaves `lines` at the first cell.
async fn read_preamble(lines: &mut Lines<'_>, header: Header, draft: &mut Draft) -> Result<Preamble, ReadError> {
    let mut preamble = Preamble::default();
    // Only the last rule counts, so an earlier one need not be valid.
    let mut last_rule = None;
    let mut rule_comment = "";
    let mut script = ScriptLines::default();
    loop {
        let before = lines.clone();
        let Some(line) = lines.next().await.map(unquoted) else { break };
        if let Some(fields) = strip_prefix_any_case(line, "#CXRLE").or(line.strip_prefix(OWN_EXTENSIONS)) {
            if read_extensions(fields, draft, &mut preamble).map_err(|cause| lines.error(cause))? {
                draft.account.keep(line);
            }
        } else if line.starts_with('#') {
            if let Some(rule) = read_comment(line, draft) {
                rule_comment = line;
                last_rule = Some((rule, lines.number));
            }
        } else if let Some(SizeLine { size, rest }) = split_header(line) {
            preamble.declared_size = size;
            let HeaderEnd { rule, cells, has_other_fields } = split_rule(rest).map_err(|cause| lines.error(cause))?;
            if !has_other_fields {
                draft.account.keep(&line[..line.len() - cells.len()]);
            }
            if let Some(rule) = rule {
                rule_comment = "";
                last_rule = Some((rule, lines.number));
            }
            if !cells.is_empty() {
                lines.rest = &unquoted(before.rest)[line.len() - cells.len()..];
                lines.number = before.number;
            }
            break;
        } else if script.includes(line) {
            draft.note(line, About::add_comment, line);
        } else if !line.is_empty() {
            if header == Header::Missing {
                *lines = before;
                break;
            }
            preamble.is_in_prose = true;
        }
    }
    if let Some((rule, rule_line)) = last_rule {
        draft.set_rule(rule).map_err(|cause| ReadError::at(rule_line, cause))?;
        draft.account.keep(rule_comment);
    } else if let Some(rule) = &draft.book.stand_in {
        draft.rule = rule.clone();
    }
    Ok(preamble)
}

/// Returns the rule, if the comment gives one.
fn read_comment<'a>(line: &'a str, draft: &mut Draft) -> Option<&'a str> {
    let comment = &line[1..];
    let (letter, text) = comment.split_at_checked(1).unwrap_or_default();
    let is_tag = text.is_empty() || text.starts_with([' ', '\t']);
    match letter {
        // An offset from old programs, which Golly ignores too.
        "P" | "R" | "p" | "r" if integer_pair::<i64>(text).is_some() => {}
        "r" | "R" if is_tag && text.contains('/') => return Some(text),
        "r" if is_tag => return Some(text),
        "N" | "n" if is_tag => draft.note(line, About::add_name, text),
        "O" | "o" if is_tag => draft.note(line, About::add_author, text),
        "C" | "c" | "D" | "d" if is_tag => draft.note(line, About::add_comment, text),
        _ => draft.note(line, About::add_comment, comment),
    }
    None
}

/// Reads the position and the generation from a `#CXRLE` line. Says whether the line held nothing else.
fn read_extensions(fields: &str, draft: &mut Draft, preamble: &mut Preamble) -> Result<bool, Cause> {
    draft.count_setting(fields)?;
    let fields = fields.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let fields = fields.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
    let point = |value| {
        integer_pair::<IBig>(value).map(|(x, y)| Point { x, y }).ok_or_else(|| Cause::Position(Excerpt::of(value)))
    };
    let mut is_all_kept = true;
    for field in fields.split_whitespace() {
        match field.split_once('=') {
            Some(("pos" | "corner", value)) => is_all_kept &= preamble.position.replace(point(value)?).is_none(),
            Some(("labels", value)) => is_all_kept &= preamble.label_origin.replace(point(value)?).is_none(),
            Some(("gen", value)) => draft.set_generation(value)?,
            _ => is_all_kept = false,
        }
    }
    Ok(is_all_kept)
}

/// Finds the rule, and any cells after it, in what follows the header's size.
fn split_rule(rest: &str) -> Result<HeaderEnd<'_>, HeaderError> {
    let searched = &rest[..rest.floor_char_boundary(MAX_SETTING_BYTES)];
    let mut word_starts = searched.match_indices(' ').map(|(space, _)| space + 1);
    let cells_start = word_starts.find(|&start| starts_with_cells(&rest[start..]));
    let (fields, cells) = rest.split_at(cells_start.unwrap_or(rest.len()));
    if fields.len() > MAX_SETTING_BYTES {
        return Err(HeaderError::TooLong);
    }
    let commas = fields.match_indices(',').map(|(comma, _)| comma);
    let rule = std::iter::once(0).chain(commas).find_map(|start| after_key(&fields[start..], "rule"));
    // Anything else might be a mistyped rule, which must not run as Life.
    if rule.is_none() && !fields.split([',', ';']).all(is_harmless_field) {
        return Err(HeaderError::UnknownField(Excerpt::of(fields.trim_matches([' ', ',']))));
    }
    let rule = rule.map(|rule| rule.trim_end_matches([' ', ',', ';']));
    let has_other_fields = after_key(fields, "rule").is_none() && !is_made_of(fields, b" \t,;");
    Ok(HeaderEnd { rule, cells, has_other_fields })
}

/// Whether the first word is cells, as opposed to part of a rule.
fn starts_with_cells(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default();
    word.contains(['$', '!']) || (is_made_of(word, b"0123456789bo") && word.contains('o'))
}

/// Whether a header's field is empty, or one from old programs that can be ignored.
fn is_harmless_field(field: &str) -> bool {
    field.trim().is_empty() || ["h", "v", "gen"].iter().any(|key| after_key(field, key).is_some())
}

/// LifeViewer puts the corner at the bottom right of one of Margolus's blocks. Cells that fill their world stay put.
fn in_step(position: Point, cells: &Pattern, rule: &Rule) -> Point {
    let Family::Margolus(_) = rule.family() else { return position };
    let aligned = rule.aligned(&position);
    let beyond = &position + &(&position - &aligned);
    let fits = |corner: &Point| rule.topology.confine(&cells.translated(corner)).population() == cells.population();
    [aligned, beyond].into_iter().find(fits).unwrap_or(position)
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
    let stays_inside = placed.is_none_or(|bounds| topology.clip(&bounds) == Some(bounds));
    if stays_inside { centred(declared) } else { centred(extent) }
}
