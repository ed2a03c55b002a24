//! The memory that keeping something costs. Weighing a large world takes longer than a frame, so that is done aside.

use std::sync::{Arc, OnceLock};

use crate::job::aside;
use crate::pattern::Pattern;

/// So much is counted at once.
const LIGHT_BYTES: usize = 1 << 20;

/// A sum of bytes, some of which may be known only a moment later.
#[derive(Clone, Debug, Default)]
pub struct Weight {
    known: usize,
    heavy_parts: Vec<Arc<OnceLock<usize>>>,
}

impl From<usize> for Weight {
    fn from(known: usize) -> Self {
        Self { known, heavy_parts: Vec::new() }
    }
}

impl Weight {
    /// What the cells hold beyond the others. Counting stops soon after `limit`.
    pub fn of(cells: &Pattern, beyond: &Pattern, limit: usize) -> Self {
        let bytes = cells.bytes_beyond(beyond, limit.min(LIGHT_BYTES));
        if bytes <= LIGHT_BYTES || bytes > limit {
            return bytes.into();
        }
        let part = Arc::new(OnceLock::new());
        let (wanted, cells, beyond) = (Arc::downgrade(&part), cells.clone(), beyond.clone());
        aside::chore(move || _ = wanted.upgrade().map(|part| part.set(cells.bytes_beyond(&beyond, limit))));
        Self { known: 0, heavy_parts: vec![part] }
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.known = self.known.saturating_add(other.known);
        self.heavy_parts.extend_from_slice(&other.heavy_parts);
        self
    }

    pub fn is_known(&self) -> bool {
        self.heavy_parts.iter().all(|part| part.get().is_some())
    }

    /// Until it is known, the least that it can be.
    pub fn bytes(&self) -> usize {
        self.heavy_parts.iter().map(|part| *part.get().unwrap_or(&LIGHT_BYTES)).fold(self.known, usize::saturating_add)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_heavy_world_is_weighed_aside_and_exactly() {
        let cells = Pattern::from_cells((0..4096).map(|place| (place * 64 + place % 64, place / 64)));
        let bytes = cells.bytes_beyond(&Pattern::default(), usize::MAX);
        aside::spare_this_thread();
        let (go_on, gate) = channel::<()>();
        let (tell, done) = channel();
        aside::chore(move || _ = gate.recv());
        let weight = Weight::of(&cells, &Pattern::default(), usize::MAX).plus(&7.into());
        assert_eq!((weight.is_known(), weight.bytes()), (false, LIGHT_BYTES + 7));
        aside::chore(move || tell.send(()).unwrap());
        drop(go_on);
        done.recv().unwrap();
        assert_eq!((weight.is_known(), weight.bytes()), (true, bytes + 7));
    }
}
