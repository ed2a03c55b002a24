//! Reads what a subcommand's input options name, with the rule files that they point to.

use std::path::Path;

use super::arguments::{Input, is_standard_stream};
use super::error::CliError;
use super::messages::tell;
use super::progress::with_progress;
use crate::format::{self, Contents, Photo, Reading, Tracing};
use crate::host::{self, OpenError, Opened};
use crate::job::at_once;
use crate::rule::{Marks, Rule, RuleBook};

/// On Unix, a name for the file that the shell has put on standard input.
const STANDARD_INPUT_PATH: &str = "/dev/stdin";

/// What messages call the input.
pub fn name_of(input: &Input) -> String {
    if is_standard_stream(&input.file) { "standard input".into() } else { input.file.display().to_string() }
}

/// The rule that `--rule` gives.
pub fn other_rule(input: &Input) -> Result<Option<Rule>, CliError> {
    let beside = host::with_rules_in(input.file.parent().unwrap_or(&input.file), &rule_book(input)?);
    // The input may be a folder, whose own rule files come first.
    let nearby = host::with_rules_in(&input.file, &beside);
    Ok(input.rule.as_deref().map(|text| nearby.rule(text)).transpose()?)
}

/// Reads the file, the folder or the pipe, and traces a photograph if the options ask for that.
pub fn open(input: &Input) -> Result<Opened, CliError> {
    let book = rule_book(input)?;
    let is_piped = is_standard_stream(&input.file);
    let path = if is_piped { Path::new(STANDARD_INPUT_PATH) } else { &input.file };
    let opened = if is_piped {
        read_standard_input(&book)
    } else {
        with_progress("Reading", async |pace| host::open(path, &book, pace).await)
    };
    let asks_for_tracing = input.image_width.is_some() || input.threshold.is_some() || input.invert;
    let photo = if let Err(OpenError::Read(error)) = &opened { error.photo() } else { None };
    match photo {
        Some(photo) if asks_for_tracing => Ok(Opened::single(path, traced(photo, input))),
        Some(_) => Err(CliError::NeedsTracing { input: name_of(input) }),
        None => {
            if asks_for_tracing && opened.is_ok() {
                tell("note", "it opens as cells, so --image-width, --threshold and --invert are not used");
            }
            opened.map_err(|cause| CliError::Open { input: name_of(input), cause })
        }
    }
}

fn traced(photo: &Photo, input: &Input) -> Reading {
    let usual = photo.usual_tracing();
    let width = input.image_width.unwrap_or(usual.width);
    let tracing = Tracing { width, threshold: input.threshold.unwrap_or(usual.threshold), is_inverted: input.invert };
    let most = photo.most_width();
    let warning = (width > most).then(|| format!("it can be traced at most {most} cells across"));
    let document = at_once(async |pace| photo.trace(tracing, pace).await);
    Reading { contents: Contents::new(vec![document], Vec::from_iter(warning)), has_unread: true }
}

fn rule_book(input: &Input) -> Result<RuleBook, CliError> {
    let mut book = host::installed_rules();
    if let Some(folder) = &input.rules {
        if !folder.is_dir() {
            return Err(CliError::NoRulesFolder(folder.clone()));
        }
        book = host::with_rules_in(folder, &book);
    }
    book.marks = if input.keep_marks { Marks::Keep } else { Marks::Flatten };
    book.advice = "put that beside the pattern, or name its folder with --rules DIR";
    Ok(book)
}

fn read_standard_input(book: &RuleBook) -> Result<Opened, OpenError> {
    // Without a bar, which would be drawn over what a person is typing.
    let bytes = at_once(async |pace| host::read_bytes(std::io::stdin(), 0, pace).await)?;
    let reading = with_progress("Reading", async |pace| format::read_in_detail(&bytes, book, pace).await)?;
    Ok(Opened::single(Path::new(STANDARD_INPUT_PATH), reading))
}
