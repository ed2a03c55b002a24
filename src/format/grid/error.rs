//! What can be wrong with a grid.

use crate::format::error::{Excerpt, SyntaxError};

#[derive(Debug, thiserror::Error)]
pub enum GridError {
    #[error("its rule is not a rule string such as B3/S23")]
    NoRuleString,
    #[error("pairs of 0 and 1 could be cells or coordinates; add the width and height, or #Life 1.06")]
    CellsOrCoordinates,
    #[error("its first lines could be a size or cells, and the rows fit neither reading")]
    SizeOrCells,
    #[error("a width and a height, but no rows follow")]
    NoRows,
    #[error("a world is at most 2,000,000,000 cells wide and high")]
    LargeWorld,
    #[error("'{odd}' is not a cell; a grid has two values, and here they are {} and {}", usual[0], usual[1])]
    ThirdValue { odd: String, usual: [Excerpt; 2] },
    #[error("it has blanks as well as {} and {}, so it is unclear which cells are alive", .0[0], .0[1])]
    BlanksAndTwoValues([Excerpt; 2]),
    #[error("{} and {} are equally common, so either could be the live cells; write those as 1 or O", .0[0], .0[1])]
    EvenlyMatched([Excerpt; 2]),
    #[error("the row is longer than the world's width of {0}")]
    LongRow(i64),
    #[error("there are more rows than the world's height of {0}")]
    ManyRows(i64),
    #[error("there is text between the rows; keep one board in a file, or put each in a code block")]
    TextBetweenRows,
    #[error("the list is printed with ... in place of some cells; print it whole")]
    Shortened,
    #[error("the list has no rows, and nothing gives its width")]
    NoWidth,
    #[error("a bracket is never closed, so the list may be cut off")]
    Unclosed,
    #[error("its lists hold no rows of two values, and no coordinates")]
    NoGridInLists,
    #[error("a list of rows is longer than the limit of {0} MB; save it as CSV")]
    LongList(usize),
}

impl SyntaxError for GridError {}
