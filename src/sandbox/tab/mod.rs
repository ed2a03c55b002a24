//! One open world: its cells, selection, undo, timeline, view and file.
//!
//! Every change to the world goes through [`Tab::apply`]. Whether it is saved is worked out from versions, and
//! never kept.

mod apply;
mod attachment;
mod camera;
mod change;
mod checkpoints;
mod comments;
mod edit;
mod file;
mod framing;
mod graph;
mod history;
mod piece;
mod snapshot;
mod timeline;
mod version;
mod viewer;
mod weight;

use std::collections::VecDeque;
use std::path::Path;

use crate::format::About;
use crate::pattern::{Lattice, Pattern, Rect};
use crate::picture::View;
use crate::sandbox::options::Speed;
use crate::world::World;
pub use attachment::{Attachment, Attachments};
pub use camera::{Camera, StoredCamera};
pub use change::{Change, Event, Flips, Framing, NewWorld, Rewriting, RuleChange};
use comments::Comments;
pub use comments::Restriction;
pub use edit::Edit;
pub use file::{FileStamp, Location, Saved};
use framing::Tracking;
pub use graph::Graph;
pub use history::{History, State, Step, StepKind};
pub use piece::{Lasso, Piece, Selection};
pub use snapshot::Snapshot;
use timeline::Timeline;
pub use timeline::{EditList, Mark, MarkState};
pub use version::{EditId, Revision, TabId, Version, WorldId};
use viewer::Viewer;

/// The timeline's edits, its checkpoints and undo may each take an eighth of the engine's memory limit, up to this.
const MAX_BUDGET: usize = 128 << 20;

/// One open world.
pub struct Tab {
    id: TabId,
    state: State,
    /// The cells shown before these, on the same grid. They decide what counts as born and died.
    previous: Pattern,
    timeline: Timeline,
    history: History,
    /// What could be redone before the latest stroke, in case that is taken back.
    redo_before_stroke: VecDeque<Step>,
    /// One for each world in the history that has a file.
    saved: Vec<Saved>,
    viewer: Viewer,
    is_following: bool,
    /// Its script has yet to be played.
    is_newly_opened: bool,
    tracking: Option<Tracking>,
    comments: Comments,
    /// Undo and Clear leave them alone.
    attachments: Attachments,
    /// Counts the calls of [`Self::keep_progress`].
    progress: u64,
    /// No other open tab has it. It names a drawing.
    pub(super) number: usize,
    speed: Option<Speed>,
    revision: Revision,
    /// The highest given out. Edits that are played again get theirs without raising the tab's own.
    last_revision: Revision,
    events: Vec<Event>,
}

impl Tab {
    /// An empty world.
    pub fn new(id: TabId, mut view: View, max_memory: usize) -> Self {
        view.set_lattice(Lattice::Square);
        Self {
            id,
            state: State::default(),
            previous: Pattern::default(),
            timeline: Timeline::new(EditList::new(&World::default(), 0), budget_within(max_memory)),
            history: History::default(),
            saved: Vec::new(),
            redo_before_stroke: VecDeque::new(),
            viewer: Viewer::new(view),
            is_following: false,
            is_newly_opened: false,
            tracking: None,
            comments: Comments::default(),
            attachments: Attachments::new(),
            progress: 0,
            number: 0,
            speed: None,
            revision: 0,
            last_revision: 0,
            events: Vec::new(),
        }
    }

    /// A stored tab, on the screen that `view` is on.
    pub fn restored(id: TabId, snapshot: Snapshot, mut view: View, max_memory: usize) -> Self {
        let Snapshot { state, edits, history, saved, attachments, graph, number, camera, revision, last_revision } =
            snapshot;
        view.set_lattice(state.world.rule.lattice());
        view.look_at(&camera.centre, camera.zoom);
        let mut timeline = Timeline::new(edits.clone(), budget_within(max_memory));
        timeline.restore(edits, &state.world);
        timeline.restore_graph(graph, &state.world);
        let mut tab = Self {
            previous: state.world.cells.clone(),
            state,
            timeline,
            history,
            saved,
            attachments,
            number,
            revision,
            last_revision,
            viewer: Viewer::new(view.clone()),
            ..Self::new(id, view, max_memory)
        };
        tab.read_comments();
        tab.take_scripted_speed();
        tab
    }

