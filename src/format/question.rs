//! What a file leaves open, and what the user says about it.
//!
//! A reader of grids or pictures always makes its best reading, and notes each [`Doubt`] that no convention and no
//! [answer](Answers) settles. With any doubt, the file is refused, unless the best reading was asked for.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::error::Excerpt;
use super::images::Pixels;
use crate::rule::Rule;

/// Among the states of [`Answers`], it stands for every symbol that is not named.
const OTHERS: &str = "others";

/// How the user wants a file to be read. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// What is still in doubt gets its best reading.
    pub takes_best_reading: bool,
    /// By a symbol, a value, or a colour such as `#ffcc00`. The last for each counts.
    pub states: Vec<(String, u8)>,
    /// Lines, and whether they are cells. The last for each counts.
    pub lines: Vec<(RangeInclusive<usize>, bool)>,
    pub layout: Option<Layout>,
    /// It keeps the file's world, unless it has its own.
    pub rule: Option<Rule>,
    /// The part of a picture to read: left, top, width and height.
    pub crop: Option<[u32; 4]>,
    /// In pixels. The first cell lies in the corner of the crop.
    pub cell_size: Option<f64>,
    /// The other colour of a picture is alive.
    pub is_inverted: bool,
    /// Either of these has a picture traced as a photograph.
    pub traced_width: Option<u32>,
    pub threshold: Option<u8>,
}

impl Answers {
    pub(super) fn state_of(&self, symbol: &str) -> Option<u8> {
        let named = |wanted: &str| self.states.iter().rfind(|(each, _)| each == wanted).map(|&(_, state)| state);
        named(symbol).or_else(|| named(OTHERS))
    }

    pub(super) fn is_cells(&self, line: usize) -> Option<bool> {
        self.lines.iter().rfind(|(lines, _)| lines.contains(&line)).map(|&(_, is_cells)| is_cells)
    }
}

/// What the rows of a grid are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Rows,
    /// Each cell is two characters wide, as consoles draw them.
    WideRows,
    /// Each is the x and y of a cell, and perhaps its state.
    ColumnFirst,
    RowFirst,
}

/// Something that can be read in two ways.
#[derive(Debug, thiserror::Error)]
pub enum Doubt {
    #[error("{}it is unclear which of {} are live cells", on_line(*line), listed(symbols))]
    Symbols {
        symbols: Vec<Excerpt>,
        /// Where the rarest first stands, if there are more than two.
        line: Option<usize>,
    },
    #[error("{}it has the state {state}, and no rule with so many states", on_line(*line))]
    States { state: u8, line: Option<usize> },
    #[error("line {0}: there is text between the rows, so those below it may be another board")]
    TextBetweenRows(usize),
    #[error("its first lines could be a size or cells, and the rows fit neither reading")]
    SizeOrCells,
    #[error("its rows could be cells or coordinates")]
    CellsOrCoordinates,
    #[error("each cell could be one character wide or two")]
    CellWidth,
    #[error("{0} may change how the cells run, and is not understood")]
    Setting(Excerpt),
    #[error("either of its two colours could be the live cells, and the likelier is {0}")]
    LiveColour(String),
    #[error("it is unclear which of {} are live cells", listed(.0))]
    Colours(Vec<Excerpt>),
    #[error("it is a picture, and shows no board of cells")]
    Photograph,
}

fn on_line(line: Option<usize>) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default()
}

fn listed(symbols: &[Excerpt]) -> String {
    const MAX_LISTED: usize = 8;
    let words: Vec<String> = symbols.iter().take(MAX_LISTED).map(Excerpt::to_string).collect();
    words.join(", ") + if symbols.len() > MAX_LISTED { " and more" } else { "" }
}

/// How a grid or a picture has been read, as far as the user may want it otherwise.
#[derive(Debug, Default)]
pub struct Interpretation {
    pub doubts: Vec<Doubt>,
    /// The commonest first.
    pub symbols: Vec<Symbol>,
    /// The first lines of a text.
    pub lines: Vec<LineUse>,
    /// Those that fit, if there are several. The one that was taken comes first.
    pub layouts: Vec<Layout>,
    pub picture: Option<PictureUse>,
    /// The reader of a text does not have its file, so this is added afterward.
    pub subject: OnceLock<Subject>,
}

impl fmt::Display for Interpretation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.doubts.iter().map(Doubt::to_string).collect::<Vec<_>>().join(", and "))
    }
}

/// A symbol, a value or a colour, and what it was taken for.
#[derive(Debug)]
pub struct Symbol {
    pub text: String,
    pub count: usize,
    pub state: u8,
}

/// The start of a line, and what it was taken for.
#[derive(Debug)]
pub struct LineUse {
    pub number: usize,
    pub text: String,
    pub is_cells: bool,
}

/// What was taken from a picture.
#[derive(Clone, Copy, Debug)]
pub struct PictureUse {
    /// Of the whole picture, in pixels.
    pub size: [u32; 2],
    pub crop: [u32; 4],
    /// In pixels.
    pub cell_size: f64,
    /// The width in cells and the threshold, if it was traced.
    pub tracing: Option<(u32, u8)>,
}

/// What is read again with other answers. Clones share their contents.
#[derive(Clone, PartialEq)]
pub enum Subject {
    File(Arc<[u8]>),
    Picture(Arc<Pixels>),
}

impl fmt::Debug for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Subject")
    }
}
