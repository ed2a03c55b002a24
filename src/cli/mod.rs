//! The subcommands. Results go to standard output, and everything else to standard error.

mod arguments;
mod explain;
mod files;
mod progress;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use serde_json::json;

use crate::engine::{Advance, Evolver};
use crate::format::{Document, printable};
pub use arguments::Arguments;
use arguments::{Command, Run};
use progress::supervise;

/// Why a subcommand did not finish.
enum Failure {
    Failed(String),
    Interrupted,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

pub fn execute(command: Command) -> ExitCode {
    let outcome = match command {
        Command::Run(options) => run(options),
        Command::Convert { input, output } => {
            files::target(&output).and_then(|target| files::save(&files::open_all(&input)?, &output, target))
        }
        Command::Identify { input, json } => explain::identify(&input, json),
        Command::Census(options) => explain::census(&options),
        Command::Render(options) => explain::render(&options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "vivarium", &mut script);
            print(&script)
        }
    };
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => tell("error", &message),
        Err(Failure::Interrupted) => tell("error", "interrupted; nothing was written"),
    }
    ExitCode::FAILURE
}

fn run(options: Run) -> Result<(), Failure> {
    let output = options.output.as_deref().map(|path| Ok::<_, Failure>((path, files::target(path)?))).transpose()?;
    let Document { world, about } = files::open(&options.input)?;
    let mut evolver = Evolver::new(options.engine.settings());
    let Advance { world, error } =
        supervise("Running", async |pace| evolver.advance(&world, &options.generations, pace).await)?;
    // The system frees gigabytes of cache faster than the allocator would.
    std::mem::forget(evolver);
    let (generation, population, rule) =
        (world.generation.to_string(), world.cells.population().to_string(), world.rule.to_string());
    if let Some((path, target)) = output {
        files::save(&[Document { world, about }], path, target)?;
    }
    if let Some(error) = error {
        let kept = if output.is_some() { ", which is what was saved" } else { "" };
        return Err(format!("{error}; stopped at generation {generation} with population {population}{kept}").into());
    }
    let report = match options.json {
        true => json!({"generation": generation, "population": population, "rule": rule}).to_string(),
        false => format!("Generation {generation}: population {population} under {rule}"),
    };
    if output.is_some_and(|(path, _)| files::is_standard_stream(path)) {
        tell("note", &report);
        return Ok(());
    }
    print(format!("{report}\n").as_bytes())
}

/// A reader that has closed the pipe has all it wants, so that is no failure.
fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {}", crate::host::describe(&error)).into())
        }
        _ => Ok(()),
    }
}

pub fn tell(kind: &str, message: &str) {
    // With standard error closed, there is nowhere left to say so.
    let _ = writeln!(std::io::stderr(), "{kind}: {}", printable(message));
}
