//! `search`: runs random soups on every core.

mod figures;
mod keep;
mod report;
mod workers;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use super::arguments::{SearchArgs, is_standard_stream, thread_count};
use super::error::CliError;
use super::interrupt;
use super::output::{self, check_place};
use super::progress::with_progress;
use crate::host;
use crate::search::{CSV_COLUMNS, Findings, Plan, fresh_prefix, read_densities};

pub fn search(options: &SearchArgs) -> Result<(), CliError> {
    let plan = plan(options)?;
    let paths: Vec<&Path> =
        [&options.csv, &options.stamps, &options.plot].into_iter().filter_map(Option::as_deref).collect();
    output::check_distinct(&paths)?;
    let stamps = options.stamps.as_deref().map(figures::Stamps::checked).transpose()?;
    options.plot.as_deref().map(|path| figures::check_plot(&plan, path)).transpose()?;
    if let Some(folder) = &options.keep {
        fs::create_dir_all(folder).map_err(|error| CliError::cannot_save(folder, error))?;
    }
    let mut table = options.csv.as_deref().map(CsvWriter::create).transpose()?;
    let mut findings = Findings::new(plan.clone());
    let stop_requested = interrupt::stop_gently(Default::default());
    let threads = thread_count(options.threads);
    let written = workers::run(&plan, threads, options.memory.for_engines(), &stop_requested, |results| {
        with_progress("Searching", async |pace| {
            while let Some(ashes) = results.next_ready() {
                for ash in ashes {
                    let record = findings.add(ash);
                    table.as_mut().map(|table| table.write(record.csv_row(&plan))).transpose()?;
                }
                pace.report((findings.soups as f64 / plan.total() as f64) as f32);
                pace.yield_if_due().await;
            }
            table.as_mut().map(CsvWriter::flush).transpose()
        })
    });
    // What was found is shown even if it cannot be saved.
    if !options.csv.as_deref().is_some_and(is_standard_stream) {
        let text = if options.json { report::as_json(&findings).to_string() } else { report::as_words(&findings) };
        output::report(&text, paths.into_iter().any(is_standard_stream))?;
    }
    if let Some(folder) = &options.keep {
        keep::keep(&findings, options.rarest.into(), folder)?;
    }
    options.plot.as_deref().map(|path| figures::plot(&findings, path)).transpose()?;
    stamps.map(|stamps| stamps.save(&findings, options.rarest.into())).transpose()?;
    match written {
        Err(CliError::Print(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(error),
        Ok(_) if findings.soups < plan.total() => {
            Err(CliError::SearchInterrupted { done: findings.soups, total: plan.total() })
        }
        Ok(_) => Ok(()),
    }
}

fn plan(options: &SearchArgs) -> Result<Plan, CliError> {
    let chance =
        || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64 ^ u64::from(std::process::id()) << 40;
    let plan = Plan {
        rule: host::installed_rules().rule(&options.rule)?,
        prefix: options.seed.clone().unwrap_or_else(|| fresh_prefix(chance())),
        symmetry: options.symmetry,
        size: options.size,
        densities: read_densities(&options.density).map_err(CliError::job)?,
        soups: (&options.soups).try_into().unwrap_or(u64::MAX),
    };
    plan.checked().map_err(CliError::job)
}

/// The CSV file. Rows are written as they come, so a long search neither holds them in memory nor loses them.
struct CsvWriter<'a> {
    path: &'a Path,
    writer: csv::Writer<Box<dyn Write>>,
}

impl<'a> CsvWriter<'a> {
    fn create(path: &'a Path) -> Result<Self, CliError> {
        let out: Box<dyn Write> = if is_standard_stream(path) {
            Box::new(io::stdout())
        } else {
            check_place(path)?;
            Box::new(File::create(path).map_err(|error| CliError::cannot_save(path, error))?)
        };
        interrupt::note_printing();
        let mut table = Self { path, writer: csv::Writer::from_writer(out) };
        table.write(CSV_COLUMNS.map(String::from))?;
        Ok(table)
    }

    fn write(&mut self, row: [String; CSV_COLUMNS.len()]) -> Result<(), CliError> {
        self.writer.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => self.failure(error),
            other => CliError::job(format!("{other:?}")),
        })
    }

    fn flush(&mut self) -> Result<(), CliError> {
        self.writer.flush().map_err(|error| self.failure(error))
    }

    fn failure(&self, error: io::Error) -> CliError {
        if is_standard_stream(self.path) { CliError::Print(error) } else { CliError::cannot_save(self.path, error) }
    }
}
