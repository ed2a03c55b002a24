//! Making a puzzle out of the cells on the board.

use bevy_egui::egui::{Button, DragValue, Label, Popup, ScrollArea, TextEdit, Ui};

use super::context::PanelContext;
use super::fonts::icons;
use super::widgets;
use crate::app::intent::PanelAction;
use crate::builtin::catalogue;
use crate::format::{About, Document};
use crate::pattern::Rect;
use crate::puzzle::{Goal, MAX_GENERATIONS, MAX_PERIOD, MAX_TEXT_CHARS, Puzzle, Shape, SheetError};
use crate::sandbox::{Action, Sandbox};
use crate::world::World;

/// Offered without a visit to the picker.
const USUAL_SHAPES: [&str; 3] = ["glider", "block", "eater"];

/// The puzzle so far, but for its cells. It is kept while the maker tries it and comes back.
pub struct Maker {
    name: String,
    draft: Puzzle,
}

/// Why the puzzle cannot be tried yet.
#[derive(Debug, thiserror::Error)]
enum Lack {
    #[error("Write its question.")]
    Question,
    #[error("Select an area on the board, and make it the zone.")]
    Zone,
    #[error("Add a goal.")]
    Goal,
    #[error("This is no puzzle yet: {0}.")]
    Sheet(SheetError),
}

impl Default for Maker {
    fn default() -> Self {
        Self { name: "My puzzle".into(), draft: Puzzle { budget: Some(1), generations: 30, ..Puzzle::default() } }
    }
}

impl Maker {
    pub fn draft(&self) -> &Puzzle {
        &self.draft
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let sandbox = context.sandbox;
        // Over a puzzle, it starts as a copy of that.
        if let Some(puzzle) = sandbox.tab().puzzle().filter(|_| self.draft == Self::default().draft) {
            *self = Self { name: sandbox.tab().title(), draft: Puzzle { par: None, ..Puzzle::clone(puzzle) } };
        }
        let made = self.document(sandbox);
        widgets::row_from_right(ui, |ui| {
            context.act_on_click(widgets::icon_button(ui, icons::X, "Close"), PanelAction::CloseSide);
            let button = ui.add_enabled(made.is_ok(), widgets::main_button(ui, "Try it"));
            if let Ok(document) = &made {
                context.act_on_click(button, Action::TryPuzzle(Box::new(document.clone())));
            }
            widgets::rest_of_row(ui, |ui| ui.heading("Make a puzzle"));
        });
        match made {
            Ok(_) => ui.weak("Try it and solve it, then share it."),
            Err(lack) => ui.colored_label(ui.visuals().warn_fg_color, lack.to_string()),
        };
        ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| self.fields(ui, sandbox));
    }

    fn document(&self, sandbox: &Sandbox) -> Result<Document, Lack> {
        let tab = sandbox.tab();
        match &self.draft {
            Puzzle { question, .. } if question.trim().is_empty() => return Err(Lack::Question),
            Puzzle { choices, .. } if !choices.is_empty() => {}
            Puzzle { zone: None, .. } => return Err(Lack::Zone),
            Puzzle { goals, .. } if goals.is_empty() => return Err(Lack::Goal),
            _ => {}
        }
        let fixed = tab.puzzle().map_or(&tab.world().cells, |puzzle| &puzzle.fixed).clone();
        let world = World::new(&fixed, tab.world().rule.clone(), 0u8.into());
        let mut about = About { name: self.name.trim().into(), ..tab.about().clone() };
        Puzzle { fixed, ..self.draft.clone() }.write(&mut about);
        Puzzle::read(&about).transpose().map_err(Lack::Sheet)?;
        Ok(Document { world, about })
    }

    fn fields(&mut self, ui: &mut Ui, sandbox: &Sandbox) {
        let draft = &mut self.draft;
        let selection = sandbox.tab().selection();
        ui.add(Label::new("The cells on the board are fixed. The player builds in the zone.").wrap());
        for (label, text) in [("Name", &mut self.name), ("Question", &mut draft.question), ("Hint", &mut draft.hint)] {
            let label = ui.label(label);
            let field = TextEdit::singleline(text).char_limit(MAX_TEXT_CHARS).desired_width(f32::INFINITY);
            ui.add(field.margin(6)).labelled_by(label.id);
        }
        let zoning = ui.add_enabled(selection.is_some(), Button::new("Make the selection the zone"));
        if zoning.clicked() {
            draft.zone = selection.cloned();
        }
        ui.separator();
        ui.horizontal(|ui| {
            let label = ui.label("Goals after");
            let generations = DragValue::new(&mut draft.generations).range(0..=MAX_GENERATIONS).suffix(" generations");
            ui.add(generations).labelled_by(label.id);
        });
        draft.goals.retain_mut(|goal| removable(ui, "Remove this goal", |ui| goal_row(ui, goal)));
        Popup::menu(&ui.button("Add a goal")).show(|ui| draft.goals.extend(goal_menu(ui, sandbox)));
        ui.separator();
        ui.horizontal(|ui| {
            let label = ui.label(if draft.shapes.is_empty() { "Budget, in cells" } else { "Budget, in shapes" });
            let budget = DragValue::new(draft.budget.get_or_insert(1)).range(1..=1000).speed(0.1);
            ui.add(budget).labelled_by(label.id);
        });
        draft
            .shapes
            .retain(|shape| removable(ui, "Remove this shape", |ui| drop(ui.add(Label::new(&shape.name).truncate()))));
        Popup::menu(&ui.button("Build with a shape")).show(|ui| draft.shapes.extend(shape_menu(ui, sandbox)));
        ui.checkbox(&mut draft.allows_aiming, "Allow forecasts while aiming");
    }
}

