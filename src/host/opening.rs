//! Reading pattern files and folders from the disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::describe;
use super::machine::memory;
use super::rules::with_rules_in;
use crate::format::{self, Answers, MAX_BYTES, MAX_ENTRIES, Opened, ReadError};
use crate::job::Pace;
use crate::rule::RuleBook;

/// Why a file or a folder cannot be opened. The messages leave out the path.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{}", describe(.0))]
    Io(#[from] io::Error),
    #[error("its folder {} cannot be read: {}", .0.display(), describe(.1))]
    Subfolder(PathBuf, io::Error),
    #[error("it is more than a third of this machine's memory")]
    TooLargeForMemory,
    #[error("it holds more than the limit of {MAX_ENTRIES} files")]
    TooManyFiles,
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// Opens a pattern file, or a folder of them as a library. Rule files beside it come before the book's.
pub async fn open(path: &Path, book: &RuleBook, pace: &Pace) -> Result<Opened, OpenError> {
    if path.is_dir() {
        return open_folder(path, book, &Answers::default(), pace).await;
    }
    let bytes = read_path(path, pace).await?;
    let book = with_rules_in(path.parent().unwrap_or(path), book);
    let reading = format::read_in_detail(&bytes, &book, pace).await?;
    Ok(Opened::single(path, reading))
}

/// A file's bytes. A link that is given in place of a file is its own text.
pub async fn read_path(path: &Path, pace: &Pace) -> Result<Vec<u8>, OpenError> {
    match (File::open(path), path.to_str().filter(|text| format::is_link(text) && text.contains('/'))) {
        (Err(_), Some(link)) => Ok(link.into()),
        (file, _) => {
            let file = file?;
            read_bytes(&file, file.metadata()?.len(), pace).await
        }
    }
}

/// Reads to the end, unless that is past the limit on size. `expected` is the length, or 0 if that is not known.
pub async fn read_bytes(mut source: impl Read, expected: u64, pace: &Pace) -> Result<Vec<u8>, OpenError> {
    let mut bytes = Vec::new();
    let mut read_more = |bytes: &mut Vec<u8>| source.by_ref().take(1 << 20).read_to_end(bytes);
    read_more(&mut bytes)?;
    let is_viv = format::is_viv(&bytes);
    // A `.viv` file and its pattern are in memory together.
    let limit = if is_viv { memory().map_or(u64::MAX, |bytes| bytes / 3) } else { MAX_BYTES as u64 };
    while expected.max(bytes.len() as u64) <= limit {
        bytes.reserve((expected as usize + 1).saturating_sub(bytes.len()));
        if read_more(&mut bytes)? == 0 {
            return Ok(bytes);
        }
        pace.reached(bytes.len(), expected as usize).await;
    }
    if is_viv { Err(OpenError::TooLargeForMemory) } else { Err(ReadError::too_large().into()) }
}

pub async fn open_folder(folder: &Path, book: &RuleBook, answers: &Answers, pace: &Pace) -> Result<Opened, OpenError> {
    let names = list_files(folder, pace).await?;
    let fetch = |name: &str| {
        let path = folder.join(name);
        if path.metadata()?.len() > MAX_BYTES as u64 {
            return Err(io::Error::other(ReadError::too_large()));
        }
        fs::read(path)
    };
    Ok(format::read_folder(folder, names, fetch, book, answers, pace).await?)
}

/// The files in a folder and in its subfolders that are not hidden, by their paths from it.
async fn list_files(root: &Path, pace: &Pace) -> Result<Vec<String>, OpenError> {
    let mut names = Vec::new();
    let mut folders = vec![root.to_path_buf()];
    let mut seen = 0;
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).map_err(|error| match folder.strip_prefix(root) {
            Ok(name) if folder != root => OpenError::Subfolder(name.into(), error),
            _ => OpenError::Io(error),
        })?;
        for entry in entries.flatten() {
            let path = entry.path();
            // Links to folders are not followed, since they can loop.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                if !entry.file_name().to_string_lossy().starts_with('.') {
                    folders.push(path);
                }
            } else if let Ok(name) = path.strip_prefix(root)
                && path.is_file()
            {
                names.push(name.to_string_lossy().into_owned());
            }
            seen += 1;
            if seen > MAX_ENTRIES {
                return Err(OpenError::TooManyFiles);
            }
            pace.yield_if_due().await;
        }
    }
    Ok(names)
}

/// At most so many bytes of a file.
pub fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::life;
    use crate::format::{Document, Format};
    use crate::host::write_atomically;
    use crate::job::at_once;
    use crate::pattern::{Block, Node, Pattern, Place, with_blocks_replaced};

    #[test]
    fn a_pattern_beyond_the_limit_on_size_is_saved_as_viv_and_opens_again() {
        let block = |index: i64| Block {
            place: Place { column: index % 650, row: index / 650 },
            leaf: Node::leaf(&[index as u64 + 1; 64]),
        };
        let blocks = (0..650 * 650).map(block).collect();
        let nothing = Pattern::default();
        let cells = at_once(async |pace| with_blocks_replaced(&nothing, &nothing, blocks, pace).await);
        let format = Format::suiting(&cells);
        let documents = [Document { world: life(cells), ..Document::default() }];
        let written = at_once(async |pace| format::write(&documents, format.into(), pace).await);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("vast");
        write_atomically(&path, &written.unwrap().bytes).unwrap();
        assert!(path.metadata().unwrap().len() > MAX_BYTES as u64);
        assert!(
            at_once(async |pace| open(&path, &RuleBook::default(), pace).await).unwrap().contents.documents
                == documents
        );
    }

    #[test]
    fn endless_text_is_refused_at_the_limit() {
        let error = at_once(async |pace| read_bytes(io::repeat(b'b'), 0, pace).await).unwrap_err();
        assert_eq!(error.to_string(), "it holds more than the limit of 200 MB");
    }
}
