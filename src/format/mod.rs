//! Pattern files. The format read follows the content, and the format written follows the name.

mod about;
pub mod apgcode;
mod archive;
mod budget;
mod detect;
mod draft;
mod gol;
mod library;
mod life105;
mod life106;
mod macrocell;
mod nodes;
mod output;
mod plaintext;
mod rle;
mod text;
mod viv;

use std::fmt;

use crate::job::Pace;
use crate::world::World;
pub use about::{About, printable};
pub use archive::read_collection;
pub use nodes::{NodeTable, NodeWriter};
pub use output::{Format, Target, WriteError, Written, write};
pub use viv::is_viv;

/// The most that a file may hold after unpacking, and the most that is written. A plain `.viv` file may be larger.
pub const MAX_BYTES: usize = 200 << 20;
/// The most files in a zip or a folder, and the most shapes in a library.
pub const MAX_ENTRIES: usize = 50_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub world: World,
    pub about: About,
}

/// What a file holds: at least one document.
#[derive(Clone, Debug)]
pub struct Contents {
    pub documents: Vec<Document>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: printable(&cause.to_string()) }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub fn too_large() -> Self {
        Self::new(budget::Limit::Bytes.refusal())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.cause),
            None => out.write_str(&self.cause),
        }
    }
}

pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Contents, ReadError> {
    archive::Unpacker::default().read(bytes, pace).await
}

#[cfg(test)]
mod tests;