/// A row with a button that removes it. Says whether it stays.
fn removable(ui: &mut Ui, words: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    widgets::row_from_right(ui, |ui| {
        let is_removed = widgets::icon_button(ui, icons::TRASH, words).clicked();
        widgets::rest_of_row(ui, contents);
        !is_removed
    })
}

fn name_of(goal: &Goal) -> &'static str {
    match goal {
        Goal::Empty => "Nothing is left",
        Goal::Period(1) => "It stands still",
        Goal::Period(_) => "It repeats, with period",
        Goal::Spaceship => "It is a spaceship",
        Goal::Shape(_) => "It is a given shape",
        Goal::AtLeast(_) => "Cells, at least",
        Goal::AtMost(_) => "Cells, at most",
        Goal::Reach(..) => "Arrivals at a target",
        Goal::Protect(_) => "An area is saved",
    }
}

fn goal_row(ui: &mut Ui, goal: &mut Goal) {
    let label = ui.label(name_of(goal));
    let number = match goal {
        Goal::Period(period @ 2..) => DragValue::new(period).range(2..=MAX_PERIOD),
        Goal::AtLeast(count) | Goal::AtMost(count) | Goal::Reach(_, count) => DragValue::new(count).range(1..=100_000),
        _ => return,
    };
    ui.add(number.speed(0.1)).labelled_by(label.id);
}

fn goal_menu(ui: &mut Ui, sandbox: &Sandbox) -> Option<Goal> {
    let plain = [Goal::Period(1), Goal::Empty, Goal::Period(2), Goal::Spaceship, Goal::AtLeast(50), Goal::AtMost(10)];
    let mut goals = Vec::from(plain.map(|goal| (name_of(&goal), Some(goal))));
    let area: Option<Rect> = sandbox.tab().selection().cloned();
    goals.push(("Life reaches the selection", area.clone().map(|area| Goal::Reach(area, 1))));
    goals.push(("The selection is saved", area.map(Goal::Protect)));
    goals
        .push(("It is the shape last taken up", sandbox.library().shape().map(|shape| Goal::Shape(shape.at_origin()))));
    let mut chosen = None;
    for (name, goal) in goals {
        if ui.add_enabled(goal.is_some(), Button::new(name)).clicked() {
            chosen = goal;
        }
    }
    chosen
}

fn shape_menu(ui: &mut Ui, sandbox: &Sandbox) -> Option<Shape> {
    let mut chosen = None;
    for object in catalogue::documents().iter().filter(|object| USUAL_SHAPES.contains(&object.about.name.as_str())) {
        let name = widgets::capitalised(&object.about.name);
        if ui.button(&name).clicked() {
            chosen = Some(Shape { name, cells: object.world.cells.at_origin() });
        }
    }
    let library = sandbox.library();
    if ui.add_enabled(library.shape().is_some(), Button::new("The shape last taken up")).clicked() {
        let name = library.story().map_or("Shape", |story| &story.name).into();
        chosen = library.shape().map(|cells| Shape { name, cells: cells.at_origin() });
    }
    chosen
}
