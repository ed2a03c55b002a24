//! The run so far. Its start and its edits are kept, since nothing could recompute them.
//!
//! When the past changes, later edits wait. Each is played again when the run gets there, or left out if it no
//! longer fits. None is ever dropped without the player's say.

use std::rc::Rc;
use std::time::Duration;

use dashu_int::UBig;

use super::checkpoints::Checkpoints;
use super::edit::Edit;
use super::graph::Graph;
use super::version::{EditId, Revision};
use super::weight::Weight;
use crate::world::World;

const MAX_EDITS: usize = 1000;

/// All that defines a run. Each list is in order of generation.
#[derive(Clone, Debug)]
pub struct EditList {
    /// The start, then the edits whose worlds are right for this past.
    pub applied: Vec<Rc<Edit>>,
    /// Later edits, made in another past.
    pub waiting: Vec<Rc<Edit>>,
    pub left_out: Vec<Rc<Edit>>,
    /// How far the run has gone.
    pub end: UBig,
}

impl EditList {
    pub fn new(start: &World, revision: Revision) -> Self {
        let applied = vec![Rc::new(Edit::start(start, revision))];
        Self { applied, waiting: Vec::new(), left_out: Vec::new(), end: start.generation.clone() }
    }

    pub fn start(&self) -> &Edit {
        &self.applied[0]
    }

    /// A run that starts so many generations before the `present` one. Later edits wait. If the counter could not go
    /// back that far, they come as much later.
    pub(super) fn starting_earlier(
        &self,
        start: &World,
        generations: &UBig,
        present: &UBig,
        revision: Revision,
    ) -> Self {
        let delay = &start.generation + generations - present;
        let delayed = |world: &World| World { generation: &world.generation + &delay, ..world.clone() };
        let later = |edits: &[Rc<Edit>]| {
            let later = edits.iter().filter(|edit| edit.generation() > present);
            later
                .map(|edit| {
                    Rc::new(Edit {
                        before: delayed(&edit.before),
                        after: delayed(&edit.after),
                        weight: edit.weight.clone(),
                        ..**edit
                    })
                })
                .collect()
        };
        let waiting = later(&[&self.applied[..], &self.waiting].concat());
        Self { waiting, left_out: later(&self.left_out), end: &self.end + &delay, ..Self::new(start, revision) }
    }

    /// The start too.
    pub fn all(&self) -> impl Iterator<Item = &Rc<Edit>> {
        self.applied.iter().chain(&self.waiting).chain(&self.left_out)
    }

    /// The first edit after those that are applied in both lists.
    fn first_unshared(&self, other: &Self) -> Option<&UBig> {
        let pairs = self.applied.iter().zip(&other.applied);
        let shared = pairs.take_while(|(ours, theirs)| Rc::ptr_eq(ours, theirs)).count();
        self.applied.get(shared).or(self.waiting.first()).map(|edit| edit.generation())
    }
}

/// An edit as the timeline shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub id: EditId,
    pub generation: UBig,
    pub state: MarkState,
}

/// Whether an edit is part of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkState {
    Applied,
    /// It will be played again when the run gets there.
    Waiting,
    /// It no longer fitted after the past changed.
    LeftOut,
}

/// A run's edits, with what has been computed from them.
pub struct Timeline {
    edits: EditList,
    checkpoints: Checkpoints,
    graph: Graph,
    /// In bytes, for the edits, and again for the checkpoints.
    budget: usize,
}

impl Timeline {
    pub(super) fn new(edits: EditList, budget: usize) -> Self {
        let mut timeline = Self { edits, checkpoints: Checkpoints::default(), graph: Graph::default(), budget };
        timeline.graph_the_edits();
        timeline
    }

    pub fn start(&self) -> &UBig {
        self.edits.start().generation()
    }

    pub fn end(&self) -> &UBig {
        &self.edits.end
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The edits after the start, by generation.
    pub fn marks(&self) -> Vec<Mark> {
        let lists = [
            (&self.edits.applied[1..], MarkState::Applied),
            (&self.edits.waiting, MarkState::Waiting),
            (&self.edits.left_out, MarkState::LeftOut),
        ];
        let mut marks = Vec::new();
        for (edits, state) in lists {
            marks.extend(edits.iter().map(|edit| Mark { id: edit.id, generation: edit.generation().clone(), state }));
        }
        marks.sort_by(|a, b| a.generation.cmp(&b.generation));
        marks
    }

    /// The latest edit, of any kind but the start, that is not after this generation.
    pub fn latest_edit_by(&self, generation: &UBig) -> Option<EditId> {
        let earlier = self.edits.all().skip(1).filter(|edit| edit.generation() <= generation);
        earlier.max_by_key(|edit| edit.generation()).map(|edit| edit.id)
    }

    pub fn is_left_out(&self, id: EditId) -> bool {
        self.edits.left_out.iter().any(|edit| edit.id == id)
    }

    pub fn first_world(&self) -> &World {
        &self.edits.start().after
    }

    /// The applied edit, or the start, from which this generation follows.
    pub fn source_of(&self, generation: &UBig) -> &Edit {
        &self.edits.applied[self.applied_by(generation).saturating_sub(1)]
    }

    /// The generation of the next edit that a run from this one will meet.
    pub fn next_edit_after(&self, generation: &UBig) -> Option<&UBig> {
        let next = self.edits.applied.get(self.applied_by(generation)).or(self.edits.waiting.first());
        next.map(|edit| edit.generation())
    }

    /// The source of a generation, then the checkpoints between the two.
    pub fn path_to<'a>(&'a self, generation: &'a UBig) -> impl Iterator<Item = &'a World> {
        let source = &self.source_of(generation).after;
        let is_between = move |world: &&World| source.generation < world.generation && world.generation < *generation;
        std::iter::once(source).chain(self.checkpoints.worlds().filter(is_between))
    }

    pub(super) fn edits(&self) -> &EditList {
        &self.edits
    }

    pub(super) fn budget(&self) -> usize {
        self.budget
    }

    pub(super) fn forget_checkpoints(&mut self) {
        self.checkpoints = Checkpoints::default();
    }

    pub(super) fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
    }

