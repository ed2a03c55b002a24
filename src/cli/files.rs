//! A subcommand's input and output.

use std::path::Path;

use super::arguments::Input;
use super::progress::supervise;
use super::{Failure, print, tell};
use crate::format::{self, Document, Format, Target};
use crate::host;
use crate::picture::export::Kind;
use crate::rule::Rule;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn open(input: &Input) -> Result<Document, Failure> {
    let mut documents = open_all(input)?;
    if documents.len() > 1 {
        let (count, name) = (documents.len(), &documents[0].about.name);
        tell("note", &format!("using \"{name}\", the first of {count} shapes; --shape NAME picks another"));
    }
    Ok(documents.swap_remove(0))
}

/// Every shape in the file, or just the one that `--shape` names.
pub fn open_all(input: &Input) -> Result<Vec<Document>, Failure> {
    let rule = input.rule.as_deref().map(str::parse::<Rule>).transpose().map_err(|error| error.to_string())?;
    let (name, contents) = if is_standard_stream(&input.file) {
        // Before Ctrl+C is taken over, since waiting for a keyboard cannot be paused.
        let bytes = crate::job::at_once(async |pace| host::read_bytes(std::io::stdin(), 0, pace).await);
        let bytes = bytes.map_err(|error| format!("standard input: {}", host::describe(&error)))?;
        let contents = supervise("Reading", async |pace| format::read(&bytes, pace).await)?;
        ("standard input".into(), contents.map_err(|error| error.to_string()))
    } else {
        (input.file.display().to_string(), supervise("Reading", async |pace| host::open(&input.file, pace).await)?)
    };
    let contents = contents.map_err(|cause| format!("{name}: {cause}"))?;
    contents.warnings.iter().for_each(|warning| tell("warning", &format!("{name}: {warning}")));
    let mut documents = contents.documents;
    if let Some(shape) = &input.shape {
        let index = documents.iter().position(|document| document.about.name.to_lowercase() == shape.to_lowercase());
        documents = vec![documents.swap_remove(index.ok_or(format!("{name}: it has no shape named \"{shape}\""))?)];
    }
    for (Document { world, .. }, rule) in documents.iter_mut().zip(rule.iter().cycle()) {
        let before = world.cells.population();
        *world = world.with_rule(rule.clone());
        if world.cells.population() < before {
            tell(
                "warning",
                &format!("{} cells do not fit in {rule} and are left out", before - world.cells.population()),
            );
        }
    }
    Ok(documents)
}

/// Checked before the work starts, so that a long run is not lost to a typing mistake.
pub fn target(path: &Path) -> Result<Target, Failure> {
    if is_standard_stream(path) {
        return Ok(Format::Rle.into());
    }
    check_place(path)?;
    Target::for_name(&path.to_string_lossy()).map_err(|error| cannot_save(path, error))
}

/// The same for a picture.
pub fn picture_kind(path: &Path) -> Result<Kind, Failure> {
    if is_standard_stream(path) {
        return Ok(Kind::Png);
    }
    check_place(path)?;
    Kind::for_name(&path.to_string_lossy()).map_err(|error| cannot_save(path, error))
}

fn check_place(path: &Path) -> Result<(), Failure> {
    if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return Err(cannot_save(path, "its folder does not exist"));
    }
    if path.is_dir() { Err(cannot_save(path, "it is a folder")) } else { Ok(()) }
}

pub fn save(documents: &[Document], path: &Path, target: Target) -> Result<(), Failure> {
    let written = supervise("Writing", async |pace| format::write(documents, target, pace).await)?;
    let written = written.map_err(|error| cannot_save(path, error))?;
    save_bytes(&written.bytes, path)?;
    written.notes.iter().for_each(|note| tell("warning", note));
    Ok(())
}

pub fn save_bytes(bytes: &[u8], path: &Path) -> Result<(), Failure> {
    match is_standard_stream(path) {
        true => print(bytes),
        false => host::write_atomically(path, bytes).map_err(|error| cannot_save(path, host::describe(&error))),
    }
}

fn cannot_save(path: &Path, cause: impl std::fmt::Display) -> Failure {
    format!("cannot save {}: {cause}", path.display()).into()
}
