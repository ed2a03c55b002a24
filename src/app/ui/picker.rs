//! The shape picker: the library, and a preview of the shape in hand.

use bevy_egui::egui::containers::menu::MenuButton;
use bevy_egui::egui::{
    Button, ComboBox, Frame, Label, Margin, Panel, RichText, ScrollArea, Sense, Stroke, TextEdit, Ui, Vec2, vec2,
};
use egui_phosphor::regular as icons;

use super::style::colour;
use super::thumbnail::{ROW_HEIGHT, Thumbnails};
use super::widgets::{self, Player};
use crate::builtin;
use crate::format::About;
use crate::pattern::{Point, Turn};
use crate::sandbox::{Action, Command, Placing};

/// With less height than this for it and the list, the preview drops the shape's story, and then is one row.
const ROOM_FOR_STORY: f32 = 380.0;
const ROOM_FOR_PREVIEW: f32 = 230.0;

#[derive(Default)]
pub struct Memory {
    search: String,
    /// The library's revision and the search, and the shapes that match.
    matches: Option<((u64, String), Vec<usize>)>,
}

pub fn show(ui: &mut Ui, player: &mut Player, memory: &mut Memory, thumbnails: &mut Thumbnails) {
    let shelf = &player.sandbox.shelf;
    let close = |ui: &mut Ui, player: &mut Player| {
        player.act_if(widgets::icon_button(ui, icons::X, "Close", false), Action::ShowSide(None));
        let (more, _) = MenuButton::new(icons::DOTS_THREE_OUTLINE).ui(ui, |ui| {
            use Command::*;
            for command in [LoadLibrary, LoadFolder, SaveLibrary, AddToLibrary, DeleteShape, LoadShape, LineShape] {
                super::menus::command_item(ui, player, command);
            }
        });
        widgets::labelled(more, "Other libraries and shapes");
    };
    widgets::row(ui, player, close, |ui, player| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 6.0);
        for (library, command) in
            [(builtin::LIFE, Command::LoadClassics), (builtin::SPACESHIPS, Command::LoadSpaceships)]
        {
            player.act_if(ui.add(Button::selectable(shelf.title == library.title, library.title)), command);
        }
        player.act_if(
            ui.add(Button::selectable(shelf.is_mine(), "Mine")).on_hover_text(Command::LoadMine.label()),
            Command::LoadMine,
        );
    });
    let hint = format!(
        "{}  Search {} ({})",
        icons::MAGNIFYING_GLASS,
        shelf.title,
        crate::number::readable(shelf.library.len())
    );
    ui.add(
        TextEdit::singleline(&mut memory.search).hint_text(hint).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)),
    );
    if shelf.shape.is_some() {
        let frame = Frame::new().inner_margin(Margin { top: 8, ..Default::default() });
        let room = ui.available_height();
        Panel::bottom("preview").frame(frame).show(ui, |ui| preview(ui, player, thumbnails, room));
    }
    list(ui, player, memory, thumbnails);
}

