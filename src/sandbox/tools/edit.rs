//! Edits that may take longer than a frame. Each is worked out as a task, and made only if its tab is still as it was.

use crate::analysis::{AnalysisError, MAX_REWIND};
use crate::engine::EngineError;
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::{Pattern, Rect, TooManyHexagons};
use crate::sandbox::library::Library;
use crate::sandbox::notices::Notices;
use crate::sandbox::tab::{Change, Flips, Piece, StepKind, Tab, Version};
use crate::sandbox::tasks::{Effect, Task};

/// Whether an edit of these cells could take longer than a frame.
pub fn is_heavy(cells: &Pattern) -> bool {
    const LIGHT_BYTES: usize = 1 << 20;
    cells.bytes_beyond(&Pattern::default(), LIGHT_BYTES) > LIGHT_BYTES
}

/// Why such an edit was not made.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("Under a rule that flashes the whole plane, some cells cannot move a generation alone.")]
    Flashes,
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
    Aligned(Pattern),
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
        work: impl AsyncFnOnce(&Pace) -> Result<Outcome, EditError> + 'static,
    ) -> Self {
        let version = tab.version();
        let selection = tab.selection().cloned();
        Self(Task::new(label, Effect::Changes(tab.id()), async move |pace| WorkedOut {
            outcome: work(pace).await,
            version,
            selection,
        }))
    }
}

/// Lays a heavy shape.
pub fn lay(tab: &Tab, shape: Pattern) -> Editing {
    let cells = &tab.world().cells;
    let centre = if cells.is_empty() { shape.centre() } else { cells.centre() }.clone();
    Editing::new("Placing", tab, async move |pace| Ok(Outcome::Aligned(shape.recentred_paced(&centre, pace).await)))
}

impl WorkedOut {
    pub fn make(self, tab: &mut Tab, library: &mut Library, notices: &mut Notices) {
        if self.version != tab.version() || self.selection.as_ref() != tab.selection() {
            return notices.tell("The world or the selection changed meanwhile, so that was not done.");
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
            Ok(Outcome::Aligned(shape)) => library.lay(&shape, tab),
            Err(cause) => notices.fail(cause.to_string()),
        }
    }
}
