//! The command line's grammar. clap turns the doc comments here into `--help`, so notes for readers are plain comments.

mod convert;
mod input;
mod script;
mod solver;
mod values;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Args, Parser, Subcommand};
use dashu_int::UBig;

use crate::api::Area;
use crate::engine::{Engine, Settings};
use crate::number::parse_count;
use crate::picture::export::{HOLDS, MAX_FRAMES, MAX_MARGIN, MAX_STRIP, RATES};
use crate::picture::{Palette, Scheme, Zoom};
use crate::search::{Symmetry, USUAL_RAREST};
pub use convert::{ConvertArgs, Mirror};
pub use input::{Input, LAYOUTS};
pub use script::ScriptArgs;
pub use solver::{CompleteArgs, FindArgs, ParentArgs, RecipeArgs, SolverOptions};
pub use values::parse_point;
use values::{choice, number_in, palette, parse_area, parse_picture_size, parse_size, parse_soup_size, parse_zoom};

// The whole command line: a subcommand, or what to open in the window.
#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// A pattern file or a Vivarium link to open in the window
    pub file: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// A subcommand with its options.
#[derive(Subcommand)]
pub enum Command {
    /// Advance a pattern, and print its generation and population
    Run(RunArgs),
    /// Save a pattern in another format; turn, shift, crop or merge it; or make a stamp collection
    Convert(ConvertArgs),
    /// Name a pattern, or say what it becomes and how it grows
    Identify(IdentifyArgs),
    /// Run a pattern until it settles, and count its objects
    Census(CensusArgs),
    /// Run random soups, and list the objects that they leave, the rarest first
    Search(SearchArgs),
    /// Find a pattern that becomes this one
    Parent(ParentArgs),
    /// Add cells until a drawing is a still life or an oscillator
    Complete(CompleteArgs),
    /// Find an oscillator or a spaceship in a box
    Find(FindArgs),
    /// Find gliders that build an object
    Recipe(RecipeArgs),
    /// Draw a pattern as a PNG, an SVG or an animated GIF
    Render(RenderArgs),
    /// Run one of Golly's Python scripts
    Script(ScriptArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

// The options of a subcommand that can report on many patterns.
#[derive(Args)]
pub struct Each {
    /// Report on every pattern of a library, a zip, a folder or a stream, a line each
    #[arg(long, conflicts_with = "shape")]
    pub each: bool,
    /// With --each, write a row for each pattern to this file; - prints the rows in place of the lines
    #[arg(long, value_name = "FILE", requires = "each")]
    pub csv: Option<PathBuf>,
}

// The options of `run`.
#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub input: Input,
    /// How far to go from the file's own generation: 1103, 1e9 or 2^100
    #[arg(long, short, value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
    pub generations: UBig,
    /// Go into the past, under a reversible rule; the generation stops counting down at 0
    #[arg(long)]
    pub backward: bool,
    /// Note the population and the bounding box every N generations [default: 256 to 512 times in all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
    pub every: Option<UBig>,
    /// Note them after N generations, then 2N, 4N and so on [default N: 1]
    #[arg(long)]
    pub doubling: bool,
    /// Write a row for each of those to this file [default: standard output, unless there is a plot]
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Draw the population against the generation, on logarithmic axes with --doubling
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Save the result, in the format its extension names; - writes RLE to standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

// The options of `identify`.
#[derive(Args)]
pub struct IdentifyArgs {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub each: Each,
    /// With --each, list only the patterns whose cells are the same but for place, turns and mirrors
    #[arg(long, requires = "each", conflicts_with_all = ["csv", "measures", "generations"])]
    pub duplicates: bool,
    /// How far to look [default: 10,000 for a period or a fate, and for growth as far as two seconds allow]
    #[arg(long, short, value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
    pub generations: Option<UBig>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Also print its digest, bounding box, population, heat, volatility, mod and rules, which JSON always has
    #[arg(long)]
    pub measures: bool,
    #[command(flatten)]
    pub memory: MemoryLimit,
}

// The options of `census`.
#[derive(Args)]
pub struct CensusArgs {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub each: Each,
    /// How long to wait for it to settle
    #[arg(long, short, value_name = "N", allow_negative_numbers = true, value_parser = parse_count, default_value = "100000")]
    pub generations: UBig,
    /// Also give each object's place, and the generation at which it formed
    #[arg(long, conflicts_with = "each")]
    pub places: bool,
    /// List only the objects of this name or apgcode, or "rarest", with their places
    #[arg(long, value_name = "NAME", conflicts_with = "each")]
    pub object: Option<String>,
    /// Save the one of those that formed first, in the format its extension names; - writes RLE to standard output
    #[arg(long, short, value_name = "OUT", requires = "object")]
    pub output: Option<PathBuf>,
    /// Save its surroundings, so many generations before it formed
    #[arg(long, requires = "output", value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
    pub before: Option<UBig>,
    /// How many cells around it those reach [default: just enough to make it]
    #[arg(long, value_name = "CELLS", requires = "output")]
    pub margin: Option<u32>,
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

// The options of `search`.
#[derive(Args)]
pub struct SearchArgs {
    /// How many soups to run, of each density: 5000 or 1e6
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_count)]
    pub soups: UBig,
    /// Each soup's seed is this and its number, from 0 [default: a random one]
    #[arg(long, value_name = "PREFIX")]
    pub seed: Option<String>,
    /// The rule, such as B36/S23 or B3/S23:T64,64
    #[arg(long, default_value = "B3/S23", value_parser = NonEmptyStringValueParser::new())]
    pub rule: String,
    /// One of Catagolue's, such as C1, C4_4, D2_+1, D8_1 or 8x32
    #[arg(long, value_name = "S", default_value = "C1")]
    pub symmetry: Symmetry,
    /// The size of the random block, before any symmetry copies it [default: 16x16]
    #[arg(long, value_name = "WxH", value_parser = parse_soup_size)]
    pub size: Option<[u16; 2]>,
    /// The share of cells that start alive, like 0.35 or 35%; with several, each seed is run at each
    #[arg(long, value_name = "D,D,...", default_value = "0.5")]
    pub density: String,
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Save the soups with the rarest objects, the longest lives and no end in this folder
    #[arg(long, value_name = "DIR")]
    pub keep: Option<PathBuf>,
    /// Save the rarest objects as one labelled stamp collection: a pattern file, a .png or an .svg
    #[arg(long, value_name = "OUT")]
    pub stamps: Option<PathBuf>,
    /// How many of the rarest objects --keep and --stamps take
    #[arg(long, value_name = "N", default_value_t = USUAL_RAREST as u16, value_parser = clap::value_parser!(u16).range(1..=2000))]
    pub rarest: u16,
    /// With several densities, draw the mean lifetime and the final density against them
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Write a row for each soup to this file; - prints the rows in place of the report
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Keep the search's progress in this file, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub memory: MemoryLimit,
}

// The options of `render`.
#[derive(Args)]
#[command(group(ArgGroup::new("panels").args(["strip", "stamps"])))]
pub struct RenderArgs {
    #[command(flatten)]
    pub input: Input,
    /// The picture to write: .png, .svg or .gif; - writes PNG to standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: PathBuf,
    /// How far to advance before drawing
    #[arg(long, short, value_name = "N", allow_negative_numbers = true, value_parser = parse_count, default_value = "0")]
    pub generations: UBig,
    /// A GIF's length [default: one period if the pattern repeats, else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_FRAMES))]
    pub frames: Option<u64>,
    /// Generations from one frame of a GIF or a strip to the next
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_count, default_value = "1")]
    pub step: UBig,
    /// Pixels a cell (1, 2, 3, 5, 7, 10, 15, 25, 40, 64 or 100), or 1:2, 1:4 and so on [default: fit 800 pixels]
    #[arg(long, value_parser = parse_zoom)]
    pub zoom: Option<Zoom>,
    /// The picture's size: 480p, 720p, 1080p, square, or pixels such as 600x400 [default: what the cells need]
    #[arg(long, value_parser = parse_picture_size)]
    pub size: Option<[u16; 2]>,
    /// A GIF's frames a second, from 0.5 to 50 [default: 12.5]
    #[arg(long, value_name = "N", value_parser = number_in(RATES))]
    pub fps: Option<f32>,
    /// Show a GIF's first generation for so much longer [default: 0, or 3 with --backward]
    #[arg(long, value_name = "SECONDS", value_parser = number_in(HOLDS))]
    pub hold: Option<f32>,
    /// Play backward, so that the first generation comes last
    #[arg(long)]
    pub backward: bool,
    /// Draw the pattern's labels and arrows
    #[arg(long)]
    pub labels: bool,
    /// Mark the next births and deaths, and count each cell's neighbours
    #[arg(long)]
    pub why: bool,
    /// Draw so many generations side by side in a PNG or an SVG, up to 24
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_STRIP))]
    pub strip: Option<u64>,
    /// Draw all the patterns as one labelled stamp collection
    #[arg(long, conflicts_with = "shape")]
    pub stamps: bool,
    /// The columns of the strip or the stamp collection
    #[arg(long, value_name = "N", requires = "panels", value_parser = clap::value_parser!(u64).range(1..))]
    pub columns: Option<u64>,
    /// Show just these cells, while the whole pattern runs [default: all that it covers]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_area)]
    pub region: Option<Area>,
    /// Cells to show around the pattern or the region [default: 2 around a pattern]
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_MARGIN)))]
    pub margin: Option<u32>,
    /// The colours; print is black on white with a clear grid
    #[arg(long, default_value = "dark", value_parser = palette())]
    pub theme: Palette,
    /// What the colours show: born, survived and died; age; fading trails; or everywhere that cells have been
    #[arg(long, default_value = "changes", value_parser = choice(&Scheme::ALL, Scheme::key))]
    pub scheme: Scheme,
    #[command(flatten)]
    pub engine: EngineOptions,
}

