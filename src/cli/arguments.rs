//! The command line's grammar.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use dashu_int::UBig;

use crate::engine::{Engine, Settings};
use crate::number::parse_count;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// A pattern file or a Vivarium link to open in the window
    pub file: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Advance a pattern, and print its generation and population
    Run(Run),
    /// Save a pattern in another format
    Convert {
        #[command(flatten)]
        input: Input,
        /// The file to write: .rle, .mc, .cells, .lif, .lib or .gol, with or without .gz; - writes RLE to standard output
        output: PathBuf,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Input {
    /// A pattern file in any format, or - for standard input
    pub file: PathBuf,
    /// The shape to take from a library, in place of its first
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
    /// A rule to use in place of the file's, such as B36/S23 or B3/S23:T100,80
    #[arg(long)]
    pub rule: Option<String>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub input: Input,
    /// How far to go from the file's own generation: 1103, 1e9 or 2^100
    #[arg(long, short, value_name = "N", value_parser = parse_count)]
    pub generations: UBig,
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Save the result, in the format its extension names; - writes RLE to standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct EngineOptions {
    /// The engine to use; auto picks the fastest as it goes
    #[arg(long, default_value = "auto", value_parser = engine_parser())]
    engine: Engine,
    /// Threads for the tiles engine [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The engines' memory limit, such as 500M or 4G [default: a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
}

impl EngineOptions {
    pub fn settings(&self) -> Settings {
        const MAX_THREADS: usize = 256;
        let machine = crate::host::engine_settings();
        Settings {
            engine: self.engine,
            threads: self.threads.map_or(machine.threads, usize::from).min(MAX_THREADS),
            max_memory: self.max_memory.unwrap_or(machine.max_memory),
        }
    }
}

fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    let named = |name: String| Engine::ALL.into_iter().find(|engine| engine.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Engine::ALL.map(Engine::name)).map(named)
}

fn parse_size(text: &str) -> Result<usize, String> {
    let lower = text.to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let unit = unit.trim_end_matches('b').trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"].iter().position(|&each| each == unit);
    let bytes = power.zip(number.trim().parse::<f64>().ok()).map(|(power, number)| number * 1024f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 65536.0)
        .map(|bytes| bytes as usize)
        .ok_or("write a size of at least 64K, like 500M or 4G".into())
}
