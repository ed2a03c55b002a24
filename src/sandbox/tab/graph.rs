//! Population against generation, in bounded memory.

use std::collections::BTreeMap;

use dashu_int::UBig;

use serde::{Deserialize, Serialize};

use crate::number::{NumberError, parse_stored};
use crate::world::World;

const MAX_SAMPLES: usize = 2048;

/// The populations of some of the generations that a run has shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "StoredGraph", try_from = "StoredGraph")]
pub struct Graph {
    samples: BTreeMap<UBig, UBig>,
    /// The first and the last generation of each stretch that was run, and not jumped. They do not touch.
    stretches: BTreeMap<UBig, UBig>,
}

/// The field names are a stored format. Big integers are strings, which JSON cannot round.
#[derive(Serialize, Deserialize)]
struct StoredGraph {
    samples: Vec<[String; 2]>,
    stretches: Vec<[String; 2]>,
}

impl From<Graph> for StoredGraph {
    fn from(graph: Graph) -> Self {
        let spelled = |pairs: BTreeMap<UBig, UBig>| {
            pairs.iter().map(|(key, value)| [key.to_string(), value.to_string()]).collect()
        };
        Self { samples: spelled(graph.samples), stretches: spelled(graph.stretches) }
    }
}

impl TryFrom<StoredGraph> for Graph {
    type Error = NumberError;

    fn try_from(stored: StoredGraph) -> Result<Self, NumberError> {
        let read = |pairs: Vec<[String; 2]>| {
            pairs.iter().map(|[key, value]| Ok((parse_stored(key)?, parse_stored(value)?))).collect::<Result<_, _>>()
        };
        Ok(Self { samples: read(stored.samples)?, stretches: read(stored.stretches)? })
    }
}

/// A generation and its population.
pub type Sample<'a> = (&'a UBig, &'a UBig);

impl Graph {
    /// The samples from a generation on, in lines. Nothing is known of what lies between one line and the next.
    pub fn lines(&self, from: &UBig) -> Vec<Vec<Sample<'_>>> {
        let samples: Vec<Sample> = self.samples.range(from..).collect();
        let are_joined = |(earlier, _): &Sample, (later, _): &Sample| {
            self.stretches.range(..=*earlier).next_back().is_some_and(|(_, end)| end >= *later)
        };
        samples.chunk_by(are_joined).map(<[Sample]>::to_vec).collect()
    }

    pub(super) fn note_stretch(&mut self, mut from: UBig, mut to: UBig) {
        while let Some((start, end)) = self.stretches.range(..=&to).next_back().filter(|(_, end)| **end >= from) {
            let start = start.clone();
            to = to.max(end.clone());
            self.stretches.remove(&start);
            from = from.min(start);
        }
        self.stretches.insert(from, to);
        if self.stretches.len() > MAX_SAMPLES {
            self.stretches.pop_first();
        }
    }

    pub(super) fn note(&mut self, world: &World) {
        self.samples.insert(world.generation.clone(), world.cells.population());
        if self.samples.len() > MAX_SAMPLES {
            self.thin();
        }
    }

    /// Keeps one sample in each of a thousand equal spans, so that the past stays as dense as the present.
    fn thin(&mut self) {
        let Some(first) = self.samples.keys().next() else { return };
        let Some(last) = self.samples.keys().next_back().cloned() else { return };
        let span = (&last - first) / (MAX_SAMPLES / 2) + 1u8;
        let mut filled = None;
        self.samples.retain(|generation, _| {
            let slot = Some(generation / &span);
            std::mem::replace(&mut filled, slot.clone()) != slot || *generation == last
        });
    }

    pub(super) fn forget_from(&mut self, generation: &UBig) {
        self.samples.split_off(generation);
        self.stretches.split_off(generation);
        if let Some(end) = self.stretches.values_mut().next_back().filter(|end| **end > *generation) {
            end.clone_from(generation);
        }
    }
}
