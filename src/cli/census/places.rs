//! Where each object of a census lies, and when it formed.

use std::fmt;

use serde_json::{Value, json};

use crate::analysis::{self, Identity, Sighting, Tally};
use crate::cli::error::CliError;
use crate::cli::progress::with_progress;
use crate::engine::Settings;
use crate::pattern::{Pattern, Rect};
use crate::world::World;

pub struct Place {
    /// In the generation that was counted.
    pub cells: Pattern,
    area: Rect,
    pub formed: Option<Sighting>,
}

/// For each kind, its objects in the order in which they formed.
pub fn find(
    start: &World,
    end: &World,
    tallies: &[Tally<Identity>],
    settings: Settings,
) -> Result<Vec<Vec<Place>>, CliError> {
    let specimens: Vec<_> = tallies.iter().flat_map(|tally| &tally.specimens).collect();
    let formed =
        with_progress("Tracing", async |pace| analysis::formations(start, end, &specimens, settings, pace).await);
    let mut formed = formed.map_err(CliError::job)?.into_iter();
    let places_of = |tally: &Tally<Identity>| {
        let small = tally.specimens.iter().map(|specimen| (specimen.cells(), formed.next().flatten()));
        let large = tally.places[tally.specimens.len()..].iter().filter_map(|place| tally.area_at(place));
        let large = large.map(|area| (tally.shape.at_origin().translated(&area.min), None));
        let place = |(cells, formed): (Pattern, _)| Some(Place { area: cells.bounds()?, cells, formed });
        let mut places: Vec<Place> = small.chain(large).filter_map(place).collect();
        places
            .sort_by_cached_key(|place| (place.formed.is_none(), place.formed.clone().map(|formed| formed.generation)));
        places
    };
    Ok(tallies.iter().map(places_of).collect())
}

impl Place {
    pub fn as_json(&self) -> Value {
        let (corner, size) = (&self.area.min, self.area.size());
        let [x, y, width, height] = [&corner.x, &corner.y, &size.x, &size.y].map(ToString::to_string);
        let formed_at = self.formed.as_ref().map(|formed| formed.generation.to_string());
        json!({"x": x, "y": y, "width": width, "height": height, "formed_at": formed_at})
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "at {},{}", self.area.min.x, self.area.min.y)?;
        self.formed.as_ref().map_or(Ok(()), |formed| write!(out, ", formed at generation {}", formed.generation))
    }
}