fn list(ui: &mut Ui, player: &mut Player, memory: &mut Memory, thumbnails: &mut Thumbnails) {
    let (shelf, palette) = (&player.sandbox.shelf, player.sandbox.palette());
    let question = (shelf.revision, memory.search.trim().to_lowercase());
    memory.matches.take_if(|known| known.0 != question);
    let (_, matches) = memory.matches.get_or_insert_with(|| {
        let has = |text: &String| text.to_lowercase().contains(&question.1);
        let all = || shelf.library.iter().map(|shape| &shape.about).enumerate();
        let by_name = all().filter(|(_, about)| has(&about.name));
        let by_comment = all()
            .filter(|(_, about)| !has(&about.name) && about.comments.iter().take(5).chain([&about.author]).any(has));
        (question.clone(), by_name.chain(by_comment).map(|(index, _)| index).collect())
    });
    if shelf.library.is_empty() {
        ui.weak("Select some cells and choose Select > Add to library. They are kept here.");
    } else if matches.is_empty() {
        ui.weak("No shape matches.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().id_salt(&question).auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        ROW_HEIGHT,
        matches.len(),
        |ui, rows| {
            for &index in &matches[rows] {
                let (cells, about) = (&shelf.library[index].world.cells, &shelf.library[index].about);
                let words = [about.name.as_str(), about.comments.first().map_or("", String::as_str)];
                let row = thumbnails.row(ui, cells, palette, words, shelf.picked == Some(index));
                player.act_if(row.on_hover_ui(|ui| story(ui, about)), Action::PickShape(index));
            }
        },
    );
}

fn story(ui: &mut Ui, about: &About) {
    let comments = about.comments.iter().take(8).cloned().collect::<Vec<_>>().join(" ");
    ui.add(Label::new(RichText::new(comments.chars().take(400).collect::<String>()).small()).wrap());
    if !about.author.is_empty() {
        ui.add(Label::new(RichText::new(&about.author).small().weak()).truncate());
    }
}

fn preview(ui: &mut Ui, player: &mut Player, thumbnails: &mut Thumbnails, room: f32) {
    let (shelf, palette) = (&player.sandbox.shelf, player.sandbox.options.palette);
    let Some(shape) = &shelf.shape else { return };
    let is_one_row = room < ROOM_FOR_PREVIEW;
    ui.horizontal(|ui| {
        let side = match player.is_phone {
            _ if is_one_row => ROW_HEIGHT,
            true => 92.0,
            false => 116.0,
        };
        let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
        let placement = thumbnails.paint(ui, square, shape, palette, true);
        let (anchor, hair) = (placement.middle_of(&Point::ORIGIN), Stroke::new(1.0, colour(palette.born)));
        ui.painter().hline(square.x_range(), anchor.y, hair);
        ui.painter().vline(anchor.x, square.y_range(), hair);
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            player.act(Action::AnchorShape(placement.cell_at(point)));
        }
        widgets::labelled(response, "The crosshair is the pointer. Click to move it.");
        if is_one_row {
            turns(ui, player);
            return take_button(ui, player);
        }
        ui.vertical(|ui| {
            ui.horizontal(|ui| turns(ui, player));
            ui.horizontal(|ui| {
                placings(ui, player);
                take_button(ui, player);
            });
            if !player.is_phone {
                let advice =
                    if shelf.is_held { "Shift keeps it for more than one placing." } else { "OK takes it up again." };
                ui.add(Label::new(RichText::new(advice).small().weak()).wrap());
            }
        });
    });
    if let Some(picked) = shelf.picked.filter(|_| room >= ROOM_FOR_STORY) {
        ScrollArea::vertical()
            .id_salt("story")
            .max_height(72.0)
            .min_scrolled_height(72.0)
            .auto_shrink(false)
            .show(ui, |ui| story(ui, &shelf.library[picked].about));
    }
}

fn turns(ui: &mut Ui, player: &mut Player) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (command, icon, turn) in [
        (Command::RotateLeft, icons::ARROW_COUNTER_CLOCKWISE, Turn::ANTICLOCKWISE),
        (Command::RotateRight, icons::ARROW_CLOCKWISE, Turn::CLOCKWISE),
        (Command::MirrorLeftRight, icons::FLIP_HORIZONTAL, Turn::MIRROR_LEFT_RIGHT),
        (Command::MirrorTopBottom, icons::FLIP_VERTICAL, Turn::MIRROR_TOP_BOTTOM),
    ] {
        player.act_if(widgets::icon_button(ui, icon, &widgets::tooltip(command), false), Action::TurnShape(turn));
    }
}

fn placings(ui: &mut Ui, player: &mut Player) {
    let chosen = player.sandbox.shelf.placing;
    let choice =
        ComboBox::from_id_salt("placing").width(72.0).selected_text(chosen.name_and_meaning().0).show_ui(ui, |ui| {
            for placing in Placing::ALL {
                let (name, meaning) = placing.name_and_meaning();
                player.act_if(
                    ui.selectable_label(placing == chosen, name).on_hover_text(meaning),
                    Action::SetPlacing(placing),
                );
            }
        });
    widgets::labelled(choice.response, "How the shape combines with the cells beneath");
}

fn take_button(ui: &mut Ui, player: &mut Player) {
    let button = widgets::main_button(ui, "OK").min_size(vec2(56.0, 0.0));
    if ui.add(button).on_hover_text(widgets::tooltip(Command::TakeShape)).clicked() {
        player.act(Command::TakeShape);
        player.actions.extend(player.is_phone.then_some(Action::ShowSide(None)));
    }
}
