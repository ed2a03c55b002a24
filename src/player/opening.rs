//! Reading what a page gives the player: a pattern file, or a link.

use crate::edition::IS_SMALL_PLAYER;
use crate::format::{self, Document};
use crate::job::Pace;
use crate::rule::RuleBook;
use crate::sandbox::{Camera, is_link, read_link};

pub struct Opened {
    pub document: Document,
    /// Only a link has one.
    pub camera: Option<Camera>,
    pub warnings: Vec<String>,
}

/// Of several patterns, it takes the first. The error is the cause, in words.
pub async fn open(bytes: &[u8], pace: &Pace) -> Result<Opened, String> {
    if let Some(link) = str::from_utf8(bytes).ok().filter(|text| is_link(text)) {
        let (document, camera) = read_link(link, pace).await.map_err(in_words)?;
        if IS_SMALL_PLAYER && document.about.has_rare_commands() {
            return Err(String::new());
        }
        return Ok(Opened { document, camera: Some(camera), warnings: Vec::new() });
    }
    let reading = format::read_in_detail(bytes, &RuleBook::default(), pace).await;
    let mut contents = reading.map_err(in_words)?.contents;

    // What it has skipped may be something that the full player reads.
    let is_in_doubt = !contents.warnings.is_empty() || contents.parts.iter().any(|part| part.outcome.is_err());
    if IS_SMALL_PLAYER && is_in_doubt {
        return Err(String::new());
    }
    let warnings = if IS_SMALL_PLAYER { Vec::new() } else { contents.all_warnings() };
    Ok(Opened { document: contents.documents.swap_remove(0), camera: None, warnings })
}

/// The small player's refusals are never shown, so it does without the words.
fn in_words(cause: impl ToString) -> String {
    if IS_SMALL_PLAYER { String::new() } else { cause.to_string() }
}
