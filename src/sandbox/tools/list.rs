//! What a tool is, and the tools that every game has. A feature can make more.

use super::drag::{Press, Response, ToolContext};
use super::{figure, flood, selecting, stroke};
use crate::sandbox::command::Command;

/// What a press on the board does, unless a shape is held.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// It tells tools apart.
    name: &'static str,
    pub(super) purpose: Purpose,
    pub(super) respond: fn(&Press, &mut ToolContext) -> Response,
}

/// What a tool is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It stays in hand when a state is chosen. On a running world, a click only stops the run.
    Painting,
    /// On a running world, a click only stops the run.
    Erasing,
    Other,
}

impl Tool {
    /// A click flips a cell, and a drag paints.
    pub const DRAW: Self = Self::new("draw", Purpose::Painting, stroke::draw);
    pub const SELECT: Self = Self::new("select", Purpose::Other, selecting::select);
    /// The window does the panning.
    pub const HAND: Self = Self::new("hand", Purpose::Other, |_, _| Response::Ignore);
    /// Takes the state of a cell to draw with.
    pub const DROPPER: Self = Self::new("dropper", Purpose::Other, |press, context| {
        Response::ChooseState(context.tab.world().cells.state_at(&press.start))
    });

    pub const fn new(name: &'static str, purpose: Purpose, respond: fn(&Press, &mut ToolContext) -> Response) -> Self {
        Self { name, purpose, respond }
    }

    pub(in crate::sandbox) fn taken_up_by(command: Command) -> Option<Self> {
        Some(match command {
            Command::Draw => Self::DRAW,
            Command::Pen => Self::new("pen", Purpose::Painting, stroke::pen),
            Command::Eraser => Self::new("eraser", Purpose::Erasing, stroke::eraser),
            Command::Line => Self::new("line", Purpose::Painting, figure::begin_line),
            Command::Rectangle => Self::new("rectangle", Purpose::Painting, figure::begin_rectangle),
            Command::Flood => Self::new("flood", Purpose::Painting, flood::begin),
            Command::Select => Self::SELECT,
            Command::Lasso => Self::new("lasso", Purpose::Other, selecting::lasso),
            Command::Hand => Self::HAND,
            Command::PickState => Self::DROPPER,
            _ => return None,
        })
    }
}

impl Default for Tool {
    fn default() -> Self {
        Self::DRAW
    }
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
