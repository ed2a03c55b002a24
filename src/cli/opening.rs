//! Reads what a subcommand's input options name, with the rule files that they point to.

use std::path::Path;

use super::arguments::{Input, LAYOUTS, is_standard_stream};
use super::error::CliError;
use super::messages::tell;
use super::progress::with_progress;
use crate::format::{self, Answers, Doubt, Opened, Reading};
use crate::host::{self, OpenError};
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

/// Reads the file, the folder, the link or the pipe, in the way that the options ask for.
pub fn open(input: &Input, other_rule: Option<&Rule>) -> Result<Opened, CliError> {
    let is_piped = is_standard_stream(&input.file);
    let path = if is_piped { Path::new(STANDARD_INPUT_PATH) } else { &input.file };
    let is_folder = !is_piped && path.is_dir();
    let mut book = if is_piped || is_folder { rule_book(input)? } else { rules_beside(path, input)? };
    book.stand_in = other_rule.map(Rule::unbounded);
    let answers = answers(input, book.stand_in.clone());
    let opened = if is_folder {
        with_progress("Reading", async |pace| host::open_folder(path, &book, &answers, pace).await)
    } else {
        read_file(input, &answers, &book).map(|reading| Opened::single(path, reading))
    };
    let mut opened = opened.map_err(|cause| match &cause {
        OpenError::Read(error) if let Some(question) = error.question() => {
            let asked = |doubt: &Doubt| format!("{}; {}", format::printable(&doubt.to_string()), remedy(doubt));
            CliError::NeedsAnswers { input: name_of(input), questions: question.doubts.iter().map(asked).collect() }
        }
        _ => CliError::Open { input: name_of(input), cause },
    })?;
    let interpretation = opened.contents.interpretation.clone().unwrap_or_default();
    opened
        .contents
        .warnings
        .extend(interpretation.doubts.iter().map(|doubt| format::printable(&format!("{doubt}, so it is a guess"))));
    let is_for_picture = input.image_width.is_some()
        || input.threshold.is_some()
        || input.invert
        || input.crop.is_some()
        || input.cell_size.is_some();
    if is_for_picture && interpretation.picture.is_none() && opened.contents.parts.is_empty() {
        tell(
            "note",
            "it is not a picture, so --image-width, --threshold, --invert, --crop and --cell-size are not used",
        );
    }
    Ok(opened)
}

fn answers(input: &Input, rule: Option<Rule>) -> Answers {
    Answers {
        takes_best_reading: input.guess,
        states: input.states.clone().map_or_else(Vec::new, |list| list.0),
        lines: input.skip_lines.iter().map(|lines| (lines.clone(), false)).collect(),
        layout: LAYOUTS.iter().find(|(name, _)| input.layout.as_deref() == Some(name)).map(|&(_, layout)| layout),
        rule,
        crop: input.crop,
        cell_size: input.cell_size.map(f64::from),
        is_inverted: input.invert,
        traced_width: input.image_width,
        threshold: input.threshold,
    }
}

/// The flags that answer it.
fn remedy(doubt: &Doubt) -> String {
    match doubt {
        Doubt::Symbols { .. } => "say which with --states SYMBOL=STATE".into(),
        Doubt::Colours(_) => {
            "say which with --states COLOUR=STATE, or trace it with --image-width or --threshold".into()
        }
        Doubt::States { .. } => "give the rule with --rule, or other states with --states VALUE=STATE,...".into(),
        Doubt::TextBetweenRows(line) => {
            format!("--skip-lines {line}- reads the first board, and --skip-lines {line} joins the two")
        }
        Doubt::SizeOrCells => "leave a size out with --skip-lines".into(),
        Doubt::CellsOrCoordinates => "give --layout rows, xy or yx".into(),
        Doubt::CellWidth => "give --layout rows or wide".into(),
        Doubt::Setting(_) => "give the rule and its world with --rule".into(),
        Doubt::LiveColour(_) => "--invert takes the other".into(),
        Doubt::Photograph => {
            "to trace it, give --image-width, --threshold or --invert; for a board, --crop and --cell-size".into()
        }
    }
}

fn read_file(input: &Input, answers: &Answers, book: &RuleBook) -> Result<Reading, OpenError> {
    let bytes = if is_standard_stream(&input.file) {
        // No progress bar here: it would be drawn over what the user is typing.
        at_once(async |pace| host::read_bytes(std::io::stdin(), 0, pace).await)?
    } else {
        with_progress("Reading", async |pace| host::read_path(&input.file, pace).await)?
    };
    Ok(with_progress("Reading", async |pace| format::read_answered(&bytes, book, answers, pace).await)?)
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
