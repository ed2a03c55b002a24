//! The one door through which a tab's world changes.

use std::rc::Rc;

use dashu_int::UBig;

use super::Tab;
use super::change::RuleChange;
use super::change::{Change, Event, Framing, NewWorld};
use super::file::Saved;
use super::history::{History, State, Step, StepKind};
use super::piece::Piece;
use super::snapshot::Snapshot;
use super::timeline::{EditList, Timeline};
use super::version::{EditId, Revision};
use crate::format::About;
use crate::pattern::{Blend, Pattern};
use crate::picture::Zoom;

use crate::world::World;

impl Tab {
    /// Makes a change: records undo, edits the timeline and raises the revision. One that would leave all as it is
    /// does none of these.
    pub fn apply(&mut self, change: Change) {
        if let Some(Err(refusal)) = self.restriction().map(|restriction| restriction.check(self, &change)) {
            return self.events.push(Event::Refused(refusal));
        }
        let begun = self.state.begun;
        self.make(change);
        self.read_comments();
        if self.state.begun != begun {
            self.take_scripted_speed();
        }
    }

    fn make(&mut self, change: Change) {
        match change {
            Change::Cells(kind, cells) => self.change_cells(Some(kind), &cells),
            Change::MoreDrawing(cells) => self.change_cells(None, &cells),
            Change::Flips(_, flips) if flips.flipped.is_empty() => {}
            Change::Flips(kind, flips) => {
                self.flip(Some(kind), self.world().with_cells(&flips.cells), &flips.flipped, &flips.previous);
            }
            Change::Piece(kind, piece, cells) => self.change_piece(kind, *piece, &cells),
            Change::Adopt(cells, about) => self.adopt(&cells, about),
            Change::Rule(rule) => self.change_rule(RuleChange::new(self.world(), &self.previous, rule)),
            Change::Ruled(change) => self.change_rule(*change),
            Change::About(about) => self.change_about(about),
            Change::Attach(key, attachment) => {
                self.attachments.insert(key.into(), attachment);
                self.raise_revision();
            }
            Change::ResetGeneration => self.reset_generation(),
            Change::MoveEditToStart(id) => self.move_edit_to_start(id),
            Change::RemoveEdit(id) => self.remove_edit(id),
            Change::Replace(kind, new_world) => {
                self.discard();
                self.record(kind);
                self.begin(*new_world);
            }
            Change::Begin(new_world) => {
                if self.is_edited() || self.has_attachments() {
                    self.discard();
                }
                self.attachments.clear();
                self.history = History::default();
                self.begin(*new_world);
            }
            Change::Rewrite(rewriting) => self.rewrite(*rewriting),
            Change::Undo => {
                let present = self.history.undo.back().map(|step| self.as_step(step.kind));
                let step = present.and_then(|present| self.history.undo(present, self.timeline.budget()));
                self.restore(step);
            }
            Change::Redo => {
                let present = self.history.redo.back().map(|step| self.as_step(step.kind));
                let step = present.and_then(|present| self.history.redo(present, self.timeline.budget()));
                self.restore(step);
            }
            Change::TakeBack => {
                let step = self.history.undo.pop_back();
                self.history.redo = std::mem::take(&mut self.redo_before_stroke);
                self.restore(step);
            }
            Change::Reach { world, work, follows } => {
                if let Some(from) = follows {
                    self.timeline.note_stretch(from, world.generation.clone());
                }
                self.last_revision += 1;
                if let Some(edit) = self.timeline.reach(&world, work, self.last_revision) {
                    self.events.push(Event::EditLeftOut { id: edit.id, generation: world.generation });
                }
            }
            Change::Precede { world, generations, step } => self.precede(world, &generations, step),
            Change::Show { world, previous, step } => {
                if let Some(kind) = step {
                    self.record(kind);
                }
                self.show(world, &previous);
                self.follow();
            }
        }
    }

    fn change_cells(&mut self, step: Option<StepKind>, wanted: &Pattern) {
        let world = self.world().with_cells(wanted);
        self.note_cells_left_out(wanted, &world);
        if world.cells != self.world().cells {
            self.edit(step, world);
        }
    }

    /// The piece shows as born, which tells it from what is beneath.
    fn change_piece(&mut self, kind: StepKind, piece: Piece, cells: &Pattern) {
        let world = self.world().with_cells(cells);
        self.note_cells_left_out(cells, &world);
        if world.cells != self.world().cells {
            self.make_edit(Some(kind), world, &piece.beneath);
            self.state.is_archived = false;
        }
        self.float(piece);
    }

