//! The subcommands. Results go to standard output, and everything else to standard error.

mod arguments;
mod census;
mod convert;
mod curve;
mod duplicates;
mod each;
mod error;
mod identify;
mod input;
mod interrupt;
mod json;
mod memory;
mod messages;
mod opening;
mod output;
mod overwrite;
mod plot;
mod progress;
mod render;
mod run;
mod script;
mod search;
mod solver;
mod stamps;

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::script::ScriptError;
pub use arguments::Arguments;
use arguments::{CensusArgs, Command, RenderArgs, RunArgs};
use error::CliError;
pub use memory::Allocator;
pub use messages::tell;

/// Runs a subcommand to its end, and says why if it fails.
pub fn execute(command: Command) -> ExitCode {
    interrupt::catch_signals();
    memory::guard(command.max_memory());
    if let Command::Run(RunArgs { engine, .. })
    | Command::Census(CensusArgs { engine, .. })
    | Command::Render(RenderArgs { engine, .. }) = &command
    {
        engine.limit_reading();
    }
    let outcome = match command {
        Command::Run(options) => run::run(&options),
        Command::Convert(options) => convert::convert(options),
        Command::Identify(options) => identify::identify(&options),
        Command::Census(options) => census::census(&options),
        Command::Search(options) => search::search(&options),
        Command::Parent(options) => solver::parent(&options),
        Command::Complete(options) => solver::complete(&options),
        Command::Find(options) => solver::find(&options),
        Command::Recipe(options) => solver::recipe(&options),
        Command::Render(options) => render::render(&options),
        Command::Script(options) => script::script(&options),
        Command::Completions { shell } => print_completions(shell),
    };
    interrupt::note_finished();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(CliError::Script(ScriptError::Traceback(traceback))) => {
            tell("error", "the script failed");
            traceback.lines().for_each(messages::tell_more);
            ExitCode::FAILURE
        }
        Err(error) => {
            tell("error", &error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn print_completions(shell: Shell) -> Result<(), CliError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "vivarium", &mut script);
    output::print(&script)
}
