//! The library of shapes, and the shape that the pointer holds.

use super::{Sandbox, Side};
use crate::builtin::{self, Builtin};
use crate::format::Document;
use crate::pattern::{Blend, Pattern, Point, Rect, Turn};

pub const MAX_LINE: i64 = 1_000_000_000;

/// How a shape combines with the cells beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    Xor,
    Or,
    Copy,
    And,
}

impl Placing {
    pub const ALL: [Self; 4] = [Self::Xor, Self::Or, Self::Copy, Self::And];

    pub fn name_and_meaning(self) -> (&'static str, &'static str) {
        match self {
            Self::Xor => ("XOR", "Flips the cells beneath, so placing twice undoes it"),
            Self::Or => ("OR", "Adds to the cells beneath"),
            Self::Copy => ("Copy", "Replaces everything in its box"),
            Self::And => ("AND", "Keeps, in its box, only the cells that both have"),
        }
    }

    pub(super) fn lay(self, shape: &Pattern, on: &Pattern) -> Pattern {
        let cleared = || shape.bounds().map_or(on.clone(), |bounds| on.outside(&bounds));
        match self {
            Self::Xor => on.blend(Blend::Xor, shape),
            Self::Or => on.blend(Blend::Or, shape),
            Self::Copy => cleared().blend(Blend::Or, shape),
            Self::And => cleared().blend(Blend::Or, &on.blend(Blend::And, shape)),
        }
    }
}

pub struct Shelf {
    pub title: String,
    pub library: Vec<Document>,
    /// When the library is My shapes, the name under which each is stored.
    pub(super) stored_names: Option<Vec<String>>,
    /// Counts changes to the library, so that a search of it can be kept.
    pub revision: u64,
    /// Which of the library's shapes was picked last.
    pub picked: Option<usize>,
    /// Cell (0, 0) lies under the pointer.
    pub shape: Option<Pattern>,
    pub is_held: bool,
    pub placing: Placing,
}

impl Default for Shelf {
    fn default() -> Self {
        let (title, library) = (builtin::LIFE.title.into(), builtin::LIFE.read());
        Self {
            title,
            library,
            stored_names: None,
            revision: 0,
            picked: None,
            shape: None,
            is_held: false,
            placing: Placing::Xor,
        }
    }
}

impl Shelf {
    pub fn held(&self) -> Option<&Pattern> {
        self.shape.as_ref().filter(|_| self.is_held)
    }

    pub(super) fn load(&mut self, title: &str, library: Vec<Document>) {
        (self.title, self.library, self.stored_names, self.picked) = (title.into(), library, None, None);
        self.revision += 1;
    }

    pub(super) fn insert(&mut self, shape: Document) {
        self.library.insert(0, shape);
        self.picked = self.picked.map(|index| index + 1);
        self.revision += 1;
    }

    pub fn is_mine(&self) -> bool {
        self.stored_names.is_some()
    }

    pub fn picked_stored_name(&self) -> Option<&str> {
        Some(self.stored_names.as_ref()?.get(self.picked?)?)
    }

    /// Takes up a shape by its middle.
    pub(super) fn hold(&mut self, cells: &Pattern, placing: Placing) {
        self.shape = cells.bounds().map(|bounds| cells.translated(&-&bounds.centre()));
        (self.is_held, self.placing, self.picked) = (self.shape.is_some(), placing, None);
    }

    pub(super) fn hold_line(&mut self, length: i64) {
        let row = Rect::sized(Point::ORIGIN, length.clamp(1, MAX_LINE), 1);
        self.hold(&Pattern::default().filled_like(&row), Placing::Xor);
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        self.shape = self.shape.as_ref().map(|shape| shape.turned(turn));
    }

    pub(super) fn anchor(&mut self, cell: &Point) {
        self.shape = self.shape.as_ref().map(|shape| shape.translated(&-cell));
    }
}

impl Sandbox {
    pub(super) fn show_library(&mut self, library: Builtin) {
        self.shelf.load(library.title, library.read());
        self.side = Some(Side::Shapes);
    }

    /// Most libraries do not give a rule, so only one that is not Life is worth a word.
    pub(super) fn pick_shape(&mut self, index: usize) {
        let Some(mut shape) = self.shelf.library.get(index).map(|shape| shape.world.clone()) else { return };
        if shape.rule.is_life() {
            shape.rule = self.world().rule.clone();
        }
        self.take_up(&shape, Placing::Xor);
        self.shelf.picked = (!shape.cells.is_empty()).then_some(index);
    }
}
