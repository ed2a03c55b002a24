//! Edits that may take longer than a frame. Each is worked out as a task, and made only if its tab is still as it was.

use dashu_int::UBig;

use crate::analysis::{AnalysisError, MAX_REWIND};
use crate::engine::EngineError;
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::random::ScatterError;
use crate::pattern::{Blend, Pattern, Rect, TooManyHexagons};
use crate::rule::Rule;
use crate::sandbox::action::{Action, Choice};
use crate::sandbox::library::Library;
use crate::sandbox::notices::Notices;
use crate::sandbox::outbox::{Prompt, Question};
use crate::sandbox::scheduler::Task;
use crate::sandbox::tab::{Change, Flips, Piece, RuleChange, StepKind, Tab, TabId, Version};

/// Whether an edit of these cells could take longer than a frame.
pub fn is_heavy(cells: &Pattern) -> bool {
    const LIGHT_BYTES: usize = 1 << 20;
    cells.bytes_beyond(&Pattern::default(), LIGHT_BYTES) > LIGHT_BYTES
}

/// Why such an edit was not made.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("Odd and even generations differ under this rule, so some cells cannot move a generation alone.")]
    HasPhases,
    #[error("Only something that repeats can go back a generation.")]
    HasNoPast,
    #[error("There are no gliders or other ships here to rewind.")]
    NoShips,
    #[error("Nothing was rewound: the ships would have met something on their way here. Try fewer generations.")]
    WouldHaveMet,
    #[error("Ships can be rewound by {} generations at most.", readable(MAX_REWIND))]
    TooLongAgo,
    #[error("Cells can be shifted by less than 2^1000 at a time.")]
    TooFar,
    #[error("That is too many copies. Make fewer, or select less.")]
    TooManyCopies,
    #[error("The area to fill is too large. Zoom in, or select a part of it.")]
    TooLargeToFill,
    #[error("The lasso holds too many cells. Select an area instead.")]
    TooMuchToLasso,
    #[error("The view is outside the world. Fit brings it back.")]
    OutsideTheWorld,
    #[error("That is too many cells to fill with symmetry. Zoom in or select less.")]
    TooManyToMirror,
    #[error(transparent)]
    Scatter(#[from] ScatterError),
    #[error("Cannot do that: {0}.")]
    Engine(#[from] EngineError),
    #[error("Cannot do that: {0}.")]
    Analysis(#[from] AnalysisError),
    #[error(transparent)]
    Hexagons(#[from] TooManyHexagons),
}

/// What an edit comes to.
pub enum Outcome {
    Handled {
        kind: StepKind,
        piece: Box<Piece>,
        cells: Pattern,
        warning: Option<String>,
    },
    /// These cells are now the selection.
    Picked(Option<Box<Piece>>),
    Drawn(Pattern),
    Rewritten(StepKind, Box<Flips>),
    /// The held shape where it is to be laid, on the world's own grid.
    Aligned {
        shape: Pattern,
        stays_in_hand: bool,
    },
    Ruled(Box<RuleChange>),
    /// The rule's world has no room for all the cells of this tab.
    TooSmall {
        id: TabId,
        rule: Rule,
        dropped: UBig,
        population: UBig,
    },
    /// Random cells for an area, and the part of it that they replace. They fit whatever the world has become.
    Scattered {
        area: Rect,
        covered: Pattern,
        cells: Pattern,
    },
}

/// An edit that has yet to be worked out.
pub struct Editing(pub Task<WorkedOut>);

/// An edit that is ready to be made.
pub struct WorkedOut {
    outcome: Result<Outcome, EditError>,
    version: Version,
    selection: Option<Rect>,
}

impl Editing {
    pub fn new(
        label: &'static str,
        tab: &Tab,
        work: impl AsyncFnOnce(&Pace) -> Result<Outcome, EditError> + Send + 'static,
    ) -> Self {
        let version = tab.version();
        let selection = tab.selection().cloned();
        let is_heavy = is_heavy(&tab.world().cells);
        Self(Task::new(label, async move |pace| {
            let outcome = if is_heavy { pace.aside(work).await } else { work(pace).await };
            WorkedOut { outcome, version, selection }
        }))
    }
}

/// Lays a heavy shape.
pub fn lay(tab: &Tab, shape: Pattern, stays_in_hand: bool) -> Editing {
    let cells = &tab.world().cells;
    let centre = if cells.is_empty() { shape.centre() } else { cells.centre() }.clone();
    Editing::new("Placing", tab, async move |pace| {
        Ok(Outcome::Aligned { shape: shape.recentred_paced(&centre, pace).await, stays_in_hand })
    })
}

impl WorkedOut {
    /// Gives the question that has to be answered first, if there is one.
    pub fn make(self, tab: &mut Tab, library: &mut Library, notices: &mut Notices) -> Option<Prompt> {
        let is_outdated = self.version != tab.version() || self.selection.as_ref() != tab.selection();
        if is_outdated && !matches!(self.outcome, Ok(Outcome::Scattered { .. }) | Err(_)) {
            notices.tell("The world or the selection changed meanwhile, so that was not done.");
            return None;
        }
        match self.outcome {
            Ok(Outcome::Handled { kind, piece, cells, warning }) => {
                tab.apply(Change::Piece(kind, piece, cells));
                if let Some(warning) = warning {
                    notices.warn(warning);
                }
            }
            Ok(Outcome::Picked(Some(piece))) => tab.float(*piece),
            Ok(Outcome::Picked(None)) => tab.select(None),
            Ok(Outcome::Drawn(cells)) => tab.apply(Change::Cells(StepKind::Drawing, cells)),
            Ok(Outcome::Rewritten(kind, flips)) => {
                tab.apply(Change::Flips(kind, flips));
                if kind == StepKind::Erase {
                    tab.select(None);
                }
            }
            Ok(Outcome::Aligned { shape, stays_in_hand }) => {
                library.lay(&shape, tab);
                if stays_in_hand {
                    library.take_up_again();
                }
            }
            Ok(Outcome::Scattered { area, covered, cells }) => {
                let cells = tab.world().cells.blend(Blend::Subtract, &covered).blend(Blend::Or, &cells);
                tab.apply(Change::Cells(StepKind::Random, cells));
                tab.bring_into_view(&area);
            }
            Ok(Outcome::Ruled(change)) => tab.apply(Change::Ruled(change)),
            Ok(Outcome::TooSmall { id, rule, dropped, population }) => {
                let [dropped, population] = [dropped, population].map(readable);
                return Some(Prompt::Question(Box::new(Question {
                    title: "The world is too small",
                    text: format!(
                        "It has no room for {dropped} of the {population} live cells. They would be dropped."
                    ),
                    go_ahead: Choice { label: "Drop them", action: Action::SetRuleDroppingCells(id, rule) },
                    safe_way: None,
                })));
            }
            Err(cause) => notices.fail(cause.to_string()),
        }
        None
    }
}
