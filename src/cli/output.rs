//! A subcommand's output: a file, or standard output.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::arguments::is_standard_stream;
use super::error::{CliError, SaveError};
use super::messages::tell;
use super::progress::{with_progress, with_progress_unless};
use super::{interrupt, memory};
use crate::engine::give_back_memory;
use crate::format::{self, Document, Format, Target, Written};
use crate::job::Pace;
use crate::picture::export::Kind;

/// A writer fills well under a megabyte in this time.
const SHORT_SLICE: Duration = Duration::from_millis(2);

/// Where patterns go, and in what format.
pub struct PatternOutput<'a> {
    pub path: &'a Path,
    pub target: Target,
}

impl<'a> PatternOutput<'a> {
    /// Checks the path before the work starts, so that a long run is not lost to a typing mistake.
    pub fn checked(path: &'a Path) -> Result<Self, CliError> {
        if is_standard_stream(path) {
            return Ok(Self { path, target: Format::Rle.into() });
        }
        check_place(path)?;
        let target = Target::for_name(&path.to_string_lossy()).map_err(|error| CliError::cannot_save(path, error))?;
        Ok(Self { path, target })
    }

    /// Saves the documents, and warns of what the format leaves out.
    pub fn save(&self, documents: &[Document]) -> Result<(), CliError> {
        let written = with_progress("Writing", async |pace| format::write(documents, self.target, pace).await);
        let written = written.map_err(|error| CliError::cannot_save(self.path, error))?;
        save_written(&written, self.path)
    }

    /// Saves what took long to compute. If the file is too large to hold in memory, it fails, but saves a `.viv` file
    /// beside it, which is no larger than the pattern.
    pub fn save_or_rescue(&self, document: Document) -> Result<(), CliError> {
        let documents = [document];
        if is_standard_stream(self.path) || self.target.format == Format::Viv {
            return self.save(&documents);
        }
        let write = async |pace: &Pace| format::write(&documents, self.target, pace).await;
        if let Some(written) = with_progress_unless("Writing", SHORT_SLICE, memory::is_nearly_full, write) {
            return save_written(&written.map_err(|error| CliError::cannot_save(self.path, error))?, self.path);
        }
        give_back_memory();
        let mut rescue = self.path.with_added_extension("viv");
        while rescue.exists() {
            rescue.add_extension("viv");
        }
        PatternOutput { path: &rescue, target: Format::Viv.into() }.save(&documents)?;
        let generation = documents[0].world.generation.clone();
        Err(CliError::cannot_save(self.path, SaveError::Rescued { generation, rescue }))
    }
}

/// Saves a file, and warns of what it leaves out.
pub fn save_written(written: &Written, path: &Path) -> Result<(), CliError> {
    save_bytes(&written.bytes, path)?;
    for note in &written.notes {
        tell("warning", note);
    }
    Ok(())
}

/// The kind of picture that the name asks for. It too is checked before the work starts.
pub fn picture_kind(path: &Path) -> Result<Kind, CliError> {
    if is_standard_stream(path) {
        return Ok(Kind::Png);
    }
    check_place(path)?;
    let kind = Kind::for_name(&path.to_string_lossy());
    kind.map_err(|error| CliError::cannot_save(path, SaveError::PictureName(error.into())))
}

/// Fails if the path is not `-`, and no file can have it.
pub fn check_place(path: &Path) -> Result<(), CliError> {
    if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return Err(CliError::cannot_save(path, SaveError::NoFolder));
    }
    if path.is_dir() && !is_standard_stream(path) {
        return Err(CliError::cannot_save(path, SaveError::IsFolder));
    }
    Ok(())
}

/// Fails if two of a subcommand's outputs are the same.
pub fn check_distinct(paths: &[&Path]) -> Result<(), CliError> {
    let is_same = |one: &Path, other: &Path| std::path::absolute(one).ok() == std::path::absolute(other).ok();
    let taken = paths.iter().enumerate().find(|&(index, path)| paths[..index].iter().any(|other| is_same(path, other)));
    taken.map_or(Ok(()), |(_, path)| Err(CliError::cannot_save(path, SaveError::Taken)))
}

/// Prints a report, or tells it if standard output has something else.
pub fn report(text: &str, is_output_taken: bool) -> Result<(), CliError> {
    if is_output_taken {
        text.lines().for_each(|line| tell("note", line));
        return Ok(());
    }
    print_line(text)
}

/// Replaces the file, or prints the bytes if the path is `-`.
pub fn save_bytes(bytes: &[u8], path: &Path) -> Result<(), CliError> {
    if is_standard_stream(path) {
        return print(bytes);
    }
    interrupt::replace_file(path, bytes).map_err(|error| CliError::cannot_save(path, error))
}

/// Prints a report, and a line end after it.
pub fn print_line(report: &str) -> Result<(), CliError> {
    print(format!("{report}\n").as_bytes())
}

/// Writes to standard output. A closed pipe is not an error: the reader has all that it wants.
pub fn print(bytes: &[u8]) -> Result<(), CliError> {
    offer(bytes).map(drop)
}

/// Writes to standard output, and says whether it is still being read.
pub fn offer(bytes: &[u8]) -> Result<bool, CliError> {
    interrupt::note_printing();
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(CliError::Print(error)),
        outcome => Ok(outcome.is_ok()),
    }
}
