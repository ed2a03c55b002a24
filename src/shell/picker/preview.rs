//! The shape in hand, with the controls that turn it and say how it is placed.

use egui::{Button, Label, Popup, Response, RichText, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};

use super::animation::ShapeAnimation;
use super::story;
use crate::pattern::{Pattern, Point, Rect, Turn};
use crate::sandbox::{Action, Command, Placing};
use crate::shell::widgets::thumbnail::Framing;
use crate::shell::{Intent, PanelContext, ROW_HEIGHT, Subject, colour, icons, paint_arrow, widgets};

/// With less height than this for it and the list, the preview drops the shape's story, and then is one row.
const ROOM_FOR_STORY: f32 = 380.0;
const ROOM_FOR_PREVIEW: f32 = 280.0;
const PLACING_WORDS: &str = "How the shape combines with the cells beneath";

pub fn show(ui: &mut Ui, context: &mut PanelContext, shape: &Pattern, animation: &mut ShapeAnimation, room: f32) {
    let library = context.library;
    ui.horizontal(|ui| {
        if room < ROOM_FOR_PREVIEW {
            picture(ui, context, shape, animation, ROW_HEIGHT);
            turns(ui, context);
            let button = widgets::icon_button(ui, icons::INTERSECT_SQUARE, PLACING_WORDS);
            placings(&button, context);
            take_button(ui, context);
        } else {
            let side = if context.has_large_controls { 132.0 } else { 116.0 };
            picture(ui, context, shape, animation, side);
            ui.vertical(|ui| controls(ui, context));
        }
    });
    if let Some(about) = library.story()
        && room >= ROOM_FOR_STORY
    {
        let scroll = ScrollArea::vertical().id_salt("story").max_height(72.0).min_scrolled_height(72.0);
        scroll.auto_shrink(false).show(ui, |ui| story::show(ui, about));
    }
}

fn picture(ui: &mut Ui, context: &mut PanelContext, shape: &Pattern, animation: &mut ShapeAnimation, side: f32) {
    let palette = context.options.palette;
    let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
    let now = ui.input(|input| input.time);
    // It holds still for a pointer that is about to choose a cell, and starts again when that leaves.
    if response.hovered() {
        animation.began = now;
    }
    let frame = animation.frame_at(now).filter(|_| !context.options.calm);
    context.is_animated |= frame.is_some() && !response.hovered();
    let lanes = context.library.arrows();
    let Rect { min, max } =
        lanes.iter().fold(animation.area.clone(), |area, [from, to]| area.union(&Rect::spanning(from, to)));
    let framing = Framing::Area { min, max };
    let subject = Subject { cells: frame.unwrap_or(shape), rule: &context.tab.world().rule };
    let placement = context.thumbnails.paint(ui, square, subject, palette, framing);
    for ends in lanes {
        paint_arrow(ui.painter(), ends.each_ref().map(|end| placement.middle_of(end)), ui.visuals().warn_fg_color);
    }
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
    widgets::labelled(
        response,
        context.by_pointer(
            "The crosshair is the pointer. Click to move it.",
            "The crosshair is your finger. Tap to move it.",
        ),
    );
}

fn controls(ui: &mut Ui, context: &mut PanelContext) {
    ui.horizontal(|ui| turns(ui, context));
    let chosen = Button::new(context.library.placing().name()).right_text(icons::CARET_DOWN).truncate();
    placings(&widgets::labelled(ui.add(chosen), PLACING_WORDS), context);
    ui.horizontal(|ui| {
        take_button(ui, context);
        let advice = match context.library.held() {
            Some(_) => context.by_pointer("Shift+click lays more than one.", ""),
            None => "OK takes it up again.",
        };
        ui.add(Label::new(RichText::new(advice).small().weak()).wrap());
    });
}

fn turns(ui: &mut Ui, context: &mut PanelContext) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (command, icon, turn) in [
        (Command::RotateLeft, icons::ARROW_COUNTER_CLOCKWISE, Turn::ANTICLOCKWISE),
        (Command::RotateRight, icons::ARROW_CLOCKWISE, Turn::CLOCKWISE),
        (Command::MirrorLeftRight, icons::FLIP_HORIZONTAL, Turn::MIRROR_LEFT_RIGHT),
        (Command::MirrorTopBottom, icons::FLIP_VERTICAL, Turn::MIRROR_TOP_BOTTOM),
    ] {
        let button = widgets::icon_button(ui, icon, &context.tooltip(command));
        context.act_on_click(button, Action::TurnShape(turn));
    }
}

/// The menu that a button opens.
fn placings(button: &Response, context: &mut PanelContext) {
    let chosen = context.library.placing();
    Popup::menu(button).show(|ui| {
        for placing in Placing::ALL {
            let line = ui.add(Button::selectable(placing == chosen, placing.name())).on_hover_text(placing.meaning());
            context.act_on_click(line, Action::SetPlacing(placing));
        }
    });
}

fn take_button(ui: &mut Ui, context: &mut PanelContext) {
    let button = widgets::main_button(ui, "OK").min_size(vec2(44.0, 0.0));
    if ui.add(button).on_hover_text(context.tooltip(Command::TakeShape)).clicked() {
        context.act(Command::TakeShape);
        if context.is_phone {
            context.act(Intent::CloseSidePanel);
        }
    }
}
