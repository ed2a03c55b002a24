//! The options of `script`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use super::values::parse_area;
use super::{Input, MemoryLimit};
use crate::api::Area;

#[derive(Args)]
pub struct ScriptArgs {
    /// A Python script that begins "import golly as g"; it is a program with all your rights
    pub script: PathBuf,
    /// The pattern that it starts on [default: an empty world]
    file: Option<PathBuf>,
    /// The shape to take from a library, in place of its first; without a file, one of the catalogue
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// A rule to start under in place of the file's
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub rule: Option<String>,
    /// The selection that it starts with
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_area)]
    pub select: Option<Area>,
    /// The answer to its next question; give one for each
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Vec<String>,
    /// Save the world when the script ends, in the format its extension names; - writes RLE to standard output
    #[arg(long, short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The Python to run it with, or a virtual environment's folder [default: the one on the path]
    #[arg(long, value_name = "PATH")]
    pub python: Option<PathBuf>,
    #[command(flatten)]
    pub memory: MemoryLimit,
}

impl ScriptArgs {
    /// A script sees every state, so marks are kept.
    pub fn input(&self) -> Option<Input> {
        let (shape, rule) = (self.shape.clone(), self.rule.clone());
        let input = Input { file: self.file.clone(), shape, rule, keep_marks: true, ..Input::default() };
        (input.file.is_some() || input.shape.is_some()).then_some(input)
    }
}
