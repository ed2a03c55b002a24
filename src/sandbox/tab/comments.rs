//! What a tab's comments mean beyond their words: a LifeViewer script, and perhaps a restriction on edits.

use std::rc::Rc;

use super::Tab;
use super::change::Change;
use crate::format::script::{Presentation, Script};
use crate::format::{About, Document};
use crate::pattern::{Pattern, Point, Rect};
use crate::picture::Palette;
use crate::sandbox::options::{Options, Speed};

/// A feature's say in how a world is edited, because the comments set a task in it. What is saved of such a world is
/// its start.
pub trait Restriction {
    /// Gives the words for the player if the change is not allowed.
    fn check(&self, tab: &Tab, change: &Change) -> Result<(), String>;

    /// The part of a stroke that may be drawn.
    fn drawable(&self, stroke: &Pattern) -> Pattern;

    /// Where the player may build.
    fn zone(&self) -> Option<Rect>;

    /// What Fit shows.
    fn area(&self) -> Rect;

    /// Takes the task's lines out of the comments, for cells that are copied away from their place.
    fn strip(&self, about: &mut About);

    /// Takes out whatever others must not see.
    fn redact(&self, document: &mut Document);
}

/// The comments, read. Any change to them starts this afresh.
#[derive(Default)]
pub(super) struct Comments {
    source: Rc<About>,
    script: Script,
    restriction: Option<Rc<dyn Restriction>>,
}

impl Tab {
    pub fn script(&self) -> &Script {
        &self.comments.script
    }

    pub fn restriction(&self) -> Option<&dyn Restriction> {
        // In the middle of a change, it may be that of the world before.
        self.comments.restriction.as_deref().filter(|_| Rc::ptr_eq(&self.state.about, &self.comments.source))
    }

    /// It lasts until the comments change.
    pub fn restrict(&mut self, restriction: Rc<dyn Restriction>) {
        self.comments.restriction = Some(restriction);
    }

    /// Most tabs have none, and go at the speed in the options.
    pub fn own_speed(&self) -> Option<Speed> {
        self.speed
    }

    pub fn set_own_speed(&mut self, speed: Speed) {
        self.speed = Some(speed);
    }

    /// Where a held shape waits: in the middle of the view, or of the zone if it may not be built there.
    pub fn resting_place(&self, shape: &Pattern) -> Point {
        let middle = self.view().centre();
        let zone = self.restriction().and_then(|restriction| restriction.zone());
        let Some((zone, bounds)) = zone.zip(shape.bounds()) else { return middle };
        let fits = [&bounds.min, &bounds.max].iter().all(|&corner| zone.contains(&(corner + &middle)));
        if fits { middle } else { &zone.centre() - &bounds.centre() }
    }

    /// What a file or a link holds.
    pub fn document(&self) -> Document {
        let world = if self.restriction().is_some() { self.timeline.first_world() } else { self.world() };
        Document { world: world.clone(), about: self.about().clone() }
    }

    /// What others are given.
    pub fn shared_document(&self) -> Document {
        let mut document = self.document();
        if let Some(restriction) = self.restriction() {
            restriction.redact(&mut document);
        }
        document
    }

    pub(super) fn read_comments(&mut self) {
        let about = &self.state.about;
        if !Rc::ptr_eq(about, &self.comments.source) {
            self.comments = Comments { source: about.clone(), script: Script::of(about), restriction: None };
        }
    }

    /// The script's presentation, once for each world that is opened with one.
    pub fn take_presentation(&mut self) -> Option<Presentation> {
        let is_due = std::mem::take(&mut self.is_newly_opened) && self.script().presentation.is_played();
        is_due.then(|| self.script().presentation.clone())
    }

    /// The board's colours: the player's, unless the script or the rule has its own.
    pub fn palette(&self, options: &Options) -> Palette {
        let palette = options.palette.scripted(&self.script().colours);
        options.calmed(palette).for_rule(&self.world().rule)
    }

    /// Another world brings its own speed, or none.
    pub(super) fn take_scripted_speed(&mut self) {
        self.speed = self.script().presentation.start.generations_a_second().map(Speed::at_least);
    }
}
