//! The library's edge, where an error becomes a kind and words.

use std::fmt;

use crate::analysis::AnalysisError;
use crate::engine::EngineError;
use crate::solver::SolverError;

/// Why something could not be done, in words for the user.
///
/// ```
/// let error = vivarium::Universe::new([], "B9").unwrap_err();
/// assert!(error.to_string().contains("B9"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What a program can tell errors apart by.
///
/// ```
/// use vivarium::{ErrorKind, Universe};
/// assert_eq!(Universe::new([(0, 0)], "Life")?.identify().unwrap_err().kind(), ErrorKind::Unknown);
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file cannot be read as a pattern.
    Read,
    /// The pattern cannot be written or drawn in that format.
    Write,
    /// The rule is not known, or does not suit the question.
    Rule,
    /// A number, a state or a place makes no sense here.
    Invalid,
    /// It passes a limit on size or distance.
    TooLarge,
    /// It needs more memory than it may have.
    OutOfMemory,
    /// The answer could not be established.
    Unknown,
    /// Its [`Cancel`](super::Cancel) was used.
    Cancelled,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, message: cause.to_string() }
    }

    /// Which kind of error it is.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"%PDF-1.7").unwrap_err().kind(), vivarium::ErrorKind::Read);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    /// For `map_err`.
    pub(crate) fn because<Cause: fmt::Display>(self) -> impl FnOnce(Cause) -> Error {
        move |cause| Error::new(self, cause)
    }
}

pub(super) fn of_engine(cause: EngineError) -> Error {
    let is_memory = matches!(cause, EngineError::OutOfMemory(_) | EngineError::OutOfShare(_));
    Error::new(if is_memory { ErrorKind::OutOfMemory } else { ErrorKind::TooLarge }, cause)
}

pub(super) fn of_analysis(cause: AnalysisError) -> Error {
    match cause {
        AnalysisError::Engine(cause) => of_engine(cause),
        AnalysisError::TooManyCells | AnalysisError::TooWide => Error::new(ErrorKind::TooLarge, cause),
        _ => Error::new(ErrorKind::Unknown, cause),
    }
}

pub(super) fn of_solver(cause: SolverError) -> Error {
    match cause {
        SolverError::Engine(cause) => of_engine(cause),
        SolverError::TooLarge => Error::new(ErrorKind::TooLarge, cause),
        SolverError::Rule(_) | SolverError::NoGlider(_) => Error::new(ErrorKind::Rule, cause),
        _ => Error::new(ErrorKind::Invalid, cause),
    }
}
