//! Commands as the player meets them. Menus, tooltips, keys, the command search and the help all read the same list.

mod keymap;
pub mod shortcut;

use egui::Ui;

use crate::sandbox::{Command, Tool};
use crate::shell::{Dialog, PanelContext, Shell};
pub use keymap::Keymap;
pub use shortcut::{Key, Shortcut};

/// One command, with its label, its keys and its places.
#[derive(Clone, Copy, Debug)]
pub struct CommandSpec {
    /// The player's chosen keys are stored under it.
    pub id: &'static str,
    pub label: &'static str,
    /// The usual one first.
    pub shortcuts: &'static [Shortcut],
    /// Whether holding its key does it again and again.
    pub repeats: bool,
    pub places: &'static [Place],
    /// For a place where it is a button.
    pub icon: &'static str,
    pub word: &'static str,
    pub(super) effect: Effect,
    pub(super) is_allowed: fn(&Shell) -> bool,
    pub(super) is_on: fn(&Shell) -> bool,
}

/// What a command does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    Sandbox(Command),
    SidePanel(fn(&mut Ui, &mut PanelContext)),
    Switch,
    Tool(Tool),
    Dialog(fn(&mut Shell) -> Dialog),
    Call(fn(&mut Shell)),
}

/// Where a feature's command shows. The command search finds it in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    FileMenu,
    /// These three are in File.
    ExportMenu,
    ShareMenu,
    ScriptsMenu,
    /// In Edit, after Shapes.
    InsertMenu,
    /// In Select, after the commands that move cells.
    SelectMenu,
    PlayMenu,
    ViewMenu,
    HelpMenu,
    /// These are on the first screen.
    Toolbar,
    StartButtons,
    BrushBar,
    /// The buttons that move a shape or a selection, for a finger.
    PlacingButtons,
    /// As a tick box in the options.
    Options,
    HelpDialog,
    /// Below what Identify says of an object.
    IdentifyDialog,
    /// A click on the population.
    Population,
}

impl CommandSpec {
    pub const fn call(id: &'static str, label: &'static str, function: fn(&mut Shell)) -> Self {
        Self::new(id, label, Effect::Call(function))
    }

    pub const fn dialog(id: &'static str, label: &'static str, make: fn(&mut Shell) -> Dialog) -> Self {
        Self::new(id, label, Effect::Dialog(make))
    }

    /// Opens or closes a panel beside the board, or below it on a phone. One is open at most.
    pub const fn side_panel(id: &'static str, label: &'static str, show: fn(&mut Ui, &mut PanelContext)) -> Self {
        Self::new(id, label, Effect::SidePanel(show))
    }

    /// It only goes on and off, which `is_on` tells.
    pub const fn switch(id: &'static str, label: &'static str) -> Self {
        Self::new(id, label, Effect::Switch)
    }

    pub const fn tool(id: &'static str, label: &'static str, tool: Tool) -> Self {
        Self::new(id, label, Effect::Tool(tool))
    }

    pub(super) const fn new(id: &'static str, label: &'static str, effect: Effect) -> Self {
        Self {
            id,
            label,
            effect,
            shortcuts: &[],
            repeats: false,
            places: &[],
            icon: "",
            word: "",
            is_allowed: |_| true,
            is_on: |_| false,
        }
    }

    pub const fn keys(self, shortcuts: &'static [Shortcut]) -> Self {
        Self { shortcuts, ..self }
    }

    pub const fn at(self, places: &'static [Place]) -> Self {
        Self { places, ..self }
    }

    pub const fn button(self, icon: &'static str, word: &'static str) -> Self {
        Self { icon, word, ..self }
    }

    /// Otherwise it is greyed out.
    pub const fn allowed_if(self, is_allowed: fn(&Shell) -> bool) -> Self {
        Self { is_allowed, ..self }
    }

    /// It then has a tick, or its button is pressed in.
    pub const fn on_if(self, is_on: fn(&Shell) -> bool) -> Self {
        Self { is_on, ..self }
    }

    /// The label without its trailing ellipsis.
    pub fn name(self) -> &'static str {
        self.label.trim_end_matches('…')
    }
}

impl PartialEq for CommandSpec {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
