//! The bar of drawing tools, with the brush's size and symmetry, and the mirrors on the board.

use bevy_egui::egui::{Button, Popup, Stroke, Ui, Vec2};

use super::canvas::{Canvas, ink};
use super::context::PanelContext;
use super::fonts::icons;
use super::widgets;
use crate::app::commands::AnyCommand::{self, Game, Panel};
use crate::app::commands::PanelCommand;
use crate::app::intent::PanelAction;
use crate::pattern::Lattice;
use crate::sandbox::{Action, BRUSH_SIZES, Command, Mirrors, Sandbox};

const TOOLS: [(AnyCommand, &str, &str); 4] = [
    (Game(Command::Pen), icons::PEN_NIB, "Pen"),
    (Game(Command::Eraser), icons::ERASER, "Eraser"),
    (Panel(PanelCommand::Text), icons::TEXT_AA, "Text"),
    (Game(Command::Label), icons::TAG, "Label"),
];
/// From this width in points, every control has its words.
const ROOM_FOR_WORDS: f32 = 700.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let has_words = ui.available_width() >= ROOM_FOR_WORDS;
    ui.spacing_mut().item_spacing.x = 3.0;
    widgets::row_from_right(ui, |ui| {
        if widgets::icon_button(ui, icons::X, "Back to the plain pencil").clicked() {
            context.act(Action::SetBrush { size: 1, mirrors: Mirrors::None });
            context.act(Command::Draw);
            context.act(PanelAction::CloseBrush);
        }
        widgets::rest_of_row(ui, |ui| {
            for (command, icon, word) in TOOLS {
                if has_words {
                    context.labelled_tool(ui, command, icon, word);
                } else {
                    context.tool(ui, command, icon);
                }
            }
            ui.separator();
            settings(ui, context, has_words);
        });
    });
}

fn settings(ui: &mut Ui, context: &mut PanelContext, has_words: bool) {
    let brush = context.sandbox.tools().brush();
    let lattice = context.sandbox.world().rule.lattice();
    let size_name = |size: i64| format!("Size {size}");
    let opener = |ui: &mut Ui, icon: &str, word: &str, words: &str, is_on: bool| match has_words {
        true => widgets::word_toggle(ui, icon, word, words, is_on),
        false => widgets::icon_toggle(ui, icon, words, is_on),
    };
    Popup::menu(&opener(ui, icons::PAINT_BRUSH, &size_name(brush.size), "Brush size", brush.size > 1)).show(|ui| {
        for size in BRUSH_SIZES {
            let line = ui.add(Button::selectable(size == brush.size, size_name(size)));
            context.act_on_click(line, Action::SetBrush { size, mirrors: brush.mirrors });
        }
    });
    let is_mirrored = brush.mirrors != Mirrors::None;
    Popup::menu(&opener(ui, icons::BUTTERFLY, brush.mirrors.name(lattice), "Symmetry", is_mirrored)).show(|ui| {
        for mirrors in Mirrors::ALL {
            let line = ui.add(Button::selectable(mirrors == brush.mirrors, mirrors.name(lattice)));
            context.act_on_click(line, Action::SetBrush { size: brush.size, mirrors });
        }
    });
}

pub fn paint_mirrors(ui: &Ui, sandbox: &Sandbox, canvas: &Canvas) {
    let brush = sandbox.tools().brush();
    let count = match (brush.mirrors, canvas.view.lattice()) {
        (Mirrors::None, _) => return,
        (Mirrors::One, _) => 1,
        (Mirrors::Two, _) => 2,
        (Mirrors::All, Lattice::Square) => 4,
        (Mirrors::All, Lattice::Hexagonal) => 6,
    };
    let centre = canvas.middle_of(&brush.centre);
    let length = centre.distance(canvas.rect.center()) + canvas.rect.size().length();
    let stroke = Stroke::new(1.0, ink(sandbox).gamma_multiply(0.25));
    for index in 0..count {
        let way = Vec2::angled(std::f32::consts::PI * (0.5 + index as f32 / count as f32)) * length;
        ui.painter_at(canvas.rect).line_segment([centre - way, centre + way], stroke);
    }
}
