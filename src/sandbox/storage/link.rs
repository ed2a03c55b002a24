//! Links: `#v1.` or `#v2.` and then a record, compressed with zlib and spelled in URL-safe base64.

use std::io::{Read, Write};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;

use super::record::{self, Damage};
use crate::format::{Document, Format};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::Pattern;
use crate::sandbox::tab::Camera;

/// The second is only for the rules that the first did not have.
const VERSIONS: [&str; 2] = ["1", "2"];
/// Every current browser takes this many characters.
const MAX_LENGTH: usize = 60_000;
const MAX_UNPACKED: usize = 4 << 20;
const MOST_CELLS_FOR_RLE: u64 = 1_000_000;

/// Why a link cannot be made or opened.
#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("This pattern is too big for a link of {} characters", readable(MAX_LENGTH))]
    TooBigToWrite,
    #[error("it is not a Vivarium link")]
    NotALink,
    #[error("a newer Vivarium made it")]
    Newer,
    #[error("it is cut off or damaged. Copy the whole link and try again")]
    CutOff,
    #[error("it holds more than a link may")]
    TooBigToRead,
    #[error("it is damaged: {0}")]
    Damaged(#[from] Damage),
}

/// The two parts of a link's fragment.
struct Fragment<'a> {
    version: &'a str,
    payload: &'a str,
}

/// The text may be a link, only its fragment, or a sentence that has one. The payload runs on to the text's end.
fn fragment_of(text: &str) -> Option<Fragment<'_>> {
    text.match_indices("#v").find_map(|(at, mark)| {
        let (before, rest) = text.split_at(at);
        let digits = rest[mark.len()..].find(|each: char| !each.is_ascii_digit())?;
        let (version, rest) = rest[mark.len()..].split_at(digits);
        let payload = rest.strip_prefix('.').filter(|_| version.parse::<u32>().is_ok())?;
        let site = before.trim();
        let is_first = site.is_empty() || (site.contains("://") && !site.contains(char::is_whitespace));
        // Every payload begins with zlib's mark, which tells it from a link to some page's "v1.2".
        (is_first || (payload.starts_with("eN") && !is_in_a_pattern(before, text)))
            .then_some(Fragment { version, payload })
    })
}

/// Whether the link after `before` is only mentioned by a pattern file, or by a post that has a pattern too.
fn is_in_a_pattern(before: &str, text: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let has_cells = |word: &str| word.contains('$') && word.contains(['b', 'o', '.']) && word.ends_with('!');
    line.trim_start().starts_with(['#', '!', '|'])
        || ["x = ", "x=", "[code]"].iter().any(|mark| text.lines().any(|line| line.trim_start().starts_with(mark)))
        || text.split_whitespace().any(has_cells)
}

/// The bytes of the payload, and perhaps of some words after it. The compressed stream marks its own end.
fn decode(payload: &str) -> Option<Vec<u8>> {
    // Mail programs break long lines, and quote them.
    let lines = payload.lines().map(|line| line.trim_start_matches(['>', ' ']));
    let symbols = lines.flat_map(str::chars).filter(|each| !each.is_whitespace());
    let mut digits: String = symbols.take_while(|&each| each.is_ascii_alphanumeric() || "-_".contains(each)).collect();
    // One digit alone is less than a byte.
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    let lenient = NO_PAD.with_decode_allow_trailing_bits(true);
    GeneralPurpose::new(&URL_SAFE, lenient).decode(digits).ok()
}

pub fn is_link(text: &str) -> bool {
    fragment_of(text).is_some()
}

/// Gives the fragment, in whichever format makes it shorter.
pub async fn write_link(document: &Document, camera: &Camera, pace: &Pace) -> Result<String, LinkError> {
    let cells = &document.world.cells;
    let formats: &[Format] = match cells.root().population() {
        _ if cells.bytes_beyond(&Pattern::default(), MAX_UNPACKED) >= MAX_UNPACKED => &[],
        ..MOST_CELLS_FOR_RLE => &[Format::Rle, Format::Macrocell],
        _ => &[Format::Macrocell],
    };
    let version = VERSIONS[usize::from(!document.world.rule.is_classic())];
    let mut fragments = Vec::new();
    for &format in formats {
        if let Ok(bytes) = record::encode(document, camera, format.into(), pace).await
            && bytes.len() < MAX_UNPACKED
        {
            fragments.push(format!("#v{version}.{}", BASE64.encode(pack(&bytes, pace).await)));
        }
    }
    let shortest = fragments.into_iter().min_by_key(String::len);
    shortest.filter(|fragment| fragment.len() <= MAX_LENGTH).ok_or(LinkError::TooBigToWrite)
}

async fn pack(bytes: &[u8], pace: &Pace) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    for chunk in bytes.chunks(1 << 13) {
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        pace.yield_if_due().await;
    }
    encoder.finish().expect("writing to memory cannot fail")
}

/// Any file that the record names is ignored: a stranger's link must not choose where Save writes.
pub async fn read_link(link: &str, pace: &Pace) -> Result<(Document, Camera), LinkError> {
    let Fragment { version, payload } = fragment_of(link).ok_or(LinkError::NotALink)?;
    if !VERSIONS.contains(&version) {
        return Err(LinkError::Newer);
    }
    let packed = decode(payload).ok_or(LinkError::CutOff)?;
    let mut decoder = flate2::read::ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED as u64);
    let mut bytes = Vec::new();
    decoder.read_to_end(&mut bytes).map_err(|_| LinkError::CutOff)?;
    if bytes.len() == MAX_UNPACKED {
        return Err(LinkError::TooBigToRead);
    }
    let record = record::decode(&bytes, pace).await?;
    Ok((record.document, record.camera))
}
