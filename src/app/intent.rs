//! What keys, gestures and panels emit. Some of it is for the sandbox, and the rest only opens and closes panels.

use std::sync::Arc;

use bevy::prelude::{Deref, DerefMut, Resource};

use super::commands::{AnyCommand, PanelCommand, Shortcut};
use crate::sandbox::puzzles::Track;
use crate::sandbox::{Action, Command, NamedPhoto, NotePlace, OpenAs, Question, Saving};

/// What the player has done since the sandbox last looked.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Intents(Vec<Intent>);

/// One thing that the player wants.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Act(Action),
    Panel(PanelAction),
}

impl From<Action> for Intent {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Act(command.into())
    }
}

impl From<PanelAction> for Intent {
    fn from(action: PanelAction) -> Self {
        Self::Panel(action)
    }
}

impl From<AnyCommand> for Intent {
    fn from(command: AnyCommand) -> Self {
        match command {
            AnyCommand::Game(command) => command.into(),
            AnyCommand::Panel(command) => command.into(),
        }
    }
}

impl From<PanelCommand> for Intent {
    fn from(command: PanelCommand) -> Self {
        Self::Panel(PanelAction::Do(command))
    }
}

/// A change in which panels are open.
#[derive(Clone, Debug, PartialEq)]
pub enum PanelAction {
    Do(PanelCommand),
    ShowDialog(Option<Dialog>),
    CloseSide,
    CloseBrush,
    /// The next key that is pressed becomes this command's.
    AwaitShortcut(AnyCommand),
    /// That key, unless the player has thought better of it.
    Bind(Option<Shortcut>),
    /// Esc was pressed, or the system has ended the full screen.
    StopPresenting,
}

/// The panel beside the board, or below it on a phone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Shapes,
    Census,
    Export,
    Maker,
    Soups,
}

/// A window over the board. One is open at most.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Random,
    Rule,
    GoTo,
    Shift,
    Tile,
    RewindShips,
    Choices,
    Compare,
    Options,
    Keys,
    Caption,
    Details,
    Identity,
    Explore,
    Course(Track),
    Print,
    Text,
    Note(NotePlace),
    Line,
    NameShape,
    DeleteShape,
    Earlier,
    Commands,
    Help,
    About,
    Question(Box<Question>),
    Trace(NamedPhoto, OpenAs),
    Warnings(Arc<[String]>),
    /// Stands in for the system's dialog where there is none.
    PathToOpen(OpenAs),
    /// Likewise, with a suggested name.
    PathToSave(Saving, String),
}

impl Dialog {
    /// Whether the command search may take its place. A form or a question would be lost.
    pub fn yields_to_search(&self) -> bool {
        matches!(
            self,
            Self::Explore
                | Self::Course(_)
                | Self::Earlier
                | Self::Compare
                | Self::Choices
                | Self::Identity
                | Self::Options
                | Self::Keys
                | Self::Help
                | Self::About
        )
    }
}