    fn adopt(&mut self, cells: &Pattern, about: About) {
        let revision = self.revision;
        self.change_cells(Some(StepKind::Placing), cells);
        if self.revision != revision && self.restriction().is_none() {
            self.state.about = Rc::new(about);
            self.state.about_revision = self.revision;
        }
    }

    fn change_rule(&mut self, RuleChange { world, wanted, flipped, previous }: RuleChange) {
        if world.rule == self.world().rule {
            return;
        }
        let topology = world.rule.topology;
        let is_reshaped = topology != self.world().rule.topology;
        self.note_cells_left_out(&wanted, &world);
        self.flip(Some(StepKind::RuleChange), world, &flipped, &previous);
        self.select(self.state.selection.clone());
        if topology.is_bounded() && is_reshaped {
            self.fit(self.view().zoom().max(Zoom::USUAL));
        }
    }

    fn change_about(&mut self, about: About) {
        if about != *self.state.about {
            self.record(StepKind::Naming);
            self.state.about = Rc::new(about);
            self.state.about_revision = self.raise_revision();
            self.state.is_archived = false;
        }
    }

    /// Unless only cells have changed, the timeline starts afresh. The old world is kept among the earlier worlds.
    fn rewrite(&mut self, super::Rewriting { world: new, is_replaced, is_first }: super::Rewriting) {
        if is_first {
            if self.is_edited() {
                self.discard();
            }
            self.record(StepKind::Script);
        }
        if is_replaced {
            return self.begin(new);
        }
        let crate::format::Document { world, about } = new.document;
        if about != *self.state.about {
            self.state.about = Rc::new(about);
            self.state.about_revision = self.raise_revision();
        }
        let present = self.world().clone();
        if world.generation == present.generation && world.rule == present.rule {
            return self.change_cells(None, &world.cells);
        }
        let revision = self.raise_revision();
        self.timeline = Timeline::new(EditList::new(&world, revision), self.timeline.budget());
        self.show(world, &present.cells);
    }

    /// The timeline starts afresh, so the old one is kept among the earlier worlds.
    fn reset_generation(&mut self) {
        self.discard();
        self.record(StepKind::CounterReset);
        self.state.world.generation = UBig::ZERO;
        let revision = self.raise_revision();
        self.start_timeline(revision);
    }

    /// Edits up to the present are part of the new past, so a timeline that has any is kept among the earlier worlds.
    fn precede(&mut self, world: World, generations: &UBig, step: Option<StepKind>) {
        let present = self.world().clone();
        if self.timeline.latest_edit_by(&present.generation).is_some() {
            self.discard();
        }
        if let Some(kind) = step {
            self.record(kind);
        }
        let revision = self.raise_revision();
        let edits = self.timeline.edits().starting_earlier(&world, generations, &present.generation, revision);
        self.timeline = Timeline::new(edits, self.timeline.budget());
        self.show(world, &present.cells);
        self.follow();
    }

    /// Changes the world within its generation. Added cells show as born, and erased ones vanish.
    fn edit(&mut self, step: Option<StepKind>, world: World) {
        let flipped = world.cells.blend(Blend::Xor, &self.state.world.cells);
        self.flip(step, world, &flipped, &self.previous.blend(Blend::Subtract, &flipped));
    }

    fn flip(&mut self, step: Option<StepKind>, world: World, flipped: &Pattern, previous: &Pattern) {
        let is_sweeping = step.is_some_and(|kind| self.would_sweep_away(kind, &world, flipped));
        if is_sweeping && !self.state.is_archived {
            self.discard();
        }
        self.make_edit(step, world, previous);
        self.state.is_archived = is_sweeping;
    }

    fn make_edit(&mut self, step: Option<StepKind>, world: World, previous: &Pattern) {
        if let Some(kind) = step {
            self.record(kind);
        }
        self.viewer.keep();
        let revision = self.raise_revision();
        self.timeline.edit(&self.state.world, &world, revision);
        self.show(world, previous);
        if self.timeline.has_too_many_edits() {
            self.discard();
            self.timeline.drop_oldest_edits();
            self.events.push(Event::StartMoved(self.timeline.start().clone()));
        }
    }

    /// Whether too little of the present would be left to know it by.
    fn would_sweep_away(&self, kind: StepKind, world: &World, flipped: &Pattern) -> bool {
        let population = self.world().cells.population();
        match kind {
            StepKind::Random | StepKind::Invert | StepKind::EraseOutside => true,
            StepKind::RuleChange => world.cells.population() < population,
            StepKind::Erase | StepKind::Cut | StepKind::Placing => {
                let twice_the_lost = flipped.population() + &population - world.cells.population();
                !population.is_zero() && twice_the_lost >= population
            }
            _ => false,
        }
    }

