//! The options. Each takes effect at once.

use bevy_egui::egui::{Button, DragValue, Label, RichText, Ui};

use super::{Player, text_box};
use crate::engine::Engine;
use crate::picture::Theme;
use crate::sandbox::{Command, Options};

const SCALES: [f32; 6] = [0.85, 1.0, 1.25, 1.5, 2.0, 3.0];

fn section(ui: &mut Ui, title: &str) {
    ui.add(Label::new(RichText::new(title).small().weak()));
}

fn choices<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, all: &[T], name: impl Fn(T) -> String) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        let chosen: Vec<T> = all
            .iter()
            .copied()
            .filter(|&each| ui.add(Button::new(name(each)).selected(each == *value)).clicked())
            .collect();
        chosen.first().map(|&chosen| *value = chosen).is_some()
    });
    row.inner
}

pub fn show(ui: &mut Ui, player: &mut Player) {
    let sandbox = player.sandbox;
    player.change_options(|options| {
        looks(ui, options);
        ui.separator();
        ui.checkbox(&mut options.names_on_hover, "Name what the pointer is on");
        ui.checkbox(&mut options.runs_while_drawing, "Keep running while I draw");
        ui.checkbox(&mut options.pauses_when_settled, "Pause when the pattern settles");
        ui.separator();
        section(ui, "Engine");
        choices(ui, &mut options.engine, &Engine::ALL, |engine| engine.name().into());
        ui.horizontal(|ui| {
            let (label, usual) = (ui.label("Memory limit"), (sandbox.host.settings.max_memory >> 20) as u32);
            let (mut megabytes, most) =
                (options.memory_mb.unwrap_or(usual), usual.saturating_mul(3).max(Options::MIN_MEMORY_MB));
            let field = DragValue::new(&mut megabytes).range(Options::MIN_MEMORY_MB..=most).speed(8).suffix(" MB");
            if ui.add(field.update_while_editing(false)).labelled_by(label.id).changed() {
                options.memory_mb = (megabytes != usual).then_some(megabytes);
            }
        });
        if sandbox.own_site.is_none() {
            let label = ui.label("The web game's address, for Copy link");
            ui.add(text_box(&mut options.site).hint_text("https://example.org/vivarium/")).labelled_by(label.id);
        }
    });
    ui.separator();
    player.button(ui, Command::ResetGeneration);
}

fn looks(ui: &mut Ui, options: &mut Options) {
    section(ui, "Theme and colours");
    if choices(ui, &mut options.theme, &Theme::ALL, |theme| theme.name().into()) {
        options.palette = options.theme.palette();
    }
    let palette = &mut options.palette;
    ui.horizontal_wrapped(|ui| {
        for (name, colour) in
            [("Born", &mut palette.born), ("Survived", &mut palette.survived), ("Died", &mut palette.died)]
        {
            ui.color_edit_button_srgb(colour).labelled_by(ui.label(name).id);
            ui.add_space(6.0);
        }
    });
    ui.checkbox(&mut options.calm, "Calm mode: one colour, and no shimmer");
    section(ui, "Interface size");
    choices(ui, &mut options.interface_scale, &SCALES, |scale| format!("{:.0}%", scale * 100.0));
}
