//! Everything the player can do, and everything the sandbox asks of the platform.

use std::path::PathBuf;

use dashu_int::UBig;

use super::saving::{Chore, Report};
use super::{Command, Options, Placing, Speed};
use crate::format::{About, Format};
use crate::pattern::random::Amount;
use crate::pattern::{Point, Turn};
use crate::picture::Pixels;
use crate::picture::export::Kind;
use crate::rule::Rule;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    Pointer(Gesture),
    /// The part of the window that shows the board, and the display's pixel ratio.
    Screen([Pixels; 2], f32),
    Pan(Pixels),
    /// By some stops, about a pixel.
    Zoom(i32, Pixels),
    LookAt(Point),
    /// Like `LookAt`, but close enough to see single cells.
    Visit(Point),
    SetSpeed(Speed),
    GoTo(UBig),
    /// Like `GoTo`, but part of the same undo step as the move before it.
    Scrub(UBig),
    SetRule(Rule),
    SetAbout(About),
    Random {
        amount: Amount,
        seed: u64,
    },
    SetOptions(Options),
    ShowSide(Option<Side>),
    ShowDialog(Option<Dialog>),
    PickShape(usize),
    HoldLine(i64),
    TurnShape(Turn),
    /// Makes this cell of the shape the one that lies under the pointer.
    AnchorShape(Point),
    SetPlacing(Placing),
    AddToLibrary(String),
    Paste(String),
    Open(Source, OpenAs),
    OpenExample(usize),
    /// Asks the platform where to save.
    ChooseDestination(SaveAs, String),
    Save(PathBuf, SaveAs),
    /// The platform's answer to [`Request::Write`].
    Written(Box<Receipt>, Result<(), String>),
    CopyText(String),
    Stored(Report),
    AskVault(Chore),
    StartLesson(usize),
    /// Goes on with the lesson, with the guess that was made if it asked for one.
    Answer(Option<usize>),
    LeaveLesson,
    CancelWork,
    Dismiss(usize),
    Fail(String),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Do(command)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Hover(Option<Point>),
    /// With the current tool, or the held shape.
    Press(Point),
    /// Starts an outline, whatever the tool.
    PressToSelect(Point),
    Drag(Point),
    Release {
        keeps_shape: bool,
    },
    /// Takes back what the press began, as when a second finger comes down.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Line,
    Rectangle,
    Select,
    Hand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Shapes,
    Census,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Random,
    Rule,
    GoTo,
    Options,
    Details,
    Identity,
    Picture,
    Line,
    NameShape,
    DeleteShape,
    Earlier,
    Commands,
    Help,
    About,
    /// Stands in for the system's dialogs where there are none.
    PathToOpen(OpenAs),
    PathToSave(SaveAs, String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Path(PathBuf),
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser and tests lack paths"))]
    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
    Link(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenAs {
    /// As the world, unless it holds several shapes: then as the library.
    World,
    Library,
    Folder,
    Shape,
    /// The library that a start finds, which is loaded without a word.
    StartingLibrary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveAs {
    World,
    Area,
    Library,
    Graph,
    Picture(Export),
}

impl SaveAs {
    /// The endings that a name may have, the usual one first.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::World | Self::Area => Format::ALL.map(Format::extension).into(),
            Self::Library => vec!["lib"],
            Self::Graph => vec!["csv"],
            Self::Picture(export) => vec![if export.kind == Kind::Png { "png" } else { "gif" }],
        }
    }

    /// A name typed without an ending gets the usual one.
    pub fn completed(self, path: &std::path::Path) -> PathBuf {
        if path.extension().is_some() { path.into() } else { path.with_extension(self.extensions()[0]) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub scope: Scope,
    pub kind: Kind,
    /// By default one period, if the pattern repeats.
    pub frames: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    View,
    Selection,
    Pattern,
}

#[derive(Debug, PartialEq)]
pub enum Request {
    /// Answered by [`Action::Open`], or not at all.
    ChooseSource(OpenAs),
    /// With a suggested name. Answered by [`Action::Save`], or not at all.
    ChooseDestination(SaveAs, String),
    Write(Vec<u8>, Box<Receipt>),
    Copy(String),
    /// Answered by [`Action::Paste`].
    Paste,
    /// Answered by [`Action::Stored`], if there is something to say.
    Vault(Chore),
    Exit,
}

/// What is being written, for when the platform says how it went.
#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    pub path: PathBuf,
    pub(super) notes: Vec<String>,
    /// The world and its lineage, if this file is now its home.
    pub(super) world: Option<(crate::world::World, u64)>,
}
