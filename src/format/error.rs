//! Why a file cannot be read or written.

use std::error::Error;
use std::sync::Arc;
use std::{fmt, io};

use derive_more::Display;

use super::about::printable;
use super::budget::Limit;
use super::{Interpretation, Part};
use crate::number::{MAX_COUNT_BITS, readable};
use crate::rule::RuleError;

/// Why a file cannot be read, and where. Two are equal if they say the same.
#[derive(Clone, Debug, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: Arc<Cause>,
}

impl ReadError {
    /// An error about the file as a whole.
    pub(super) fn new(cause: impl Into<Cause>) -> Self {
        Self { line: None, cause: Arc::new(cause.into()) }
    }

    /// An error on a line, counted from 1.
    pub(super) fn at(line: usize, cause: impl Into<Cause>) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(super) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// The name of the rule, if the only problem is that its rule file is missing.
    pub fn missing_rule(&self) -> Option<&str> {
        match &*self.cause {
            Cause::Rule(error) => error.missing_file(),
            _ => self.parts().iter().find_map(|part| part.outcome.as_ref().err()?.missing_rule()),
        }
    }

    /// The parts of a collection of which none could be read.
    pub fn parts(&self) -> &[Part] {
        if let Cause::NothingRead(parts) = &*self.cause { parts } else { &[] }
    }

    /// The best reading of a file that was refused only for its doubts.
    pub fn question(&self) -> Option<&Interpretation> {
        if let Cause::Question(interpretation) = &*self.cause { Some(interpretation) } else { None }
    }

    /// The file passes the limit on size.
    pub fn too_large() -> Self {
        Self::new(Limit::Bytes)
    }
}

impl From<Limit> for ReadError {
    fn from(limit: Limit) -> Self {
        Self::new(limit)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        // A cause may quote the file.
        out.write_str(&printable(&self.cause.to_string()))
    }
}

impl PartialEq for ReadError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for ReadError {}

/// What is wrong with a file that is being read.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("a cell lies beyond the limit of 2^60 from the corner")]
    TooFar,
    #[error(
        "it is a Python script, and no pattern; if you trust it, choose File > Scripts > Run script, or use vivarium script"
    )]
    Script,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("the generation {0}")]
    Generation(Box<dyn Error + Send + Sync>),
    #[error("{0} is not a position")]
    Position(Excerpt),
    /// The bytes hold a zero, which no text does.
    #[error("it is not text, so it is not a pattern file that Vivarium knows")]
    NotText,
    #[error("it needs the full player")]
    NeedsFullPlayer,
    #[error("the player opens only pattern files; open this in Vivarium, and save it as one")]
    NeedsGame,
    #[error("it is empty")]
    Empty,
    #[error("the code block is empty")]
    EmptyBlock,
    #[error("it holds comments but no cells")]
    OnlyComments,
    #[error("{0} is not part of any pattern format that Vivarium knows")]
    UnknownFormat(Excerpt),
    #[error("it is damaged or cut off")]
    Damaged,
    #[error("it holds no pattern that can be read{}", first_fault(.0))]
    NothingRead(Vec<Part>),
    #[error("{0}")]
    Question(Box<Interpretation>),
    #[error(transparent)]
    Syntax(Box<dyn Error + Send + Sync>),
}

fn first_fault(parts: &[Part]) -> String {
    match parts.first() {
        Some(Part { source, outcome: Err(error) }) => format!(" ({source}: {error})"),
        _ => String::new(),
    }
}

/// One reader's own enum of what can be wrong, which stays in that reader's file.
pub trait SyntaxError: Error + Send + Sync + 'static {}

impl<E: SyntaxError> From<E> for Cause {
    fn from(error: E) -> Self {
        Self::Syntax(Box::new(error))
    }
}

/// The start of some text from a file, which a message shows in quotes.
#[derive(Debug, Display)]
pub struct Excerpt(String);

impl Excerpt {
    pub fn of(text: &str) -> Self {
        const MAX_CHARS: usize = 24;
        let start: String = text.chars().take(MAX_CHARS).collect();
        let ellipsis = if start.len() < text.len() { "..." } else { "" };
        Self(format!("\"{start}{ellipsis}\""))
    }
}

/// Why a pattern cannot be saved as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("the name must end in {endings}")]
    UnknownFormat { endings: String },
    /// Too large for a format that lists its cells one by one.
    #[error("the pattern is too large for this format; save it as macrocell (.mc) or as .viv")]
    TooLarge,
    /// Too large even for macrocell.
    #[error("the pattern is too large for this format; save it as .viv")]
    NeedsViv,
    #[error("the pattern is too large for gzip; save it as plain .viv")]
    TooLargeToPack,
    #[error("a library holds at most {} shapes, with {} blocks of 64 x 64 between them", readable(Limit::Shapes.most()), readable(Limit::Blocks.most() / 4))]
    TooManyShapes,
    #[error("the pattern lies beyond the edge of the plane")]
    OffThePlane,
    #[error("a file's generation is at most 2^{MAX_COUNT_BITS}; reset the counter first")]
    TooLate,
}
