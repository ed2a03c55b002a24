//! All that Identify can say of a whole pattern.

use super::growth::{Growth, LONGEST_RUN_UP, growth};
use super::identity::{Identity, identify, on_the_plane};
use super::measures::{Measures, measure};
use super::{AnalysisError, machines};
use crate::job::Pace;
use crate::world::World;

/// A pattern that repeats has measures, and one that does not may have growth.
pub struct Examination {
    pub identity: Result<Identity, AnalysisError>,
    pub measures: Option<Measures>,
    pub growth: Option<Growth>,
}

pub async fn examine(world: &World, pace: &Pace) -> Examination {
    let mut found = Examination { identity: identify(world, pace).await, measures: None, growth: None };
    match &found.identity {
        Ok(identity) => found.measures = measure(world, identity, pace).await,
        // A bounded world has no growth: a machine eventually hits an edge or its own output.
        Err(AnalysisError::DoesNotRepeat(_)) if !world.rule.topology.is_bounded() => {
            found.growth = named_growth(world, pace).await;
        }
        Err(_) => {}
    }
    found
}

/// The growth takes the name of the world's only library machine, if that has the same period and output.
pub async fn named_growth(world: &World, pace: &Pace) -> Option<Growth> {
    let growth = growth(world, LONGEST_RUN_UP, pace).await?;
    let name = match machines::from_library(&on_the_plane(world), pace).await.as_deref() {
        Ok([only]) if only.growth.repetition == growth.repetition && only.growth.output() == growth.output() => {
            only.growth.name
        }
        _ => None,
    };
    Some(Growth { name, ..growth })
}
