//! The command line's grammar. clap turns the doc comments here into `--help`, so notes for readers are plain comments.

mod script;
mod solver;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use dashu_int::UBig;

use crate::engine::{Engine, Settings};
use crate::format::{Layout, Target};
use crate::number::parse_count;
use crate::picture::export::{HOLDS, MAX_FRAMES, MAX_SIDE, MAX_STRIP, RATES, SIZES};
use crate::picture::{Scheme, Theme, Zoom};
use crate::search::{self, Symmetry};
pub use script::ScriptArgs;
pub use solver::{CompleteArgs, FindArgs, ParentArgs, RecipeArgs, SolverOptions};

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
    /// Save a pattern in another format
    Convert(ConvertArgs),
    /// Say whether a pattern is a still life, an oscillator or a spaceship, and name it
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
    /// Draw a pattern as a PNG or an animated GIF
    Render(RenderArgs),
    /// Run one of Golly's Python scripts
    Script(ScriptArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

// The pattern that a subcommand reads.
#[derive(Args, Default)]
pub struct Input {
    /// A pattern file in any format, a link that holds a pattern, or - for standard input
    pub file: PathBuf,
    /// The shape to take from a library, in place of its first
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
    /// A rule to use in place of the file's, such as B36/S23, WireWorld or B3/S23:T100,80
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub rule: Option<String>,
    /// A folder of rule files, such as WireWorld.rule; it is tried after the pattern's own folder
    #[arg(long, value_name = "DIR")]
    pub rules: Option<PathBuf>,
    /// Run a History or Super pattern with its marks, even where they change no live cell
    #[arg(long)]
    pub keep_marks: bool,
    /// Trace a picture into this many cells across [default: 200 on its longer side]
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u32).range(1..))]
    pub image_width: Option<u32>,
    /// Trace a picture, with what is darker than this alive, from 0 to 255 [default: its mean]
    #[arg(long, value_name = "N")]
    pub threshold: Option<u8>,
    /// Swap the live and the dead cells of a picture; in a photograph the light parts are then alive
    #[arg(long)]
    pub invert: bool,
    /// The state of each symbol, value or colour of a grid or a picture, such as "#=3,H=1,t=2" or "+=0,others=1"
    #[arg(long, value_name = "SYMBOL=STATE,...", allow_hyphen_values = true, value_parser = parse_states)]
    pub states: Option<StateList>,
    /// Lines of a grid that are not cells, such as 1,4-6,20-
    #[arg(long, value_name = "LINES", value_delimiter = ',', value_parser = parse_lines)]
    pub skip_lines: Vec<RangeInclusive<usize>>,
    /// What the rows of a grid are: cells, cells that are two characters wide, or coordinates in either order
    #[arg(long, value_parser = PossibleValuesParser::new(LAYOUTS.map(|(name, _)| name)))]
    pub layout: Option<String>,
    /// Read only this part of a picture, in pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_crop)]
    pub crop: Option<[u32; 4]>,
    /// Pixels from one cell of a picture to the next, from the corner of the crop on
    #[arg(long, value_name = "PIXELS", value_parser = number_in(1.0..=10_000.0))]
    pub cell_size: Option<f32>,
    /// Where a file can be read in several ways, take the likeliest, with a warning
    #[arg(long)]
    pub guess: bool,
}

// clap would take a `Vec` for an option that is given several times.
#[derive(Clone)]
pub struct StateList(pub Vec<(String, u8)>);

pub const LAYOUTS: [(&str, Layout); 4] =
    [("rows", Layout::Rows), ("wide", Layout::WideRows), ("xy", Layout::ColumnFirst), ("yx", Layout::RowFirst)];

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
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Save the result, in the format its extension names; - writes RLE to standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

// The options of `convert`.
#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    pub input: Input,
    #[arg(help = format!("The file to write: {}; - writes RLE to standard output", Target::endings()))]
    pub output: PathBuf,
    #[command(flatten)]
    pub memory: MemoryLimit,
}

// The options of `identify`.
#[derive(Args)]
pub struct IdentifyArgs {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub each: Each,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Also print its bounding box, population, heat, volatility, mod and rules, which JSON always has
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
    /// Write a row for each soup to this file; - prints the rows in place of the report
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub memory: MemoryLimit,
}

// The options of `render`.
#[derive(Args)]
pub struct RenderArgs {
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
    /// Show a GIF's first generation for so much longer
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = number_in(HOLDS))]
    pub hold: f32,
    /// Play backward, so that the first generation comes last
    #[arg(long)]
    pub backward: bool,
    /// Draw the pattern's labels and arrows
    #[arg(long)]
    pub labels: bool,
    /// Mark the next births and deaths, and count each cell's neighbours
    #[arg(long)]
    pub why: bool,
    /// Draw so many generations side by side in a PNG, up to 24
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_STRIP))]
    pub strip: Option<u64>,
    /// The colours
    #[arg(long, default_value = "dark", value_parser = choice(&Theme::ALL, Theme::key))]
    pub theme: Theme,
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

