//! The rule window's rows for the world's shape and size.

use egui::Ui;

use crate::rule::{MAX_SIDE, Surface, Topology};
use crate::shell::NumberField;
use crate::shell::form::list_row;

const USUAL_SIZE: [i64; 2] = [100, 60];
/// The shapes that a world can have, with their names.
const SHAPES: [(Option<Surface>, &str); 6] = [
    (None, "Endless plane"),
    (Some(Surface::Plane), "Walled plane"),
    (Some(Surface::Torus), "Wraps round (torus)"),
    (Some(Surface::Klein { twisted_width: true }), "One twist (Klein bottle)"),
    (Some(Surface::Cross), "Two twists (cross-surface)"),
    (Some(Surface::Sphere), "A ball (sphere)"),
];

pub fn show(ui: &mut Ui, topology: &mut Topology) {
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
    let can_be_endless = matches!(topology.surface, Surface::Plane | Surface::Torus);
    let least = i64::from(!can_be_endless);
    ui.label("Size");
    ui.add_enabled_ui(topology.is_bounded(), |ui| {
        ui.horizontal(|ui| {
            for (side, (name, word)) in topology.size.iter_mut().zip([("Width", " wide"), ("Height", " high")]) {
                let field = NumberField::new(side, least..=MAX_SIDE).unit(word).speed(0.25).waiting_for_enter();
                let field = field.show(ui);
                ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
                if can_be_endless {
                    field.on_hover_text("0 is endless");
                }
            }
        });
    });
    ui.end_row();
}
