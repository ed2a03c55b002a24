//! Life 1.05: pictures in blocks, each placed by a `#P` line.

use super::draft::Draft;
use super::plaintext::read_row;
use super::text::{Lines, integer_pair, quoted, strip_prefix_any_case};
use super::{Contents, ReadError};

pub async fn read(mut lines: Lines<'_>) -> Result<Contents, ReadError> {
    let (mut draft, mut corner) = (Draft::new(lines.budget), (0, 0));
    while let Some(line) = lines.next_filled().await {
        if let Some(position) = strip_prefix_any_case(line, "#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
        {
            let given = if position.is_empty() { Some((0, 0)) } else { integer_pair(position) };
            corner = given.ok_or_else(|| lines.error(format!("{} is not a position", quoted(position.trim()))))?;
        } else if line.starts_with('#') {
            read_comment(line, &mut draft).map_err(|cause| lines.error(cause))?;
        } else {
            read_row(line, corner, false, &mut draft).map_err(|cause| lines.error(cause))?;
            corner.1 = corner.1.saturating_add(1);
        }
    }
    draft.finish(lines.pace).await
}

/// The `#` lines that Life 1.05 and 1.06 share.
pub fn read_comment(line: &str, draft: &mut Draft) -> Result<(), String> {
    let (tag, text) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    match tag.to_ascii_uppercase().as_str() {
        "#LIFE" => {}
        "#N" if text.is_empty() => draft.set_rule("B3/S23")?,
        "#N" => draft.about.add_name(text),
        "#R" => draft.set_rule(text)?,
        "#D" | "#C" => draft.about.add_labelled(&line[2..]),
        _ => draft.about.add_comment(&line[1..]),
    }
    Ok(())
}
