//! What helps to place cells: the lanes of the shape in hand, the features' advice, and for a finger the buttons that
//! stand in for keys.

use egui::{Align2, Area, Frame, Label, Order, RichText, Ui, vec2};

use crate::sandbox::Command;
use crate::shell::{Advice, Canvas, PanelContext, Place, icons, paint_arrow, widgets};

const NUDGES: [(Command, &str); 4] = [
    (Command::NudgeLeft, icons::ARROW_LEFT),
    (Command::NudgeUp, icons::ARROW_UP),
    (Command::NudgeDown, icons::ARROW_DOWN),
    (Command::NudgeRight, icons::ARROW_RIGHT),
];

const STEPS: [(Command, &str); 4] = [
    (Command::RotateRight, icons::ARROW_CLOCKWISE),
    (Command::MirrorLeftRight, icons::FLIP_HORIZONTAL),
    (Command::TakeAreaBack, icons::CLOCK_COUNTER_CLOCKWISE),
    (Command::AdvanceArea, icons::CLOCK_CLOCKWISE),
];

const CARD_WIDTH: f32 = 340.0;
/// With advice. A selection that reaches into so much of the bottom sends the card to the top.
const CARD_HEIGHT: f32 = 120.0;

pub(super) fn show(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    let advice = context.advice();
    if let Some(shape) = context.library.held() {
        let hand = context.tools.hand(context.tab, &context.tab.gesture, shape);
        for ends in context.library.arrows() {
            let ends = ends.each_ref().map(|end| canvas.middle_of(&(end + &hand)));
            paint_arrow(&ui.painter_at(canvas.rect), ends, ui.visuals().warn_fg_color);
        }
        if context.tools.pointer().is_none() && advice.is_none() && !context.has_captions && !context.has_guide_card {
            say_how(ui, context, canvas);
        }
    }
    let has_buttons = context.device.is_touched
        && !context.tab.gesture.is_dragging()
        && (advice.is_some() || (context.allows(Command::NudgeLeft) && !context.has_side_panel));
    if (advice.is_none() && !has_buttons) || context.has_dialog || context.has_guide_card {
        return;
    }
    // A bounded world has a button of its own in the corner.
    let height = if context.tab.world().rule.topology.is_bounded() { 62.0 } else { 20.0 };
    let width = if has_buttons { CARD_WIDTH } else { 1.5 * CARD_WIDTH };
    let area = Area::new("placing".into()).order(Order::Middle).interactable(has_buttons).fade_in(false);
    let selected = context.tab.selection().map(|area| canvas.outline_of(area));
    let is_above = selected.is_some_and(|selected| {
        selected.bottom() > canvas.rect.bottom() - height - CARD_HEIGHT && selected.center().y > canvas.rect.center().y
    });
    let area = if is_above {
        area.pivot(Align2::CENTER_TOP).fixed_pos(canvas.rect.center_top() + vec2(0.0, 8.0))
    } else {
        area.pivot(Align2::CENTER_BOTTOM).fixed_pos(canvas.rect.center_bottom() - vec2(0.0, height))
    };
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(vec2(10.0, 6.0)).show(ui, |ui| {
            ui.set_width(width.min(canvas.rect.width() - 40.0).max(40.0));
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            if let Some(advice) = advice {
                ui.vertical_centered(|ui| show_advice(ui, advice));
            }
            if has_buttons {
                buttons(ui, context);
            }
        });
    });
}

fn say_how(ui: &Ui, context: &PanelContext, canvas: &Canvas) {
    let key = context.keymap.text(Command::PlaceInMiddle.into());
    let with_mouse =
        if key.is_empty() { "Click the board".into() } else { format!("Click the board, or press {key},") };
    let verb = context.by_pointer(with_mouse, "Tap the board".into());
    canvas.caption(ui, canvas.rect.center_bottom() - vec2(0.0, 56.0), &format!("{verb} to place the shape."));
}

pub fn show_advice(ui: &mut Ui, Advice { heading, details }: Advice) {
    ui.add(Label::new(RichText::new(heading).heading()).wrap());
    ui.add(Label::new(RichText::new(details).small().weak()).wrap());
}

pub fn buttons(ui: &mut Ui, context: &mut PanelContext) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        widgets::fit_icons(ui, NUDGES.len() + STEPS.len() + 1);
        if context.allows(Command::NudgeLeft) {
            for (command, icon) in NUDGES {
                context.tool(ui, command, icon);
            }
        } else if context.device.is_touched {
            let place = widgets::main_button(ui, if context.has_guide_card { "Place" } else { "Place it here" });
            context.act_on_click(ui.add(place), Command::PlaceInMiddle);
        }
        for (command, icon) in STEPS {
            context.tool(ui, command, icon);
        }
        for command in context.commands_at(Place::PlacingButtons) {
            if context.allows(command) {
                context.tool(ui, command, command.icon);
            }
        }
    });
}
