//! The side panel of "Find a pattern".

use egui::{Button, ComboBox, Grid, ScrollArea, Ui};

use super::finder::{Finder, MAX_SIDE, PAINT_TOOL};
use super::question::Question;
use super::search;
use crate::pattern::Rect;
use crate::sandbox::{Command, Tool};
use crate::shell::{Intent, NumberField, PanelContext, number_field, widgets};
use crate::solver::{BoxSymmetry, MAX_GENERATIONS};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    context.act_on_click(widgets::heading(ui, "Find a pattern"), Intent::CloseSidePanel);
    let Some(before) = context.tab.state.get::<Finder>().filter(|_| context.tab.restriction().is_none()) else {
        ui.weak("The solver does not help with puzzles.");
        return;
    };
    let mut finder = before.clone();
    let is_asked = ui.add_enabled(!number_field::is_any_refused(ui), widgets::main_button(ui, "Search")).clicked();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        settings(ui, &mut finder);
        let is_selecting = context.tools.tool() == Tool::SELECT;
        context
            .act_on_click(ui.add(Button::new("Select the box on the board").selected(is_selecting)), Command::Select);
        ui.separator();
        paints(ui, context, &mut finder);
    });
    let wanted = finder.question();
    if finder != *before {
        context.act(Intent::call(move |shell| _ = shell.tab_mut().state.insert(finder)));
    }
    if is_asked {
        context.act(Intent::call(move |shell| search::start(shell, Question::Find(wanted))));
    }
}

fn settings(ui: &mut Ui, finder: &mut Finder) {
    let mut size = finder.size();
    let wanted = &mut finder.wanted;
    let most = MAX_GENERATIONS as i64;
    Grid::new("wanted").num_columns(2).show(ui, |ui| {
        NumberField::new(&mut wanted.period, 1..=MAX_GENERATIONS).show_after(ui, "Period");
        ui.end_row();
        let fields = [
            ("Moves right by", &mut wanted.displacement.x, -most..=most),
            ("Moves down by", &mut wanted.displacement.y, -most..=most),
            ("Width", &mut size.x, 1..=MAX_SIDE),
            ("Height", &mut size.y, 1..=MAX_SIDE),
        ];
        for (label, value, range) in fields {
            NumberField::new(value, range).show_after(ui, label);
            ui.end_row();
        }
        let name = |symmetry: BoxSymmetry| widgets::capitalised(symmetry.name);
        let label = ui.label("Symmetry");
        let list =
            ComboBox::from_id_salt("symmetry").width(130.0).selected_text(name(wanted.symmetry)).show_ui(ui, |ui| {
                BoxSymmetry::ALL
                    .into_iter()
                    .for_each(|each| _ = ui.selectable_value(&mut wanted.symmetry, each, name(each)));
            });
        list.response.labelled_by(label.id);
    });
    wanted.area = Rect::sized(wanted.area.min.clone(), size.x, size.y);
    finder.phase = finder.phase.min(wanted.period - 1);
}

fn paints(ui: &mut Ui, context: &mut PanelContext, finder: &mut Finder) {
    ui.weak("Paint cells in the box that must be:");
    ui.horizontal_wrapped(|ui| {
        for (paint, label) in [(Some(true), "Alive"), (Some(false), "Dead"), (None, "Either")] {
            let is_in_hand = context.tools.tool() == PAINT_TOOL && finder.paint == paint;
            if ui.add(Button::new(label).selected(is_in_hand)).clicked() {
                finder.paint = paint;
                context.act(Intent::call(|shell| shell.take_up_tool(PAINT_TOOL)));
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        NumberField::new(&mut finder.phase, 0..=finder.wanted.period - 1).show_after(ui, "In phase");
        if ui.add_enabled(!finder.wanted.painted.is_empty(), Button::new("Clear the paint")).clicked() {
            finder.wanted.painted.clear();
        }
    });
}
