//! The list of tools. Each has a command that takes it up, a purpose, and a function that answers a press.

use super::drag::{Board, Press, Response};
use super::{figure, flood, notes, selecting, stroke};
use crate::sandbox::command::Command;

/// What a tool is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It stays in hand when a state is chosen. On a running world, a click only stops the run.
    Painting,
    /// On a running world, a click only stops the run.
    Erasing,
    Other,
}

macro_rules! tools {
    ($($(#[$attribute:meta])* $tool:ident: $command:ident, $purpose:ident, $press:path;)*) => {
        /// What a press on the board does, unless a shape is held.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Tool { $($(#[$attribute])* $tool),* }

        impl Tool {
            pub(in crate::sandbox) fn taken_up_by(command: Command) -> Option<Self> {
                match command {
                    $(Command::$command => Some(Self::$tool),)*
                    _ => None,
                }
            }

            pub(super) fn purpose(self) -> Purpose {
                match self { $(Self::$tool => Purpose::$purpose),* }
            }

            pub(super) fn respond(self, press: &Press, board: &mut Board) -> Response {
                match self { $(Self::$tool => $press(press, board)),* }
            }
        }
    };
}

tools! {
    /// A click flips a cell, and a drag paints.
    #[default]
    Draw: Draw, Painting, stroke::draw;
    /// It never erases.
    Pen: Pen, Painting, stroke::pen;
    Eraser: Eraser, Erasing, stroke::eraser;
    /// A click writes a label, and a drag draws an arrow.
    Label: Label, Other, notes::label;
    Line: Line, Painting, figure::begin_line;
    Rectangle: Rectangle, Painting, figure::begin_rectangle;
    Flood: Flood, Painting, flood::begin;
    Select: Select, Other, selecting::select;
    Lasso: Lasso, Other, selecting::lasso;
    Hand: Hand, Other, hand;
    /// Takes the state of a cell to draw with.
    Dropper: PickState, Other, dropper;
}

/// The window does the panning.
fn hand(_press: &Press, _board: &mut Board) -> Response {
    Response::Ignore
}

fn dropper(press: &Press, board: &mut Board) -> Response {
    Response::ChooseState(board.tab.world().cells.state_at(&press.start))
}
