//! Population against generation, in bounded memory.

use std::collections::BTreeMap;

use dashu_int::UBig;

use crate::world::World;

const MAX_SAMPLES: usize = 2048;

#[derive(Default)]
pub struct Graph {
    pub samples: BTreeMap<UBig, UBig>,
}

impl Graph {
    pub(super) fn note(&mut self, world: &World) {
        self.samples.insert(world.generation.clone(), world.cells.population());
        if self.samples.len() > MAX_SAMPLES {
            self.thin();
        }
    }

    /// Keeps one sample in each of a thousand equal spans, so that the past stays as dense as the present.
    fn thin(&mut self) {
        let (Some(first), Some(last)) = (self.samples.keys().next(), self.samples.keys().next_back()) else { return };
        let (span, last) = ((last - first) / (MAX_SAMPLES / 2) + 1u8, last.clone());
        let mut filled = None;
        self.samples.retain(|generation, _| {
            let slot = Some(generation / &span);
            std::mem::replace(&mut filled, slot.clone()) != slot || *generation == last
        });
    }

    pub(super) fn forget_from(&mut self, generation: &UBig) {
        self.samples.split_off(generation);
    }

    pub(super) fn csv(&self) -> String {
        let rows = self.samples.iter().map(|(generation, population)| format!("{generation},{population}\n"));
        std::iter::once("generation,population\n".into()).chain(rows).collect()
    }
}
