//! Everything the player can intend. Panels, keys and gestures only emit these.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dashu_int::UBig;

use super::command::Command;
use super::options::{Options, Speed};
use super::tab::{EditId, TabId, Version};
use crate::format::script::{Note, NoteKind};
use crate::format::{About, Document, Format, Photo, Tracing};
use crate::pattern::random::Amount;
use crate::pattern::{Pattern, Point, Turn};
use crate::picture::Pixels;
use crate::picture::export::{ExportOptions, Kind};
use crate::puzzle::Draft;
use crate::rule::Rule;
use crate::search::Plan;

/// One thing that the player wants. Unless it names a tab, it is about the one that is showing.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    Pointer(Gesture),
    /// The part of the window that shows the board, and the display's pixel ratio.
    Screen([Pixels; 2], f32),
    /// Says what the panels show, so that only that is worked out.
    Watch(Interest),
    Pan(Pixels),
    /// By some doublings of a cell's width, about a pixel.
    Zoom(f64, Pixels),
    /// Brings all the cells into view, going no closer.
    ShowAll,
    /// Goes closer to the cells in view, so that what is written on them can be read.
    Magnify,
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
    /// Places the shape or the selection as this outcome of trying nearby has it.
    TakeChoice(usize),
    /// Shows where this tab differs from another, or stops doing so.
    CompareWith(Option<TabId>),

    PickShape(usize),
    /// One of the catalogue's, whichever library is showing.
    PickObject(usize),
    /// Takes up a text as a shape, in one of four sizes from 0.
    HoldText(String, u8),
    SetBrush {
        size: i64,
        mirrors: Mirrors,
    },
    /// With no note, it only removes the one that is there.
    SetNote(NotePlace, Option<NoteKind>),
    HoldLine(i64),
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
    OpenWonder(usize),
    /// Opens the gallery's printer with this text.
    Print(String),
    /// Goes to a stop of the tour, or leaves that.
    Tour(Option<usize>),
    /// Shows all the warnings about a file, which were too many for notices.
    ListWarnings(Arc<[String]>),
    /// Keeps a preview of this picture, or stops doing so.
    Preview(Option<Export>),
    /// Asks the platform where to save.
    ChooseDestination(Saving),
    /// Replaces whatever is at the path.
    Save(PathBuf, Saving),
    /// The player's word that a download arrived.
    MarkSaved(TabId, Version),
    CopyText(String),

    ListEarlierWorlds,
    OpenEarlierWorld(String),
    DeleteEarlierWorld(String),

    /// A lesson or a puzzle, by its place in the course.
    OpenLevel(usize),
    /// Picks one of the puzzle's choices.
    Answer(usize),
    PickPuzzleShape(usize),
    /// What has been filled in of the puzzle that is being made in a tab.
    SetDraft(TabId, Box<Draft>),
    /// Opens a puzzle that has just been made, so that it can be proved.
    TryPuzzle(Box<Document>),

    StartSearch(Box<Plan>),
    PauseSearch(bool),
    /// One of the search's soups by its number, with what is remarkable about it.
    OpenSoup(u64, String),

    /// Cancels the tasks under way. A long jump stops where it has got to.
    StopWork,
    Dismiss(usize),
    /// Shows again the warnings that have stepped aside.
    RecallNotices,
    ExitAnyway,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Do(command)
    }
}

/// An action that the sandbox offers, with the words for its button.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: &'static str,
    pub action: Action,
}

/// Where a label or an arrow goes.
#[derive(Clone, Debug, PartialEq)]
pub enum NotePlace {
    Free(Point),
    Of(Box<Note>),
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

/// Which explanations are on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interest {
    pub shows_census: bool,
    /// The lens has its own words for the pointer, so no names are looked up.
    pub shows_why: bool,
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
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser and tests lack paths"))]
    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
    Link(String),
    /// A picture that shows no board, and how to turn it into cells.
    Photo(NamedPhoto, Tracing),
}

/// A picture, with the name of its file.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPhoto {
    pub name: String,
    pub photo: Photo,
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
    /// The library that a start finds, which is loaded without a word.
    StartingLibrary,
}

/// What is to be saved, and from which tab: another may be showing by the time a dialog closes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Saving {
    pub tab: TabId,
    pub what: SaveAs,
}

/// What a file is to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveAs {
    World,
    Area,
    Library,
    /// The tab's puzzle, without the attempt at it.
    Puzzle,
    Graph,
    /// A row for each soup of the search.
    Soups,
    Picture(Export),
}

impl SaveAs {
    /// The endings that a name may have, the usual one first.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::World | Self::Area => Format::ALL.map(Format::extension).into(),
            Self::Library => vec!["lib"],
            Self::Puzzle => vec!["rle"],
            Self::Graph | Self::Soups => vec!["csv"],
            Self::Picture(export) => vec![if export.kind == Kind::Png { "png" } else { "gif" }],
        }
    }

    /// A name typed without an ending gets the usual one.
    pub fn completed(self, path: &Path) -> PathBuf {
        if path.extension().is_some() { path.into() } else { path.with_extension(self.extensions()[0]) }
    }
}

/// The choices for a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Export {
    pub scope: Scope,
    pub kind: Kind,
    /// By default one period, if the pattern repeats.
    pub frames: Option<u64>,
    /// Generations from one frame to the next.
    pub stride: u64,
    pub options: ExportOptions,
}

impl Default for Export {
    fn default() -> Self {
        let options = ExportOptions { shows_labels: true, ..ExportOptions::default() };
        Self { scope: Scope::Pattern, kind: Kind::Png, frames: None, stride: 1, options }
    }
}

/// How much a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    View,
    Selection,
    Pattern,
}
