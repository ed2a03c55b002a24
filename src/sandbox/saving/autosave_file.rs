//! An autosave is the line `vivarium-autosave 1 <summary>`, then a record with its cells as gzipped macrocell.

use super::record::Record;
use crate::format::{Format, Target, printable};
use crate::job::Pace;
use crate::number::readable;

const MAGIC: &str = "vivarium-autosave ";
const VERSION: &str = "1";

/// What the world is, in words, from the start of its autosave.
pub fn summary(start: &[u8]) -> String {
    let first_line = String::from_utf8_lossy(start.split(|&byte| byte == b'\n').next().unwrap_or_default());
    first_line.splitn(3, ' ').nth(2).unwrap_or_default().into()
}

/// The parts of an autosave that two copies of one world have in common.
pub fn without_view(bytes: &[u8]) -> (&[u8], Vec<Option<serde_json::Value>>) {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n').skip(1);
    let header: serde_json::Value = parts.next().and_then(|line| serde_json::from_slice(line).ok()).unwrap_or_default();
    let fields = ["rule", "generation", "flashed", "offset", "about", "edited"].map(|key| header.get(key).cloned());
    (parts.next().unwrap_or(bytes), fields.into())
}

/// Gives nothing if the world is too large.
pub async fn encode(record: &Record, pace: &Pace) -> Option<Vec<u8>> {
    let (state, world) = (&record.state, &record.state.world);
    let file = state.file.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
    let title: String = printable(file.as_deref().unwrap_or(&state.about.name)).chars().take(60).collect();
    let (cells, generation) = (readable(world.cells.population()), readable(&world.generation));
    let title = if title.is_empty() { "Untitled" } else { &title };
    let first_line = format!("{MAGIC}{VERSION} {title}: population {cells}, generation {generation}\n");
    let body = record.encode(Target { format: Format::Macrocell, gzip: true }, pace).await?;
    Some([first_line.into_bytes(), body].concat())
}

pub async fn decode(bytes: Result<Vec<u8>, String>, pace: &Pace) -> Result<Record, String> {
    let bytes = bytes?;
    let mut lines = bytes.strip_prefix(MAGIC.as_bytes()).ok_or("it is damaged")?.splitn(2, |&byte| byte == b'\n');
    if lines.next().and_then(|line| line.split(|&byte| byte == b' ').next()) != Some(VERSION.as_bytes()) {
        return Err("a newer Vivarium wrote it".into());
    }
    Record::decode(lines.next().unwrap_or_default(), pace).await.map_err(|cause| format!("it is damaged ({cause})"))
}