    /// With as much undo and redo as these limits allow.
    pub fn snapshot(&self, most_steps: usize, most_step_bytes: usize) -> Snapshot {
        let edits = self.timeline.edits();
        Snapshot {
            state: self.state.clone(),
            edits: edits.clone(),
            history: self.history.recent(&self.state, edits, most_steps, most_step_bytes),
            saved: self.saved.clone(),
            attachments: self.attachments.clone(),
            graph: self.timeline.graph().clone(),
            number: self.number,
            camera: self.camera(),
            revision: self.revision,
            last_revision: self.last_revision,
        }
    }

    pub fn id(&self) -> TabId {
        self.id
    }

    /// Rises with all that the player does to the world, undo included, but not as time moves.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn version(&self) -> Version {
        let generation = &self.world().generation;
        Version {
            begun: self.state.begun,
            cells: self.timeline.source_of(generation).revision,
            about: self.state.about_revision,
            generation: generation.clone(),
        }
    }

    pub fn world_id(&self) -> WorldId {
        (self.id, self.state.begun)
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    pub fn previous(&self) -> &Pattern {
        &self.previous
    }

    pub fn about(&self) -> &About {
        &self.state.about
    }

    pub fn attachment(&self, key: &str) -> Option<&Attachment> {
        self.attachments.get(key)
    }

    /// Attaches what a job has got done. Unlike an edit, that disturbs neither a run nor a gesture.
    pub fn keep_progress(&mut self, key: &str, attachment: Attachment) {
        self.attachments.insert(key.into(), attachment);
        self.progress += 1;
    }

    pub fn progress(&self) -> u64 {
        self.progress
    }

    pub fn has_attachments(&self) -> bool {
        !self.attachments.is_empty()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The file's name, else the pattern's.
    pub fn title(&self) -> String {
        snapshot::title(&self.state, &self.saved, self.is_edited().then_some(self.number))
    }

    /// Where a random population goes: the lasso or the selection, else the view, else the bounded world that the view has left.
    pub fn area_to_fill(&self) -> Option<Rect> {
        let topology = self.world().rule.topology;
        let selected = self.lasso().and_then(|lasso| lasso.inside.bounds()).or_else(|| self.selection().cloned());
        topology.clip(&selected.unwrap_or(self.view().visible())).or(topology.area())
    }

    pub fn next_undo(&self) -> Option<&'static str> {
        self.history.undo.back().map(|step| step.kind.into())
    }

    pub fn next_redo(&self) -> Option<&'static str> {
        self.history.redo.back().map(|step| step.kind.into())
    }

    /// Whether the player has changed this world since it was opened or cleared.
    pub fn is_edited(&self) -> bool {
        self.state.is_edited(self.timeline.edits())
    }

    /// Whether putting another world here would take away something that the player made.
    pub fn holds_work(&self) -> bool {
        self.is_edited()
            || self.has_attachments()
            || self.history.redo.iter().any(|step| step.state.is_edited(&step.edits))
    }

    /// Whether it is as a new tab is.
    pub fn is_blank(&self) -> bool {
        self.world().cells.is_empty() && !self.holds_work() && self.next_undo().or(self.next_redo()).is_none()
    }

    /// Whether the world that the tab began with is still there, and has only been run.
    pub fn is_first_world(&self) -> bool {
        !self.is_edited() && self.history.undo.front().is_none_or(|step| step.state.begun == self.state.begun)
    }

    pub fn saved(&self) -> Option<&Saved> {
        snapshot::saved_of(&self.state, &self.saved)
    }

    pub fn location(&self) -> Option<&Location> {
        self.saved()?.location.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        Some(&self.location()?.path)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        match self.saved() {
            Some(saved) => saved.version != self.version(),
            None => self.is_edited(),
        }
    }

    /// A version, perhaps of a world that has since been replaced, is now in a file.
    pub fn note_saved(&mut self, saved: Saved) {
        self.saved.retain(|known| known.version.begun != saved.version.begun);
        self.saved.push(saved);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn forget_checkpoints(&mut self) {
        self.timeline.forget_checkpoints();
    }

    pub fn set_memory(&mut self, max_memory: usize) {
        self.timeline.set_budget(budget_within(max_memory));
    }
}

fn budget_within(max_memory: usize) -> usize {
    (max_memory / 8).min(MAX_BUDGET)
}

#[cfg(test)]
pub mod tests;
