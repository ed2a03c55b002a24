//! The controls that change a rule piece by piece.

use egui::{Button, CollapsingHeader, Grid, Stroke, Ui, WidgetInfo, WidgetType};

use super::arrangements::{self, Class, HALVES, Half};
use super::world;
use crate::rule::{Counts, Family, Generations, NamedRule, Neighbourhood, Rule, TwoState, named_rules};
use crate::shell::NumberField;
use crate::shell::form::list_row;

/// In the order of [`Neighbourhood::ALL`].
const GRIDS: [&str; 3] = ["8 neighbours (Moore)", "6 neighbours (hexagonal)", "4 neighbours (von Neumann)"];

/// Gives the new rule string, if anything was changed.
pub fn show(ui: &mut Ui, rule: &Rule) -> Option<String> {
    let mut text = None;
    let mut base = rule.base();
    Grid::new("rule").num_columns(2).min_col_width(0.0).show(ui, |ui| {
        text = by_name(ui, rule);
        if let Some(base) = &mut base {
            for half in HALVES {
                ticks(ui, half, base);
            }
            grid(ui, base);
            text = text.take().or(dying_states(ui, rule, *base));
        }
        let mut topology = rule.topology;
        world::show(ui, &mut topology);
        if topology != rule.topology {
            text = Some(rule.in_world(topology).to_string());
        }
    });
    if let Some(base) = base.as_mut().filter(|base| base.neighbourhood == Neighbourhood::Moore) {
        let header =
            CollapsingHeader::new("Arrangements of neighbours (isotropic)").default_open(base.counts().is_none());
        header.show_unindented(ui, |ui| arrangements::show(ui, base));
    }
    text.or(base.filter(|&base| Some(base) != rule.base()).map(|base| rule.spelled_with_base(base)))
}

fn by_name(ui: &mut Ui, rule: &Rule) -> Option<String> {
    let chosen = rule.name().unwrap_or("Other");
    let mut text = None;
    list_row(ui, "Name", chosen, |ui| {
        let mut rules: Vec<NamedRule> = named_rules().collect();
        rules.dedup_by_key(|rule| rule.spelling);
        for NamedRule { name, spelling } in rules {
            if ui.selectable_label(name == chosen, name).clicked() {
                text = Some(format!("{spelling}{}", rule.topology));
            }
        }
    });
    text
}

/// A row of the grid with a button for each count of neighbours. One that holds in only some arrangements is outlined.
fn ticks(ui: &mut Ui, half: Half, base: &mut TwoState) {
    ui.label(half.name);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        for count in 0..=base.neighbourhood.size() {
            let class = Class { half, count, letter: None };
            let holds = class.holds_in(base);
            let mut button = Button::new(count.to_string()).selected(holds == Some(true));
            if holds.is_none() {
                button = button.stroke(Stroke::new(2.0, ui.visuals().selection.bg_fill));
            }
            let tick = ui.add_sized([26.0, ui.spacing().interact_size.y], button);
            let words = format!("{} with {count} neighbours", half.name);
            tick.widget_info(|| {
                WidgetInfo::selected(WidgetType::Checkbox, tick.enabled(), holds == Some(true), &words)
            });
            if tick.on_hover_text(words).clicked() {
                class.toggle_in(base);
            }
        }
    });
    ui.end_row();
}

/// Another grid keeps the counts that hold in any arrangement.
fn grid(ui: &mut Ui, base: &mut TwoState) {
    let mut wanted = base.neighbourhood;
    list_row(ui, "Grid", GRIDS[wanted as usize], |ui| {
        for (neighbourhood, name) in Neighbourhood::ALL.into_iter().zip(GRIDS) {
            ui.selectable_value(&mut wanted, neighbourhood, name);
        }
    });
    if wanted != base.neighbourhood {
        let [birth, survival] = HALVES.map(|half| {
            let holds = |count| Class { half, count, letter: None }.holds_in(base) != Some(false);
            (0..=base.neighbourhood.size()).fold(0, |all, count| all | u16::from(holds(count)) << count)
        });
        *base = Counts { birth, survival, neighbourhood: wanted }.into();
    }
}

fn dying_states(ui: &mut Ui, rule: &Rule, base: TwoState) -> Option<String> {
    if !matches!(rule.family(), Family::TwoState(_) | Family::Generations(_)) {
        return None;
    }
    let mut dying = rule.states() - 2;
    let field = NumberField::new(&mut dying, 0..=254).unit(" generations").show_after(ui, "Dying");
    ui.end_row();
    field.on_hover_text("How long a cell that has died stays in the way (Generations)");
    (dying != rule.states() - 2)
        .then(|| Rule::from(Family::from(Generations { base, states: dying + 2 })).in_world(rule.topology).to_string())
}
