//! The seams through which a feature joins the game.

use egui::Ui;

use crate::format::{About, Document};
use crate::sandbox::{Action, Command, Recogniser};
use crate::shell::{Canvas, CommandSpec, Intent, PanelContext, Shell};

/// A feature fills in what it needs, and takes the rest from [`Feature::NONE`]. It keeps its state in a tab's
/// `state`, or in the shell's.
pub struct Feature {
    pub commands: &'static [CommandSpec],
    /// Where one of the game's commands can do nothing, the feature's is carried out in its place, if that is allowed.
    pub stand_ins: &'static [(Command, CommandSpec)],
    /// Called after every action, tick and round of jobs, so it must be quick when there is nothing to do.
    pub update: fn(&mut Shell),
    /// Sees each action before the sandbox does, and says whether it has dealt with it.
    pub intercept: fn(&mut Shell, &Action) -> bool,
    pub recognise: Option<Recogniser>,
    /// What the command search and the shape picker can find of it.
    pub findables: fn() -> Vec<Findable>,
    /// Adds any `egui::Panel` of its own around the board.
    pub panel: fn(&mut Ui, &mut PanelContext),
    /// Paints on the board.
    pub overlay: fn(&Ui, &mut PanelContext, &Canvas),
    /// What it has to say about the cells that are being placed.
    pub advice: fn(&PanelContext) -> Option<Advice>,
}

impl Feature {
    pub const NONE: Self = Self {
        commands: &[],
        stand_ins: &[],
        update: |_| {},
        intercept: |_, _| false,
        recognise: None,
        findables: Vec::new,
        panel: |_, _| {},
        overlay: |_, _, _| {},
        advice: |_| None,
    };
}

/// Something that a search can open.
#[derive(Clone, Copy)]
pub struct Findable {
    pub about: &'static About,
    /// One word, which is shown beside its name.
    pub kind: &'static str,
    /// With its cells and a line about it, it is listed among the shapes, and found by its comments too.
    pub preview: Option<(&'static Document, &'static str)>,
    /// It is given the index.
    pub open: fn(&mut Shell, usize),
    pub index: usize,
}

/// The kind of the library's and the catalogue's patterns.
pub const SHAPE: &str = "shape";

pub fn first_line(about: &About) -> &str {
    about.prose().next().map_or("", String::as_str)
}

impl From<Findable> for Intent {
    fn from(Findable { open, index, .. }: Findable) -> Self {
        Self::call(move |shell| open(shell, index))
    }
}

#[derive(Clone)]
pub struct Advice {
    pub heading: String,
    pub details: String,
}
