//! The shape in hand, with the controls that turn it and say how it is placed.

use bevy_egui::egui::{ComboBox, Label, RichText, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};
use egui_phosphor::regular as icons;

use super::story;
use crate::app::commands::AnyCommand;
use crate::app::intent::PanelAction;
use crate::app::ui::context::PanelContext;
use crate::app::ui::style::colour;
use crate::app::ui::thumbnail::{Framing, ROW_HEIGHT};
use crate::app::ui::widgets;
use crate::pattern::{Pattern, Point, Turn};
use crate::sandbox::{Action, Command, Placing};

/// With less height than this for it and the list, the preview drops the shape's story, and then is one row.
const ROOM_FOR_STORY: f32 = 380.0;
const ROOM_FOR_PREVIEW: f32 = 230.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext, shape: &Pattern, room: f32) {
    let library = context.sandbox.library();
    ui.horizontal(|ui| {
        if room < ROOM_FOR_PREVIEW {
            picture(ui, context, shape, ROW_HEIGHT);
            turns(ui, context);
            take_button(ui, context);
        } else {
            let side = if context.is_phone { 92.0 } else { 116.0 };
            picture(ui, context, shape, side);
            ui.vertical(|ui| controls(ui, context));
        }
    });
    if let Some(picked) = library.picked()
        && room >= ROOM_FOR_STORY
    {
        let scroll = ScrollArea::vertical().id_salt("story").max_height(72.0).min_scrolled_height(72.0);
        scroll.auto_shrink(false).show(ui, |ui| story::show(ui, &library.shapes()[picked].about));
    }
}

fn picture(ui: &mut Ui, context: &mut PanelContext, shape: &Pattern, side: f32) {
    let palette = context.sandbox.options().palette;
    let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
    let placement = context.thumbnails.paint(ui, square, shape, palette, Framing::CellsAndOrigin);
    let anchor = placement.middle_of(&Point::ORIGIN);
    let hair = Stroke::new(1.0, colour(palette.born));
    ui.painter().hline(square.x_range(), anchor.y, hair);
    ui.painter().vline(anchor.x, square.y_range(), hair);
    if response.clicked()
        && let Some(point) = response.interact_pointer_pos()
    {
        let cell = placement.cell_at(point);
        context.act(Action::AnchorShape(cell));
    }
    widgets::labelled(response, "The crosshair is the pointer. Click to move it.");
}

fn controls(ui: &mut Ui, context: &mut PanelContext) {
    ui.horizontal(|ui| turns(ui, context));
    ui.horizontal(|ui| {
        placings(ui, context);
        take_button(ui, context);
    });
    if !context.is_phone {
        let is_held = context.sandbox.library().held().is_some();
        let advice = if is_held { "Shift keeps it for more than one placing." } else { "OK takes it up again." };
        ui.add(Label::new(RichText::new(advice).small().weak()).wrap());
    }
}

fn turns(ui: &mut Ui, context: &mut PanelContext) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (command, icon, turn) in [
        (Command::RotateLeft, icons::ARROW_COUNTER_CLOCKWISE, Turn::ANTICLOCKWISE),
        (Command::RotateRight, icons::ARROW_CLOCKWISE, Turn::CLOCKWISE),
        (Command::MirrorLeftRight, icons::FLIP_HORIZONTAL, Turn::MIRROR_LEFT_RIGHT),
        (Command::MirrorTopBottom, icons::FLIP_VERTICAL, Turn::MIRROR_TOP_BOTTOM),
    ] {
        let button = widgets::icon_button(ui, icon, &AnyCommand::Game(command).tooltip());
        context.act_on_click(button, Action::TurnShape(turn));
    }
}

fn placings(ui: &mut Ui, context: &mut PanelContext) {
    let chosen = context.sandbox.library().placing();
    let choice = ComboBox::from_id_salt("placing").width(72.0).selected_text(chosen.name()).show_ui(ui, |ui| {
        for placing in Placing::ALL {
            let line = ui.selectable_label(placing == chosen, placing.name()).on_hover_text(placing.meaning());
            context.act_on_click(line, Action::SetPlacing(placing));
        }
    });
    widgets::labelled(choice.response, "How the shape combines with the cells beneath");
}

fn take_button(ui: &mut Ui, context: &mut PanelContext) {
    let button = widgets::main_button(ui, "OK").min_size(vec2(56.0, 0.0));
    if ui.add(button).on_hover_text(AnyCommand::Game(Command::TakeShape).tooltip()).clicked() {
        context.act(Command::TakeShape);
        if context.is_phone {
            context.act(PanelAction::CloseSide);
        }
    }
}
