//! Undo and redo.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::camera::Camera;
use super::piece::Piece;
use super::timeline::EditList;
use super::version::Revision;
use super::weight::Weight;
use crate::format::About;
use crate::pattern::{Pattern, Rect};
use crate::world::World;

const MAX_STEPS: usize = 2000;
/// So many of the latest steps are kept whatever they weigh.
const SURE_STEPS: usize = 3;

/// What a tab holds at one moment, apart from its timeline.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub world: World,
    pub about: Rc<About>,
    pub selection: Option<Rect>,
    /// It is not stored, so the next start finds it put down.
    pub piece: Option<Rc<Piece>>,
    /// When this world was opened or cleared.
    pub begun: Revision,
    pub about_revision: Revision,
    /// All in it that is worth keeping is already among the earlier worlds.
    pub is_archived: bool,
}

impl State {
    /// Whether the player has changed this world since it was opened or cleared.
    pub fn is_edited(&self, edits: &EditList) -> bool {
        self.about_revision > self.begun || edits.all().any(|edit| edit.revision > self.begun)
    }
}

/// What an undo step did. The names are a stored format. As a `&str` it is the words after "Undo".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum StepKind {
    Drawing,
    Placing,
    Move,
    Rotate,
    Mirror,
    Advance,
    Erase,
    #[strum(to_string = "erase outside")]
    EraseOutside,
    Cut,
    Invert,
    Random,
    #[strum(to_string = "rule change")]
    RuleChange,
    Naming,
    #[strum(to_string = "counter reset")]
    CounterReset,
    #[strum(to_string = "moving the edit")]
    EditMove,
    #[strum(to_string = "removing the edit")]
    EditRemoval,
    Clear,
    Open,
    Run,
    Step,
    #[strum(to_string = "step back")]
    StepBack,
    Rewind,
    Jump,
    Script,
}

/// What undo or redo brings back.
#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    pub state: State,
    pub edits: EditList,
    /// Only where the step replaced the whole world.
    pub camera: Option<Camera>,
    /// The memory that it holds beyond its neighbour on the side of the present.
    pub weight: Weight,
}

impl Step {
    fn weight_beyond(&self, state: &State, edits: &EditList, weigh: impl Fn(&Pattern, &Pattern) -> Weight) -> Weight {
        let start = self.edits.start();
        let mut weight = weigh(&self.state.world.cells, &state.world.cells);
        if !start.after.cells.is(&self.state.world.cells) {
            weight = weight.plus(&weigh(&start.after.cells, &edits.start().after.cells));
        }
        let shared: FxHashSet<_> = edits.all().map(|edit| edit.id).collect();
        self.edits.all().filter(|edit| !shared.contains(&edit.id)).fold(weight, |all, edit| all.plus(&edit.weight))
    }
}

/// The steps on either side of the present. In both, the nearest is last.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub undo: VecDeque<Step>,
    pub redo: VecDeque<Step>,
}

impl History {
    /// Takes the present, just before a change. Gives the steps that can then no longer be redone.
    pub(super) fn record(&mut self, present: Step, budget: usize) -> VecDeque<Step> {
        push(&mut self.undo, present, budget);
        let mut bytes: usize = self.undo.iter().map(|step| step.weight.bytes()).sum();
        while self.undo.len() > MAX_STEPS || (bytes > budget && self.undo.len() > SURE_STEPS) {
            bytes = bytes.saturating_sub(self.undo.pop_front().map_or(0, |step| step.weight.bytes()));
        }
        std::mem::take(&mut self.redo)
    }

    /// Gives the step to go back to, in exchange for the present.
    pub(super) fn undo(&mut self, present: Step, budget: usize) -> Option<Step> {
        let step = self.undo.pop_back()?;
        push(&mut self.redo, present, budget);
        Some(step)
    }

    pub(super) fn redo(&mut self, present: Step, budget: usize) -> Option<Step> {
        let step = self.redo.pop_back()?;
        push(&mut self.undo, present, budget);
        Some(step)
    }

    /// The steps nearest to the present: so many each way, and so many bytes together.
    pub(super) fn recent(&self, state: &State, edits: &EditList, most_steps: usize, most_bytes: usize) -> Self {
        let mut bytes_left = most_bytes;
        let at_once = |cells: &Pattern, beyond: &Pattern| cells.bytes_beyond(beyond, most_bytes).into();
        let mut nearest = |steps: &VecDeque<Step>| {
            let mut kept = VecDeque::new();
            for step in steps.iter().rev().take(most_steps) {
                let weight = if kept.is_empty() { &step.weight_beyond(state, edits, at_once) } else { &step.weight };
                let Some(left) = bytes_left.checked_sub(weight.bytes()) else { break };
                bytes_left = left;
                kept.push_front(step.clone());
            }
            kept
        };
        Self { undo: nearest(&self.undo), redo: nearest(&self.redo) }
    }
}

/// A step is weighed once it has a neighbour.
fn push(steps: &mut VecDeque<Step>, step: Step, budget: usize) {
    if let Some(last) = steps.back_mut() {
        last.weight = last.weight_beyond(&step.state, &step.edits, |cells, beyond| Weight::of(cells, beyond, budget));
    }
    steps.push_back(step);
}