    /// Goes over to another list of edits, and keeps what is known of the part that both share.
    pub(super) fn restore(&mut self, edits: EditList, present: &World) {
        let after_end = &edits.end + 1u8;
        let forks = [self.edits.first_unshared(&edits), edits.first_unshared(&self.edits)];
        let fork = forks.into_iter().flatten().fold(&after_end, Ord::min).clone();
        self.forget_from(&fork);
        self.edits = edits;
        self.graph_the_edits();
        self.graph.note(present);
    }

    /// Takes a stored graph. Autosaves before version 4 have none.
    pub(super) fn restore_graph(&mut self, graph: Graph, present: &World) {
        self.graph = graph;
        self.graph_the_edits();
        self.graph.note(present);
    }

    /// Changes the world `before` into `after`, within its generation. Later edits then wait.
    pub(super) fn edit(&mut self, before: &World, after: &World, revision: Revision) {
        self.unsettle_from(&after.generation);
        let same_generation = self.edits.applied.pop_if(|last| *last.generation() == after.generation);
        if self.edits.applied.is_empty() {
            self.edits.applied.push(Rc::new(Edit::start(after, revision)));
        } else {
            let id = same_generation.as_ref().map_or(EditId(revision), |edit| edit.id);
            let before = same_generation.as_ref().map_or(before, |edit| &edit.before);
            if before != after {
                self.append(id, revision, before, after);
            }
        }
        self.graph.note(after);
    }

    /// Takes an edit, but never the start, off the timeline.
    pub(super) fn remove(&mut self, id: EditId) -> Option<Rc<Edit>> {
        let edit = self.edits.all().skip(1).find(|edit| edit.id == id)?.clone();
        if self.edits.applied.iter().any(|applied| applied.id == id) {
            self.unsettle_from(edit.generation());
            self.edits.applied.pop();
        }
        self.edits.waiting.retain(|other| other.id != id);
        self.edits.left_out.retain(|other| other.id != id);
        Some(edit)
    }

    /// Takes note of a world that `work` has computed, and plays the edit that waits for it. Gives that edit if it
    /// had to be left out.
    pub(super) fn reach(&mut self, world: &World, work: Duration, revision: Revision) -> Option<Rc<Edit>> {
        self.edits.end = world.generation.clone().max(self.edits.end.clone());
        let mut left_out = None;
        if self.edits.waiting.first().is_some_and(|edit| *edit.generation() == world.generation) {
            let edit = self.edits.waiting.remove(0);
            match edit.replayed_on(world) {
                Some(after) => self.append(edit.id, revision, world, &after),
                None => left_out = Some(edit),
            }
        }
        if let Some(edit) = &left_out {
            self.edits.left_out.push(edit.clone());
            self.edits.left_out.sort_by(|a, b| a.generation().cmp(b.generation()));
        }
        if *self.source_of(&world.generation).generation() != world.generation {
            self.graph.note(world);
            self.checkpoints.offer(world, work, &self.edits.start().after, &self.edits.end, self.budget);
        }
        left_out
    }

    /// The graph may join its samples between these generations.
    pub(super) fn note_stretch(&mut self, from: UBig, to: UBig) {
        self.graph.note_stretch(from, to);
    }

    /// The start and the first edit are kept whatever they weigh.
    pub(super) fn has_too_many_edits(&self) -> bool {
        let bytes: usize = self.edits.applied.iter().skip(2).map(|edit| edit.weight.bytes()).sum();
        self.edits.applied.len() > MAX_EDITS || bytes > self.budget
    }

    /// Starts the run later. Half of the edits go at once, so that it is seldom needed.
    pub(super) fn drop_oldest_edits(&mut self) {
        while self.has_too_many_edits() {
            self.edits.applied.drain(..self.edits.applied.len() / 2);
        }
        let start = self.start().clone();
        self.checkpoints.retain(|generation| *generation > start);
        self.edits.left_out.retain(|edit| *edit.generation() > start);
    }

    #[cfg(test)]
    pub(super) fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.bytes()
    }

    fn append(&mut self, id: EditId, revision: Revision, before: &World, after: &World) {
        let earlier = &self.source_of(&after.generation).after;
        let weight = Weight::of(&after.cells, &earlier.cells, self.budget);
        self.edits.applied.push(Rc::new(Edit { id, revision, before: before.clone(), after: after.clone(), weight }));
        self.graph.note(after);
    }

    /// Drops the checkpoints from this generation on. The edits after it wait to be replayed.
    fn unsettle_from(&mut self, generation: &UBig) {
        self.forget_from(generation);
        let later = self.edits.applied.split_off(self.applied_by(generation));
        self.edits.waiting.splice(..0, later);
    }

    fn forget_from(&mut self, first: &UBig) {
        self.checkpoints.retain(|generation| generation < first);
        self.graph.forget_from(first);
    }

    /// How many applied edits are not after this generation.
    fn applied_by(&self, generation: &UBig) -> usize {
        self.edits.applied.partition_point(|edit| edit.generation() <= generation)
    }

    fn graph_the_edits(&mut self) {
        for edit in &self.edits.applied {
            self.graph.note(&edit.after);
        }
    }
}
