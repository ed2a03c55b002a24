//! Tells formats apart by their content, since extensions lie.

use super::draft::Draft;
use super::error::{Cause, Excerpt, ReadError};
use super::rare::{unless_player, unless_small_player};
use super::text::Lines;
use super::words::{is_data, is_made_of, strip_prefix_any_case};
use super::{
    Answers, Reading, apgcode, grid, images, library, life105, life106, link, macrocell, mcell, plaintext, rle,
    rule_file, script,
};
use crate::rule::stated_name;

/// What a row of a bare picture is made of.
const PICTURE_SYMBOLS: &[u8] = b".*oO \t";
const LIBRARY_SYMBOLS: &[u8] = b".*oO$ \t";

const LINES_ABOVE_A_BOX: usize = 100;
/// A script's opening comment is no longer than this.
const LINES_ABOVE_IMPORTS: usize = 200;

/// Reads one pattern or library. The first line that is not blank chooses the reader, or else a header does.
pub async fn read(lines: Lines<'_>) -> Result<Reading, ReadError> {
    let first = lines.clone().next_filled().await.ok_or_else(|| ReadError::new(Cause::Empty))?;
    let start = lines.rest.trim_start().as_bytes();
    if images::is_text_bitmap(start) {
        return unless_player(images::read(start, Draft::new(&lines), lines.pace)).await;
    }
    if link::is_link(first) && !apgcode::is_code(first) && lines.rest.trim() == first {
        return unless_small_player(link::read(first, &lines)).await;
    }
    if let Some(name) = stated_name(first) {
        return rule_file::read(name, &lines);
    }
    let imports_golly = |line: &str| {
        ["import golly", "from golly", "import glife", "from glife"].iter().any(|start| line.starts_with(start))
    };
    if lines.rest.lines().take(LINES_ABOVE_IMPORTS).any(imports_golly) && !lines.any(rle::is_header).await {
        return Err(ReadError::new(Cause::Script));
    }
    let is_framed = lines.rest.lines().take(LINES_ABOVE_A_BOX).any(|line| line.trim_start().starts_with(grid::BARS));
    if is_framed && let Some(reading) = unless_small_player(grid::read_as(grid::Form::Framed, lines.clone())).await? {
        return Ok(reading);
    }
    if first.starts_with('|') {
        return unless_small_player(library::read(lines)).await;
    }
    if first.starts_with('!') && !lines.any(rle::is_header).await {
        // dblife has repeat counts, so its text cannot be a grid.
        return match plaintext::read(lines.clone()).await {
            Err(error) => match unless_small_player(grid::read(lines)).await {
                Ok(Some(reading)) => Ok(reading),
                Err(question) if question.question().is_some() => Err(question),
                _ => Err(error),
            },
            reading => reading,
        };
    }
    // A header decides the format, even if it stands further down in an email or a forum post.
    let mut probe = lines.clone();
    loop {
        let here = probe.clone();
        let Some(line) = probe.next().await.map(str::trim_start) else { break };
        let version = strip_prefix_any_case(line, "#Life").map(str::trim_start).unwrap_or_default();
        if rle::is_header(line) {
            return rle::read(lines, rle::Header::Present).await;
        } else if version.starts_with("1.05") {
            return unless_small_player(life105::read(here)).await;
        } else if version.starts_with("1.06") {
            return unless_small_player(life106::read(here)).await;
        } else if strip_prefix_any_case(line, "#MCell").is_some() {
            return unless_small_player(mcell::read(probe)).await;
        } else if strip_prefix_any_case(line, "[M2]").is_some() && macrocell::follows(&probe).await {
            return macrocell::read(line, probe).await;
        }
    }
    read_without_header(lines).await
}

/// Chooses a reader by what the lines are made of.
async fn read_without_header(mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let mut at_include = lines.clone();
    if at_include.find(life105::is_include).await.is_some() {
        return Err(at_include.error(life105::Include));
    }
    let mut at_data = lines.clone();
    let Some(first) = at_data.find(is_data).await else {
        return unless_small_player(grid::read(lines)).await?.ok_or(ReadError::new(Cause::OnlyComments));
    };
    if is_made_of(first, b".*oO") && lines.any(|line| line.starts_with("#P")).await {
        return unless_small_player(life105::read(lines)).await;
    }
    if apgcode::is_code(first) {
        return apgcode::read(first, at_data).await;
    }
    if rle::is_bare(&lines).await {
        return rle::read(lines, rle::Header::Missing).await;
    }
    // R names the rows and columns of a matrix in brackets.
    if lines.any(|line| line.starts_with("[,1]")).await
        && let Some(reading) = unless_small_player(grid::read(lines.clone())).await?
    {
        return Ok(reading);
    }
    let has_names = lines.any(|line| library::name(line).is_some() && !script::opens(line)).await;
    let has_shapes = has_names && lines.any(|line| !line.is_empty() && is_made_of(line, LIBRARY_SYMBOLS)).await;
    if has_shapes || lines.any(|line| line.starts_with('|')).await {
        return unless_small_player(library::read(lines)).await;
    }
    let is_picture = all_data(&lines, |line| line.starts_with('!') || is_made_of(line, PICTURE_SYMBOLS)).await;
    if !is_picture && let Some(reading) = unless_small_player(grid::read_lists(&lines)).await? {
        return Ok(reading);
    }
    if has_names {
        return unless_small_player(library::read(lines)).await;
    }
    let Answers { states, lines: named_lines, layout, .. } = lines.answers;
    let is_answered = !states.is_empty() || !named_lines.is_empty() || layout.is_some();
    if is_answered && let Some(reading) = unless_small_player(grid::read(lines.clone())).await? {
        return Ok(reading);
    }
    if !is_picture && unless_small_player(async { Ok(life106::is_bare(&lines).await) }).await? {
        return unless_small_player(life106::read_without_header(lines)).await;
    }

    if is_picture && is_plaintext(&lines).await {
        plaintext::read(lines).await
    } else if lines.rest.contains(['o', 'O', '*']) && lines.rest.contains('$') && is_shape(&lines).await {
        unless_small_player(library::read(lines)).await
    } else if let Some(reading) = unless_small_player(grid::read(lines.clone())).await? {
        Ok(reading)
    } else if is_picture {
        plaintext::read(lines).await
    } else {
        let at_fault = lines.find(|line| is_data(line) && !is_made_of(line, PICTURE_SYMBOLS)).await;
        Err(lines.error(Cause::UnknownFormat(Excerpt::of(at_fault.unwrap_or(first)))))
    }
}

/// Whether a picture in dots and Os has nothing of a spreadsheet, and no row that could pass for a comment.
async fn is_plaintext(lines: &Lines<'_>) -> bool {
    let is_hash_row = |line: &str| line.starts_with('#') && line.contains('.') && is_made_of(line, b"#.*oO ");
    let has_empty_field = |line: &str| line.contains("\t\t") && line.contains(".\t");
    let has_dots = lines.any(|line| is_data(line) && line.contains('.')).await;
    has_dots && !lines.any(|line| is_hash_row(line) || has_empty_field(line)).await
}

/// Whether the text is a nameless shape of a library.
async fn is_shape(lines: &Lines<'_>) -> bool {
    all_data(lines, |line| is_made_of(line, LIBRARY_SYMBOLS)).await
}

/// Whether every line of data is allowed.
async fn all_data(lines: &Lines<'_>, is_allowed: impl Fn(&str) -> bool) -> bool {
    !lines.any(|line| is_data(line) && !is_allowed(line)).await
}
