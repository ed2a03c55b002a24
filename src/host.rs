//! The computer as the command line and the desktop game both need it: a clock, its size, and files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::engine::Settings;
use crate::format::{self, Contents, MAX_BYTES, MAX_ENTRIES};
use crate::job::Pace;

pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The machine's memory in bytes, or its container's.
fn memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    Some(system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)).filter(|&bytes| bytes > 0)
}

/// Every core, and a quarter of the memory.
pub fn engine_settings() -> Settings {
    let modest = Settings::default();
    Settings {
        threads: std::thread::available_parallelism().map_or(1, usize::from),
        max_memory: memory().and_then(|bytes| (bytes / 4).try_into().ok()).unwrap_or(modest.max_memory),
        ..modest
    }
}

/// Reads to the end, unless that is past the limit on size.
pub async fn read_bytes(mut source: impl Read, expected: u64, pace: &Pace) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read_more = |bytes: &mut Vec<u8>| source.by_ref().take(1 << 20).read_to_end(bytes);
    read_more(&mut bytes)?;
    let (limit, refusal) = match format::is_viv(&bytes) {
        // The file and its pattern are in memory together.
        true => {
            (memory().map_or(u64::MAX, |bytes| bytes / 3), "it is more than a third of this machine's memory".into())
        }
        false => (MAX_BYTES as u64, format::ReadError::too_large().to_string()),
    };
    while expected.max(bytes.len() as u64) <= limit {
        bytes.reserve((expected as usize + 1).saturating_sub(bytes.len()));
        if read_more(&mut bytes)? == 0 {
            return Ok(bytes);
        }
        pace.reached(bytes.len(), expected as usize).await;
    }
    Err(io::Error::other(refusal))
}

async fn read_file(path: &Path, pace: &Pace) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_bytes(&file, file.metadata()?.len(), pace).await
}

/// Opens a pattern file, or a folder of them as a library. The error is the cause, without the path.
pub async fn open(path: &Path, pace: &Pace) -> Result<Contents, String> {
    if !path.is_dir() {
        let bytes = read_file(path, pace).await.map_err(|error| describe(&error))?;
        return format::read(&bytes, pace).await.map_err(|error| error.to_string());
    }
    let (mut names, mut folders, mut seen) = (Vec::new(), vec![path.to_path_buf()], 0);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).map_err(|error| describe(&error))?.flatten() {
            // Links to folders are not followed, since they can loop.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.extend((!entry.file_name().to_string_lossy().starts_with('.')).then(|| entry.path()));
            } else if let Ok(name) = entry.path().strip_prefix(path)
                && entry.path().is_file()
            {
                names.push(name.to_string_lossy().into_owned());
            }
            seen += 1;
            if seen > MAX_ENTRIES {
                return Err(format!("it holds more than the limit of {MAX_ENTRIES} files"));
            }
            pace.yield_if_due().await;
        }
    }
    let fetch = |name: &str| match path.join(name).metadata()?.len() > MAX_BYTES as u64 {
        true => Err(io::Error::other(format::ReadError::too_large())),
        false => fs::read(path.join(name)),
    };
    format::read_collection(names, fetch, pace).await.map_err(|error| error.to_string())
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file it points to is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        _ => {}
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut temporary = tempfile::Builder::new().prefix(".vivarium-").make_in(folder, |path| File::create_new(path))?;
    temporary.write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

/// An error in words, without the system's number for it.
pub fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error").map_or(text.clone(), |(words, _)| words.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::life;
    use crate::format::{Document, Format};
    use crate::job::at_once;
    use crate::pattern::{Block, Node, Pattern, Place, with_blocks_replaced};

    #[test]
    fn a_pattern_beyond_the_limit_on_size_is_saved_as_viv_and_opens_again() {
        let block = |index: i64| Block {
            place: Place { column: index % 650, row: index / 650 },
            leaf: Node::leaf(&[index as u64 + 1; 64]),
        };
        let (blocks, nothing) = ((0..650 * 650).map(block).collect(), Pattern::default());
        let cells = at_once(async |pace| with_blocks_replaced(&nothing, &nothing, blocks, pace).await);
        let (format, documents) = (Format::suiting(&cells), [Document { world: life(cells), ..Document::default() }]);
        let (folder, written) =
            (tempfile::tempdir().unwrap(), at_once(async |pace| format::write(&documents, format.into(), pace).await));
        let path = folder.path().join("vast");
        write_atomically(&path, &written.unwrap().bytes).unwrap();
        assert!(path.metadata().unwrap().len() > MAX_BYTES as u64);
        assert!(at_once(async |pace| open(&path, pace).await).unwrap().documents == documents);
    }

    #[test]
    fn endless_text_is_refused_at_the_limit() {
        let error = at_once(async |pace| read_bytes(io::repeat(b'b'), 0, pace).await).unwrap_err();
        assert_eq!(describe(&error), "it holds more than the limit of 200 MB");
    }
}
