//! The status bar. Fields have set widths, so that nothing jumps as the numbers change.

use bevy_egui::egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};

use super::context::PanelContext;
use crate::app::commands::AnyCommand;
use crate::app::intent::PanelCommand;
use crate::number::readable;
use crate::sandbox::{Command, Sandbox};

const HEIGHT: f32 = 18.0;

/// One fact in the bar.
struct Field {
    text: String,
    /// The least that it needs.
    width: f32,
    on_click: Option<AnyCommand>,
}

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let room = ui.available_width();
    let mut fields = Vec::from(fields(context.sandbox));
    while total_width(&fields) > room && !fields.is_empty() {
        fields.pop();
    }
    let stretch = (room / total_width(&fields)).min(2.2);
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.allocate_ui_with_layout(vec2(room, HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        for field in fields {
            let size = vec2((field.width * stretch).floor(), HEIGHT);
            let sense = if field.on_click.is_some() { Sense::CLICK } else { Sense::hover() };
            let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(Label::new(RichText::new(field.text).small().weak()).truncate().sense(sense))
            });
            if let Some(command) = field.on_click {
                context.act_on_click(label.inner, command);
            }
        }
    });
}

fn total_width(fields: &[Field]) -> f32 {
    fields.iter().map(|field| field.width).sum()
}

/// In order of importance, since those that do not fit are left out.
fn fields(sandbox: &Sandbox) -> [Field; 7] {
    let world = sandbox.world();
    let generation = format!("Generation {}", readable(&world.generation));
    let population = format!("Population {}", readable(world.cells.population()));
    let zoom = format!("Zoom {}", sandbox.tab().view().zoom());
    let pointer = match sandbox.tools().pointer() {
        Some(cell) => format!("x {}  y {}", readable(&cell.x), readable(&cell.y)),
        None => String::new(),
    };
    let rule = match world.rule.name() {
        Some(name) => format!("Rule {name}{}", world.rule.topology),
        None => format!("Rule {}", world.rule),
    };
    [
        Field { text: generation, width: 150.0, on_click: Some(PanelCommand::GoTo.into()) },
        Field { text: population, width: 140.0, on_click: Some(PanelCommand::Census.into()) },
        Field { text: zoom, width: 76.0, on_click: Some(Command::Fit.into()) },
        Field { text: format!("Speed {}", sandbox.speed()), width: 126.0, on_click: None },
        Field { text: pointer, width: 120.0, on_click: None },
        Field { text: rule, width: 110.0, on_click: Some(PanelCommand::Rule.into()) },
        Field { text: engine(sandbox), width: 190.0, on_click: Some(PanelCommand::Options.into()) },
    ]
}

fn engine(sandbox: &Sandbox) -> String {
    let name = sandbox.runner().engine().unwrap_or(sandbox.options().engine).name();
    match sandbox.runner().rate() {
        Some(rate) if rate < 1e12 => format!("Engine {name}, {} gen/s", readable(rate.round())),
        Some(rate) => format!("Engine {name}, {rate:.1e} gen/s"),
        None => format!("Engine {name}"),
    }
}
