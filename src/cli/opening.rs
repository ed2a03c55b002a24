//! Reads what a subcommand's input options name, with the rule files that they point to.

use std::fs::File;
use std::path::Path;

use super::arguments::{Input, is_standard_stream};
use super::error::CliError;
use super::messages::tell;
use super::progress::with_progress;
use crate::format::{self, Contents, ImageImport, Photo, Reading, Tracing};
use crate::host::{self, OpenError, Opened};
use crate::job::at_once;
use crate::rule::{Rule, RuleBook};

/// On Unix, a name for the file that the shell has put on standard input.
const STANDARD_INPUT_PATH: &str = "/dev/stdin";

/// What messages call the input.
pub fn name_of(input: &Input) -> String {
    if is_standard_stream(&input.file) { "standard input".into() } else { input.file.display().to_string() }
}

/// The rule that `--rule` gives.
pub fn other_rule(input: &Input) -> Result<Option<Rule>, CliError> {
    // The input may be a folder, whose own rule files come first.
    let nearby = host::with_rules_in(&input.file, &rules_beside(&input.file, input)?);
    Ok(input.rule.as_deref().map(|text| nearby.rule(text)).transpose()?)
}

/// The rule book for a file at this path, with the rule files beside it.
pub fn rules_beside(path: &Path, input: &Input) -> Result<RuleBook, CliError> {
    Ok(host::with_rules_in(path.parent().unwrap_or(path), &rule_book(input)?))
}

/// Reads the file, the folder or the pipe, and a picture in the way that the options ask for.
pub fn open(input: &Input, other_rule: Option<&Rule>) -> Result<Opened, CliError> {
    let is_piped = is_standard_stream(&input.file);
    let path = if is_piped { Path::new(STANDARD_INPUT_PATH) } else { &input.file };
    let is_folder = !is_piped && path.is_dir();
    let mut book = if is_piped || is_folder { rule_book(input)? } else { rules_beside(path, input)? };
    book.stand_in = other_rule.map(Rule::unbounded);
    let import = match input {
        Input { image_width: Some(_), .. } | Input { threshold: Some(_), .. } => ImageImport::Traced,
        Input { invert: true, .. } => ImageImport::Inverted,
        _ => ImageImport::Usual,
    };
    let opened = if is_folder {
        note_if_unused(import);
        with_progress("Reading", async |pace| host::open(path, &book, pace).await)
    } else {
        read_file(input, import, &book).map(|reading| Opened::single(path, reading))
    };
    let photo = if let Err(OpenError::Read(error)) = &opened { error.photo() } else { None };
    match photo {
        Some(_) if import == ImageImport::Usual => Err(CliError::NeedsTracing { input: name_of(input) }),
        Some(photo) => Ok(Opened::single(path, traced(photo, input))),
        None => opened.map_err(|cause| CliError::Open { input: name_of(input), cause }),
    }
}

fn read_file(input: &Input, import: ImageImport, book: &RuleBook) -> Result<Reading, OpenError> {
    let bytes = if is_standard_stream(&input.file) {
        // No progress bar here: it would be drawn over what the user is typing.
        at_once(async |pace| host::read_bytes(std::io::stdin(), 0, pace).await)?
    } else {
        let file = File::open(&input.file)?;
        let length = file.metadata()?.len();
        with_progress("Reading", async |pace| host::read_bytes(file, length, pace).await)?
    };
    with_progress("Reading", async |pace| {
        if import != ImageImport::Usual
            && let Some(reading) = format::read_image_as(&bytes, import, pace).await
        {
            return Ok(reading?);
        }
        let reading = format::read_in_detail(&bytes, book, pace).await?;
        note_if_unused(import);
        Ok(reading)
    })
}

fn note_if_unused(import: ImageImport) {
    if import != ImageImport::Usual {
        tell("note", "it is not a picture's own file, so --image-width, --threshold and --invert are not used");
    }
}

fn traced(photo: &Photo, input: &Input) -> Reading {
    let usual = photo.usual_tracing();
    let width = input.image_width.unwrap_or(usual.width);
    let tracing = Tracing { width, threshold: input.threshold.unwrap_or(usual.threshold), is_inverted: input.invert };
    let most = photo.most_width();
    let warning = (width > most).then(|| format!("it can be traced at most {most} cells across"));
    let document = at_once(async |pace| photo.trace(tracing, pace).await);
    Reading::partial(Contents::new(vec![document], Vec::from_iter(warning)))
}

fn rule_book(input: &Input) -> Result<RuleBook, CliError> {
    let mut book = host::installed_rules();
    if let Some(folder) = &input.rules {
        if !folder.is_dir() {
            return Err(CliError::NoRulesFolder(folder.clone()));
        }
        book = host::with_rules_in(folder, &book);
    }
    book.advice = "put that beside the pattern, or name its folder with --rules DIR";
    Ok(book)
}
