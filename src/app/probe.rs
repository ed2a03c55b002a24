//! What a test of the real window or the page is told about each frame. `report.rs` sends it.

use bevy::prelude::*;
use bevy_egui::EguiOutput;
use bevy_egui::egui::accesskit::{Node, Role};
use serde_json::{Value, json};

/// Takes a line of JSON to the test. The resource exists only when a test has asked for it.
#[derive(Resource)]
pub struct Probe(pub fn(&str));

/// All that has an accessible name, with its left, top, right and bottom in physical pixels.
pub fn controls(output: &EguiOutput) -> Vec<Value> {
    let Some(tree) = &output.platform_output.accesskit_update else { return Vec::new() };
    let describe = |node: &Node| {
        let label = tree.nodes.iter().find(|(id, _)| node.labelled_by().contains(id)).map_or(node, |(_, label)| label);
        let name = if label.role() == Role::Label { label.value() } else { label.label() }?;
        let bounds = node.bounds()?;
        let rect = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|side| side * f64::from(output.pixels_per_point));
        Some(json!({ "name": name, "role": format!("{:?}", node.role()), "rect": rect }))
    };
    tree.nodes.iter().filter_map(|(_, node)| describe(node)).collect()
}
