//! The status bar. Fields have set widths, so that nothing jumps as the numbers change.

use bevy_egui::egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};

use super::widgets::Player;
use crate::number::readable;
use crate::sandbox::Command;

pub fn show(ui: &mut Ui, player: &mut Player) {
    let (sandbox, world) = (player.sandbox, player.sandbox.world());
    let (runner, rule) = (&sandbox.runner, &world.rule);
    let rate = runner.rate.map(|rate| if rate < 1e12 { readable(rate.round()) } else { format!("{rate:.1e}") });
    let engine = runner.engine.unwrap_or(sandbox.options.engine).name();
    let cell = sandbox.pointer.as_ref().map(|cell| format!("x {}  y {}", readable(&cell.x), readable(&cell.y)));
    // In order of importance, with the width each wants. Those that do not fit are left out.
    let fields = [
        (format!("Generation {}", readable(&world.generation)), 150.0, Some(Command::GoTo)),
        (format!("Population {}", readable(world.cells.population())), 140.0, Some(Command::Census)),
        (format!("Zoom {}", sandbox.desk.view.zoom()), 76.0, Some(Command::Fit)),
        (format!("Speed {}", sandbox.options.speed), 126.0, None),
        (cell.unwrap_or_default(), 120.0, None),
        (
            rule.name().map_or(format!("Rule {rule}"), |name| format!("Rule {name}{}", rule.topology)),
            110.0,
            Some(Command::Rule),
        ),
        (
            rate.map_or(format!("Engine {engine}"), |rate| format!("Engine {engine}, {rate} gen/s")),
            190.0,
            Some(Command::Options),
        ),
    ];
    let (room, mut wanted) = (ui.available_width(), 0.0);
    let fits = |field: &(String, f32, _)| {
        wanted + field.1 <= room && {
            wanted += field.1;
            true
        }
    };
    let fields: Vec<_> = fields.into_iter().take_while(fits).collect();
    let stretch = (room / wanted).min(2.2);
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.allocate_ui_with_layout(vec2(room, 18.0), Layout::left_to_right(Align::Center), |ui| {
        for (text, width, command) in fields {
            let size = vec2((width * stretch).floor(), 18.0);
            let sense = if command.is_some() { Sense::CLICK } else { Sense::hover() };
            let field = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(Label::new(RichText::new(text).small().weak()).truncate().sense(sense))
            });
            player.actions.extend(command.filter(|_| field.inner.clicked()).map(Into::into));
        }
    });
}
