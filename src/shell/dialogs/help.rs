//! Help and About.

use egui::{Label, RichText, Ui, vec2};

use crate::rule::Rule;
use crate::shell::bars::legend;
use crate::shell::{Dialog, PanelContext, Place, Shell};

const INPUT_WIDTH: f32 = 140.0;
/// Each with what it does.
const MOUSE_GESTURES: &[(&str, &str)] = &[
    ("Click", "Flip a cell, or lay the held shape (Shift keeps it)"),
    ("Drag", "Paint. The eraser is in Edit > Tools"),
    ("Right drag", "Select an area"),
    ("Middle drag, arrows", "Pan"),
    ("Wheel", "Zoom"),
    ("Trackpad", "Two fingers pan, and a pinch zooms"),
    ("Tab", "Go from control to control"),
];
const FINGER_GESTURES: &[(&str, &str)] = &[
    ("Tap", "Flip a cell, or lay the held shape"),
    ("Drag", "Paint. The eraser is in Edit > Tools"),
    ("Two fingers", "Pan and zoom"),
    ("Tap with the hand", "Name an object"),
];

pub fn controls(_: &mut Shell) -> Dialog {
    Dialog::page("Rules and controls", 600.0, show_controls)
}

fn show_controls(ui: &mut Ui, context: &mut PanelContext) {
    ui.label(
        "Life is played on a grid of cells, each alive or dead. In every generation, a live cell survives if 2 or 3 \
         of its 8 neighbours are alive, and a dead cell is born if exactly 3 are. All other cells die or stay dead.",
    );
    let rule = context.tab.world().rule.unbounded();
    if rule != Rule::default() {
        ui.add(Label::new(format!("This tab has another rule: {rule}.")).truncate());
    }
    ui.horizontal_wrapped(|ui| {
        for line in legend::lines(context).into_iter().filter(|_| rule.states() == 2) {
            let (_, square) = ui.allocate_space(vec2(14.0, 14.0));
            legend::swatch(ui, square, &line, context);
            ui.label(line.words);
            ui.add_space(8.0);
        }
    });
    for command in context.commands_at(Place::HelpDialog) {
        context.button(ui, command);
    }
    ui.separator();
    ui.spacing_mut().interact_size.y = 0.0;
    for (gesture, meaning) in context.by_pointer(MOUSE_GESTURES, FINGER_GESTURES) {
        control(ui, gesture, meaning);
    }
    for command in context.commands().into_iter().filter(|_| !context.device.is_touched) {
        let keymap = &context.keymap;
        let shortcuts: Vec<String> = keymap.shortcuts(command).iter().map(|keys| keys.text(keymap.is_mac)).collect();
        if !shortcuts.is_empty() {
            control(ui, &shortcuts.join(" or "), command.name());
        }
    }
}

fn control(ui: &mut Ui, input: &str, meaning: &str) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui(vec2(INPUT_WIDTH, 0.0), |ui| {
            ui.set_min_width(INPUT_WIDTH);
            ui.add(Label::new(RichText::new(input).weak()).wrap());
        });
        ui.add(Label::new(meaning).wrap());
    });
}

pub fn about(_: &mut Shell) -> Dialog {
    Dialog::page("About Vivarium", 420.0, |ui, _| {
        ui.label(RichText::new(concat!("Vivarium ", env!("CARGO_PKG_VERSION"))).strong());
        ui.label("A sandbox for the Game of Life, which John Conway invented in 1970.");
        ui.label("The shapes in its libraries belong to the people who found them, who are named beside each.");
        ui.label("The catalogue's cells, names, discoverers and years come from Stephen Silver's Life Lexicon.");
        ui.weak("Free software, under the MIT or the Apache 2.0 licence. Made with Bevy and egui; icons by Phosphor.");
    })
}
