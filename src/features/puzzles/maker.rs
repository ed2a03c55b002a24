//! Making a puzzle out of the cells on the board.

use egui::{Button, Label, Popup, ScrollArea, TextEdit, Ui};

use super::attempt::Attempt;
use super::draft;
use super::puzzle::{Draft, Goal, MAX_GENERATIONS, MAX_PERIOD, MAX_TEXT_CHARS, Puzzle, Shape};
use crate::builtin::catalogue;
use crate::format::{About, Document};
use crate::pattern::{Pattern, Rect};
use crate::sandbox::{OpenAs, OpenTab, Tool, WorldId};
use crate::shell::form::Checked;
use crate::shell::{Intent, NumberField, PanelContext, icons, number_field, widgets};
use crate::world::World;

/// Offered without a visit to the picker.
const USUAL_SHAPES: [&str; 3] = ["glider", "block", "eater"];

/// The form's copy of the draft. The tab's own copy is updated a frame later.
#[derive(Default)]
pub struct Maker {
    draft: Option<(WorldId, Draft)>,
}

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    context.with_state(|maker: &mut Maker, context| maker.show(ui, context));
}

impl Maker {
    /// The puzzle so far, once the panel has been shown.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.draft.as_ref().map(|(_, draft)| &draft.puzzle)
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let tab = context.tab;
        self.draft.take_if(|(world, _)| *world != tab.world_id());
        let (_, draft) = self.draft.get_or_insert_with(|| (tab.world_id(), draft_in(tab)));
        let made = document(draft, tab);
        widgets::row_from_right(ui, |ui| {
            context.act_on_click(widgets::icon_button(ui, icons::X, "Close"), Intent::CloseSidePanel);
            let is_ready = made.is_ok() && !number_field::is_any_refused(ui);
            let button = ui.add_enabled(is_ready, widgets::main_button(ui, "Try it"));
            if let Ok(document) = &made {
                let document = document.clone();
                context.call_on_click(button, |shell| {
                    // The select tool is still in hand from making the zone.
                    if shell.open_document(document, OpenAs::NewTab) {
                        shell.take_up_tool(Tool::DRAW);
                    }
                });
            }
            widgets::rest_of_row(ui, |ui| ui.heading("Make a puzzle"));
        });
        match made {
            Ok(_) => ui.weak("Try it and solve it, then share it."),
            Err(lack) => ui.colored_label(ui.visuals().warn_fg_color, lack.to_string()),
        };
        let before = draft.clone();
        let scroll = ScrollArea::vertical().id_salt(tab.id()).min_scrolled_height(0.0).auto_shrink(false);
        scroll.show(ui, |ui| fields(ui, draft, context));
        if *draft != before {
            let (id, draft) = (tab.id(), draft.clone());
            context.act(Intent::call(move |shell| {
                if let Some(tab) = shell.tabs.find_mut(id) {
                    draft::store(tab, draft);
                }
            }));
        }
    }
}

/// Over a puzzle, a new one starts as a copy of that.
fn draft_in(tab: &OpenTab) -> Draft {
    match (draft::load(tab), Attempt::of(tab).map(Attempt::puzzle)) {
        (Some(draft), _) => draft,
        (None, Some(puzzle)) => Draft {
            name: tab.title(),
            puzzle: Puzzle { fixed: Pattern::default(), par: None, ..Puzzle::clone(puzzle) },
        },
        (None, None) => {
            Draft { name: "My puzzle".into(), puzzle: Puzzle { budget: Some(1), generations: 30, ..Puzzle::default() } }
        }
    }
}

fn document(draft: &Draft, tab: &OpenTab) -> Checked<Document> {
    match &draft.puzzle {
        Puzzle { question, .. } if question.trim().is_empty() => return Err("Write its question.".into()),
        Puzzle { choices, .. } if !choices.is_empty() => {}
        Puzzle { zone: None, .. } => return Err("Select an area on the board, and make it the zone.".into()),
        Puzzle { goals, .. } if goals.is_empty() => return Err("Add a goal.".into()),
        _ => {}
    }
    let fixed = Attempt::of(tab).map_or(&tab.world().cells, |attempt| &attempt.puzzle().fixed).clone();
    let world = World::new(&fixed, tab.world().rule.clone(), 0u8.into());
    let mut about = About { name: draft.name.trim().into(), ..tab.about().clone() };
    Puzzle { fixed, budget: draft.puzzle.budget.or(Some(1)), ..draft.puzzle.clone() }.write(&mut about);
    Puzzle::read(&about).transpose().map_err(|cause| format!("This is no puzzle yet: {cause}."))?;
    Ok(Document { world, about })
}

