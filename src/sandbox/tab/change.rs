//! All the ways in which a tab's world can change, and what a tab has to tell afterward.

use std::time::Duration;

use dashu_int::UBig;

use super::attachment::Attachment;
use super::camera::Camera;
use super::file::Location;
use super::history::StepKind;
use super::piece::Piece;
use super::snapshot::Snapshot;
use super::version::EditId;
use crate::format::{About, Document};
use crate::pattern::{Blend, Pattern};
use crate::rule::Rule;
use crate::world::World;

/// One change to a tab's world.
pub enum Change {
    /// Other cells in the same generation, as a new undo step.
    Cells(StepKind, Pattern),
    /// Other cells, as part of the last undo step.
    MoreDrawing(Pattern),
    /// Like `Cells`, with the long work done beforehand.
    Flips(StepKind, Box<Flips>),
    /// The selection has become this piece, which with what is beneath it makes these cells.
    Piece(StepKind, Box<Piece>, Pattern),
    /// A whole pattern laid in an empty world, which takes its name and comments too.
    Adopt(Pattern, About),
    Rule(Rule),
    /// Like `Rule`, with the long work done beforehand.
    Ruled(Box<RuleChange>),
    About(About),
    /// Sets the attachment with this key. It is no undo step.
    Attach(&'static str, Attachment),
    ResetGeneration,
    MoveEditToStart(EditId),
    RemoveEdit(EditId),
    /// Another world in this one's place, as an undo step.
    Replace(StepKind, Box<NewWorld>),
    /// Another world, with nothing to undo.
    Begin(Box<NewWorld>),
    /// What a program has made of the world so far.
    Rewrite(Box<Rewriting>),
    Undo,

    Redo,
    /// Undoes a stroke that the player never meant, and leaves redo as it was before that.
    TakeBack,
    /// The engine has worked out a later world. It is not yet shown.
    Reach {
        world: World,
        work: Duration,
        /// The generation that it came from, unless it leapt over some that a run would have shown.
        follows: Option<UBig>,
    },
    /// A world that becomes the present one after so many generations is the new start.
    Precede {
        world: World,
        generations: UBig,
        step: Option<StepKind>,
    },
    /// Shows another generation, coloured against `previous`. The first move of a run or a jump is an undo step.
    Show {
        world: World,
        previous: Pattern,
        step: Option<StepKind>,
    },
}

/// New cells, all within the world, and how they differ from the present ones.
pub struct Flips {
    pub cells: Pattern,
    pub flipped: Pattern,
    /// The tab's previous cells, without the flipped ones.
    pub previous: Pattern,
}

/// The present world under another rule.
pub struct RuleChange {
    pub world: World,
    /// The cells that there would be in an unbounded world.
    pub wanted: Pattern,
    pub(super) flipped: Pattern,
    pub(super) previous: Pattern,
}

impl RuleChange {
    pub fn new(old: &World, previous: &Pattern, rule: Rule) -> Self {
        let unbounded = old.with_rule(rule.unbounded());
        let world = if rule.topology.is_bounded() { old.with_rule(rule) } else { unbounded.clone() };
        let flipped = world.cells.blend(Blend::Xor, &old.cells);
        Self { world, wanted: unbounded.cells, previous: previous.blend(Blend::Subtract, &flipped), flipped }
    }
}

/// A world that starts a timeline of its own.
#[derive(Default)]
pub struct NewWorld {
    pub document: Document,
    pub location: Option<Location>,
    pub framing: Framing,
}

/// Where the view goes for a new world.
#[derive(Default)]
pub enum Framing {
    #[default]
    Fit,
    /// Where it is, unless that is too far out to draw.
    Stay,
    At(Camera),
}

/// Something that a change did beside what was asked.
pub enum Event {
    /// This is about to be swept away, and belongs among the earlier worlds.
    Discarded(Box<Snapshot>),
    /// So many cells fell outside a bounded world.
    CellsLeftOut(UBig),
    EditLeftOut {
        id: EditId,
        generation: UBig,
    },
    /// The tab's restriction did not allow the change.
    Refused(String),
    /// The timeline was full, and now starts at this generation.
    StartMoved(UBig),
}

/// One of several changes that are a single undo step.
pub struct Rewriting {
    pub world: NewWorld,
    /// It is another pattern, which must not be saved over this one's file.
    pub is_replaced: bool,
    pub is_first: bool,
}
