//! Help, About, and the search through all commands.

use bevy_egui::egui::{Button, Key, Label, Layout, RichText, Ui, vec2};

use super::{Form, Player, widgets};
use crate::app::ui::style::colour;
use crate::builtin::EXAMPLES;
use crate::sandbox::{Action, Command, LESSONS};

const MAX_MATCHES: usize = 10;
const GESTURES: [(&str, &str); 9] = [
    ("Click", "Flip a cell, or lay the held shape (Shift keeps it)"),
    ("Drag", "Paint; from a live cell, erase"),
    ("Right drag", "Select an area"),
    ("Middle or Ctrl+drag", "Pan"),
    ("Arrows", "Pan"),
    ("Wheel", "Zoom"),
    ("Two fingers", "Pan and zoom"),
    ("Tap with the hand", "Name an object"),
    ("Tab", "Go from control to control"),
];

pub fn controls(ui: &mut Ui, player: &mut Player) {
    ui.label(
        "Life is played on a grid of cells, each alive or dead. In every generation, a live cell survives if 2 or 3 \
         of its 8 neighbours are alive, and a dead cell is born if exactly 3 are. All other cells die or stay dead.",
    );
    let palette = player.sandbox.palette();
    ui.horizontal_wrapped(|ui| {
        for (fill, meaning) in
            [(palette.born, "Just born"), (palette.survived, "Survived"), (palette.died, "Just died")]
        {
            let (_, swatch) = ui.allocate_space(vec2(14.0, 14.0));
            ui.painter().rect_filled(swatch, 2.0, colour(fill));
            ui.label(meaning);
            ui.add_space(8.0);
        }
    });
    player.button(ui, Command::Learn);
    ui.separator();
    let commands =
        Command::ALL.iter().filter(|&&command| player.sandbox.offers(command) && !command.shortcuts().is_empty());
    let keys = commands.map(|&command| {
        (widgets::shortcuts(command).collect::<Vec<_>>().join(" or "), command.label().trim_end_matches('…'))
    });
    ui.spacing_mut().interact_size.y = 0.0;
    for (input, meaning) in GESTURES.map(|(input, meaning)| (input.into(), meaning)).into_iter().chain(keys) {
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(140.0, 0.0), |ui| {
                ui.set_min_width(140.0);
                ui.weak(input);
            });
            ui.add(Label::new(meaning).wrap());
        });
    }
}

pub fn about(ui: &mut Ui) {
    ui.label(RichText::new(concat!("Vivarium ", env!("CARGO_PKG_VERSION"))).strong());
    ui.label("A sandbox for the Game of Life, which John Conway invented in 1970.");
    ui.label("The shapes in its libraries belong to the people who found them, who are named beside each.");
    ui.weak("Free software, under the MIT or the Apache 2.0 licence. Made with Bevy and egui; icons by Phosphor.");
}

/// Enter takes the first match, and Tab reaches the others.
pub fn commands(ui: &mut Ui, player: &mut Player, form: &mut Form) {
    let is_entered = form.field(ui, "Command, example, lesson or shape", "").lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter));
    let sandbox = player.sandbox;
    let commands = Command::ALL.iter().filter(|&&command| sandbox.allows(command));
    let commands = commands.map(|&command| (command.label(), widgets::shortcut(command), command.into()));
    let examples = (0..).zip(EXAMPLES).map(|(index, each)| (each.title, "example".into(), Action::OpenExample(index)));
    let lessons = (0..).zip(LESSONS).map(|(index, each)| (each.title, "lesson".into(), Action::StartLesson(index)));
    let shapes = (0..)
        .zip(&sandbox.shelf.library)
        .map(|(index, each)| (each.about.name.as_str(), "shape".into(), Action::PickShape(index)));
    let (all, words) = (commands.chain(examples).chain(lessons).chain(shapes), form.text.trim().to_lowercase());
    let mut matches: Vec<_> = all.filter_map(|entry| Some((entry.0.to_lowercase().find(&words)?, entry))).collect();
    matches.sort_by_key(|(place, entry)| (*place > 0, entry.0.trim_end_matches('…').len() != words.len()));
    ui.with_layout(Layout::top_down_justified(Default::default()), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, (_, (label, keys, action))) in matches.into_iter().take(MAX_MATCHES).enumerate() {
            let button = Button::new(label).shortcut_text(keys).frame_when_inactive(index == 0).truncate();
            if ui.add(button).clicked() || (is_entered && index == 0) {
                player.close_dialog_and(action);
            }
        }
    });
}
