//! The rule window. The text is the one source: every other control reads it and rewrites it.

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Ui, WidgetInfo, WidgetType};

use super::{Form, Player, conclude};
use crate::rule::{Counts, MAX_SIDE, NAMED_RULES, Neighbourhood, Rule, Surface, Topology};
use crate::sandbox::Action;

const USUAL_SIZE: [i64; 2] = [100, 60];
const SHAPES: [(Option<Surface>, &str); 6] = [
    (None, "Endless plane"),
    (Some(Surface::Plane), "Walled plane"),
    (Some(Surface::Torus), "Torus"),
    (Some(Surface::Klein { twisted_width: true }), "Klein bottle"),
    (Some(Surface::Cross), "Cross-surface"),
    (Some(Surface::Sphere), "Sphere"),
];

pub fn show(ui: &mut Ui, player: &mut Player, form: &mut Form) {
    let shown = form.text.parse::<Rule>().unwrap_or_else(|_| player.sandbox.world().rule.clone());
    let mut rule = shown.clone();
    Grid::new("rule").num_columns(2).min_col_width(0.0).show(ui, |ui| {
        by_name(ui, &mut rule);
        by_counts(ui, &mut rule);
        world(ui, &mut rule.topology);
    });
    if rule != shown {
        form.text = rule.to_string();
    }
    ui.separator();
    form.field(ui, "Rule", "B3/S23");
    conclude(ui, player, "Apply", form.text.parse::<Rule>().map(Action::SetRule).map_err(|error| error.to_string()));
}

fn by_name(ui: &mut Ui, rule: &mut Rule) {
    let (label, name) = (ui.label("Name"), rule.name().unwrap_or("Other"));
    let choice = ComboBox::from_id_salt("name").width(190.0).height(400.0).selected_text(name).show_ui(ui, |ui| {
        for (each, text) in NAMED_RULES {
            if let (true, Ok(named)) = (ui.selectable_label(each == name, each).clicked(), text.parse::<Rule>()) {
                *rule = named.in_world(rule.topology);
            }
        }
    });
    choice.response.labelled_by(label.id);
    ui.end_row();
}

/// A rule that looks at more than counts shows no ticks, and ticking one replaces it.
fn by_counts(ui: &mut Ui, rule: &mut Rule) {
    let shown = rule.counts().unwrap_or(Counts { birth: 0, survival: 0, neighbourhood: rule.neighbourhood() });
    let mut counts = shown;
    for (label, bits) in [("Birth", &mut counts.birth), ("Survival", &mut counts.survival)] {
        ui.label(label);
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 2.0);
            for count in 0..=shown.neighbourhood.size() {
                let tick = ui.add_sized(
                    [26.0, ui.spacing().interact_size.y],
                    Button::new(count.to_string()).selected(*bits >> count & 1 != 0),
                );
                let words = format!("{label} with {count} neighbours");
                tick.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *bits >> count & 1 != 0, &words));
                *bits ^= u16::from(tick.on_hover_text(words).clicked()) << count;
            }
        });
        ui.end_row();
    }
    let label = ui.label("Grid");
    let names = ["Square, 8 neighbours", "Hexagonal, 6", "Von Neumann, 4"];
    let choice = ComboBox::from_id_salt("grid")
        .width(190.0)
        .selected_text(names[shown.neighbourhood as usize])
        .show_ui(ui, |ui| {
            Neighbourhood::ALL
                .into_iter()
                .zip(names)
                .for_each(|(each, name)| drop(ui.selectable_value(&mut counts.neighbourhood, each, name)));
        });
    choice.response.labelled_by(label.id);
    ui.end_row();
    if counts != shown {
        *rule = Rule::counting(counts).in_world(rule.topology);
    }
}

fn world(ui: &mut Ui, topology: &mut Topology) {
    let kind = |surface: Option<Surface>| surface.as_ref().map(std::mem::discriminant);
    let current = kind(topology.is_bounded().then_some(topology.surface));
    let (label, mut wanted) = (ui.label("World"), *topology);
    let name = SHAPES.iter().find(|shape| kind(shape.0) == current).map_or("", |shape| shape.1);
    let choice = ComboBox::from_id_salt("world").width(190.0).selected_text(name).show_ui(ui, |ui| {
        for (surface, each) in SHAPES {
            if ui.selectable_label(each == name, each).clicked() {
                let size = if wanted.size.contains(&0) { USUAL_SIZE } else { wanted.size };
                wanted = surface.map_or(Topology::default(), |surface| Topology { surface, size, shift: [0; 2] });
            }
        }
    });
    choice.response.labelled_by(label.id);
    ui.end_row();
    ui.label("Size");
    ui.add_enabled_ui(wanted.is_bounded(), |ui| {
        ui.horizontal(|ui| {
            for (side, word) in wanted.size.iter_mut().zip([" wide", " high"]) {
                ui.add(DragValue::new(side).range(0..=MAX_SIDE).suffix(word).update_while_editing(false))
                    .on_hover_text("0 is endless");
            }
        });
    });
    ui.end_row();
    if wanted.surface == Surface::Sphere {
        wanted.size =
            [wanted.size[usize::from(wanted.size[0] == topology.size[0] && topology.surface == Surface::Sphere)]; 2];
    }
    *topology = wanted.checked().or(Topology { shift: [0; 2], ..wanted }.checked()).unwrap_or(*topology);
}
