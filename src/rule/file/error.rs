//! What can be wrong with a rule file.

use crate::number::readable;

/// The most that a rule file may hold.
pub const MAX_BYTES: usize = 32 << 20;

/// A fault, and the line that it is on, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", line.map_or(String::new(), |line| format!("line {line} of its rule file: ")))]
pub struct FileError {
    line: Option<usize>,
    fault: Fault,
}

impl FileError {
    /// The same error, with its line number lowered by `count`.
    pub(in crate::rule) fn without_lines(self, count: usize) -> Self {
        Self { line: self.line.map(|line| line.saturating_sub(count).max(1)), ..self }
    }
}

/// What is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("its rule file is larger than the limit of {} MB", MAX_BYTES >> 20)]
    TooLong,
    #[error("its rule file has no @TABLE and no @TREE")]
    NoTransitions,
    #[error("{0} must be given before this line")]
    MissingSetting(&'static str),
    #[error("{0} is given twice, or too late")]
    LateSetting(&'static str),
    #[error("there are 2 to 256 states")]
    States,
    #[error("the neighborhoods are vonNeumann, Moore, hexagonal and oneDimensional")]
    Neighbourhood,
    #[error("the symmetries of this neighborhood are {0}")]
    Symmetries(String),
    #[error("a variable needs a name and at least one value")]
    EmptyVariable,
    #[error("\"{entry}\" is neither a variable nor one of the {states} states")]
    UnknownEntry { entry: String, states: usize },
    #[error("a transition has {wanted} entries, not {found}")]
    FewEntries { found: usize, wanted: usize },
    #[error("the new state \"{0}\" is a variable that is not among the inputs")]
    UnboundOutput(String),
    #[error("with its variables and symmetries spelled out, the table passes the limit of {} transitions", readable(.0))]
    TooManyTransitions(usize),
    #[error("an empty cell among empty cells must stay empty")]
    BirthFromNothing,
    #[error("a tree has 4 or 8 neighbors")]
    TreeNeighbours,
    #[error("a node is its level and then {0} numbers")]
    BadNode(usize),
    #[error("{0} is not an earlier node of the level below")]
    BadChild(usize),
    #[error("the tree has {found} nodes, not the {stated} that it states")]
    NodeCount { found: usize, stated: usize },
    #[error("the last node must be the root, at level {0}")]
    NoRoot(usize),
}

impl Fault {
    pub(super) fn at(self, line: usize) -> FileError {
        FileError { line: Some(line), fault: self }
    }

    pub(super) fn unknown_entry(entry: &str, states: usize) -> Self {
        Self::UnknownEntry { entry: quoted(entry), states }
    }

    pub(super) fn unbound_output(entry: &str) -> Self {
        Self::UnboundOutput(quoted(entry))
    }
}

/// An entry is quoted only in part, since it may be of any length.
fn quoted(entry: &str) -> String {
    const MAX_CHARS: usize = 40;
    entry.chars().take(MAX_CHARS).collect()
}

impl From<Fault> for FileError {
    fn from(fault: Fault) -> Self {
        Self { line: None, fault }
    }
}
