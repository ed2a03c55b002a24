//! A tab as plain data, for storing.

use super::attachment::Attachments;
use super::camera::Camera;
use super::file::Saved;
use super::graph::Graph;
use super::history::{History, State};
use super::timeline::EditList;
use super::version::Revision;
use crate::world::World;

/// All of a tab that cannot be computed again. It shares its cells with the tab, so it is cheap.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub state: State,
    pub edits: EditList,
    pub history: History,
    /// One for each world in the history that has a file.
    pub saved: Vec<Saved>,
    pub attachments: Attachments,
    pub graph: Graph,
    /// What tells it from other drawings, or 0.
    pub number: usize,
    pub camera: Camera,
    pub revision: Revision,
    pub last_revision: Revision,
}

impl Snapshot {
    pub fn is_edited(&self) -> bool {
        self.state.is_edited(&self.edits)
    }

    /// The file's name, else the pattern's.
    pub fn title(&self) -> String {
        title(&self.state, &self.saved, self.is_edited().then_some(self.number))
    }

    /// Every world in it, some more than once.
    pub fn worlds(&self) -> impl Iterator<Item = &World> {
        self.moments()
            .flat_map(|(state, edits)| edits.all().flat_map(|edit| [&edit.before, &edit.after]).chain([&state.world]))
    }

    fn moments(&self) -> impl Iterator<Item = (&State, &EditList)> {
        let steps = self.history.undo.iter().chain(&self.history.redo);
        steps.map(|step| (&step.state, &step.edits)).chain([(&self.state, &self.edits)])
    }

    /// Whether its generations are in an order that a tab could have had. Only a damaged autosave's are not.
    pub fn is_consistent(&self) -> bool {
        self.moments().all(|(state, edits)| {
            let Some(start) = edits.applied.first() else { return false };
            let run = start.generation()..=&edits.end;
            let to_come = edits.applied.iter().chain(&edits.waiting);
            to_come.is_sorted_by(|a, b| a.generation() < b.generation())
                && edits.all().all(|edit| run.contains(&edit.generation()))
                && run.contains(&&state.world.generation)
                && edits.waiting.iter().all(|edit| *edit.generation() > state.world.generation)
        })
    }
}

/// The entry for this state's world. Undoing an edit does not undo Save as, but undoing Clear brings its file back.
pub(super) fn saved_of<'a>(state: &State, saved: &'a [Saved]) -> Option<&'a Saved> {
    saved.iter().find(|saved| saved.version.begun == state.begun)
}

pub(super) fn title(state: &State, saved: &[Saved], drawing: Option<usize>) -> String {
    let location = saved_of(state, saved).and_then(|saved| saved.location.as_ref());
    match location.and_then(|location| location.path.file_name()) {
        Some(name) => name.to_string_lossy().into_owned(),
        None if state.about.name.is_empty() => {
            drawing.filter(|&number| number > 0).map_or("Untitled".into(), |number| format!("Drawing {number}"))
        }
        None => state.about.name.clone(),
    }
}
