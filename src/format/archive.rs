//! Gzip, zip and folders, all under one budget however they nest.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use zip::result::ZipError;

use super::about::printable;
use super::budget::{Budget, Limit};
use super::draft::Draft;
use super::error::{ReadError, SyntaxError};
use super::rare::{unless_player, unless_small_player};
use super::text::{Lines, decode, is_decoded_surely};
use super::{Answers, ContentKind, Contents, MAX_BYTES, Reading, Subject, foreign, images, post, script, viv};
use crate::edition::IS_SMALL_PLAYER;
use crate::job::Pace;
use crate::rule::{RuleBook, stated_name};

const MAX_NESTING: usize = 4;
/// The extensions of files that come with collections of patterns, and are skipped.
const NOT_PATTERNS: [&str; 10] = ["colors", "icons", "lua", "py", "pl", "htm", "html", "md", "bmp", "pdf"];
/// Beside patterns these are illustrations, so they are read only where there is nothing else.
const PICTURES: [&str; 4] = ["png", "gif", "jpg", "jpeg"];
const RULE_FILES: [&str; 3] = ["rule", "table", "tree"];

/// What can be wrong with an archive or a folder.
#[derive(Debug, thiserror::Error)]
enum ArchiveError {
    #[error("its archives nest deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("the zip cannot be read: {0}")]
    Zip(ZipError),
    #[error("the archive is damaged or cut off: {0}")]
    Damaged(io::Error),
}

impl SyntaxError for ArchiveError {}

/// What was opened, and the files that it came from.
pub struct Opened {
    pub contents: Contents,
    /// Every file that was tried, whether or not it could be read.
    pub files: Vec<SourceFile>,
}

/// A file that was read for its patterns.
#[derive(Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    /// Which of the opened documents it gave.
    pub documents: Range<usize>,
    /// Whether it holds more than those.
    pub has_unread: bool,
}

impl Opened {
    /// The contents of one file.
    pub fn single(path: &Path, reading: Reading) -> Self {
        let Reading { contents, has_unread } = reading;
        let file = SourceFile { path: path.into(), documents: 0..contents.documents.len(), has_unread };
        Self { contents, files: vec![file] }
    }
}

/// Reads a file, through any archives around it.
pub struct Unpacker {
    budget: Budget,
    /// The rule book, with the rule files of the enclosing archives.
    book: RuleBook,
    answers: Answers,
    /// How many archives it is inside.
    depth: usize,
}

/// Reads the files of a folder as one library. Each is fetched only when its turn comes.
pub async fn read_folder(
    folder: &Path,
    names: Vec<String>,
    mut fetch: impl FnMut(&str) -> io::Result<Vec<u8>>,
    book: &RuleBook,
    answers: &Answers,
    pace: &Pace,
) -> Result<Opened, ReadError> {
    let fetch = async |unpacker: &mut Unpacker, name: &str| {
        let bytes = fetch(name).map_err(ReadError::new)?;
        unpacker.budget.spend(Limit::Bytes, bytes.len() as u64)?;
        Ok(bytes)
    };
    let mut opened = Unpacker::new(book, answers).collect(folder, names, fetch, pace).await?;
    if script::follow_all(&mut opened.contents, pace).await {
        opened.files.iter_mut().for_each(|file| file.has_unread = true);
    }
    Ok(opened)
}

impl Unpacker {
    pub fn new(book: &RuleBook, answers: &Answers) -> Self {
        Self { budget: Budget::default(), book: book.clone(), answers: answers.clone(), depth: 0 }
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::answered(&self.book, &self.answers);
        draft.budget = self.budget.clone();
        draft
    }

    pub async fn read(&mut self, bytes: &[u8], pace: &Pace) -> Result<Reading, ReadError> {
        let outcome = self.read_by_kind(bytes, pace).await;
        let interpretation =
            outcome.as_ref().map_or_else(ReadError::question, |reading| reading.contents.interpretation.as_deref());
        if let Some(interpretation) = interpretation {
            interpretation.subject.get_or_init(|| Subject::File(bytes.into()));
        }
        outcome
    }

