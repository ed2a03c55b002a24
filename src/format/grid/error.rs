//! What can be wrong with a grid, whatever the user answers.

use crate::format::error::SyntaxError;

#[derive(Debug, thiserror::Error)]
pub enum GridError {
    #[error("a width and a height, but no rows follow")]
    NoRows,
    #[error("a world is at most 2,000,000,000 cells wide and high")]
    LargeWorld,
    #[error("the row is longer than the world's width of {0}")]
    LongRow(i64),
    #[error("there are more rows than the world's height of {0}")]
    ManyRows(i64),
    #[error("the list is printed with ... in place of some cells; print it whole")]
    Shortened,
    #[error("the list has no rows, and nothing gives its width")]
    NoWidth,
    #[error("a bracket is never closed, so the list may be cut off")]
    Unclosed,
    #[error("its lists hold no rows of cells, and no coordinates")]
    NoGridInLists,
    #[error("a list of rows is longer than the limit of {0} MB; save it as CSV")]
    LongList(usize),
}

impl SyntaxError for GridError {}
