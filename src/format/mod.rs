//! Pattern files. The format read follows the content, and the format written follows the name.
//!
//! A format is one file. `detect` lists those that are read, and `list` those that are written.

mod about;
pub mod apgcode;
mod archive;
mod budget;
mod detect;
mod draft;
mod drawing;
mod error;
mod gol;
mod library;
mod life105;
mod life106;
mod list;
mod macrocell;
mod mcell;
mod nodes;
mod plaintext;
mod rle;
mod rule_file;
mod runs;
mod spec;
mod text;
mod viv;
mod words;
mod writing;

use crate::job::Pace;
use crate::rule::RuleBook;
use crate::world::World;
pub use about::{About, printable};
pub use archive::read_collection;
pub use error::{ReadError, WriteError};
pub use list::{Format, Target};
pub use nodes::{NodeTable, NodeWriter};
pub use text::rule_text;
pub use viv::is_viv;
pub use writing::{Written, write};

/// The most that a file may hold after unpacking, and the most that is written. A plain `.viv` file may be larger.
pub const MAX_BYTES: usize = 200 << 20;
/// The most files in a zip or a folder, and the most shapes in a library.
pub const MAX_ENTRIES: usize = 50_000;

/// One pattern, with what its file says about it.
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
    /// Whether it holds rule files and no pattern. Each document is then an empty world under one of its rules.
    pub is_only_rules: bool,
}

/// A file's contents, and whether they are all that it holds.
#[derive(Debug)]
pub struct Reading {
    pub contents: Contents,
    /// Whether something was passed over: a later pattern, a timeline's earlier frames, or a file in a zip.
    pub has_unread: bool,
}

/// Reads a file in any format, which has or names no rule file but its own and the built-in ones.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Contents, ReadError> {
    let reading = read_in_detail(bytes, &RuleBook::default(), pace).await?;
    Ok(reading.contents)
}

/// Reads a file in any format, with its rule from the book.
pub async fn read_in_detail(bytes: &[u8], book: &RuleBook, pace: &Pace) -> Result<Reading, ReadError> {
    archive::Unpacker::new(book).read(bytes, pace).await
}

#[cfg(test)]
mod state_tests;
#[cfg(test)]
mod tests;
