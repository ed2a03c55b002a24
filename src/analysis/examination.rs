//! All that Identify can say of a whole pattern.

use std::time::Duration;

use super::fate::{Fate, run_to_fate};
use super::growth::{Growth, GrowthClass, LONGEST_RUN_UP, Trend, growth, trend};
use super::identity::{Identity, MAX_PERIOD, identify_within};
use super::measures::{Measures, measure};
use super::{AnalysisError, machines};
use crate::engine::Settings;
use crate::job::Pace;
use crate::world::World;

/// A period is sought a generation at a time.
const LONGEST_PERIOD: u64 = 1_000_000;
/// Some sawtooths take a hundred million generations for their third tooth.
const USUAL_HORIZON: u64 = 1 << 30;
/// The growth of chaos, which no engine can follow so far, is watched for this long.
const USUAL_TIME: Duration = Duration::from_secs(2);

/// A pattern that repeats has measures. One that does not may have growth, or a fate.
pub struct Examination {
    pub identity: Result<Identity, AnalysisError>,
    pub measures: Option<Measures>,
    pub growth: Option<Growth>,
    pub fate: Option<Fate>,
    pub trend: Option<Trend>,
    pub digest: String,
}

/// Looks for so many generations, or else for as long as is quick.
pub async fn examine(world: &World, generations: Option<u64>, pace: &Pace) -> Examination {
    let limit = generations.unwrap_or(MAX_PERIOD);
    let mut found = Examination {
        identity: identify_within(world, limit.min(MAX_PERIOD), pace).await,
        measures: None,
        growth: None,
        fate: None,
        trend: None,
        digest: world.cells.digest(world.rule.lattice(), pace).await,
    };
    // A bounded world has no growth: a machine eventually hits an edge or its own output.
    if matches!(found.identity, Err(AnalysisError::DoesNotRepeat(_))) && !world.rule.topology.is_bounded() {
        found.growth = named_growth(world, pace).await;
    }
    found.trend = match found.identity {
        _ if found.growth.is_some() => Some(Trend::proved(GrowthClass::Linear)),
        Err(AnalysisError::DoesNotRepeat(_)) if world.rule.topology.area().is_none() => match generations {
            Some(horizon) => trend(world, horizon, Duration::MAX, pace).await,
            None => trend(world, USUAL_HORIZON, USUAL_TIME, pace).await,
        },
        Err(AnalysisError::Engine(_)) => None,
        _ => Some(Trend::proved(GrowthClass::Bounded)),
    };
    let may_settle = found.trend.is_none_or(|trend| matches!(trend.class, GrowthClass::Bounded | GrowthClass::Other));
    if may_settle && matches!(found.identity, Err(AnalysisError::DoesNotRepeat(_) | AnalysisError::DiesOut(_))) {
        // No further than the growth could be watched.
        let reach = found.trend.and_then(|trend| trend.generations).map_or(limit, |seen| seen.min(limit));
        found.fate = run_to_fate(world, &reach.into(), Settings::default(), pace).await.ok().and_then(Result::ok);
        if limit > MAX_PERIOD && found.fate.as_ref().is_none_or(|fate| fate.world.generation == world.generation) {
            found.identity = identify_within(world, limit.min(LONGEST_PERIOD), pace).await;
        }
        if found.fate.is_some() || found.identity.is_ok() {
            found.trend = Some(Trend::proved(GrowthClass::Bounded));
        }
    }
    if let Ok(identity) = &found.identity {
        found.measures = measure(world, identity, pace).await;
        found.fate = None;
    }
    found
}

pub async fn named_growth(world: &World, pace: &Pace) -> Option<Growth> {
    Some(machines::named(growth(world, LONGEST_RUN_UP, pace).await?, world, pace).await)
}
