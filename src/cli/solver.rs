//! `parent`, `complete`, `find` and `recipe`: the solver's questions.

use serde_json::{Value, json};

use super::arguments::{CompleteArgs, FindArgs, ParentArgs, RecipeArgs, SolverOptions};
use super::arguments::{Input, is_standard_stream, thread_count};
use super::error::CliError;
use super::input::{self, Output};
use super::interrupt;
use super::messages::tell;
use super::output::{PatternOutput, print_line, save_written};
use super::progress::{with_progress, with_progress_within};
use crate::format::{self, About, Document, Format};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::{Cell, Point, Rect};
use crate::solver::{self, Answer, Effort, SolverError, Wanted};
use crate::world::World;
use crate::{analysis, host};

pub fn parent(&ParentArgs { ref input, generations, margin, ref common }: &ParentArgs) -> Result<(), CliError> {
    let margin = margin.unwrap_or(solver::usual_margin(generations));
    let (asking, target) = Asking::about(input, common)?;
    let answer = asking.ask(async |effort, pace| solver::parent(&target, generations, margin, effort, pace).await)?;
    asking.report(answer, "a parent", &format!("no parent fits within a margin of {margin}"))
}

pub fn complete(&CompleteArgs { ref input, period, margin, ref common }: &CompleteArgs) -> Result<(), CliError> {
    let margin = margin.unwrap_or(solver::usual_margin(period));
    let (asking, drawing) = Asking::about(input, common)?;
    let answer =
        asking.ask(async |effort, pace| solver::complete(&drawing, period, margin, &[], effort, pace).await)?;
    let kind = if period == 1 { "a still life" } else { "an oscillator" };
    asking.report(answer, kind, &format!("it cannot be completed within a margin of {margin}"))
}

pub fn recipe(RecipeArgs { input, common }: &RecipeArgs) -> Result<(), CliError> {
    let (mut asking, target) = Asking::about(input, common)?;
    if !asking.about.name.is_empty() {
        asking.about.name.insert_str(0, "Recipe for ");
    }
    let answer = asking.ask(async |effort, pace| solver::recipe(&target, effort, pace).await)?;
    let kind = match &answer {
        Answer::Found { world, generations } => {
            format!("{} gliders that leave it after {generations} generations", world.cells.population() / 5u8)
        }
        _ => String::new(),
    };
    asking.report(answer, &kind, solver::NO_RECIPE)
}

pub fn find(options: &FindArgs) -> Result<(), CliError> {
    const NONE: &str = "there is no such pattern in that box";
    let asking = Asking::new(&options.common)?;
    let world = World { rule: host::installed_rules().rule(&options.rule)?, ..World::default() };
    let wanted = Wanted {
        area: Rect::sized(Point::ORIGIN, options.size[0], options.size[1]),
        period: options.period,
        displacement: Cell::new(options.dx.into(), options.dy.into()),
        symmetry: options.symmetry,
        painted: Vec::new(),
    };
    if !options.all {
        let answer = asking.ask(async |effort, pace| solver::find(&world, &wanted, &[], effort, pace).await)?;
        let kinds = [(wanted.displacement != Cell::ORIGIN, "a spaceship"), (wanted.period > 1, "an oscillator")];
        return asking.report(
            answer,
            kinds.iter().find(|(is_it, _)| *is_it).map_or("a still life", |kind| kind.1),
            NONE,
        );
    }
    if let Some(output) = &asking.output
        && !(output.target.format.holds_many() || output.target.format == Format::Rle)
    {
        return Err(CliError::HoldsOnePattern);
    }
    let listing =
        asking.ask(async |effort, pace| solver::find_all(&world, &wanted, options.max_cells, effort, pace).await)?;
    let count = readable(listing.worlds.len());
    let (result, line) = match (listing.is_complete, listing.worlds.is_empty()) {
        (true, true) => ("none", format!("None: {NONE}")),
        (true, false) => ("found", format!("Found {count}, and there are no more")),
        (false, _) => ("gave up", format!("Gave up with {count} found, after {}", asking.effort.account())),
    };
    let documents: Vec<Document> = listing.worlds.into_iter().map(named).collect();
    let patterns: Result<Vec<Value>, CliError> = documents.iter().map(described).collect();
    asking.conclude(json!({"result": result, "count": documents.len(), "patterns": patterns?}), &line, &documents)
}

