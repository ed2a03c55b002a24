//! Population against generation, in bounded memory.

use std::collections::BTreeMap;

use dashu_int::UBig;

use crate::world::World;

const MAX_SAMPLES: usize = 2048;

/// The populations of some of the generations that a run has shown.
#[derive(Default)]
pub struct Graph {
    samples: BTreeMap<UBig, UBig>,
}

impl Graph {
    /// Populations by generation.
    pub fn samples(&self) -> &BTreeMap<UBig, UBig> {
        &self.samples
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
    }

    pub fn csv(&self) -> String {
        let mut text = String::from("generation,population\n");
        for (generation, population) in &self.samples {
            text += &format!("{generation},{population}\n");
        }
        text
    }
}
