//! Reads what a subcommand's input options name, with the rule files that they point to.

use std::path::Path;

use super::arguments::{Input, LAYOUTS, is_standard_stream};
use super::error::CliError;
use super::messages::tell;
use super::progress::with_progress;
use crate::api::Area;
use crate::builtin;
use crate::format::{self, Answers, Contents, Document, Doubt, Opened, Reading};
use crate::host::{self, OpenError};
use crate::job::at_once;
use crate::pattern::Rect;
use crate::rule::{Rule, RuleBook};

/// On Unix, a name for the file that the shell has put on standard input.
const STANDARD_INPUT_PATH: &str = "/dev/stdin";

/// What messages call the input.
pub fn name_of(input: &Input) -> String {
    match &input.file {
        Some(path) if is_standard_stream(path) => "standard input".into(),
        Some(path) => path.display().to_string(),
        None => input.shape.clone().unwrap_or_default(),
    }
}

/// The rule that `--rule` gives.
pub fn other_rule(input: &Input) -> Result<Option<Rule>, CliError> {
    // The input may be a folder, whose own rule files come first.
    let nearby = host::with_rules_in(input.path(), &rules_beside(input.path(), input)?);
    Ok(input.rule.as_deref().map(|text| nearby.rule(text)).transpose()?)
}

/// The rule book for a file at this path, with the rule files beside it.
pub fn rules_beside(path: &Path, input: &Input) -> Result<RuleBook, CliError> {
    Ok(host::with_rules_in(path.parent().unwrap_or(path), &rule_book(input)?))
}

/// Reads the file, the folder, the link, the pipe or the built-in shape, in the way that the options ask for.
pub fn open(input: &Input, other_rule: Option<&Rule>) -> Result<Opened, CliError> {
    if input.file.is_none() {
        let documents = vec![builtin::shape_named(&name_of(input)).map_err(CliError::job)?];
        return Ok(cropped(
            Opened { contents: Contents { documents, ..Contents::default() }, files: Vec::new() },
            input,
        ));
    }
    let is_piped = is_standard_stream(input.path());
    let path = if is_piped { Path::new(STANDARD_INPUT_PATH) } else { input.path() };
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
    if interpretation.picture.is_some() {
        return if input.crop.is_some() && answers.crop.is_none() {
            Err(CliError::CropBeyondPicture)
        } else {
            Ok(opened)
        };
    }
    if has_pictures(&opened) {
        return Ok(opened);
    }
    if input.image_width.is_some() || input.threshold.is_some() || input.invert || input.cell_size.is_some() {
        tell("note", "it is not a picture, so --image-width, --threshold, --invert and --cell-size are not used");
    }
    Ok(cropped(opened, input))
}

/// Whether a folder or a zip has a picture among its files, for which the options then are.
fn has_pictures(opened: &Opened) -> bool {
    opened.contents.parts.iter().any(|part| image::ImageFormat::from_path(&part.source).is_ok())
}

/// The cells that are cut off count as unread, so that their file is not replaced.
fn cropped(mut opened: Opened, input: &Input) -> Opened {
    let Some(area) = input.crop.and_then(Area::rect) else { return opened };
    for (index, Document { world, .. }) in opened.contents.documents.iter_mut().enumerate() {
        let inside = world.cells.inside(&area);
        for file in opened.files.iter_mut().filter(|file| file.documents.contains(&index)) {
            file.has_unread |= inside != world.cells;
        }
        if let Some(Rect { min, max }) = world.cells.bounds().filter(|_| inside.is_empty()) {
            opened.contents.warnings.push(format!(
                "the crop has none of its cells, which lie from {},{} to {},{}",
                min.x, min.y, max.x, max.y
            ));
        }
        world.cells = inside;
    }
    opened
}

fn answers(input: &Input, rule: Option<Rule>) -> Answers {
    Answers {
        takes_best_reading: input.guess,
        states: input.states.clone().map_or_else(Vec::new, |list| list.0),
        lines: input.skip_lines.iter().map(|lines| (lines.clone(), false)).collect(),
        layout: LAYOUTS.iter().find(|(name, _)| input.layout.as_deref() == Some(name)).map(|&(_, layout)| layout),
        rule,
        crop: input.crop.and_then(in_pixels),
        cell_size: input.cell_size.map(f64::from),
        is_inverted: input.invert,
        traced_width: input.image_width,
        threshold: input.threshold,
    }
}

fn in_pixels(Area { x, y, width, height }: Area) -> Option<[u32; 4]> {
    Some([x.try_into().ok()?, y.try_into().ok()?, width.try_into().ok()?, height.try_into().ok()?])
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
    let bytes = if is_standard_stream(input.path()) {
        // No progress bar here: it would be drawn over what the user is typing.
        at_once(async |pace| host::read_bytes(std::io::stdin(), 0, pace).await)?
    } else {
        with_progress("Reading", async |pace| host::read_path(input.path(), pace).await)?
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
