//! The bar of drawing tools, with the brush's size and symmetry, and the mirrors on the board.

use egui::{Button, Popup, Stroke, Ui, Vec2};

use crate::pattern::Lattice;
use crate::sandbox::{Action, BRUSH_SIZES, Command, Mirrors};
use crate::shell::{BRUSH, Canvas, CommandSpec, Intent, PanelContext, Place, Shell, icons, widgets};

const TOOLS: [(Command, &str, &str); 2] =
    [(Command::Pen, icons::PEN_NIB, "Pen"), (Command::Eraser, icons::ERASER, "Eraser")];
/// From this width in points, every control has its words.
const ROOM_FOR_WORDS: f32 = 700.0;

/// The bar shows while anything on it is in use, so that the player sees why strokes come out as they do.
pub fn is_brush_in_use(shell: &Shell) -> bool {
    let of_features = shell.commands.iter().copied().filter(|command| command.places.contains(&Place::BrushBar));
    !shell.tools.brush().is_plain()
        || of_features.chain(TOOLS.map(|(tool, ..)| tool.into())).any(|tool| shell.is_on(tool))
}

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let has_words = ui.available_width() >= ROOM_FOR_WORDS;
    ui.spacing_mut().item_spacing.x = 3.0;
    widgets::row_from_right(ui, |ui| {
        if widgets::icon_button(ui, icons::X, "Back to the plain pencil").clicked() {
            context.act(Action::SetBrush { size: 1, mirrors: Mirrors::None });
            context.act(Command::Draw);
            context.act(Intent::call(|shell| _ = shell.switches.remove(BRUSH.id)));
        }
        widgets::rest_of_row(ui, |ui| {
            let own = TOOLS.map(|(command, icon, word)| CommandSpec::from(command).button(icon, word));
            for tool in own.into_iter().chain(context.commands_at(Place::BrushBar)) {
                context.act_on_click(context.tool_toggle(ui, tool, tool.icon, has_words.then_some(tool.word)), tool);
            }
            ui.separator();
            settings(ui, context, has_words);
        });
    });
}

fn settings(ui: &mut Ui, context: &mut PanelContext, has_words: bool) {
    let brush = context.tools.brush();
    let lattice = context.tab.world().rule.lattice();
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

pub fn paint_mirrors(ui: &Ui, context: &PanelContext, canvas: &Canvas) {
    let brush = context.tools.brush();
    let count = match (brush.mirrors, canvas.view.lattice()) {
        (Mirrors::None, _) => return,
        (Mirrors::One, _) => 1,
        (Mirrors::Two, _) => 2,
        (Mirrors::All, Lattice::Square) => 4,
        (Mirrors::All, Lattice::Hexagonal) => 6,
    };
    let centre = canvas.middle_of(&brush.centre);
    let length = centre.distance(canvas.rect.center()) + canvas.rect.size().length();
    let stroke = Stroke::new(1.0, context.ink().gamma_multiply(0.25));
    for index in 0..count {
        let way = Vec2::angled(std::f32::consts::PI * (0.5 + index as f32 / count as f32)) * length;
        ui.painter_at(canvas.rect).line_segment([centre - way, centre + way], stroke);
    }
}
