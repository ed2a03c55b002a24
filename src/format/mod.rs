//! Pattern files. The format read follows the content, and the format written follows the name.
//!
//! A format is one file. `detect` lists those that are read, and `list` those that are written.
//!
//! To be read, it has a `read` that fills a `Draft` and tells its `Account` of each piece of text that it keeps, and an
//! error type that implements `SyntaxError`. To be written, it has a `SPEC` and a `write`.

mod about;
mod account;
pub mod apgcode;
mod archive;
mod budget;
mod collecting;
mod detect;
mod draft;
mod drawing;
mod error;
mod foreign;
mod forum;
mod gol;
mod grid;
mod images;
mod library;
mod life105;
mod life106;
mod link;
mod list;
mod macrocell;
mod mcell;
mod nodes;
mod plaintext;
mod post;
mod question;
mod rare;
mod rle;
mod rule_file;
mod runs;
pub mod script;
pub mod snippet;
mod spec;
mod spreadsheet;
mod stamps;
mod text;
mod viv;
mod words;
#[cfg(any(feature = "gui", not(target_arch = "wasm32")))]
mod workbook;
mod writing;

use std::ops::Range;
use std::sync::Arc;

use crate::job::Pace;
use crate::rule::RuleBook;
use crate::world::World;
pub use about::{About, printable};
pub use account::{Account, round_trips};
pub use archive::{Opened, SourceFile, read_folder};
pub use error::{ReadError, WriteError};
pub use forum::{ForumPost, write_for_forum};
pub use images::PngChunkWriter;
pub use link::is_link;
pub use list::{Format, Target};
pub use nodes::{NodeTable, NodeWriter};
pub use question::{Answers, Doubt, Interpretation, Layout, PictureUse, Subject};
use question::{LineUse, Symbol};
pub use spreadsheet::spreadsheet_text;
pub use stamps::StampCollection;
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

/// What a file holds. Once it is read, that is at least one document.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub documents: Vec<Document>,
    /// Doubts about the documents. [`Self::all_warnings`] adds the parts that were skipped.
    pub warnings: Vec<String>,
    pub kind: ContentKind,
    /// Where the documents came from, if there were several files or pieces of text.
    pub parts: Vec<Part>,
    /// How much of the file's text the documents hold.
    pub account: Account,
    /// Only a grid or a picture has one.
    pub interpretation: Option<Arc<Interpretation>>,
}

/// What the documents of a file are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ContentKind {
    /// One pattern, or a library of them.
    #[default]
    Patterns,
    /// The patterns of a post or a stream, of which the first is the one to show.
    Series,
    /// Rule files and no pattern. Each document is an empty world under one of the rules.
    OnlyRules,
}

/// One file of a collection, or one piece of a post.
#[derive(Clone, Debug)]
pub struct Part {
    /// Such as `guns/gosper.rle` or `block 2`.
    pub source: String,
    /// Which of the documents it gave, or why it gave none.
    pub outcome: Result<Range<usize>, ReadError>,
}

impl Contents {
    pub fn new(documents: Vec<Document>, warnings: Vec<String>) -> Self {
        Self { documents, warnings, ..Self::default() }
    }

    /// A line for each part that could not be read, and then the warnings.
    pub fn all_warnings(&self) -> Vec<String> {
        let skipped = |part: &Part| Some(format!("{} is skipped: {}", part.source, part.outcome.as_ref().err()?));
        self.parts.iter().filter_map(skipped).chain(self.warnings.iter().cloned()).collect()
    }
}

/// A file's contents, and whether they are all that it holds.
#[derive(Debug)]
pub struct Reading {
    pub contents: Contents,
    /// True unless all of the file is [accounted for](account). Saving over the file would then destroy something.
    pub has_unread: bool,
}

impl Reading {
    /// Contents that are not known to be all of their file.
    pub fn partial(contents: Contents) -> Self {
        Self { contents, has_unread: true }
    }

    /// Contents that are all of their file if they account for this text.
    fn of_text(contents: Contents, text: &str) -> Self {
        Self { has_unread: !contents.account.covers(text), contents }
    }
}

/// Reads what Vivarium has written itself. It needs no rule file but its own and the built-in ones, and the cells are
/// just those that it lists, whatever its script says.
pub async fn read(bytes: &[u8], pace: &Pace) -> Result<Contents, ReadError> {
    let reading = archive::Unpacker::new(&RuleBook::default(), &Answers::default()).read(bytes, pace).await?;
    Ok(reading.contents)
}

/// Reads a file in any format, with its rule from the book.
pub async fn read_in_detail(bytes: &[u8], book: &RuleBook, pace: &Pace) -> Result<Reading, ReadError> {
    read_answered(bytes, book, &Answers::default(), pace).await
}

/// The same, with what the user has said about the file.
pub async fn read_answered(
    bytes: &[u8],
    book: &RuleBook,
    answers: &Answers,
    pace: &Pace,
) -> Result<Reading, ReadError> {
    let mut reading = archive::Unpacker::new(book, answers).read(bytes, pace).await?;
    if reading.contents.documents.iter().any(|document| document.about.has_rare_commands()) {
        let following = async { Ok(script::follow_all(&mut reading.contents, pace).await) };
        reading.has_unread |= rare::unless_small_player(following).await?;
    }
    Ok(reading)
}

/// Reads a grid or a picture in another way than before.
pub async fn read_again(
    subject: &Subject,
    book: &RuleBook,
    answers: &Answers,
    pace: &Pace,
) -> Result<Reading, ReadError> {
    match subject {
        Subject::File(bytes) => read_answered(bytes, book, answers, pace).await,
        Subject::Picture(pixels) => images::interpret(pixels, draft::Draft::answered(book, answers), pace).await,
    }
}

#[cfg(test)]
mod tests;
