//! A subcommand's input: reading it, choosing its shapes, and changing their rule.

use std::ops::Range;
use std::path::Path;

use super::arguments::{Input, is_standard_stream};
use super::error::CliError;
use super::messages::tell;
use super::overwrite;
use super::progress::with_progress;
use crate::format::{self, Contents, Document, Format, Holding, Part, Photo, ReadError, Reading, Tracing};
use crate::host::{self, OpenError, Opened, SourceFile};
use crate::job::at_once;
use crate::rule::{Marks, Rule, RuleBook};

/// On Unix, a name for the file that the shell has put on standard input.
const STANDARD_INPUT_PATH: &str = "/dev/stdin";

/// The one pattern that a subcommand works on. Fails if its result must not be saved to `output`.
pub fn open_one(input: &Input, output: Option<&Path>) -> Result<Document, CliError> {
    let shapes = Shapes::read(input)?;
    if let Some(output) = output {
        shapes.check_output(output, &shapes.first_chosen())?;
    }
    let mut documents = shapes.into_chosen();
    if documents.len() > 1 {
        let count = documents.len();
        let name = &documents[0].about.name;
        tell("note", &format!("using \"{name}\", the first of {count} shapes; --shape NAME picks another"));
    }
    Ok(documents.swap_remove(0))
}

/// Every shape, or just the one that `--shape` names. Fails if they must not be saved to `output` in this format.
pub fn open_all(input: &Input, output: &Path, format: Format) -> Result<Vec<Document>, CliError> {
    let shapes = Shapes::read(input)?;
    let kept = if format.holds_many() { shapes.chosen.clone() } else { shapes.first_chosen() };
    shapes.check_output(output, &kept)?;
    Ok(shapes.into_chosen())
}

/// All that the input holds, and what the options ask of it.
struct Shapes {
    documents: Vec<Document>,
    files: Vec<SourceFile>,
    /// Which of the documents are wanted: at least one.
    chosen: Range<usize>,
    rule: Option<Rule>,
}

/// One of the patterns of an input, or a part of it that could not be read.
pub struct Entry {
    /// The file or the piece that it came from, if the input has several.
    pub source: Option<String>,
    pub document: Result<Document, ReadError>,
}

/// Every pattern in order, with the bad ones in their places. Fails if `output` is among the input's files.
pub fn open_each(input: &Input, output: Option<&Path>) -> Result<Vec<Entry>, CliError> {
    let rule = other_rule(input)?;
    let (contents, files) = match open(input) {
        Ok(Opened { contents, files }) => (contents, files),
        Err(CliError::Open { cause: OpenError::Read(error), .. }) if !error.parts().is_empty() => {
            let parts = error.parts().to_vec();
            let file = SourceFile { path: input.file.clone(), documents: 0..0, has_unread: true };
            let members = parts.iter().map(|part| SourceFile { path: input.file.join(&part.source), ..file.clone() });
            let files = members.chain([file.clone()]).collect();
            (Contents { parts, ..Contents::new(Vec::new(), Vec::new()) }, files)
        }
        Err(error) => return Err(error),
    };
    if let Some(output) = output.filter(|output| !is_standard_stream(output)) {
        overwrite::check(output, &files, &(0..0)).map_err(|cause| CliError::cannot_save(output, cause))?;
    }
    warn(input, &contents.warnings, contents.holding);
    let entry = |source: Option<&String>, document: &Document| {
        let mut document = document.clone();
        if let Some(rule) = &rule {
            change_rule(&mut document, rule);
        }
        Entry { source: source.cloned(), document: Ok(document) }
    };
    if contents.parts.is_empty() {
        return Ok(contents.documents.iter().map(|document| entry(None, document)).collect());
    }
    let mut entries = Vec::new();
    for Part { source, outcome } in contents.parts {
        match outcome {
            Ok(range) => {
                entries.extend(contents.documents[range].iter().map(|document| entry(Some(&source), document)))
            }
            Err(error) => entries.push(Entry { source: Some(source), document: Err(error) }),
        }
    }
    Ok(entries)
}

fn name_of(input: &Input) -> String {
    if is_standard_stream(&input.file) { "standard input".into() } else { input.file.display().to_string() }
}

/// The rule that `--rule` gives.
fn other_rule(input: &Input) -> Result<Option<Rule>, CliError> {
    let nearby = host::with_rules_in(input.file.parent().unwrap_or(&input.file), &rule_book(input)?);
    Ok(input.rule.as_deref().map(|text| nearby.rule(text)).transpose()?)
}

fn open(input: &Input) -> Result<Opened, CliError> {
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

fn warn(input: &Input, warnings: &[String], holding: Holding) {
    let name = name_of(input);
    for warning in warnings {
        tell("warning", &format!("{name}: {warning}"));
    }
    if holding == Holding::OnlyRules {
        tell("warning", &format!("{name}: it holds a rule but no pattern, so the world is empty"));
    }
}

impl Shapes {
    fn read(input: &Input) -> Result<Self, CliError> {
        let rule = other_rule(input)?;
        let Opened { contents, files } = open(input)?;
        warn(input, &contents.all_warnings(), contents.holding);

        let documents = contents.documents;
        let mut chosen = 0..documents.len();
        if let Some(shape) = &input.shape {
            let wanted = shape.to_lowercase();
            let index = documents.iter().position(|document| document.about.name.to_lowercase() == wanted);
            let index = index.ok_or_else(|| CliError::NoSuchShape { input: name_of(input), shape: shape.clone() })?;
            chosen = index..index + 1;
        }
        Ok(Self { documents, files, chosen, rule })
    }

    fn first_chosen(&self) -> Range<usize> {
        self.chosen.start..self.chosen.start + 1
    }

    /// Fails if saving only the `kept` documents to `output` would destroy others.
    fn check_output(&self, output: &Path, kept: &Range<usize>) -> Result<(), CliError> {
        if is_standard_stream(output) {
            return Ok(());
        }
        overwrite::check(output, &self.files, kept).map_err(|cause| CliError::cannot_save(output, cause))
    }

    /// The chosen documents, under the rule that was asked for.
    fn into_chosen(mut self) -> Vec<Document> {
        let mut documents: Vec<Document> = self.documents.drain(self.chosen).collect();
        if let Some(rule) = &self.rule {
            for document in &mut documents {
                change_rule(document, rule);
            }
        }
        documents
    }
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

/// Warns if the new rule's world is too small for the cells.
fn change_rule(document: &mut Document, rule: &Rule) {
    let before = document.world.cells.population();
    document.world = document.world.with_rule(rule.clone());
    let after = document.world.cells.population();
    if after < before {
        tell("warning", &format!("{} cells do not fit in {rule} and are left out", before - after));
    }
}
