//! A subcommand's input: choosing its shapes, and changing their rule.

use std::ops::Range;
use std::path::Path;

use super::arguments::Input;
use super::error::CliError;
use super::messages::tell;
use super::opening::{name_of, open, other_rule, rules_beside};
use super::overwrite;
use crate::format::{ContentKind, Contents, Document, Format, Opened, Part, ReadError, SourceFile};
use crate::host::OpenError;
use crate::rule::Rule;

/// A file that a subcommand will write, and the format in which it holds patterns, if it holds any.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub path: &'a Path,
    pub format: Option<Format>,
}

/// The one pattern that a subcommand runs. Fails if its result must not be saved to `output`.
pub fn open_one(input: &Input, output: Option<Output<'_>>) -> Result<Document, CliError> {
    open_one_apart_from(input, output, &[])
}

/// The same. It also fails if any of `others`, which will not hold the pattern, is one of the input's files.
pub fn open_one_apart_from(input: &Input, output: Option<Output<'_>>, others: &[&Path]) -> Result<Document, CliError> {
    let shapes = Shapes::read(input)?;
    others.iter().try_for_each(|path| check_apart(path, &shapes.files))?;
    let Range { start, end } = shapes.chosen;
    let original = &shapes.documents[start];
    let document = ready_to_run(original, shapes.rule.as_ref(), input);
    if let Some(output) = output {
        shapes.check_output(output, start..start + 1, std::slice::from_ref(&document), input)?;
    }
    if end - start > 1 {
        let name = &document.about.name;
        tell("note", &format!("using \"{name}\", the first of {} shapes; --shape NAME picks another", end - start));
    }
    tell_of_changes(original, &document, input);
    Ok(document)
}

/// Every shape, or just the one that `--shape` names. Fails if they must not be saved to `path` in this format.
pub fn open_all(input: &Input, path: &Path, format: Format) -> Result<Vec<Document>, CliError> {
    let shapes = Shapes::read(input)?;
    let originals = &shapes.documents[shapes.chosen.clone()];
    let documents: Vec<Document> = originals.iter().map(|original| under(shapes.rule.as_ref(), original)).collect();
    let count = if format.holds_many() { documents.len() } else { 1 };
    let kept = shapes.chosen.start..shapes.chosen.start + count;
    shapes.check_output(Output { path, format: Some(format) }, kept, &documents[..count], input)?;
    for (original, document) in originals.iter().zip(&documents) {
        tell_of_changes(original, document, input);
    }
    Ok(documents)
}

/// Every shape, for a stamp collection. Fails if `path` is one of the input's files.
pub fn open_list(input: &Input, path: &Path) -> Result<Vec<Document>, CliError> {
    let shapes = Shapes::read(input)?;
    check_apart(path, &shapes.files)?;
    let ready = |original| {
        let document = ready_to_run(original, shapes.rule.as_ref(), input);
        tell_of_changes(original, &document, input);
        document
    };
    Ok(shapes.documents.iter().map(ready).collect())
}

fn check_apart(path: &Path, files: &[SourceFile]) -> Result<(), CliError> {
    overwrite::replaced_documents(path, files, &(0..0)).map(drop).map_err(|cause| CliError::cannot_save(path, cause))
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
pub struct InputEntry {
    /// The file or the piece that it came from, if the input has several.
    pub source: Option<String>,
    pub document: Result<Document, ReadError>,
}

/// Every pattern in order, with the bad ones in their places. Fails if `output` is among the input's files.
pub fn open_each(input: &Input, output: Option<&Path>) -> Result<Vec<InputEntry>, CliError> {
    let rule = other_rule(input)?;
    let Opened { contents, files } = match open(input, rule.as_ref()) {
        Err(CliError::Open { cause: OpenError::Read(error), .. }) if !error.parts().is_empty() => {
            let parts = error.parts().to_vec();
            let file = SourceFile { path: input.path().into(), documents: 0..0, has_unread: true };
            let members = parts.iter().map(|part| SourceFile { path: input.path().join(&part.source), ..file.clone() });
            let files = members.chain([file.clone()]).collect();
            Opened { contents: Contents { parts, ..Contents::default() }, files }
        }
        opened => opened?,
    };
    output.map(|output| check_apart(output, &files)).transpose()?;
    warn(input, &contents.warnings, contents.kind);
    let entry = |source: Option<&String>, original: &Document| {
        let document = ready_to_run(original, rule.as_ref(), input);
        tell_of_changes(original, &document, input);
        InputEntry { source: source.cloned(), document: Ok(document) }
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
            Err(error) => entries.push(InputEntry { source: Some(source), document: Err(error) }),
        }
    }
    Ok(entries)
}

