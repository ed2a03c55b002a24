//! The rule window. The text is the one source: every other control reads it and rewrites it.

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Ui, WidgetInfo, WidgetType};

use super::form::{self, MainField};
use crate::app::ui::context::PanelContext;
use crate::rule::{Counts, MAX_SIDE, NAMED_RULES, Neighbourhood, Rule, Surface, Topology};
use crate::sandbox::Action;

const USUAL_SIZE: [i64; 2] = [100, 60];
/// In the order of [`Neighbourhood::ALL`].
const GRIDS: [&str; 3] = ["8 neighbours (Moore)", "6 neighbours (hexagonal)", "4 neighbours (von Neumann)"];
/// The shapes that a world can have, with their names.
const SHAPES: [(Option<Surface>, &str); 6] = [
    (None, "Endless plane"),
    (Some(Surface::Plane), "Walled plane"),
    (Some(Surface::Torus), "Wraps round (torus)"),
    (Some(Surface::Klein { twisted_width: true }), "One twist (Klein bottle)"),
    (Some(Surface::Cross), "Two twists (cross-surface)"),
    (Some(Surface::Sphere), "A ball (sphere)"),
];

/// The rule, as typed.
#[derive(Default)]
pub struct RuleForm {
    rule: MainField,
}

impl RuleForm {
    pub fn new(rule: &Rule) -> Self {
        Self { rule: MainField::with_text(rule.to_string()) }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let shown = self.rule.text.parse::<Rule>().unwrap_or_else(|_| context.sandbox.world().rule.clone());
        let mut rule = shown.clone();
        Grid::new("rule").num_columns(2).min_col_width(0.0).show(ui, |ui| {
            by_name(ui, &mut rule);
            by_counts(ui, &mut rule);
            world(ui, &mut rule.topology);
        });
        if rule != shown {
            self.rule.text = rule.to_string();
        }
        ui.separator();
        self.rule.show(ui, "Rule", "B3/S23");
        form::conclude(ui, context, "Apply", self.rule.text.parse::<Rule>().map(Action::SetRule));
    }
}

/// A row of the grid: a label, and a list that drops down.
fn list_row(ui: &mut Ui, label: &str, chosen: &str, lines: impl FnOnce(&mut Ui)) {
    let list = ComboBox::from_id_salt(label).width(220.0).height(400.0).selected_text(chosen);
    let label = ui.label(label);
    list.show_ui(ui, lines).response.labelled_by(label.id);
    ui.end_row();
}

fn by_name(ui: &mut Ui, rule: &mut Rule) {
    let chosen = rule.name().unwrap_or("Other");
    list_row(ui, "Name", chosen, |ui| {
        for (name, text) in NAMED_RULES {
            if ui.selectable_label(name == chosen, name).clicked()
                && let Ok(named) = text.parse::<Rule>()
            {
                *rule = named.in_world(rule.topology);
            }
        }
    });
}

/// A rule that looks at more than counts shows no ticks, and ticking one replaces it.
fn by_counts(ui: &mut Ui, rule: &mut Rule) {
    let shown = rule.counts().unwrap_or(Counts { birth: 0, survival: 0, neighbourhood: rule.neighbourhood() });
    let mut counts = shown;
    ticks(ui, "Birth", &mut counts.birth, shown.neighbourhood);
    ticks(ui, "Survival", &mut counts.survival, shown.neighbourhood);
    list_row(ui, "Grid", GRIDS[shown.neighbourhood as usize], |ui| {
        for (neighbourhood, name) in Neighbourhood::ALL.into_iter().zip(GRIDS) {
            ui.selectable_value(&mut counts.neighbourhood, neighbourhood, name);
        }
    });
    if counts != shown {
        *rule = Rule::counting(counts).in_world(rule.topology);
    }
}

/// A row of the grid with a button for each count of neighbours, which switches that bit.
fn ticks(ui: &mut Ui, label: &str, bits: &mut u16, neighbourhood: Neighbourhood) {
    ui.label(label);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        for count in 0..=neighbourhood.size() {
            let bit = 1 << count;
            let is_ticked = *bits & bit != 0;
            let size = [26.0, ui.spacing().interact_size.y];
            let tick = ui.add_sized(size, Button::new(count.to_string()).selected(is_ticked));
            let words = format!("{label} with {count} neighbours");
            tick.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, tick.enabled(), is_ticked, &words));
            if tick.on_hover_text(words).clicked() {
                *bits ^= bit;
            }
        }
    });
    ui.end_row();
}

fn world(ui: &mut Ui, topology: &mut Topology) {
    let mut wanted = *topology;
    world_shape(ui, &mut wanted);
    world_size(ui, &mut wanted);
    if wanted.surface == Surface::Sphere {
        // A sphere is square, so the side that was changed sets both.
        let [width, height] = wanted.size;
        let kept_width = topology.surface == Surface::Sphere && width == topology.size[0];
        wanted.size = [if kept_width { height } else { width }; 2];
    }
    *topology = wanted.checked().or(Topology { shift: [0; 2], ..wanted }.checked()).unwrap_or(*topology);
}

fn world_shape(ui: &mut Ui, topology: &mut Topology) {
    let kind = |surface: Option<Surface>| surface.as_ref().map(std::mem::discriminant);
    let current = kind(topology.is_bounded().then_some(topology.surface));
    let chosen = SHAPES.iter().find(|(surface, _)| kind(*surface) == current).map_or("", |(_, name)| name);
    list_row(ui, "World", chosen, |ui| {
        for (surface, name) in SHAPES {
            if ui.selectable_label(name == chosen, name).clicked() {
                let size = if topology.size.contains(&0) { USUAL_SIZE } else { topology.size };
                *topology = surface.map_or(Topology::default(), |surface| Topology { surface, size, shift: [0; 2] });
            }
        }
    });
}

fn world_size(ui: &mut Ui, topology: &mut Topology) {
    ui.label("Size");
    ui.add_enabled_ui(topology.is_bounded(), |ui| {
        ui.horizontal(|ui| {
            for (side, word) in topology.size.iter_mut().zip([" wide", " high"]) {
                let field = DragValue::new(side).range(0..=MAX_SIDE).suffix(word).update_while_editing(false);
                ui.add(field).on_hover_text("0 is endless");
            }
        });
    });
    ui.end_row();
}
