//! The options that say which pattern a subcommand reads, and how.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser};

use super::values::{StateList, number_in, parse_area, parse_lines, parse_states};
use crate::api::Area;
use crate::format::Layout;

// The pattern that a subcommand reads.
#[derive(Args, Default)]
pub struct Input {
    /// A pattern file in any format, a link that holds a pattern, or - for standard input
    #[arg(required_unless_present = "shape")]
    pub file: Option<PathBuf>,
    /// The shape to take from a library, in place of its first; without a file, one of the catalogue, such as snark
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
    /// Read only this part: of a picture in pixels, and of a pattern in cells
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_area)]
    pub crop: Option<Area>,
    /// Pixels from one cell of a picture to the next, from the corner of the crop on
    #[arg(long, value_name = "PIXELS", value_parser = number_in(1.0..=10_000.0))]
    pub cell_size: Option<f32>,
    /// Where a file can be read in several ways, take the likeliest, with a warning
    #[arg(long)]
    pub guess: bool,
}

pub const LAYOUTS: [(&str, Layout); 4] =
    [("rows", Layout::Rows), ("wide", Layout::WideRows), ("xy", Layout::ColumnFirst), ("yx", Layout::RowFirst)];

impl Input {
    /// Empty for a built-in shape.
    pub fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(""))
    }
}
