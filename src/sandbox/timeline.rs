//! The run so far. Edits are kept, since nothing could recompute them; checkpoints between them
//! only save time, and are thinned to fit the budget.

use std::rc::Rc;
use std::time::Duration;

use dashu_int::UBig;

use super::graph::Graph;
use crate::number::ratio;
use crate::pattern::Pattern;
use crate::world::World;

/// Recomputing from the latest checkpoint takes about this long at most.
const CHECKPOINT_WORK: Duration = Duration::from_millis(20);
const MAX_CHECKPOINTS: usize = 256;
const MAX_EDITS: usize = 1000;

pub struct Moment {
    pub world: World,
    /// What it holds beyond the moment before it.
    bytes: usize,
}

impl Moment {
    fn after(earlier: Option<&World>, world: World, budget: usize) -> Self {
        let nothing = Pattern::default();
        Self { bytes: world.cells.bytes_beyond(earlier.map_or(&nothing, |earlier| &earlier.cells), budget), world }
    }
}

/// All that defines a run: its start, the edits made along it, and how far it has gone.
#[derive(Clone)]
pub struct Script {
    /// Never empty, and in order of generation.
    edits: Vec<Rc<Moment>>,
    end: UBig,
}

pub struct Timeline {
    script: Script,
    checkpoints: Vec<Moment>,
    unsaved_work: Duration,
    /// For the edits, and again for the checkpoints.
    pub(super) budget: usize,
    pub graph: Graph,
}

impl Timeline {
    pub(super) fn new(start: &World, budget: usize) -> Self {
        let edits = vec![Rc::new(Moment { world: start.clone(), bytes: 0 })];
        let (script, mut graph) = (Script { edits, end: start.generation.clone() }, Graph::default());
        graph.note(start);
        Self { script, checkpoints: Vec::new(), unsaved_work: Duration::ZERO, budget, graph }
    }

    pub fn start(&self) -> &UBig {
        &self.script.edits[0].world.generation
    }

    pub fn end(&self) -> &UBig {
        &self.script.end
    }

    pub(super) fn script(&self) -> Script {
        self.script.clone()
    }

    /// Goes over to another script, and keeps what is known of the part that both share.
    pub(super) fn restore(&mut self, script: Script) {
        let (ours, theirs) = (&self.script.edits, &script.edits);
        let shared = ours.iter().zip(theirs).take_while(|(ours, theirs)| Rc::ptr_eq(ours, theirs)).count();
        let fork = [ours, theirs].into_iter().filter_map(|edits| Some(&edits.get(shared)?.world.generation)).min();
        let fork = fork.cloned().unwrap_or(&script.end + 1u8).min(&script.end + 1u8);
        self.forget_from(&fork);
        script.edits.iter().for_each(|edit| self.graph.note(&edit.world));
        self.script = script;
    }

    fn forget_from(&mut self, generation: &UBig) {
        self.checkpoints.retain(|checkpoint| checkpoint.world.generation < *generation);
        self.graph.forget_from(generation);
    }

    /// What was to come after this generation is void, and will be recomputed.
    pub(super) fn edit(&mut self, world: &World) {
        self.forget_from(&world.generation);
        let edits = &mut self.script.edits;
        edits.retain(|edit| edit.world.generation < world.generation);
        let earlier = edits.last().map(|edit| &edit.world);
        let moment = Moment::after(earlier.or(Some(world)), world.clone(), self.budget);
        edits.push(Rc::new(moment));
        while edits.len() > MAX_EDITS || edits.iter().skip(2).map(|edit| edit.bytes).sum::<usize>() > self.budget {
            edits.remove(0);
        }
        let start = self.start().clone();
        self.checkpoints.retain(|checkpoint| checkpoint.world.generation > start);
        self.graph.note(world);
    }

    fn edits_until(&self, generation: &UBig) -> usize {
        self.script.edits.partition_point(|edit| edit.world.generation <= *generation)
    }

    /// The edit, or the start, from which this generation follows.
    pub(super) fn source_of(&self, generation: &UBig) -> &Rc<Moment> {
        &self.script.edits[self.edits_until(generation).saturating_sub(1)]
    }

    pub(super) fn edit_after(&self, generation: &UBig) -> Option<&World> {
        self.script.edits.get(self.edits_until(generation)).map(|edit| &edit.world)
    }

    /// The source of a generation, then the checkpoints between the two.
    pub(super) fn path_to<'a>(&'a self, generation: &'a UBig) -> impl Iterator<Item = &'a World> {
        let source = &self.source_of(generation).world;
        let between = self.checkpoints.iter().map(|checkpoint| &checkpoint.world);
        std::iter::once(source)
            .chain(between.filter(move |world| source.generation < world.generation && world.generation < *generation))
    }

    /// Takes note of a world that `work` has computed.
    pub(super) fn reach(&mut self, world: &World, work: Duration) {
        self.script.end = world.generation.clone().max(self.script.end.clone());
        self.graph.note(world);
        self.unsaved_work += work;
        let place = self.checkpoints.binary_search_by(|known| known.world.generation.cmp(&world.generation));
        if let (Err(index), true) = (place, self.unsaved_work >= CHECKPOINT_WORK) {
            self.unsaved_work = Duration::ZERO;
            self.insert(index, world.clone());
            self.thin(&world.generation);
        }
    }

    fn insert(&mut self, index: usize, world: World) {
        let earlier = self.checkpoints[..index].last().unwrap_or(self.source_of(&world.generation));
        self.checkpoints.insert(index, Moment::after(Some(&earlier.world), world, self.budget));
    }

    /// Drops the checkpoints whose loss leaves the smallest gap for their distance from `now`.
    fn thin(&mut self, now: &UBig) {
        while self.checkpoints.len() > MAX_CHECKPOINTS || self.checkpoint_bytes() > self.budget {
            let at = |index: usize| self.checkpoints.get(index).map_or(self.end(), |each| &each.world.generation);
            let loss = |index: usize| {
                let gap = at(index + 1) - index.checked_sub(1).map_or(self.start(), at);
                ratio(&gap, &(at(index).max(now) - at(index).min(now) + 1u8))
            };
            let losses = (0..self.checkpoints.len()).map(|index| (loss(index), index));
            let Some((_, index)) = losses.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            self.checkpoints.remove(index);
            // Its successor now holds alone what the two shared.
            if index < self.checkpoints.len() {
                let successor = self.checkpoints.remove(index);
                self.insert(index, successor.world);
            }
        }
    }

    pub(super) fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum()
    }
}
