//! The options of `parent`, `complete`, `find` and `recipe`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{NonEmptyStringValueParser, RangedI64ValueParser};

use super::values::ValueError;
use super::{Input, MemoryLimit};
use crate::solver::{BoxSymmetry, MAX_GENERATIONS, MAX_MARGIN};

// The options of `parent`.
#[derive(Args)]
pub struct ParentArgs {
    #[command(flatten)]
    pub input: Input,
    /// How far back to go
    #[arg(long, short, value_name = "N", default_value = "1", value_parser = within(1, MAX_GENERATIONS))]
    pub generations: usize,
    /// How far beyond the pattern's box the parent may reach [default: 2 more than the generations]
    #[arg(long, value_name = "M", value_parser = within(0, MAX_MARGIN))]
    pub margin: Option<usize>,
    #[command(flatten)]
    pub common: SolverOptions,
}

// The options of `complete`.
#[derive(Args)]
pub struct CompleteArgs {
    #[command(flatten)]
    pub input: Input,
    /// Make an oscillator of exactly this period
    #[arg(long, value_name = "P", default_value = "1", value_parser = within(1, MAX_GENERATIONS))]
    pub period: usize,
    /// How far beyond the drawing's box cells may be added [default: 2 more than the period]
    #[arg(long, value_name = "M", value_parser = within(0, MAX_MARGIN))]
    pub margin: Option<usize>,
    #[command(flatten)]
    pub common: SolverOptions,
}

// The options of `find`.
#[derive(Args)]
pub struct FindArgs {
    /// Its exact period; 1 for a still life
    #[arg(long, value_name = "P", value_parser = within(1, MAX_GENERATIONS))]
    pub period: usize,
    /// How far it moves to the right in a period
    #[arg(long, value_name = "X", default_value = "0", allow_negative_numbers = true)]
    pub dx: i16,
    /// How far it moves down in a period
    #[arg(long, value_name = "Y", default_value = "0", allow_negative_numbers = true)]
    pub dy: i16,
    /// The box that holds every generation of one period
    #[arg(long, value_name = "WxH", value_parser = parse_box_size)]
    pub size: [u16; 2],
    /// One that it has within the box, such as left-right, half-turn or D8
    #[arg(long, value_name = "S", default_value = "none")]
    pub symmetry: BoxSymmetry,
    /// List every single object, once up to symmetry and phase
    #[arg(long)]
    pub all: bool,
    /// With --all, only those that have at most so many cells in some phase
    #[arg(long, value_name = "N", requires = "all")]
    pub max_cells: Option<u32>,
    /// The rule, such as B36/S23
    #[arg(long, default_value = "B3/S23", value_parser = NonEmptyStringValueParser::new())]
    pub rule: String,
    #[command(flatten)]
    pub common: SolverOptions,
}

// The options of `recipe`.
#[derive(Args)]
pub struct RecipeArgs {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub common: SolverOptions,
}

// The options of all four.
#[derive(Args)]
pub struct SolverOptions {
    /// Save what is found, in the format its extension names; - writes RLE to standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Give up after so long, such as 30s, 5m or 2h [default: never]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// Threads to search with; with one, the answer is always the same [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub memory: MemoryLimit,
}

fn within(least: usize, most: usize) -> RangedI64ValueParser<usize> {
    RangedI64ValueParser::new().range(least as i64..=most as i64)
}

fn parse_box_size(text: &str) -> Result<[u16; 2], ValueError> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0).ok_or(ValueError::BoxSize);
    Ok([side(width)?, side(height)?])
}

/// A bare number is seconds.
fn parse_time(text: &str) -> Result<Duration, ValueError> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let units = [("", 1.0), ("ms", 0.001), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
    let (_, seconds) = units.iter().find(|(name, _)| *name == unit).ok_or(ValueError::Time)?;
    let number: f64 = number.trim().parse().map_err(|_| ValueError::Time)?;
    Duration::try_from_secs_f64(number * seconds).ok().filter(|time| !time.is_zero()).ok_or(ValueError::Time)
}
