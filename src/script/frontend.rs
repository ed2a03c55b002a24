//! What a script needs of the terminal or of the window.

use std::path::PathBuf;

use super::{LayerId, Layers, ScriptError};
use crate::pattern::Point;
use crate::picture::View;
use crate::sandbox::PathKind;

/// Something that the script waits for the user to answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Any answer will do.
    Note {
        words: String,
        may_cancel: bool,
    },
    Text {
        prompt: String,
        initial: String,
    },
    /// The answer is one of the labels, of which the first is the usual one.
    Choice {
        words: String,
        labels: Vec<String>,
    },
    Path {
        title: String,
        kind: PathKind,
        folder: PathBuf,
        name: String,
    },
}

pub trait Frontend {
    /// A line of status, which takes the last one's place.
    fn show(&mut self, message: &str);

    fn print(&mut self, text: &str);

    /// `None` if the user cancels.
    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError>;

    fn clipboard(&mut self) -> String;

    fn set_clipboard(&mut self, text: String);

    /// Shows the layers as they are now.
    fn update(&mut self, _layers: &Layers) {}

    /// A layer's view as the user has moved it, unless an update is still on its way there.
    fn view(&mut self, _layer: LayerId) -> Option<View> {
        None
    }

    /// The next click or key, as Golly spells it. They are collected only while they are wanted.
    fn event(&mut self, _are_wanted: bool) -> Option<String> {
        None
    }

    fn pointer(&mut self) -> Option<Point> {
        None
    }
}
