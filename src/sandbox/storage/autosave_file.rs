//! An autosave starts with the line `vivarium-autosave <version> <summary>`.
//!
//! From version 2 on, a line with a small picture follows, so that a list of worlds needs to read no further. The rest is
//! one zlib stream: a line of JSON (see `tables`), then the nodes. Version 3 added states and rule files, and
//! version 4 attachments. In version 1 a record follows.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Write};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use flate2::Compression;

use super::record::{self, Damage, Record, split_line};
use super::tables::StoredTab;
use crate::format::{NodeTable, printable};
use crate::job::Pace;
use crate::number::{readable, shortened};
use crate::pattern::{MAX_LEVEL, Pattern};
use crate::picture::{Scheme, Traces, View, Zoom, raster, shade};
use crate::sandbox::platform::PlatformError;
use crate::sandbox::tab::{Attachments, EditList, History, Location, Saved, Snapshot, State, Version};

const MAGIC: &[u8] = b"vivarium-autosave ";
const MAX_TITLE_CHARS: usize = 60;
const PICTURE_SIDE: usize = 48;
/// Enough of an autosave after version 1 for its summary and its picture.
pub const PREVIEW_BYTES: usize = 1024;
/// The usual level would take seconds over a large pattern, and dense cells hardly shrink.
const MOST_BYTES_TO_PACK_WELL: usize = 1 << 18;
const MOST_BYTES_TO_PACK: usize = 8 << 20;
const CHUNK_BYTES: usize = 1 << 14;

/// Why work is not being autosaved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AutosaveError {
    #[error("the pattern lies beyond the edge of the plane")]
    OffThePlane,
    #[error("the autosave failed, through a fault in Vivarium")]
    Panicked,
    #[error(transparent)]
    Storage(#[from] PlatformError),
}