fn warn(input: &Input, warnings: &[String], kind: ContentKind) {
    let name = name_of(input);
    for warning in warnings {
        tell("warning", &format!("{name}: {warning}"));
    }
    if kind == ContentKind::OnlyRules {
        tell("warning", &format!("{name}: it holds a rule but no pattern, so the world is empty"));
    }
}

impl Shapes {
    fn read(input: &Input) -> Result<Self, CliError> {
        let rule = other_rule(input)?;
        let Opened { contents, files } = open(input, rule.as_ref())?;
        warn(input, &contents.all_warnings(), contents.kind);

        let documents = contents.documents;
        let mut chosen = 0..documents.len();
        if let Some(shape) = input.shape.as_ref().filter(|_| input.file.is_some()) {
            let wanted = shape.to_lowercase();
            let index = documents.iter().position(|document| document.about.name.to_lowercase() == wanted);
            let index = index.ok_or_else(|| CliError::NoSuchShape { input: name_of(input), shape: shape.clone() })?;
            chosen = index..index + 1;
        }
        Ok(Self { documents, files, chosen, rule })
    }

    /// Fails if saving `results`, which were made from the `kept` documents, would destroy anything in an input file.
    fn check_output(
        &self,
        Output { path, format }: Output<'_>,
        kept: Range<usize>,
        results: &[Document],
        input: &Input,
    ) -> Result<(), CliError> {
        let refused = |cause| CliError::cannot_save(path, cause);
        let Some(replaced) = overwrite::replaced_documents(path, &self.files, &kept).map_err(refused)? else {
            return Ok(());
        };
        let originals = &self.documents[replaced.clone()];
        let results = &results[replaced.start - kept.start..replaced.end - kept.start];
        let book = rules_beside(path, input)?;
        overwrite::check_carried(originals, results, self.rule.as_ref(), format, &book).map_err(refused)
    }
}

fn under(rule: Option<&Rule>, document: &Document) -> Document {
    let world = rule.map_or_else(|| document.world.clone(), |rule| document.world.with_rule(rule.clone()));
    Document { world, about: document.about.clone() }
}

/// Under the rule that was asked for. Without one, marks that change no live cell are dropped, which is much faster.
fn ready_to_run(original: &Document, rule: Option<&Rule>, input: &Input) -> Document {
    let mut document = under(rule, original);
    if rule.is_none() && !input.keep_marks {
        document.world = document.world.without_idle_marks();
    }
    document
}

fn tell_of_changes(original: &Document, document: &Document, input: &Input) {
    let [before, after] = [original, document].map(|document| &document.world);
    let rule = &after.rule;
    if *rule == before.rule {
        return;
    }
    if input.rule.is_none() {
        let why =
            format!("its marks change no live cell, so it runs as {rule}; --keep-marks runs it as {}", before.rule);
        return tell("note", &format!("{}: {why}", name_of(input)));
    }
    let [before, after] = [before, after].map(|world| world.cells.population());
    if after < before {
        tell("warning", &format!("{} cells do not fit in {rule} and are left out", before - after));
    }
}
