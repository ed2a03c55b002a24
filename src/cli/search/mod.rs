//! `search`: runs random soups on every core.

mod figures;
mod keep;
mod report;
mod state;
mod table;
mod workers;

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use super::arguments::{SearchArgs, is_standard_stream, thread_count};
use super::error::CliError;
use super::interrupt;
use super::output;
use super::progress::with_progress;
use crate::host;
use crate::search::{Findings, Plan, fresh_prefix, read_densities};
use table::CsvWriter;

/// So much of a search is lost if the computer fails.
const STATE_INTERVAL: Duration = Duration::from_secs(5);

pub fn search(options: &SearchArgs) -> Result<(), CliError> {
    let mut findings = match &options.state {
        Some(path) => state::resume(path, plan(options)?, options.seed.is_some())?,
        None => Findings::new(plan(options)?),
    };
    let plan = findings.plan.clone();
    let paths: Vec<&Path> = [&options.csv, &options.stamps, &options.plot, &options.state]
        .into_iter()
        .filter_map(Option::as_deref)
        .collect();
    output::check_distinct(&paths)?;
    let stamps = options.stamps.as_deref().map(figures::Stamps::checked).transpose()?;
    options.plot.as_deref().map(|path| figures::check_plot(&plan, path)).transpose()?;
    if let Some(folder) = &options.keep {
        fs::create_dir_all(folder).map_err(|error| CliError::cannot_save(folder, error))?;
    }
    let mut table = options.csv.as_deref().map(|path| CsvWriter::open(path, &findings)).transpose()?;
    // The rows are written first, so that a state never counts one that the file lacks.
    let keep_progress = |table: &mut Option<CsvWriter>, findings: &Findings| {
        table.as_mut().map(CsvWriter::flush).transpose()?;
        options.state.as_deref().map(|path| state::save(findings, path)).transpose()
    };
    options.state.as_deref().map(output::check_place).transpose()?;
    let mut last_kept = Instant::now();
    let stop_requested = interrupt::stop_gently(Default::default());
    let threads = thread_count(options.threads);
    let written =
        workers::run(&plan, findings.soups, threads, options.memory.for_engines(), &stop_requested, |results| {
            with_progress("Searching", async |pace| {
                while let Some(ashes) = results.next_ready() {
                    for ash in ashes {
                        let record = findings.add(ash);
                        table.as_mut().map(|table| table.write(record.csv_row(&plan))).transpose()?;
                    }
                    if last_kept.elapsed() > STATE_INTERVAL {
                        keep_progress(&mut table, &findings)?;
                        last_kept = Instant::now();
                    }
                    pace.report((findings.soups as f64 / plan.total() as f64) as f32);
                    pace.yield_if_due().await;
                }
                keep_progress(&mut table, &findings)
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
