//! Spreadsheets as Excel and LibreOffice save them. Each sheet becomes the text of a [grid](super::grid).

use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};

use super::budget::Limit;
use super::draft::Draft;
use super::error::{Cause, ReadError, SyntaxError};
use super::text::Lines;
use super::{ContentKind, Contents, Reading, grid};
use crate::job::Pace;

/// What can be wrong with a workbook.
#[derive(Debug, thiserror::Error)]
enum WorkbookError {
    #[error("the workbook cannot be read: {0}")]
    Xlsx(#[from] calamine::XlsxError),
    #[error("it is an OpenDocument file, and no spreadsheet that can be read: {0}")]
    Ods(#[from] calamine::OdsError),
    #[error("no cell of the sheet has a value such as 1 or x; the colours of cells are not read")]
    NoCells,
}

impl SyntaxError for WorkbookError {}

/// The kinds that are read.
#[derive(Clone, Copy)]
pub enum Kind {
    Xlsx,
    Ods,
}

impl Kind {
    /// By the name of a file in its zip.
    pub fn of_entry(name: &str) -> Option<Self> {
        match name {
            "xl/workbook.xml" => Some(Self::Xlsx),
            "META-INF/manifest.xml" => Some(Self::Ods),
            _ => None,
        }
    }
}

/// The values of a sheet, each with its row and column, in reading order.
type Values = Vec<((u32, u32), String)>;

/// Several sheets with values make a library.
pub async fn read(kind: Kind, bytes: &[u8], new_draft: impl Fn() -> Draft, pace: &Pace) -> Result<Reading, ReadError> {
    let mut sheets = sheets(kind, bytes, pace).await.map_err(ReadError::new)?;
    sheets.retain(|(_, values)| !values.is_empty());
    match &sheets[..] {
        [] => return Err(ReadError::new(WorkbookError::NoCells)),
        [(_, values)] => return read_sheet(values, new_draft(), pace).await,
        _ => {}
    }
    let mut contents = Contents { kind: ContentKind::Series, ..Contents::default() };
    for (name, values) in &sheets {
        let name = super::printable(name);
        contents.add(&name, &name, read_sheet(values, new_draft(), pace).await);
    }
    contents.finish()
}

async fn sheets(kind: Kind, bytes: &[u8], pace: &Pace) -> Result<Vec<(String, Values)>, WorkbookError> {
    let mut sheets = Vec::new();
    match kind {
        // Cell by cell, since a whole sheet would take memory for every blank between two far values.
        Kind::Xlsx => {
            let mut workbook = Xlsx::new(Cursor::new(bytes))?;
            for name in workbook.sheet_names() {
                // A sheet may be a chart.
                let mut cells = match workbook.worksheet_cells_reader(&name) {
                    Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
                    cells => cells?,
                };
                let mut values = Values::new();
                while let Some(cell) = cells.next_cell()? {
                    values.push((cell.get_position(), Data::from(cell.get_value().clone()).to_string()));
                    pace.yield_if_due().await;
                }
                values.retain(|(_, word)| !word.trim().is_empty());
                values.sort();
                sheets.push((name, values));
            }
        }
        Kind::Ods => {
            for (name, sheet) in Ods::new(Cursor::new(bytes))?.worksheets() {
                let (top, left) = sheet.start().unwrap_or_default();
                let value = |(y, x, data): (usize, usize, &Data)| ((top + y as u32, left + x as u32), data.to_string());
                sheets.push((name, sheet.used_cells().map(value).collect()));
            }
        }
    }
    Ok(sheets)
}

/// The lines of the text have the numbers of the sheet's rows.
async fn read_sheet(values: &Values, draft: Draft, pace: &Pace) -> Result<Reading, ReadError> {
    let left = values.iter().map(|&((_, column), _)| column).min().unwrap_or_default();
    let mut text = String::new();
    let mut at = (0, left);
    for &((row, column), ref word) in values {
        let line_ends = (row - at.0) as usize;
        let tabs = (column - if line_ends > 0 { left } else { at.1 }) as usize;
        draft.budget.spend(Limit::Bytes, (line_ends + tabs) as u64)?;
        text += &("\n".repeat(line_ends) + &"\t".repeat(tabs) + &super::printable(word));
        at = (row, column);
    }
    let lines = Lines::new(&text, &draft.budget, &draft.book, &draft.answers, pace).await?;
    let reading = grid::read_as(grid::Form::Sheet, lines).await?;
    reading.ok_or(ReadError::new(Cause::from(WorkbookError::NoCells)))
}
