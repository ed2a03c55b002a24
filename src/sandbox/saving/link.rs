//! Links: `#v1.` and then a record, compressed with zlib and spelled in URL-safe base64.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;

use super::record::Record;
use crate::format::{About, Format};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::Pattern;
use crate::sandbox::errand::Effect;
use crate::sandbox::{Dialog, Request, Sandbox};

const VERSION: &str = "1";
/// Every current browser takes this many characters.
const MAX_LENGTH: usize = 60_000;
const MAX_UNPACKED: usize = 4 << 20;

/// The version and the payload, if the text is a link or only its fragment.
fn parts(text: &str) -> Option<(&str, &str)> {
    let (site, fragment) = text.trim().split_once("#v")?;
    let (version, payload) = fragment.split_once('.')?;
    let is_address = site.is_empty() || (site.contains("://") && !site.contains(char::is_whitespace));
    (is_address && version.parse::<u32>().is_ok()).then_some((version, payload))
}

pub fn is_link(text: &str) -> bool {
    parts(text).is_some()
}

async fn encode(record: &Record, pace: &Pace) -> Option<String> {
    let cells = &record.state.world.cells;
    let is_small = cells.bytes_beyond(&Pattern::default(), MAX_UNPACKED) < MAX_UNPACKED;
    let suits_rle = cells.root().population() < 1_000_000;
    let mut fragments = Vec::new();
    for (format, _) in [(Format::Rle, suits_rle), (Format::Macrocell, true)].iter().filter(|each| each.1 && is_small) {
        let Some(bytes) = record.encode((*format).into(), pace).await.filter(|bytes| bytes.len() < MAX_UNPACKED) else {
            continue;
        };
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
        for chunk in bytes.chunks(1 << 13) {
            encoder.write_all(chunk).ok()?;
            pace.yield_if_due().await;
        }
        fragments.push(format!("#v{VERSION}.{}", BASE64.encode(encoder.finish().ok()?)));
    }
    fragments.into_iter().min_by_key(String::len).filter(|fragment| fragment.len() <= MAX_LENGTH)
}

async fn decode(link: &str, pace: &Pace) -> Result<Record, String> {
    const CUT_OFF: &str = "it is cut off or damaged. Copy the whole link and try again";
    let (version, payload) = parts(link).ok_or("it is not a Vivarium link")?;
    if version != VERSION {
        return Err("a newer Vivarium made it".into());
    }
    // Mail programs break long lines.
    let packed = BASE64.decode(payload.replace(char::is_whitespace, "")).map_err(|_| CUT_OFF)?;
    let (mut decoder, mut bytes) = (flate2::read::ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED as u64), Vec::new());
    decoder.read_to_end(&mut bytes).map_err(|_| CUT_OFF)?;
    if bytes.len() == MAX_UNPACKED {
        return Err("it holds more than a link may".into());
    }
    let mut record = Record::decode(&bytes, pace).await.map_err(|cause| format!("it is damaged: {cause}"))?;
    // A stranger's link must not choose where Save writes.
    (record.state.file, record.state.is_edited) = (None, false);
    Ok(record)
}

impl Sandbox {
    pub(in crate::sandbox) fn copy_link(&mut self) {
        let site = self
            .own_site
            .as_ref()
            .unwrap_or(&self.options.site)
            .trim()
            .split('#')
            .next()
            .unwrap_or_default()
            .to_owned();
        if site.is_empty() {
            self.dialog = Some(Dialog::Options);
            return self.notices.tell("A link needs the web game's address. Set it here, then copy the link again.");
        }
        let site = if site.contains("://") { site } else { format!("https://{site}") };
        let mut record = Record::of(&self.desk);
        let state = &mut record.state;
        (state.file, state.is_edited, state.about) = (None, false, About::named(&state.about.name).into());
        self.start_errand(
            ("Making the link", Effect::Other),
            async move |pace| encode(&record, pace).await,
            move |sandbox, fragment| match fragment {
                Some(fragment) => {
                    sandbox.requests.push(Request::Copy(site + &fragment));
                    sandbox.notices.tell("Link copied. It holds the whole pattern.");
                }
                None => sandbox.notices.fail(format!(
                    "This pattern is too big for a link of {} characters. Save it as a file instead.",
                    readable(MAX_LENGTH)
                )),
            },
        );
    }

    pub(in crate::sandbox) fn open_link(&mut self, link: String) {
        self.cancel_world_changes();
        self.start_errand(
            ("Opening", Effect::ChangesWorld),
            async move |pace| decode(&link, pace).await,
            |sandbox, record| match record {
                Ok(record) => sandbox.open_record(record),
                Err(cause) => sandbox.notices.fail(format!("Cannot open the link: {cause}.")),
            },
        );
    }
}
