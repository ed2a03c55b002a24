//! A few cells as RLE without a header, for the fields of other files.

use super::{Document, Format};
use crate::job::at_once;
use crate::pattern::Pattern;
use crate::world::World;

/// A rule that allows every state.
const ANY_STATES: &str = "/2/256";
/// The most that a snippet's letters and counts may add up to, so that reading it never stalls a frame.
const MAX_LENGTH: u64 = 1_000_000;

/// `None` if the text is not RLE, or is too long.
pub fn read(text: &str) -> Option<Pattern> {
    let counts = text.split(|each: char| !each.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let length = counts.map(|digits| digits.parse().unwrap_or(u64::MAX)).fold(text.len() as u64, u64::saturating_add);
    (length <= MAX_LENGTH && text.ends_with('!')).then_some(())?;
    let file = format!("x = 0, y = 0, rule = {ANY_STATES}\n{text}");
    let mut contents = at_once(async |pace| super::read(file.as_bytes(), pace).await).ok()?;
    Some(contents.documents.swap_remove(0).world.cells)
}

/// The lines of a small pattern's RLE, from its own top-left corner.
pub fn write(cells: &Pattern) -> Vec<String> {
    let rule = if cells.highest_state() > 1 { ANY_STATES.parse().unwrap_or_default() } else { Default::default() };
    let document =
        Document { world: World { cells: cells.at_origin(), rule, ..World::default() }, ..Document::default() };
    let written = at_once(async |pace| super::write(&[document], Format::Rle.into(), pace).await);
    let bytes = written.map(|written| written.bytes).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().skip(1).map(String::from).collect()
}