    fn move_edit_to_start(&mut self, id: EditId) {
        let present = self.as_step(StepKind::EditMove);
        let Some(edit) = self.timeline.remove(id) else { return };
        self.history.record(present, self.timeline.budget());
        let start = self.timeline.first_world().clone();
        let world = edit.forced_on(&start);
        let revision = self.raise_revision();
        self.timeline.edit(&start, &world, revision);
        self.state.is_archived = false;
        self.show(world, &start.cells);
    }

    /// A present that followed from the edit goes back to the edit before.
    fn remove_edit(&mut self, id: EditId) {
        let present = self.as_step(StepKind::EditRemoval);
        let cells_version = self.version().cells;
        if self.timeline.remove(id).is_none() {
            return;
        }
        self.history.record(present, self.timeline.budget());
        self.raise_revision();
        if self.version().cells != cells_version {
            let world = self.timeline.source_of(&self.world().generation).after.clone();
            self.show(world.clone(), &world.cells);
        }
    }

    fn begin(&mut self, NewWorld { document, location, framing }: NewWorld) {
        let begun = self.raise_revision();
        let about = Rc::new(document.about);
        self.state = State { world: document.world, about, begun, ..State::default() };
        self.start_timeline(begun);
        self.tracking = None;
        self.is_newly_opened = true;
        self.saved.retain(|saved| self.history.undo.iter().any(|step| step.state.begun == saved.version.begun));
        if location.is_some() {
            self.saved.push(Saved { version: self.version(), location });
        }
        match framing {
            Framing::Stay if self.view().zoom().shift() == 0 => {}
            Framing::Stay => self.fit(Zoom::USUAL),
            Framing::Fit => self.fit_as_scripted(),
            Framing::At(camera) => self.viewer.cut().look_at(&camera.centre, camera.zoom),
        }
        self.end_glide();
    }

    fn start_timeline(&mut self, revision: Revision) {
        self.timeline = Timeline::new(EditList::new(&self.state.world, revision), self.timeline.budget());
        self.previous = self.state.world.cells.clone();
        self.viewer.set_lattice(self.state.world.rule.lattice());
    }

    fn show(&mut self, world: World, previous: &Pattern) {
        self.put_piece_down();
        self.previous = previous.recentred(world.cells.centre());
        self.viewer.set_lattice(world.rule.lattice());
        self.state.world = world;
    }

    fn raise_revision(&mut self) -> Revision {
        self.last_revision += 1;
        self.revision = self.last_revision;
        self.revision
    }

    fn note_cells_left_out(&mut self, wanted: &Pattern, kept: &World) {
        let wanted = wanted.population();
        let kept = kept.cells.population();
        if wanted > kept {
            self.events.push(Event::CellsLeftOut(wanted - kept));
        }
    }

    fn discard(&mut self) {
        if let Some(snapshot) = self.worth_keeping() {
            self.events.push(Event::Discarded(Box::new(snapshot)));
        }
    }

    /// The present world with its timeline but no undo, unless there is nothing in it.
    pub fn worth_keeping(&self) -> Option<Snapshot> {
        let has_cells = self.timeline.edits().all().any(|edit| !edit.after.cells.is_empty());
        let has_words = self.has_attachments() || self.state.about_revision > self.state.begun;
        (has_cells || has_words).then(|| self.snapshot(0, 0))
    }

    fn as_step(&self, kind: StepKind) -> Step {
        let camera = matches!(kind, StepKind::Clear | StepKind::Open).then(|| self.camera());
        Step { kind, state: self.state.clone(), edits: self.timeline.edits().clone(), camera, weight: 0.into() }
    }

    fn record(&mut self, kind: StepKind) {
        let redo = self.history.record(self.as_step(kind), self.timeline.budget());
        self.redo_before_stroke = if kind == StepKind::Drawing { redo } else { Default::default() };
    }

    fn restore(&mut self, step: Option<Step>) {
        let Some(step) = step else { return };
        self.raise_revision();
        self.state = step.state;
        self.previous = self.state.world.cells.clone();
        self.viewer.set_lattice(self.state.world.rule.lattice());
        self.timeline.restore(step.edits, &self.state.world);
        if let Some(camera) = step.camera {
            self.viewer.cut().look_at(&camera.centre, camera.zoom);
        }
    }
}
