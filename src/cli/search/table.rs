//! `search --csv`.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use crate::cli::arguments::is_standard_stream;
use crate::cli::error::CliError;
use crate::cli::interrupt;
use crate::cli::output::check_place;
use crate::format::spreadsheet_text;
use crate::search::{CSV_COLUMNS, Findings};

/// The CSV file. Rows are written as they come, so a long search neither holds them in memory nor loses them.
pub struct CsvWriter<'a> {
    path: &'a Path,
    writer: csv::Writer<Box<dyn Write>>,
}

impl<'a> CsvWriter<'a> {
    pub fn open(path: &'a Path, findings: &Findings) -> Result<Self, CliError> {
        let goes_on = findings.soups > 0 && !is_standard_stream(path);
        let out: Box<dyn Write> = if is_standard_stream(path) {
            Box::new(io::stdout())
        } else if goes_on {
            Box::new(continued(path, findings)?)
        } else {
            check_place(path)?;
            Box::new(File::create(path).map_err(|error| CliError::cannot_save(path, error))?)
        };
        interrupt::note_printing();
        let mut table = Self { path, writer: csv::Writer::from_writer(out) };
        if !goes_on {
            table.write(CSV_COLUMNS.map(String::from))?;
        }
        Ok(table)
    }

    pub fn write(&mut self, row: [String; CSV_COLUMNS.len()]) -> Result<(), CliError> {
        self.writer.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => self.failure(error),
            other => CliError::job(format!("{other:?}")),
        })
    }

    pub fn flush(&mut self) -> Result<(), CliError> {
        self.writer.flush().map_err(|error| self.failure(error))
    }

    fn failure(&self, error: io::Error) -> CliError {
        if is_standard_stream(self.path) { CliError::Print(error) } else { CliError::cannot_save(self.path, error) }
    }
}

/// Opens the file of a search that goes on, and drops any rows after those that its state counts.
fn continued(path: &Path, findings: &Findings) -> Result<File, CliError> {
    let lacking = || {
        CliError::job(format!(
            "{} lacks the rows of the {} soups so far; give the file that has them, or leave out --csv",
            path.display(),
            findings.soups
        ))
    };
    let mut file = File::options().read(true).write(true).open(path).map_err(|_| lacking())?;
    let mut reader = csv::Reader::from_reader(&file);
    let last = reader.records().nth(findings.soups as usize - 1).and_then(Result::ok);
    let is_ours = |row: &csv::StringRecord| {
        row.len() == CSV_COLUMNS.len() && row[0] == spreadsheet_text(findings.plan.seed(findings.soups - 1))
    };
    last.filter(is_ours).ok_or_else(lacking)?;
    let end = reader.position().byte();
    file.set_len(end)
        .and_then(|()| file.seek(SeekFrom::Start(end)))
        .map_err(|error| CliError::cannot_save(path, error))?;
    Ok(file)
}
