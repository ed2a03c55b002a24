//! The options. Each takes effect at once.

use bevy_egui::egui::{Button, DragValue, Label, RichText, Ui};

use super::form::text_box;
use crate::app::ui::context::PanelContext;
use crate::engine::Engine;
use crate::picture::Theme;
use crate::sandbox::{Command, Options};

const SCALES: [f32; 6] = [0.85, 1.0, 1.25, 1.5, 2.0, 3.0];

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let host = context.sandbox.host();
    context.change_options(|options| {
        looks(ui, options);
        ui.separator();
        ui.checkbox(&mut options.names_on_hover, "Name what the pointer is on");
        ui.checkbox(&mut options.runs_while_drawing, "Keep running while I draw");
        ui.checkbox(&mut options.pauses_when_settled, "Pause when the pattern settles");
        ui.separator();
        section(ui, "Engine");
        if let Some(engine) = choose(ui, options.engine, &Engine::ALL, |engine| engine.name().into()) {
            options.engine = engine;
        }
        ui.horizontal(|ui| memory_limit(ui, options, (host.settings.max_memory >> 20) as u32));
        if host.own_site.is_none() {
            let label = ui.label("The web game's address, for Copy link");
            ui.add(text_box(&mut options.site).hint_text("https://example.org/vivarium/")).labelled_by(label.id);
        }
    });
    ui.separator();
    context.button(ui, Command::ResetGeneration);
}

fn memory_limit(ui: &mut Ui, options: &mut Options, usual_megabytes: u32) {
    let label = ui.label("Memory limit");
    let mut megabytes = options.memory_mb.unwrap_or(usual_megabytes);
    let most = usual_megabytes.saturating_mul(3).max(Options::MIN_MEMORY_MB);
    let field = DragValue::new(&mut megabytes).range(Options::MIN_MEMORY_MB..=most).speed(8).suffix(" MB");
    if ui.add(field.update_while_editing(false)).labelled_by(label.id).changed() {
        options.memory_mb = (megabytes != usual_megabytes).then_some(megabytes);
    }
}

fn looks(ui: &mut Ui, options: &mut Options) {
    section(ui, "Theme and colours");
    if let Some(theme) = choose(ui, options.theme, &Theme::ALL, |theme| theme.name().into()) {
        options.theme = theme;
        options.palette = theme.palette();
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
    if let Some(scale) = choose(ui, options.interface_scale, &SCALES, |scale| format!("{:.0}%", scale * 100.0)) {
        options.interface_scale = scale;
    }
}

fn section(ui: &mut Ui, title: &str) {
    ui.add(Label::new(RichText::new(title).small().weak()));
}

/// A row of buttons. Gives the value of the one that was pressed.
fn choose<T: Copy + PartialEq>(ui: &mut Ui, current: T, all: &[T], name: impl Fn(T) -> String) -> Option<T> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for &each in all {
            if ui.add(Button::new(name(each)).selected(each == current)).clicked() {
                chosen = Some(each);
            }
        }
    });
    chosen
}
