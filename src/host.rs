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

/// Every core, and a quarter of the memory.
pub fn engine_settings() -> Settings {
    let memory = sysinfo::System::new().map_or(0, |mut system| {
        system.refresh_memory();
        system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
    });
    let modest = Settings::default();
    Settings {
        threads: std::thread::available_parallelism().map_or(1, usize::from),
        max_memory: usize::try_from(memory / 4).ok().filter(|&bytes| bytes > 0).unwrap_or(modest.max_memory),
        ..modest
    }
}

/// Reads just past the size limit at most, which is enough for the reader to refuse it.
pub async fn read_bytes(source: impl Read, expected: u64, pace: &Pace) -> io::Result<Vec<u8>> {
    let limit = MAX_BYTES as u64 + 1;
    let (mut source, mut bytes) = (source.take(limit), Vec::with_capacity(expected.min(limit) as usize + 1));
    while source.by_ref().take(1 << 20).read_to_end(&mut bytes)? > 0 {
        pace.breathe().await;
    }
    Ok(bytes)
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
            pace.breathe().await;
        }
    }
    let fetch = |name: &str| crate::job::at_once(async |pace| read_file(&path.join(name), pace).await);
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
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}
