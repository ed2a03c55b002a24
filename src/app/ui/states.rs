//! The palette of states to draw in, which is also their legend. It is there only under a rule that has more than two.

use bevy_egui::egui::{Atom, Button, ScrollArea, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType};
use egui_phosphor::regular as icons;

use super::context::PanelContext;
use super::style::colour;
use super::widgets;
use crate::picture::state_colours;
use crate::sandbox::{Action, Command};

const SWATCH_SIDE: f32 = 16.0;
/// With more states than this, only the chosen one has its name beside it.
const MOST_NAMED: usize = 10;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let sandbox = context.sandbox;
    let rule = &sandbox.world().rule;
    let chosen = sandbox.tools().state(sandbox.tab());
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 6.0;
    ui.horizontal(|ui| {
        ui.set_min_height(widgets::control_side(ui));
        context.tool(ui, Command::PickState, icons::EYEDROPPER);
        let height = widgets::control_side(ui);
        let shown = ui.data_mut(|data| data.get_temp::<u8>(ui.id()));
        ui.data_mut(|data| data.insert_temp(ui.id(), chosen));
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().show(ui, |ui| {
            for (state, fill) in (0..=u8::MAX).zip(state_colours(rule, &sandbox.palette())) {
                let name = rule.state_name(state);
                let id = ui.id().with(state);
                let swatch = Atom::custom(id, Vec2::splat(SWATCH_SIDE));
                let button = match state == chosen || rule.states() <= MOST_NAMED {
                    true => Button::selectable(state == chosen, (swatch, name.as_str())),
                    false => Button::selectable(false, swatch),
                };
                let laid_out = button.min_size(Vec2::splat(height)).atom_ui(ui);
                if let Some(square) = laid_out.rect(id) {
                    let edge = Stroke::new(1.0, ui.visuals().weak_text_color());
                    ui.painter().rect(square, 3.0, colour(fill), edge, StrokeKind::Inside);
                }
                let response = laid_out.response;
                let words = format!("Draw {name} ({state})");
                response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, state == chosen, &words));
                if state == chosen && shown != Some(chosen) {
                    response.scroll_to_me(None);
                }
                context.act_on_click(response.on_hover_text(words), Action::ChooseState(state));
            }
        });
    });
}