/// What the four have in common, from checking the output to the report.
struct Asking<'a> {
    options: &'a SolverOptions,
    output: Option<PatternOutput<'a>>,
    effort: Effort,
    /// The input's name and comments, which the result keeps.
    about: About,
}

impl<'a> Asking<'a> {
    fn new(options: &'a SolverOptions) -> Result<Self, CliError> {
        let output = options.output.as_deref().map(PatternOutput::checked).transpose()?;
        Ok(Self {
            options,
            output,
            about: About::default(),
            effort: Effort::new(thread_count(options.threads), options.time_limit),
        })
    }

    fn about(input: &Input, options: &'a SolverOptions) -> Result<(Self, World), CliError> {
        let asking = Self::new(options)?;
        let output =
            asking.output.as_ref().map(|output| Output { path: output.path, format: Some(output.target.format) });
        let Document { world, about } = input::open_one(input, output)?;
        Ok((Self { about, ..asking }, world))
    }

    fn ask<T>(&self, question: impl AsyncFnOnce(&Effort, &Pace) -> Result<T, SolverError>) -> Result<T, CliError> {
        interrupt::stop_gently(self.effort.stop.clone());
        let memory = self.options.memory.for_engines();
        Ok(with_progress_within("Searching", memory, async |pace| question(&self.effort, pace).await)?)
    }

    fn report(&self, answer: Answer, kind: &str, denial: &str) -> Result<(), CliError> {
        let (result, line) = match answer {
            Answer::Found { world, generations } => {
                let line = format!("Found {kind}: {} cells", readable(world.cells.population()));
                let document = Document { world, about: self.about.clone() };
                let mut keys = described(&document)?;
                keys["result"] = "found".into();
                keys["generations"] = generations.to_string().into();
                return self.conclude(keys, &line, &[document]);
            }
            Answer::None => ("none", format!("None: {denial}")),
            Answer::Orphan => {
                ("orphan", "Orphan: it is a Garden of Eden, with no parent whatever lies around it".into())
            }
            Answer::GaveUp if self.effort.was_cut_short() => {
                ("gave up", format!("Gave up after {}", self.effort.account()))
            }
            Answer::GaveUp => ("gave up", format!("Gave up: {denial}")),
        };
        self.conclude(json!({"result": result}), &line, &[])
    }

    fn conclude(&self, mut keys: Value, line: &str, documents: &[Document]) -> Result<(), CliError> {
        keys["dead_ends"] = self.effort.dead_ends().to_string().into();
        keys["furthest"] = ((f64::from(self.effort.furthest()) * 1000.0).floor() / 1000.0).into();
        let mut report = if self.options.json { keys.to_string() } else { line.into() };
        match &self.output {
            Some(output) if documents.len() > 1 && !output.target.format.holds_many() => {
                save_in_turn(documents, output)?
            }
            Some(output) if !documents.is_empty() => output.save(documents)?,
            None if !self.options.json => {
                for document in documents {
                    report = format!("{report}\n{}", rle(document)?.trim_end());
                }
            }
            _ => {}
        }
        if self.options.output.as_deref().is_some_and(is_standard_stream) {
            tell("note", &report);
            return Ok(());
        }
        print_line(&report)
    }
}

/// With its name, or else its apgcode.
fn named(world: World) -> Document {
    let identity = with_progress("Naming", async |pace| analysis::identify(&world, pace).await);
    Document { about: About { name: identity.map(|each| each.label()).unwrap_or_default(), ..About::default() }, world }
}

fn described(document: &Document) -> Result<Value, CliError> {
    Ok(json!({"population": document.world.cells.population().to_string(), "rle": rle(document)?}))
}

fn written(document: &Document, target: format::Target) -> Result<format::Written, CliError> {
    let written =
        with_progress("Writing", async |pace| format::write(std::slice::from_ref(document), target, pace).await);
    written.map_err(|error| CliError::cannot_save("-".as_ref(), error))
}

fn rle(document: &Document) -> Result<String, CliError> {
    Ok(String::from_utf8_lossy(&written(document, Format::Rle.into())?.bytes).into())
}

/// Patterns that follow each other as RLE are read as a library, and unlike a `.lib` file they keep their rule.
fn save_in_turn(documents: &[Document], output: &PatternOutput) -> Result<(), CliError> {
    let mut all = written(&documents[0], output.target)?;
    for document in &documents[1..] {
        all.bytes.extend(written(document, output.target)?.bytes);
    }
    save_written(&all, output.path)
}
