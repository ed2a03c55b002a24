//! A subcommand's input: choosing its shapes, and changing their rule.

use std::ops::Range;
use std::path::Path;

use super::arguments::{Input, is_standard_stream};
use super::error::CliError;
use super::messages::tell;
use super::opening::{name_of, open, other_rule};
use super::overwrite;
use crate::format::{Contents, Document, Format, Holding, Part, ReadError};
use crate::host::{OpenError, Opened, SourceFile};
use crate::rule::Rule;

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

/// Warns if the new rule's world is too small for the cells.
fn change_rule(document: &mut Document, rule: &Rule) {
    let before = document.world.cells.population();
    document.world = document.world.with_rule(rule.clone());
    let after = document.world.cells.population();
    if after < before {
        tell("warning", &format!("{} cells do not fit in {rule} and are left out", before - after));
    }
}
