//! What the player can ask of the sandbox. Features have functions of their own for the rest.

use std::path::PathBuf;
use std::sync::Arc;

use dashu_int::UBig;

use super::command::Command;
use super::options::{Options, Speed};
use super::saving::{FileExport, SaveAs, Saving};
use super::tab::{EditId, Tab, TabId, Version};

use crate::format::{About, Answers, Subject};
use crate::pattern::random::Amount;
use crate::pattern::{Pattern, Point, Turn};
use crate::picture::Pixels;

use crate::rule::Rule;

/// One thing that the player wants. Unless it names a tab, it is about the one that is showing.
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[cfg_attr(test, derive(strum::VariantNames, strum::IntoStaticStr))]
pub enum Action {
    #[from]
    Do(Command),
    Pointer(Gesture),
    /// The part of the window that shows the board, and the display's pixel ratio.
    Screen([Pixels; 2], f32),

    Pan(Pixels),
    /// By some doublings of a cell's width, about a pixel.
    Zoom(f64, Pixels),
    /// Brings all the cells into view, going no closer.
    ShowAll,

    LookAt(Point),
    /// Like `LookAt`, but close enough to see single cells.
    Visit(Point),

    ShowTab(TabId),
    CloseTab(TabId),
    /// To this place in the row.
    MoveTab(TabId, usize),

    SetSpeed(Speed),
    GoTo(UBig),
    /// Like `GoTo`, but part of the same undo step as the move before it.
    Scrub(UBig),
    MoveEditToStart(EditId),
    RemoveEdit(EditId),

    /// Asks first if the rule's world has no room for all the cells.
    SetRule(Rule),
    SetRuleDroppingCells(TabId, Rule),
    /// Opens a start that shows the rule off, and runs it.
    WatchRule(Rule),
    /// The state to draw in.
    ChooseState(u8),
    SetAbout(About),
    Random {
        amount: Amount,
        seed: u64,
    },
    SetOptions(Options),

    /// Does this with the selection, or else with the whole pattern.
    Handle(Handling),

    PickShape(usize),
    /// One of the catalogue's, whichever library is showing.
    PickObject(usize),
    /// Takes up these cells as a shape.
    Hold(Pattern, Placing),
    SetBrush {
        size: i64,
        mirrors: Mirrors,
    },

    TurnShape(Turn),
    /// Makes this cell of the shape the one that lies under the pointer.
    AnchorShape(Point),
    SetPlacing(Placing),
    AddToLibrary(String),
    /// Adds some cells to the library under this name.
    KeepShape(String, Pattern),
    CopyShape(String, Pattern),
    /// Deletes the picked one of My shapes.
    DeleteShape,

    Open(Source, OpenAs),
    /// Asks how to read it.
    Import(Import),

    /// Shows all the warnings about a file, which were too many for notices.
    ListWarnings(Arc<[String]>),

    /// Asks the platform where to save.
    ChooseDestination(Saving),
    /// Replaces whatever is at the path.
    Save(PathBuf, Saving),
    /// Shows the work that could not be autosaved, and asks where to save it.
    SaveUnstoredWork,
    /// The player confirms that a download arrived.
    MarkSaved(TabId, Version),
    CopyText(String),

    ListEarlierWorlds,
    OpenEarlierWorld(String),
    DeleteEarlierWorld(String),

    /// Cancels what the player is waiting for, saves and exports apart. A long jump stops where it has got to.
    StopWork,
    CancelExport,
    Dismiss(usize),
    /// Shows the hidden warnings again.
    RecallNotices,
    ExitAnyway,
}

impl FileExport {
    /// The action that asks the player where to save it.
    pub fn request(self, tab: &Tab) -> Action {
        Action::ChooseDestination(Saving { tab: tab.id(), what: SaveAs::Export(self) })
    }
}

/// An action that the sandbox offers, with the words for its button.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: &'static str,
    pub action: Action,
}

/// What the pointer does on the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Hover(Option<Point>),
    /// With the current tool, or the held shape.
    Press(Point),
    /// Starts an outline, whatever the tool.
    PressToSelect(Point),
    Drag(Point),
    /// A drag that has gone on beneath a panel, where it paints nothing.
    Skip(Point),
    /// With Shift, a shape stays in hand, and what is picked is added to the selection.
    Release {
        with_shift: bool,
    },
    /// Takes back what the press began, as when a second finger comes down.
    Cancel,
}

/// What can be done with selected cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Handling {
    Shift(Point),
    Turn(Turn),
    /// By one generation.
    Step(Direction),
    /// Takes the ships, and all else that repeats, back by so many generations.
    Rewind(u64),
    Tile {
        /// Across and down.
        copies: [u64; 2],
        gap: u64,
    },
    Become(Pattern),
}

/// The mirrors that a drawing has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirrors {
    #[default]
    None,
    One,
    Two,
    /// Eightfold among squares, and twelvefold among hexagons.
    All,
}

/// Through time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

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

    pub fn name(self) -> &'static str {
        match self {
            Self::Xor => "Flip cells (XOR)",
            Self::Or => "Add cells (OR)",
            Self::Copy => "Replace cells (Copy)",
            Self::And => "Keep shared cells (AND)",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Xor => "Flips the cells beneath, so placing twice undoes it",
            Self::Or => "Adds to the cells beneath",
            Self::Copy => "Replaces everything in its box",
            Self::And => "Keeps, in its box, only the cells that both have",
        }
    }
}

/// Where a pattern comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Path(PathBuf),

    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
    Link(String),
    /// A grid or a picture, and what the player has said about it.
    Answered(Box<(Import, Answers)>),
}

/// A grid or a picture that can be read in several ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// That of its file. The clipboard has none.
    pub name: Option<String>,
    pub subject: Subject,
    pub purpose: OpenAs,
}

/// What a file is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenAs {
    /// As a world, unless it holds several shapes: then as the library.
    World,
    /// Like `World`, but in a new tab even if the present one holds no work.
    NewTab,
    Library,
    Folder,
    Shape,
    /// The `life.lib` that is found at startup. It is loaded without a notice.
    StartingLibrary,
}
