//! `search --stamps` and `search --plot`.

use std::path::Path;

use crate::cli::error::CliError;
use crate::cli::output::{self, PatternOutput};
use crate::cli::plot::{self, Chart};
use crate::cli::progress::with_progress;
use crate::cli::stamps;
use crate::engine::Settings;
use crate::picture::export::{Kind, Picture};
use crate::search::{Findings, Plan, Totals};

/// Where the stamp collection goes.
pub enum Stamps<'a> {
    Pattern(PatternOutput<'a>),
    Picture(&'a Path, Kind),
}

impl<'a> Stamps<'a> {
    pub fn checked(path: &'a Path) -> Result<Self, CliError> {
        match Kind::for_name(&path.to_string_lossy()) {
            Ok(_) => Ok(Self::Picture(path, output::picture_kind(path)?)),
            Err(_) => PatternOutput::checked(path).map(Self::Pattern),
        }
    }

    pub fn save(&self, findings: &Findings, count: usize) -> Result<(), CliError> {
        let mut collection = stamps::collect(findings.rarest_objects(count), None)?;
        collection.document.about.name = findings.title();
        match self {
            Self::Pattern(output) => output.save(&[collection.document]),
            &Self::Picture(path, kind) => {
                let picture = Picture::of_stamps(collection);
                let written =
                    with_progress("Drawing", async |pace| picture.encode(kind, Settings::default(), pace).await);
                output::save_written(&written.map_err(CliError::job)?, path)
            }
        }
    }
}

pub fn check_plot(plan: &Plan, path: &Path) -> Result<(), CliError> {
    if plan.densities.len() > 1 { plot::check_path(path) } else { Err(CliError::OneDensity) }
}

pub fn plot(findings: &Findings, path: &Path) -> Result<(), CliError> {
    let chart = |title: &str, measure: &'static str, points| Chart {
        title: format!("{title} under {}", findings.plan.rule),
        axes: ["Starting density, in %", measure],
        points,
        is_logarithmic: false,
    };
    let lifetimes = findings.by_density(Totals::mean_lifetime);
    let densities = findings.by_density(|totals| Some(100.0 * findings.final_density(totals)?));
    plot::save(
        &[
            chart("Lifetime", "Mean lifetime, in generations", lifetimes),
            chart("Ash", "Final density, in %", densities),
        ],
        path,
    )
}
