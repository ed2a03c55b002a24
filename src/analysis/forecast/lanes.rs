//! The lines along which ships fly, and how two of them lie to each other.

use std::fmt;

use super::light_cone::{History, LightCone};
use crate::analysis::cells::{clusters, has_all};
use crate::analysis::path::Path;
use crate::analysis::simulator::ObjectSimulator;
use crate::analysis::species::{Limits, Object, SpeciesCache};
use crate::job::Pace;

/// Ships are sought again at this generation, when a gun has fired. It is even, to keep the phase of B0 rules.
const LOOK_AGAIN_AT: usize = 120;
const MAX_LANES: usize = 24;

/// The line that a ship, or a stream of ships, travels along.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    /// The middle of its hindmost ship, counted from the light cone's origin. A cell's own middle is a whole number.
    pub start: [f64; 2],
    /// In cells a generation.
    pub velocity: [f64; 2],
    /// It belongs to the shape that is being placed.
    pub is_own: bool,
}

/// How a ship that is being placed lies to the nearest other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset {
    /// How far it is to one side of the other's lane. Diagonal lanes are half a cell's diagonal apart.
    pub lanes: f64,
    pub timing: Timing,
}

/// In generations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// It is so much ahead of the other: at the crossing of their lanes, or along them.
    Lead(f64),
    /// They draw level after so long.
    Oncoming(f64),
}

impl fmt::Display for Offset {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |value: f64, noun: &str| {
            let value = (value.abs() * 2.0).round() / 2.0;
            format!("{value} {noun}{}", if value == 1.0 { "" } else { "s" })
        };
        write!(out, "{} apart, ", counted(self.lanes, "lane"))?;
        match self.timing {
            Timing::Lead(time) if time.abs() < 0.25 => out.write_str("in step"),
            Timing::Lead(time) => {
                write!(out, "{} {}", counted(time, "generation"), if time > 0.0 { "ahead" } else { "behind" })
            }
            Timing::Oncoming(time) if time < 0.0 => write!(out, "passed {} ago", counted(time, "generation")),
            Timing::Oncoming(time) => write!(out, "level in {}", counted(time, "generation")),
        }
    }
}

fn cross([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    a * d - b * c
}

fn dot([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    a * c + b * d
}

impl Lane {
    fn of(ship: &Object, is_own: bool) -> Self {
        let Path { velocity, anchor, envelope } = ship.path();
        let [across, down] = envelope.map(|range| range.low.midpoint(range.high));
        Self { start: [anchor.x as f64 + across, anchor.y as f64 + down], velocity, is_own }
    }

    fn way_to(&self, other: &Self) -> [f64; 2] {
        [other.start[0] - self.start[0], other.start[1] - self.start[1]]
    }

    /// How many lanes to one side of this one the other starts.
    fn lanes_to(&self, other: &Self) -> f64 {
        cross(self.velocity, self.way_to(other)) / self.velocity[0].abs().max(self.velocity[1].abs())
    }

    fn offset_from(&self, other: &Self) -> Offset {
        let way = self.way_to(other);
        let turn = cross(self.velocity, other.velocity);
        let closing = [self.velocity[0] - other.velocity[0], self.velocity[1] - other.velocity[1]];
        let timing = if turn != 0.0 {
            Timing::Lead((cross(way, self.velocity) - cross(way, other.velocity)) / turn)
        } else if closing == [0.0; 2] {
            Timing::Lead(-dot(way, self.velocity) / dot(self.velocity, self.velocity))
        } else {
            Timing::Oncoming(dot(way, closing) / dot(closing, closing))
        };
        Offset { lanes: other.lanes_to(self), timing }
    }
}

/// The lanes nearest to the shape, whose own run is `alone`. If it is one ship and there is another, also their offset.
pub async fn lanes(light_cone: &LightCone, alone: &History, pace: &Pace) -> (Vec<Lane>, Option<Offset>) {
    let mut cache = SpeciesCache::new(ObjectSimulator::of(&light_cone.world), Limits::HASTY);
    let mut present = Vec::new();
    let mut all = Vec::new();
    for time in [0, LOOK_AGAIN_AT] {
        for (history, is_own) in [(alone, true), (&light_cone.undisturbed, false)] {
            for cluster in
                clusters(history.get(time).map_or(&[], Vec::as_slice), light_cone.simulator.gap(), pace).await
            {
                let objects = cache.objects(&cluster, pace).await.unwrap_or_default();
                for ship in objects.iter().filter(|object| object.species.identity.moves()) {
                    // What only looks like a ship, as inside a gun, is soon gone.
                    let stays = |later: usize| {
                        let cells = history.get(time + later);
                        cells.is_none_or(|cells| has_all(cells, ship.cells_at(later as i64)))
                    };
                    all.extend(stays(8).then(|| Lane::of(ship, is_own)));
                }
            }
        }
        if time == 0 {
            present.clone_from(&all);
        }
    }
    let distance = |lane: &Lane, from: [f64; 2]| (lane.start[0] - from[0]).hypot(lane.start[1] - from[1]);
    let (own, others): (Vec<Lane>, Vec<Lane>) = present.into_iter().partition(|lane| lane.is_own);
    let offset = match own[..] {
        [own] => others
            .iter()
            .min_by(|a, b| distance(a, own.start).total_cmp(&distance(b, own.start)))
            .map(|other| own.offset_from(other)),
        _ => None,
    };
    let mut lanes: Vec<Lane> = Vec::new();
    for lane in all {
        let is_same = |known: &&mut Lane| {
            (known.velocity, known.is_own) == (lane.velocity, lane.is_own) && known.lanes_to(&lane).abs() < 0.25
        };
        match lanes.iter_mut().find(is_same) {
            Some(known) if dot(known.way_to(&lane), lane.velocity) < 0.0 => *known = lane,
            Some(_) => {}
            None => lanes.push(lane),
        }
    }
    lanes.sort_by(|a, b| distance(a, [0.0; 2]).total_cmp(&distance(b, [0.0; 2])));
    lanes.truncate(MAX_LANES);
    (lanes, offset)
}