// The options of every subcommand that advances a pattern.
#[derive(Args)]
pub struct EngineOptions {
    /// The engine to use; auto picks the fastest as it goes
    #[arg(long, default_value = "auto", value_parser = choice(&Engine::ALL, Engine::name))]
    engine: Engine,
    /// Threads to compute with [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    memory: MemoryLimit,
}

// The option of every subcommand that works on patterns.
#[derive(Args)]
pub struct MemoryLimit {
    /// The memory limit of the whole process, such as 500M or 4G [default: a quarter of the machine's for the engines]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
}

impl MemoryLimit {
    pub fn for_engines(&self) -> usize {
        self.max_memory.unwrap_or_else(|| crate::host::engine_settings().max_memory)
    }
}

impl Command {
    /// What `--max-memory` says.
    pub fn max_memory(&self) -> Option<usize> {
        match self {
            Self::Run(RunArgs { engine, .. })
            | Self::Census(CensusArgs { engine, .. })
            | Self::Render(RenderArgs { engine, .. }) => engine.memory.max_memory,
            Self::Convert(ConvertArgs { memory, .. })
            | Self::Identify(IdentifyArgs { memory, .. })
            | Self::Script(ScriptArgs { memory, .. })
            | Self::Search(SearchArgs { memory, .. }) => memory.max_memory,
            Self::Parent(ParentArgs { common, .. })
            | Self::Complete(CompleteArgs { common, .. })
            | Self::Find(FindArgs { common, .. })
            | Self::Recipe(RecipeArgs { common, .. }) => common.memory.max_memory,
            Self::Completions { .. } => None,
        }
    }
}

impl EngineOptions {
    /// Sizes rayon's global thread pool, which parses large files. Call it before reading any.
    pub fn limit_reading(&self) {
        if self.threads.is_some() {
            // If the system refuses the threads, the error recurs when they are needed.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(thread_count(self.threads)).build_global();
        }
    }

    /// What was asked for, and the machine's own values for the rest.
    pub fn settings(&self) -> Settings {
        Settings {
            engine: self.engine,
            threads: thread_count(self.threads),
            max_memory: self.memory.for_engines(),
            taken_memory: crate::host::memory_in_use(),
        }
    }
}

/// The `--threads` value, or else the number of cores, within the maximum.
pub fn thread_count(asked_for: Option<NonZeroUsize>) -> usize {
    const MAX_THREADS: usize = 256;
    asked_for.or(std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MAX_THREADS)
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
