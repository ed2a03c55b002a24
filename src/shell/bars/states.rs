//! The palette of states to draw in, which is also their legend. It is there only under a rule that has more than two.

use egui::{Atom, Button, ScrollArea, Stroke, StrokeKind, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetType};

use crate::picture::state_colours;
use crate::sandbox::{Action, Command};
use crate::shell::{PanelContext, colour, icons, widgets};

const SWATCH_SIDE: f32 = 16.0;
const LEAST_WIDTH: f32 = 34.0;
/// More states than this stand in one row that scrolls. Fewer wrap, so that all can be seen.
const MOST_WRAPPED: usize = 16;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let rule = &context.tab.world().rule;
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    ui.spacing_mut().button_padding.x = 6.0;
    if rule.states() <= MOST_WRAPPED {
        let slot = widgets::control_side(ui) + ui.spacing().item_spacing.x;
        let widths = (0..rule.states() as u8).map(|state| slot + widgets::word_width(ui, &rule.state_name(state)));
        let naming = if slot + widths.sum::<f32>() <= ui.available_width() { Naming::All } else { Naming::Chosen };
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            context.tool(ui, Command::PickState, icons::EYEDROPPER);
            swatches(ui, context, naming);
        });
        return;
    }
    ui.horizontal(|ui| {
        ui.set_min_height(widgets::control_side(ui));
        context.tool(ui, Command::PickState, icons::EYEDROPPER);
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().show(ui, |ui| swatches(ui, context, Naming::Chosen));
    });
}

/// Which states have their names beside them.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    All,
    Chosen,
}

fn swatches(ui: &mut Ui, context: &mut PanelContext, naming: Naming) {
    let rule = &context.tab.world().rule;
    let chosen = context.tools.state(context.tab);
    let shown = ui.data_mut(|data| data.get_temp::<u8>(ui.id()));
    ui.data_mut(|data| data.insert_temp(ui.id(), chosen));
    let least_size = Vec2::new(LEAST_WIDTH, widgets::control_side(ui));
    for (state, fill) in (0..=u8::MAX).zip(state_colours(rule, &context.palette())) {
        let name = rule.state_name(state);
        let id = ui.id().with(state);
        let swatch = Atom::custom(id, Vec2::splat(SWATCH_SIDE));
        let button = match state == chosen || naming == Naming::All {
            true => Button::selectable(state == chosen, (swatch, name.as_str())),
            false => Button::selectable(false, swatch),
        };
        let laid_out = button.min_size(least_size).atom_ui(ui);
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
}