fn fields(ui: &mut Ui, Draft { name, puzzle }: &mut Draft, context: &PanelContext) {
    let selection = context.tab.selection();
    ui.add(Label::new("The cells on the board are fixed. The player builds in the zone.").wrap());
    for (label, text) in [("Name", name), ("Question", &mut puzzle.question), ("Hint", &mut puzzle.hint)] {
        let label = ui.label(label);
        let field = TextEdit::singleline(text).char_limit(MAX_TEXT_CHARS).desired_width(f32::INFINITY);
        ui.add(field.margin(6)).labelled_by(label.id);
    }
    let zoning = ui.add_enabled(selection.is_some(), Button::new("Make the selection the zone"));
    if zoning.clicked() {
        puzzle.zone = selection.cloned();
    }
    ui.separator();
    ui.horizontal(|ui| {
        let generations = NumberField::new(&mut puzzle.generations, 0..=MAX_GENERATIONS).unit(" generations");
        generations.speed(0.25).show_after(ui, "Goals after");
    });
    puzzle.goals.retain_mut(|goal| removable(ui, "Remove this goal", |ui| goal_row(ui, goal)));
    Popup::menu(&ui.button("Add a goal")).show(|ui| puzzle.goals.extend(goal_menu(ui, context)));
    ui.separator();
    ui.horizontal(|ui| {
        let label = ui.label(if puzzle.shapes.is_empty() { "Budget, in cells" } else { "Budget, in shapes" });
        let before = puzzle.budget.unwrap_or(1);
        let mut budget = before;
        NumberField::new(&mut budget, 1..=1000).show(ui).labelled_by(label.id);
        if budget != before {
            puzzle.budget = Some(budget);
        }
    });
    puzzle.shapes.retain(|shape| removable(ui, "Remove this shape", |ui| _ = widgets::one_line(ui, &shape.name)));
    Popup::menu(&ui.button("Build with a shape")).show(|ui| puzzle.shapes.extend(shape_menu(ui, context)));
    ui.checkbox(&mut puzzle.allows_aiming, "Allow forecasts while aiming");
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
        Goal::Protect(_) => "An area is never hit",
    }
}

fn goal_row(ui: &mut Ui, goal: &mut Goal) {
    let label = ui.label(name_of(goal));
    let number = match goal {
        Goal::Period(period @ 2..) => NumberField::new(period, 2..=MAX_PERIOD),
        Goal::AtLeast(count) | Goal::AtMost(count) | Goal::Reach(_, count) => NumberField::new(count, 1..=100_000),
        _ => return,
    };
    number.show(ui).labelled_by(label.id);
}

fn goal_menu(ui: &mut Ui, context: &PanelContext) -> Option<Goal> {
    let plain = [Goal::Period(1), Goal::Empty, Goal::Period(2), Goal::Spaceship, Goal::AtLeast(50), Goal::AtMost(10)];
    let mut goals = Vec::from(plain.map(|goal| (name_of(&goal), Some(goal))));
    let area: Option<Rect> = context.tab.selection().cloned();
    goals.push(("Life reaches the selection", area.clone().map(|area| Goal::Reach(area, 1))));
    goals.push(("The selection is never hit", area.map(Goal::Protect)));
    goals.push(("It is the shape last taken up", context.library.shape().map(|shape| Goal::Shape(shape.at_origin()))));
    let mut chosen = None;
    for (name, goal) in goals {
        if ui.add_enabled(goal.is_some(), Button::new(name)).clicked() {
            chosen = goal;
        }
    }
    chosen
}

fn shape_menu(ui: &mut Ui, context: &PanelContext) -> Option<Shape> {
    let mut chosen = None;
    for object in catalogue::documents().iter().filter(|object| USUAL_SHAPES.contains(&object.about.name.as_str())) {
        let name = widgets::capitalised(&object.about.name);
        if ui.button(&name).clicked() {
            chosen = Some(Shape { name, cells: object.world.cells.at_origin() });
        }
    }
    let library = context.library;
    if ui.add_enabled(library.shape().is_some(), Button::new("The shape last taken up")).clicked() {
        let name = library.story().map_or("Shape", |story| &story.name).into();
        chosen = library.shape().map(|cells| Shape { name, cells: cells.at_origin() });
    }
    chosen
}
