//! What a format that can be written says about itself, and what its writer is given.

use super::Document;
use crate::pattern::{Point, Rect};
use crate::rule::Rule;

/// The facts about one format.
pub struct Spec {
    /// Without the dot. The first is the usual one.
    pub extensions: &'static [&'static str],
    /// One sentence for a person who is choosing a format.
    pub description: &'static str,
    /// Whether the limits on bytes and lines apply to it.
    pub is_text: bool,
    /// Whether a file holds many patterns, or only one.
    pub holds_many: bool,
    /// Whether it holds the generation, and with that the phase of a flashing background.
    pub holds_generation: bool,
    /// Whether it holds states above 1. If not, its writer is given just the live cells.
    pub holds_states: bool,
    /// What else it would leave out of a document.
    pub losses: fn(&Document) -> Losses,
}

/// The parts of a document that a format leaves out.
#[derive(Default)]
pub struct Losses {
    pub rule: bool,
    pub position: bool,
    pub about: bool,
    /// Any other way in which the file will open differently.
    pub remark: Option<&'static str>,
}

impl Losses {
    /// For a format that holds the rule, the position and the comments.
    pub fn none(_: &Document) -> Self {
        Self::default()
    }

    /// For a format that holds all that, and lists its cells one by one.
    pub fn of_spelling(document: &Document) -> Self {
        const REMARK: &str = "Golly misreads or refuses this format once cells are 2^31 apart or that far from the origin; it does open macrocell (.mc)";
        let is_far = |bounds: Rect| {
            let size = bounds.size();
            [bounds.min, bounds.max, size]
                .iter()
                .any(|point| point.small().is_none_or(|(x, y)| i32::try_from(x).is_err() || i32::try_from(y).is_err()))
        };
        Self { remark: document.world.cells.bounds().is_some_and(is_far).then_some(REMARK), ..Self::default() }
    }

    /// For a format that draws the cells from the origin, and has no rule.
    pub fn of_drawing(document: &Document) -> Self {
        let world = &document.world;
        Self {
            rule: world.rule != Rule::default(),
            position: world.cells.bounds().is_some_and(|bounds| bounds.min != Point::ORIGIN),
            ..Self::default()
        }
    }
}

/// What a format's writer is asked to write.
pub struct ToWrite<'a> {
    /// For a format that holds one pattern.
    pub first: &'a Document,
    /// For a format that holds many.
    pub all: &'a [Document],
    /// Whether the bytes will then be gzipped.
    pub gzip: bool,
}