/// Why an autosave does not open.
#[derive(Debug, thiserror::Error)]
pub enum RecoveryError {
    #[error(transparent)]
    Storage(#[from] PlatformError),
    #[error("a newer Vivarium wrote it")]
    Newer,
    #[error("it is damaged ({0})")]
    Damaged(#[from] Damage),
}

/// An autosave as bytes.
pub struct Encoded {
    pub bytes: Vec<u8>,
    /// The same for all copies of one world, wherever their views are.
    pub digest: u64,
}

/// What a list of worlds shows of one.
#[derive(Default)]
pub struct Preview {
    pub summary: String,
    pub picture: Pattern,
}

pub async fn encode(snapshot: &Snapshot, pace: &Pace) -> Result<Encoded, AutosaveError> {
    if snapshot.worlds().any(|world| world.cells.level() > MAX_LEVEL) {
        return Err(AutosaveError::OffThePlane);
    }
    let mut nodes = Vec::new();
    let stored = StoredTab::write(snapshot, &mut nodes, pace).await;
    let mut json = serde_json::to_vec(&stored).expect("the tables are plain data");
    json.push(b'\n');
    let lines = format!("4 {}\n{}\n", summary_of(snapshot), BASE64.encode(picture_bits(picture_of(snapshot))));
    let level = match nodes.len() {
        ..MOST_BYTES_TO_PACK_WELL => Compression::default(),
        MOST_BYTES_TO_PACK_WELL..MOST_BYTES_TO_PACK => Compression::fast(),
        _ => Compression::none(),
    };
    let mut encoder = flate2::write::ZlibEncoder::new([MAGIC, lines.as_bytes()].concat(), level);
    let mut hasher = DefaultHasher::new();
    stored.fingerprint().hash(&mut hasher);
    for chunk in json.chunks(CHUNK_BYTES) {
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        pace.yield_if_due().await;
    }
    for chunk in nodes.chunks(CHUNK_BYTES) {
        hasher.write(chunk);
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        pace.yield_if_due().await;
    }
    Ok(Encoded { bytes: encoder.finish().expect("writing to memory cannot fail"), digest: hasher.finish() })
}

pub async fn decode(bytes: &[u8], pace: &Pace) -> Result<Snapshot, RecoveryError> {
    let (first_line, body) = FirstLine::split(bytes)?;
    match first_line.version {
        b"1" => Ok(from_version_1(record::decode(body, pace).await?)),
        b"2" | b"3" | b"4" => Ok(decode_tables(body, pace).await?),
        _ => Err(RecoveryError::Newer),
    }
}

/// Takes the start of an autosave, or all of one of version 1. What cannot be read is left blank.
pub async fn preview(start: &[u8], pace: &Pace) -> Preview {
    let Ok((first_line, body)) = FirstLine::split(start) else { return Preview::default() };
    let bits = match first_line.version {
        b"1" => record::decode(body, pace).await.ok().map(|record| picture_bits(&record.document.world.cells)),
        _ => split_line(body).ok().and_then(|(line, _)| BASE64.decode(line).ok()),
    };
    let bits = bits.unwrap_or_default();
    let lit = (0..bits.len() * 8).filter(|index| bits[index / 8] >> (index % 8) & 1 != 0);
    let picture = Pattern::from_cells(lit.map(|index| ((index % PICTURE_SIDE) as i64, (index / PICTURE_SIDE) as i64)));
    Preview { summary: printable(&String::from_utf8_lossy(first_line.summary)), picture }
}

/// The two parts of the first line.
struct FirstLine<'a> {
    version: &'a [u8],
    summary: &'a [u8],
}

impl<'a> FirstLine<'a> {
    fn split(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Damage> {
        let (line, rest) = split_line(bytes.strip_prefix(MAGIC).ok_or(Damage::CutOff)?)?;
        let mut parts = line.splitn(2, |&byte| byte == b' ');
        Ok((Self { version: parts.next().unwrap_or_default(), summary: parts.next().unwrap_or_default() }, rest))
    }
}

async fn decode_tables(body: &[u8], pace: &Pace) -> Result<Snapshot, Damage> {
    let (_picture, packed) = split_line(body)?;
    let mut decoder = flate2::bufread::ZlibDecoder::new(packed);
    let mut unpacked = Vec::new();
    while decoder.by_ref().take(1 << 18).read_to_end(&mut unpacked).map_err(|_| Damage::CutOff)? > 0 {
        pace.reached(decoder.total_in() as usize, packed.len()).await;
    }
    let (json, nodes) = split_line(&unpacked)?;
    let stored: StoredTab = serde_json::from_slice(json)?;
    let nodes = NodeTable::read(nodes, pace).await?;
    stored.read(&nodes, pace).await
}

/// Version 1 had only the present, which becomes the start of a timeline. Its file has no stamp, so Save will ask.
fn from_version_1(Record { document, camera, file, is_edited }: Record) -> Snapshot {
    let revision = u64::from(is_edited);
    let version = Version { begun: 0, cells: 0, about: 0, generation: document.world.generation.clone() };
    let location = file.map(|path| Location { path: path.into(), stamp: None, is_partly_read: false });
    Snapshot {
        edits: EditList::new(&document.world, revision),
        state: State { world: document.world, about: Rc::new(document.about), ..State::default() },
        history: History::default(),
        saved: if location.is_some() { vec![Saved { version, location }] } else { Vec::new() },
        attachments: Attachments::new(),
        graph: Default::default(),
        number: 0,
        camera,
        revision,
        last_revision: revision,
    }
}

fn summary_of(snapshot: &Snapshot) -> String {
    let title = shortened(&printable(&snapshot.title()), MAX_TITLE_CHARS);
    let world = &snapshot.state.world;
    format!("{title}: population {}, generation {}", readable(world.cells.population()), readable(&world.generation))
}

/// The present, unless all has died: then the last that the player made.
fn picture_of(snapshot: &Snapshot) -> &Pattern {
    let made = snapshot.edits.applied.iter().rev().map(|edit| &edit.after.cells);
    let present = &snapshot.state.world.cells;
    std::iter::once(present).chain(made).find(|cells| !cells.is_empty()).unwrap_or(present)
}

/// A bit for each pixel, row by row.
fn picture_bits(cells: &Pattern) -> Vec<u8> {
    let mut view = View::new([PICTURE_SIDE as i64; 2]);
    if let Some(bounds) = cells.bounds() {
        view.fit(&bounds, Zoom::at_stop(0));
    }
    let pixels = raster::Scene::new(&view, &Traces::new(Scheme::Changes, cells), None).render();
    let byte = |eight: &[u8]| eight.iter().rev().fold(0, |byte, &pixel| byte << 1 | u8::from(shade::is_alive(pixel)));
    pixels.chunks(8).map(byte).collect()
}
