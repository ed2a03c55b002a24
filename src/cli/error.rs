//! Why a subcommand did not finish.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use dashu_int::UBig;

use crate::engine::EngineError;
use crate::format::WriteError;
use crate::host::{OpenError, describe};
use crate::rule::RuleError;

/// Why a subcommand did not finish. Each means exit code 1.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error(transparent)]
    Solver(#[from] crate::solver::SolverError),
    #[error(transparent)]
    Script(#[from] crate::script::ScriptError),
    #[error("that format holds one pattern; save the list as .rle or .lib")]
    HoldsOnePattern,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("--rules {}: there is no such folder", .0.display())]
    NoRulesFolder(PathBuf),
    #[error("{input}: {cause}")]
    Open { input: String, cause: OpenError },
    #[error("{input}: it has no shape named \"{shape}\"")]
    NoSuchShape { input: String, shape: String },
    #[error("{input}: {}. With --guess, the likeliest reading is taken", questions.join(". Also, "))]
    NeedsAnswers { input: String, questions: Vec<String> },
    #[error(
        "{0} is not reversible; running backward takes a Margolus rule in which no two blocks become the same, and no walls"
    )]
    NotReversible(String),
    #[error("a picture's crop counts pixels from its top-left corner, which is 0,0")]
    CropBeyondPicture,
    #[error("it can be turned by a multiple of {0} degrees")]
    Angle(i32),
    #[error("{count} cells would lie outside {rule}")]
    LeavesWorld { count: UBig, rule: String },
    #[error("--merge {input}: it runs under {other}, and not {rule}; --rule puts both under one rule")]
    MergedRule { input: String, other: String, rule: String },
    #[error("it leaves no {wanted}; {}", if found.is_empty() { "it leaves no object at all".into() } else { format!("its rarest objects are {}", found.join(", ")) })]
    NoSuchObject { wanted: String, found: Vec<String> },
    #[error("it is not known when this object formed, so it can be saved only alone")]
    UnknownPast,
    #[error("--every must be at least 1, and give at most {} rows", crate::number::readable(.0))]
    Rows(u64),
    #[error("the numbers are too large to plot on even axes; give --doubling")]
    PlotRange,
    #[error("a plot needs several densities, such as --density 10%,30%,50%")]
    OneDensity,
    #[error("{failed} of the {total} patterns failed")]
    SomeFailed { failed: usize, total: usize },
    #[error("interrupted after {done} of the {total} soups")]
    SearchInterrupted { done: u64, total: u64 },
    #[error("cannot save {}: {cause}", path.display())]
    Save { path: PathBuf, cause: SaveError },
    #[error("cannot write to standard output: {}", describe(.0))]
    Print(io::Error),
    /// A run ended before the generation that was asked for.
    #[error(
        "{cause}; stopped at generation {generation} with population {population}{}",
        if *is_saved { ", which is what was saved" } else { "" }
    )]
    Stopped { cause: EngineError, generation: UBig, population: UBig, is_saved: bool },
    /// Settling or drawing failed.
    #[error(transparent)]
    Job(Box<dyn Error + Send + Sync>),
}

impl CliError {
    pub fn cannot_save(path: &Path, cause: impl Into<SaveError>) -> Self {
        Self::Save { path: path.into(), cause: cause.into() }
    }

    pub fn job(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Job(cause.into())
    }
}

/// Why the output file cannot be saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("its folder does not exist")]
    NoFolder,
    #[error("it is a folder")]
    IsFolder,
    #[error("a plot's name must end in .svg")]
    PlotName,
    #[error("another of the outputs goes there too")]
    Taken,
    /// The extension is not that of an image format.
    #[error(transparent)]
    PictureName(Box<dyn Error + Send + Sync>),
    #[error(
        "it is also the input, and {lost} of its {total} {} would be lost; save to another file",
        if *total == 1 { "pattern" } else { "patterns" }
    )]
    WouldLosePatterns { lost: usize, total: usize },
    #[error("it is also the input, and what was not read from it would be lost; save to another file")]
    WouldLoseUnread,
    #[error("it is also the input, and what this format cannot hold would be lost; save to another file")]
    WouldLoseToFormat,
    #[error("it is also the input, and its marks would be lost; save to another file, or give --keep-marks")]
    WouldLoseMarks,
    #[error("it is also the input, and cells that do not fit in {0} would be lost; save to another file")]
    WouldLoseCells(String),
    #[error("this format needs more than the memory limit, so generation {generation} is saved as {}", rescue.display())]
    Rescued { generation: UBig, rescue: PathBuf },
    #[error(transparent)]
    Format(#[from] WriteError),
    #[error("{}", describe(.0))]
    Io(#[from] io::Error),
}