/// Why the value of an option cannot be read.
#[derive(Debug, thiserror::Error)]
enum ValueError {
    #[error("the zooms are 1, 2, 3, 5, 7, 10, 15, 25, 40, 64 and 100, and 1:2, 1:4, 1:8 and so on")]
    Zoom,
    #[error("write a size of at least 64K, like 500M or 4G")]
    Size,
    #[error("write 480p, 720p, 1080p, square, or a size like 600x400, from 16 to {MAX_SIDE} each way")]
    PictureSize,
    #[error("write a size like 32x32, from 1 to {} each way", search::MAX_SIDE)]
    SoupSize,
    #[error("write a number from {} to {}", .0.start(), .0.end())]
    Range(RangeInclusive<f32>),
    #[error("write each symbol with its state from 0 to 255, like #=1,.=0")]
    States,
    #[error("write line numbers from 1, like 3 or 4-6 or 20-")]
    Lines,
    #[error("write the left, the top, the width and the height, like 0,40,320,240")]
    Crop,
    #[error("write a size like 16x5")]
    BoxSize,
    #[error("write a time above zero, like 30s, 5m or 2h")]
    Time,
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A parser for one of a list of values, by name.
fn choice<T: Copy + Default + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |given: String| all.iter().copied().find(|&each| name(each) == given).unwrap_or_default();
    PossibleValuesParser::new(all.iter().map(|&each| name(each))).map(named)
}

fn number_in(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, ValueError> + Clone {
    move |text| text.parse().ok().filter(|number| range.contains(number)).ok_or(ValueError::Range(range.clone()))
}

/// Reads two numbers, such as `600x400`.
fn parse_pair(text: &str) -> Option<[u16; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
}

fn parse_states(text: &str) -> Result<StateList, ValueError> {
    let pair = |item: &str| {
        item.rsplit_once('=').and_then(|(symbol, state)| Some((symbol.trim().into(), state.trim().parse().ok()?)))
    };
    text.split(',').map(pair).collect::<Option<_>>().map(StateList).ok_or(ValueError::States)
}

fn parse_lines(text: &str) -> Result<RangeInclusive<usize>, ValueError> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    let lines = first.trim().parse().ok().zip(last.ok()).map(|(first, last)| first..=last);
    lines.filter(|lines| !lines.is_empty() && *lines.start() > 0).ok_or(ValueError::Lines)
}

fn parse_crop(text: &str) -> Result<[u32; 4], ValueError> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(ValueError::Crop)
}

fn parse_soup_size(text: &str) -> Result<[u16; 2], ValueError> {
    parse_pair(text).ok_or(ValueError::SoupSize)
}

fn parse_picture_size(text: &str) -> Result<[u16; 2], ValueError> {
    let named = SIZES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, size)| size);
    let fits = |size: &[u16; 2]| size.iter().all(|&side| (16..=MAX_SIDE).contains(&side.into()));
    named.or_else(|| parse_pair(text)).filter(fits).ok_or(ValueError::PictureSize)
}

/// Reads pixels a cell, such as `5`, or cells a pixel, such as `1:4`.
fn parse_zoom(text: &str) -> Result<Zoom, ValueError> {
    let zoomed_out = |cells: u64| cells.is_power_of_two().then(|| Zoom::at_stop(-(cells.ilog2() as i32)));
    let zoom = match text.split_once(':').unwrap_or((text, "1")) {
        (pixels, "1") => pixels.parse().ok().and_then(Zoom::with_pixels),
        ("1", cells) => cells.parse().ok().and_then(zoomed_out),
        _ => None,
    };
    zoom.ok_or(ValueError::Zoom)
}

/// Reads a number of bytes, such as `500M` or `1.5GiB`.
fn parse_size(text: &str) -> Result<usize, ValueError> {
    const LEAST_BYTES: f64 = 65536.0;
    let lower = text.to_ascii_lowercase();
    let unit_start = lower.find(char::is_alphabetic).unwrap_or(lower.len());
    let (number, unit) = lower.split_at(unit_start);
    let number: f64 = number.trim().parse().map_err(|_| ValueError::Size)?;
    let unit = unit.trim_end_matches('b').trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"].iter().position(|&each| each == unit).ok_or(ValueError::Size)?;
    let bytes = number * 1024f64.powi(power as i32);
    if bytes < LEAST_BYTES {
        return Err(ValueError::Size);
    }
    Ok(bytes as usize)
}
