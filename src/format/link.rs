//! Links to other sites. One that carries its pattern or its seed is read, and nothing is ever fetched.

use percent_encoding::percent_decode_str;

use super::draft::Draft;
use super::error::{Cause, ReadError, SyntaxError};
use super::text::Lines;
use super::words::strip_prefix_any_case;
use super::{Reading, printable, rle};
use crate::pattern::{Pattern, Site};
use crate::soup::{Symmetry, UnknownSymmetry};

const PATTERN_ENDINGS: [&str; 8] = [".rle", ".cells", ".mc", ".lif", ".life", ".mcl", ".gz", ".zip"];

/// Why a link gives no pattern.
#[derive(Debug, thiserror::Error)]
enum LinkError {
    #[error("the link only points at a file; download {0} and open that")]
    File(String),
    #[error(
        "the link only points at a page of LifeWiki; download the RLE under \"Pattern files\" there, and open that"
    )]
    Wiki,
    #[error("the link holds no pattern; copy the RLE from its page, or download the pattern's file, and open that")]
    Page,
    #[error("the link's soup has a symmetry that is not known; {0}")]
    Symmetry(#[from] UnknownSymmetry),
}

impl SyntaxError for LinkError {}

/// Whether the line is an address on the web.
pub fn is_link(line: &str) -> bool {
    let line = line.trim_start_matches(['<', '"']);
    ["https://", "http://", "www.", "conwaylife.com/", "catagolue."]
        .iter()
        .any(|start| strip_prefix_any_case(line, start).is_some())
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

pub(super) async fn read(line: &str, lines: &Lines<'_>) -> Result<Reading, ReadError> {
    let address = line.trim_matches(['<', '>', '"']);
    let (path, query) = address.split_once(['?', '#']).unwrap_or((address, ""));
    let fields = || query.split(['&', '?', '#']).filter_map(|field| field.trim_start_matches("amp;").split_once('='));
    let field = |name: &str| fields().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    if let Some(cells) = field("rle") {
        // A form writes a space as a plus, which in a rule is a world's shift.
        let cells = decoded(&cells.replace('+', " "));
        let name = field("name").map(|name| format!("#N {}\n", printable(&decoded(&name.replace('+', " ")))));
        let rule = field("rule").map(|rule| format!("#r {}\n", printable(&decoded(rule))));
        let text = [name, rule, Some(cells)].into_iter().flatten().collect::<String>();
        let inner = Lines::new(&text, lines.budget, lines.book, lines.answers, lines.pace).await?;
        let header = if inner.any(rle::is_header).await { rle::Header::Present } else { rle::Header::Missing };
        let mut reading = rle::read(inner, header).await.map_err(ReadError::without_line)?;
        reading.contents.account.spoil();
        return Ok(reading);
    }
    if let Some((_, soup)) = path.split_once("/hashsoup/") {
        return read_soup(soup, Draft::new(lines)).map_err(ReadError::new);
    }
    let last_step = decoded(path.rsplit('/').next().unwrap_or_default());
    Err(ReadError::new(match last_step {
        name if PATTERN_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending)) => LinkError::File(name),
        _ if path.contains("conwaylife.com/wiki/") => LinkError::Wiki,
        _ => LinkError::Page,
    }))
}

/// Catagolue's `symmetry/seed/rule`.
fn read_soup(path: &str, mut draft: Draft) -> Result<Reading, Cause> {
    let steps: Vec<String> = path.split('/').map(decoded).collect();
    let [symmetry, seed, rest @ ..] = &steps[..] else { return Err(LinkError::Page.into()) };
    let symmetry: Symmetry = symmetry.parse().map_err(LinkError::from)?;
    if let Some(rule) = rest.first().filter(|rule| !rule.is_empty()) {
        draft.set_rule(rule)?;
    }
    draft.about.add_name(&format!("Soup {seed}"));
    let cells = symmetry.spread(&symmetry.block_of(seed), draft.rule.lattice());
    let sites: std::collections::BTreeSet<Site> = cells.into_iter().map(Site::from).collect();
    Ok(draft.finish_with(&Pattern::from_sites(sites)))
}