    async fn read_by_kind(&mut self, bytes: &[u8], pace: &Pace) -> Result<Reading, ReadError> {
        if viv::is_viv(bytes) {
            let budget = if self.depth > 0 { Some(&self.budget) } else { None };
            return unless_small_player(viv::read(bytes, budget, &self.book, pace)).await;
        }
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::too_large());
        }
        let is_gzip = bytes.starts_with(&[0x1f, 0x8b]);
        let is_zip = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06");
        if !IS_SMALL_PLAYER && let Some(kind) = foreign::of_bytes(bytes) {
            return Err(ReadError::new(kind));
        }
        if !IS_SMALL_PLAYER && images::is_image(bytes) {
            return unless_player(images::read(bytes, self.draft(), pace)).await;
        }
        if !is_gzip && !is_zip {
            let text = decode(bytes, pace).await?;
            let lines = Lines::new(&text, &self.budget, &self.book, &self.answers, pace).await?;
            let mut contents = post::read(lines).await?.contents;
            if !is_decoded_surely(bytes, &text) {
                contents.account.spoil();
            }
            return Ok(Reading::of_text(contents, &text));
        }
        if self.depth == MAX_NESTING {
            return Err(ReadError::new(ArchiveError::TooDeep));
        }
        let outer_book = self.book.clone();
        self.depth += 1;
        let reading = if is_gzip {
            unless_small_player(self.read_gzip(bytes, pace)).await
        } else {
            unless_player(self.read_zip(bytes, pace)).await
        };
        self.depth -= 1;
        self.book = outer_book;
        reading
    }

    async fn read_gzip(&mut self, mut bytes: &[u8], pace: &Pace) -> Result<Reading, ReadError> {
        let mut inner = Vec::new();
        // Tapes and some tools fill the last block with zeros, at which flate2's `MultiGzDecoder` fails.
        while bytes.iter().any(|&byte| byte != 0) {
            inner.append(&mut self.unpack(flate2::bufread::GzDecoder::new(&mut bytes), pace).await?);
        }
        Box::pin(self.read(&inner, pace)).await
    }

    async fn read_zip(&mut self, bytes: &[u8], pace: &Pace) -> Result<Reading, ReadError> {
        let unreadable = |error| ReadError::new(ArchiveError::Zip(error));
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let names: Vec<String> = zip.file_names().flatten().map(String::from).collect();
        #[cfg(any(feature = "gui", not(target_arch = "wasm32")))]
        if let Some(kind) = names.iter().find_map(|name| super::workbook::Kind::of_entry(name)) {
            // calamine unpacks without a limit, so every file is first unpacked within the budget.
            for name in &names {
                self.unpack(zip.by_name(name).map_err(unreadable)?, pace).await?;
            }
            return super::workbook::read(kind, bytes, || self.draft(), pace).await;
        }
        if let Some(kind) = names.iter().find_map(|name| foreign::of_zip_entry(name)) {
            return Err(ReadError::new(kind));
        }
        let fetch = async |unpacker: &mut Self, name: &str| {
            let packed = zip.by_name(name).map_err(unreadable)?;
            unpacker.unpack(packed, pace).await
        };
        Ok(Reading::partial(self.collect(Path::new(""), names, fetch, pace).await?.contents))
    }

    /// Reads to the end, charging the bytes to the budget as they come.
    async fn unpack(&mut self, mut packed: impl Read, pace: &Pace) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        loop {
            let read = packed.by_ref().take(1 << 18).read_to_end(&mut bytes);
            let read = read.map_err(unpacking_error)?;
            self.budget.spend(Limit::Bytes, read as u64)?;
            if read == 0 {
                return Ok(bytes);
            }
            pace.yield_if_due().await;
        }
    }

    /// Adds the rule files among these to the rule book, from whatever folder. Returns the paths of those that name a
    /// rule.
    async fn add_rule_files(
        &mut self,
        names: &[String],
        mut fetch: impl AsyncFnMut(&mut Self, &str) -> Result<Vec<u8>, ReadError>,
        pace: &Pace,
    ) -> Result<Vec<String>, ReadError> {
        let mut files = FxHashMap::default();
        let mut paths = Vec::new();
        for name in names.iter().filter(|name| has_extension(name, &RULE_FILES) && !is_hidden(name)) {
            // One that cannot be read is named as missing by the patterns that need it.
            if let Ok(bytes) = fetch(self, name).await
                && let Ok(text) = decode(&bytes, pace).await
            {
                paths.extend(stated_name(&text).map(|_| name.clone()));
                files.insert(file_name(name).to_owned(), text.into_owned());
            }
            self.budget.check()?;
        }
        self.book = self.book.with_source(Arc::new(move |name| files.get(name).cloned()));
        Ok(paths)
    }

    /// Reads those of the named files that may be patterns, in order of name.
    async fn collect(
        &mut self,
        folder: &Path,
        mut names: Vec<String>,
        mut fetch: impl AsyncFnMut(&mut Self, &str) -> Result<Vec<u8>, ReadError>,
        pace: &Pace,
    ) -> Result<Opened, ReadError> {
        self.budget.spend(Limit::Files, names.len() as u64)?;
        let rule_files = self.add_rule_files(&names, &mut fetch, pace).await?;
        names.retain(|name| may_be_pattern(name));
        if !rule_files.is_empty() || !names.iter().all(|name| has_extension(name, &PICTURES)) {
            names.retain(|name| !has_extension(name, &PICTURES));
        }
        let mut contents = Contents::default();
        if names.is_empty() {
            contents.kind = ContentKind::OnlyRules;
            names = rule_files;
        }
        names.sort_by_cached_key(|name| name.to_lowercase());
        let total = names.len();
        let mut files = Vec::new();
        for name in names {
            let outcome = match fetch(self, &name).await {
                Ok(bytes) => Box::pin(self.read(&bytes, pace)).await,
                Err(error) => Err(error),
            };
            self.budget.check()?;
            let shown_name = printable(&name);
            let has_unread = outcome.as_ref().map_or(true, |reading| reading.has_unread);
            let documents = contents.add(&shown_name, file_stem(&shown_name), outcome);
            files.push(SourceFile { path: folder.join(name), documents, has_unread });
            pace.reached(files.len(), total).await;
        }
        Ok(Opened { contents: contents.finish()?.contents, files })
    }
}

/// The zip crate reports an unsupported compression method only when the bytes are read.
fn unpacking_error(error: io::Error) -> ReadError {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(&ZipError::CompressionMethodNotSupported(method)) => ReadError::new(foreign::of_zip_method(method)),
        _ => ReadError::new(ArchiveError::Damaged(error)),
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The file's name up to its first dot.
fn file_stem(path: &str) -> &str {
    file_name(path).split('.').next().unwrap_or_default()
}

fn is_hidden(path: &str) -> bool {
    file_name(path).starts_with('.') || path.contains("__MACOSX")
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let name = file_name(path).to_lowercase();
    name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}

fn may_be_pattern(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    let is_other_kind =
        has_extension(path, &RULE_FILES) || name.contains("readme") || has_extension(path, &NOT_PATTERNS);
    !(name.is_empty() || is_hidden(path) || is_other_kind)
}
