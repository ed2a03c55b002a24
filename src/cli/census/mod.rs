//! `census`: runs a pattern until it settles, counts its objects, and cuts one out.

mod places;
mod report;

use super::arguments::{CensusArgs, is_standard_stream};
use super::each::{self, Answer};
use super::error::CliError;
use super::input;
use super::output::{self, PatternOutput};
use super::progress::with_progress;
use crate::analysis;
use crate::format::{About, Document};
use crate::world::World;
use places::Place;
use report::Report;

pub fn census(options: &CensusArgs) -> Result<(), CliError> {
    if options.each.each {
        let keys = ["settled_at", "generation", "population", "unknown_cells"];
        return each::report(&options.input, &options.each, options.json, &keys, |world| {
            Report::of(world, options).map(|report| Answer { words: report.as_line(), json: report.as_json() })
        });
    }
    let path = options.output.as_deref();
    let output = path.map(PatternOutput::checked).transpose()?;
    let start = input::open_one_apart_from(&options.input, None, path.as_slice())?.world;
    let mut report = Report::of(&start, options)?;
    options.object.as_deref().map(|wanted| report.keep_only(wanted)).transpose()?;
    if options.places || options.object.is_some() {
        report.places = places::find(&start, &report.world, &report.objects, options.engine.settings())?;
    }
    if let Some(output) = output {
        let name = report.objects[0].identity.label();
        output.save(&[cut_out(&report.places[0][0], &name, &start, &report.world, options)?])?;
    }
    let text = if options.json { report.as_json().to_string() } else { report.as_words() };
    output::report(&text, path.is_some_and(is_standard_stream))
}

/// The object alone, or what was around it before it formed.
fn cut_out(place: &Place, name: &str, start: &World, end: &World, options: &CensusArgs) -> Result<Document, CliError> {
    if options.before.is_none() && options.margin.is_none() {
        let end = end.without_idle_marks();
        // An object across a joined edge is whole only on the plane.
        let rule =
            if end.with_cells(&place.cells).cells == place.cells { end.rule.clone() } else { end.rule.unbounded() };
        return Ok(Document { world: World { cells: place.cells.clone(), rule, ..end }, about: About::named(name) });
    }
    let formed = place.formed.as_ref().ok_or(CliError::UnknownPast)?;
    let (before, margin) = (options.before.clone().unwrap_or_default(), options.margin.map(i64::from));
    let settings = options.engine.settings();
    let world = with_progress("Cutting", async |pace| {
        analysis::surroundings(start, formed, &before, margin, settings, pace).await
    });
    let corner = &formed.area.min;
    let comment =
        format!("In the whole pattern, it forms at {},{} in generation {}.", corner.x, corner.y, formed.generation);
    let about = About { comments: vec![comment], ..About::named(&format!("Surroundings of {name}")) };
    Ok(Document { world: world.map_err(CliError::job)?, about })
}
