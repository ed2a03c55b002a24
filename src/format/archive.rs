//! Gzip, zip and folders, all under one budget however they nest.

use std::io::{Cursor, Read};

use super::budget::{Budget, Limit};
use super::text::{Lines, decode};
use super::{Contents, MAX_BYTES, ReadError, detect, printable, viv};
use crate::job::Pace;

const MAX_NESTING: usize = 4;
const NOT_PATTERNS: [&str; 16] = [
    "rule", "table", "tree", "colors", "icons", "lua", "py", "pl", "htm", "html", "md", "png", "gif", "jpg", "bmp",
    "pdf",
];

#[derive(Default)]
pub struct Unpacker {
    budget: Budget,
    depth: usize,
}

/// Reads the files of a folder as one library. Each is fetched only when its turn comes.
pub async fn read_collection(
    names: Vec<String>,
    mut fetch: impl FnMut(&str) -> std::io::Result<Vec<u8>>,
    pace: &Pace,
) -> Result<Contents, ReadError> {
    let fetch = async |unpacker: &mut Unpacker, name: &str| {
        let bytes = fetch(name).map_err(ReadError::new)?;
        unpacker.spend(Limit::Bytes, bytes.len())?;
        Ok(bytes)
    };
    Unpacker::default().collect(names, fetch, pace).await
}

impl Unpacker {
    pub async fn read(&mut self, bytes: &[u8], pace: &Pace) -> Result<Contents, ReadError> {
        if viv::is_viv(bytes) {
            return viv::read(bytes, (self.depth > 0).then_some(&self.budget), pace).await;
        }
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::too_large());
        }
        let is_gzip = bytes.starts_with(&[0x1f, 0x8b]);
        if !is_gzip && !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
            let text = decode(bytes, pace).await?;
            return detect::read(Lines::new(&text, &self.budget, pace).await?).await;
        }
        if self.depth == MAX_NESTING {
            return Err(ReadError::new(format!("its archives nest deeper than the limit of {MAX_NESTING}")));
        }
        self.depth += 1;
        let contents = if is_gzip { self.read_gzip(bytes, pace).await } else { self.read_zip(bytes, pace).await };
        self.depth -= 1;
        contents
    }

    fn spend(&self, limit: Limit, amount: usize) -> Result<(), ReadError> {
        self.budget.spend(limit, amount as u64).map_err(ReadError::new)
    }

    async fn read_gzip(&mut self, bytes: &[u8], pace: &Pace) -> Result<Contents, ReadError> {
        let inner = self.unpack(flate2::read::MultiGzDecoder::new(bytes), pace).await?;
        Box::pin(self.read(&inner, pace)).await
    }

    async fn read_zip(&mut self, bytes: &[u8], pace: &Pace) -> Result<Contents, ReadError> {
        let unreadable = |error| ReadError::new(format!("the zip cannot be read: {error}"));
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let names = zip.file_names().flatten().map(String::from).collect();
        let fetch =
            async |unpacker: &mut Self, name: &str| unpacker.unpack(zip.by_name(name).map_err(unreadable)?, pace).await;
        self.collect(names, fetch, pace).await
    }

    async fn unpack(&mut self, mut packed: impl Read, pace: &Pace) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        loop {
            let read = packed.by_ref().take(1 << 18).read_to_end(&mut bytes);
            let read = read.map_err(|error| ReadError::new(format!("the archive is damaged or cut off: {error}")))?;
            self.spend(Limit::Bytes, read)?;
            if read == 0 {
                return Ok(bytes);
            }
            pace.yield_if_due().await;
        }
    }

    async fn collect(
        &mut self,
        mut names: Vec<String>,
        mut fetch: impl AsyncFnMut(&mut Self, &str) -> Result<Vec<u8>, ReadError>,
        pace: &Pace,
    ) -> Result<Contents, ReadError> {
        self.spend(Limit::Files, names.len())?;
        names.retain(|name| may_be_pattern(name));
        names.sort_by_cached_key(|name| name.to_lowercase());
        let (mut documents, mut warnings, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            let contents = match fetch(self, name).await {
                Ok(bytes) => Box::pin(self.read(&bytes, pace)).await,
                Err(error) => Err(error),
            };
            let name = printable(name);
            self.budget.check().map_err(ReadError::new)?;
            match contents {
                Err(error) => skipped.push(format!("{name}: {error}")),
                Ok(contents) => {
                    warnings.extend(contents.warnings.iter().map(|warning| format!("{name}: {warning}")));
                    for mut document in contents.documents {
                        if document.about.name.is_empty() {
                            document.about.name = file_name(&name).split('.').next().unwrap_or_default().into();
                        }
                        documents.push(document);
                    }
                }
            }
            pace.reached(index + 1, names.len()).await;
        }
        if documents.is_empty() {
            let example = skipped.first().map(|first| format!(" ({first})")).unwrap_or_default();
            return Err(ReadError::new(format!("it holds no pattern that can be read{example}")));
        }
        let summary =
            |list: Vec<String>, what: &str| Some(format!("{what}: {}; the first is {}", list.len(), list.first()?));
        let warnings =
            [summary(skipped, "files skipped"), summary(warnings, "warnings")].into_iter().flatten().collect();
        Ok(Contents { documents, warnings })
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn may_be_pattern(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    let is_other_kind = name.rsplit_once('.').is_some_and(|(_, extension)| NOT_PATTERNS.contains(&extension));
    !(name.is_empty() || name.starts_with('.') || name.contains("readme") || path.contains("__MACOSX") || is_other_kind)
}
