//! The options of `convert`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::values::parse_point;
use super::{Input, MemoryLimit};
use crate::format::Target;
use crate::pattern::Point;

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    pub input: Input,
    #[arg(help = format!("The file to write: {}; - writes RLE to standard output", Target::endings()))]
    #[arg(required_unless_present = "shape")]
    pub output: Option<PathBuf>,
    /// Mirror it, before any turn
    #[arg(long, value_name = "WAY")]
    pub mirror: Option<Mirror>,
    /// Turn it clockwise by a multiple of 90 degrees, or among hexagons of 60; its top-left corner stays
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    pub turn: Option<i32>,
    /// Then move it right and down
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_point)]
    pub shift: Option<Point>,
    /// Then add another file or a shape of the catalogue, with its top-left corner at X,Y or else where it lies
    #[arg(long, value_name = "FILE[@X,Y]")]
    pub merge: Vec<String>,
    /// Lay all the patterns out as one labelled stamp collection
    #[arg(long, conflicts_with = "shape")]
    pub stamps: bool,
    /// The columns of the stamp collection [default: about as many as rows]
    #[arg(long, value_name = "N", requires = "stamps", value_parser = clap::value_parser!(u64).range(1..))]
    pub columns: Option<u64>,
    #[command(flatten)]
    pub memory: MemoryLimit,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mirror {
    LeftRight,
    TopBottom,
}
