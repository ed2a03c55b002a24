//! The command line's grammar.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use dashu_int::UBig;

use crate::engine::{Engine, Settings};
use crate::number::parse_count;
use crate::picture::export::MAX_FRAMES;
use crate::picture::{Theme, Zoom};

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
        /// The file to write: .rle, .mc, .cells, .lif, .lib, .gol or .viv, with or without .gz; - writes RLE to standard output
        output: PathBuf,
    },
    /// Say whether a pattern is a still life, an oscillator or a spaceship, and name it
    Identify {
        #[command(flatten)]
        input: Input,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Run a pattern until it settles, and count its objects
    Census(Census),
    /// Draw a pattern as a PNG or an animated GIF
    Render(Render),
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
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub rule: Option<String>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub input: Input,
    /// How far to go from the file's own generation: 1103, 1e9 or 2^100
    #[arg(long, short, value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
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
pub struct Census {
    #[command(flatten)]
    pub input: Input,
    /// How long to wait for it to settle
    #[arg(long, short, value_name = "N", allow_negative_numbers = true, value_parser = parse_count, default_value = "100000")]
    pub generations: UBig,
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub input: Input,
    /// The picture to write: .png or .gif; - writes PNG to standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: PathBuf,
    /// How far to advance before drawing
    #[arg(long, short, value_name = "N", allow_negative_numbers = true, value_parser = parse_count, default_value = "0")]
    pub generations: UBig,
    /// A GIF's length [default: one period if the pattern repeats, else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_FRAMES))]
    pub frames: Option<u64>,
    /// Generations from one frame of a GIF to the next
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_count, default_value = "1")]
    pub step: UBig,
    /// Pixels a cell (1, 2, 3, 5, 7, 10, 15 or 25), or 1:2, 1:4 and so on [default: fit 800 pixels]
    #[arg(long, value_parser = parse_zoom)]
    pub zoom: Option<Zoom>,
    /// The colours
    #[arg(long, default_value = "dark", value_parser = choice(&Theme::ALL, Theme::key))]
    pub theme: Theme,
    #[command(flatten)]
    pub engine: EngineOptions,
}

#[derive(Args)]
pub struct EngineOptions {
    /// The engine to use; auto picks the fastest as it goes
    #[arg(long, default_value = "auto", value_parser = choice(&Engine::ALL, Engine::name))]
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

fn choice<T: Copy + Default + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |given: String| all.iter().copied().find(|&each| name(each) == given).unwrap_or_default();
    PossibleValuesParser::new(all.iter().map(|&each| name(each))).map(named)
}

fn parse_zoom(text: &str) -> Result<Zoom, &'static str> {
    let zoom = match text.split_once(':').unwrap_or((text, "1")) {
        (pixels, "1") => pixels.parse().ok().and_then(Zoom::with_pixels),
        ("1", cells) => cells
            .parse::<u64>()
            .ok()
            .filter(|cells| cells.is_power_of_two())
            .map(|cells| Zoom::from(-(cells.ilog2() as i32))),
        _ => None,
    };
    zoom.ok_or("the zooms are 1, 2, 3, 5, 7, 10, 15 and 25, and 1:2, 1:4, 1:8 and so on")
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
