//! What the board's colours mean. A click on it offers the other schemes.

use egui::{Align2, FontId, Popup, Rect, RectAlign, Sense, Ui, Vec2, vec2};

use super::counters;
use crate::picture::{LegendEntry, StateStyles, state_colours};
use crate::sandbox::{Command, Options};
use crate::shell::{PanelContext, colour, menus, widgets};

const WIDTH: f32 = 80.0;
const LINE_HEIGHT: f32 = 13.0;
const SCHEMES: [Command; 4] =
    [Command::ColourChanges, Command::ColourAge, Command::ColourTrails, Command::ColourEnvelope];

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let lines = lines(context);
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, counters::HEIGHT), Sense::click());
    let top = rect.center().y - lines.len() as f32 * LINE_HEIGHT / 2.0;
    for (index, line) in lines.iter().enumerate() {
        let left = rect.left_top() + vec2(6.0, top - rect.top() + (index as f32 + 0.5) * LINE_HEIGHT);
        swatch(ui, Rect::from_center_size(left + vec2(5.0, 0.0), Vec2::splat(10.0)), line, context);
        let font = FontId::proportional(11.5);
        ui.painter().text(
            left + vec2(15.0, 0.0),
            Align2::LEFT_CENTER,
            line.words,
            font,
            ui.visuals().weak_text_color(),
        );
    }
    let words: Vec<&str> = lines.iter().map(|line| line.words).collect();
    let response = widgets::labelled(response, &format!("Colours: {}", words.join(", ").to_lowercase()));
    Popup::menu(&response).align(RectAlign::TOP_END).show(|ui| {
        for command in SCHEMES {
            menus::command_item(ui, context, command);
        }
    });
}

pub fn lines(context: &PanelContext) -> Vec<LegendEntry> {
    let Options { scheme, .. } = *context.options;
    let view = context.tab.view();
    let palette = context.palette();
    let rule = &context.tab.world().rule;
    if rule.states() > 2 && StateStyles::suit(view, scheme) {
        // The palette of states says which is which.
        return vec![LegendEntry { colour: state_colours(rule, &palette)[1], is_alive: true, words: "By state" }];
    }
    scheme.legend(&palette, view.zoom())
}

/// A cell as the board shows it.
pub fn swatch(ui: &Ui, square: Rect, line: &LegendEntry, context: &PanelContext) {
    let cell = if line.is_alive { square } else { square.shrink(square.width() / 4.0) };
    ui.painter().rect_filled(square, 0.0, colour(context.palette().background));
    ui.painter().rect_filled(cell, 0.0, colour(line.colour));
}
