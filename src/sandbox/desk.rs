//! One world with its timeline, its view, and its undo and redo.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use super::timeline::{Script, Timeline};
use crate::format::About;
use crate::pattern::{Blend, Pattern, Point, Rect};
use crate::picture::{View, Zoom};
use crate::world::World;

const MAX_UNDO_STEPS: usize = 2000;
/// The timeline's edits, its checkpoints and undo may each take an eighth of the engine's memory
/// limit, up to this.
const MAX_BUDGET: usize = 128 << 20;
/// So many of the latest steps are kept whatever they weigh.
const SURE_UNDO_STEPS: usize = 3;

/// What undo brings back.
#[derive(Clone, Default)]
pub struct State {
    pub world: World,
    pub about: Rc<About>,
    pub selection: Option<Rect>,
    pub file: Option<PathBuf>,
    /// Whether it holds changes of the player's own that no file has.
    pub is_edited: bool,
    /// Shared by all states of one opened or cleared world.
    pub lineage: u64,
}

struct Step {
    label: &'static str,
    state: State,
    script: Script,
    /// Only where the step replaced the whole world.
    camera: Option<(Point, Zoom)>,
    bytes: usize,
}

pub struct Desk {
    pub state: State,
    /// The cells shown before these, on the same grid. They decide what counts as born and died.
    pub previous: Pattern,
    pub timeline: Timeline,
    pub view: View,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
}

impl Desk {
    pub(super) fn new(view: View, max_memory: usize) -> Self {
        let timeline = Timeline::new(&World::default(), 0);
        let (undo, redo) = (VecDeque::new(), Vec::new());
        let mut desk = Self { state: State::default(), previous: Pattern::default(), timeline, view, undo, redo };
        desk.set_memory(max_memory);
        desk
    }

    pub(super) fn set_memory(&mut self, max_memory: usize) {
        self.timeline.budget = (max_memory / 8).min(MAX_BUDGET);
    }

    pub fn next_undo(&self) -> Option<&'static str> {
        self.undo.back().map(|step| step.label)
    }

    pub fn next_redo(&self) -> Option<&'static str> {
        self.redo.last().map(|step| step.label)
    }

    fn present(&self, label: &'static str, with_camera: bool) -> Step {
        let camera = with_camera.then(|| (self.view.centre(), self.view.zoom()));
        Step { label, state: self.state.clone(), script: self.timeline.script(), camera, bytes: 0 }
    }

    /// Call before a change, to make it one that can be undone.
    pub(super) fn record(&mut self, label: &'static str, with_camera: bool) {
        let budget = self.timeline.budget;
        if let Some(last) = self.undo.back_mut() {
            last.bytes = last.state.world.cells.bytes_beyond(&self.state.world.cells, budget);
        }
        self.undo.push_back(self.present(label, with_camera));
        self.redo.clear();
        let mut bytes: usize = self.undo.iter().map(|step| step.bytes).sum();
        while self.undo.len() > MAX_UNDO_STEPS || (bytes > budget && self.undo.len() > SURE_UNDO_STEPS) {
            bytes -= self.undo.pop_front().map_or(0, |step| step.bytes);
        }
    }

    pub(super) fn undo(&mut self) {
        if let Some(step) = self.undo.pop_back() {
            self.redo.push(self.present(step.label, step.camera.is_some()));
            self.restore(step);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(step) = self.redo.pop() {
            self.undo.push_back(self.present(step.label, step.camera.is_some()));
            self.restore(step);
        }
    }

    /// Undoes a change that the player never meant, so that it cannot be redone either.
    pub(super) fn revoke(&mut self) {
        self.undo.pop_back().into_iter().for_each(|step| self.restore(step));
    }

    fn restore(&mut self, mut step: Step) {
        // Undoing an edit must not also undo Save as, or Save would overwrite the older file.
        if step.state.lineage == self.state.lineage {
            step.state.file = self.state.file.take();
        }
        self.state = step.state;
        self.previous = self.state.world.cells.clone();
        self.timeline.restore(step.script);
        self.timeline.graph.note(&self.state.world);
        if let Some((centre, zoom)) = step.camera {
            self.view.look_at(&centre, zoom);
        }
    }

    /// The world's file has been overwritten, so it no longer holds any state that undo can bring back.
    pub(super) fn note_saved(&mut self) {
        let states = self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.state);
        states.filter(|state| state.lineage == self.state.lineage).for_each(|state| state.is_edited = true);
    }

    pub(super) fn forget_steps(&mut self) {
        (self.undo, self.redo) = Default::default();
    }

    /// Starts a new timeline.
    pub(super) fn begin(&mut self, state: State) {
        self.timeline = Timeline::new(&state.world, self.timeline.budget);
        self.previous = state.world.cells.clone();
        self.state = state;
    }

    /// Changes the world within its generation. Added cells show as born, and erased ones vanish.
    pub(super) fn change(&mut self, world: World) {
        let touched = world.cells.blend(Blend::Xor, &self.state.world.cells);
        self.timeline.edit(&world);
        self.state.is_edited = true;
        self.show(world, &self.previous.blend(Blend::Subtract, &touched));
    }

    pub(super) fn show(&mut self, world: World, previous: &Pattern) {
        self.previous = previous.recentred(world.cells.centre());
        self.state.world = world;
    }
}
