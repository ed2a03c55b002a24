//! The shape picker: the library, and a preview of the shape in hand.

mod animation;
mod preview;
mod search;
mod story;

use egui::containers::menu::MenuButton;
use egui::{Button, Frame, Margin, Panel, ScrollArea, TextEdit, Ui, vec2};

use crate::builtin;
use crate::number::readable;
use crate::sandbox::{CATALOGUE, Command};
use crate::shell::{
    ADD_TO_LIBRARY, CommandSpec, DELETE_SHAPE, Intent, LINE_SHAPE, PanelContext, ROW_HEIGHT, Row, icons, menus, widgets,
};
use Command::*;
use search::{Found, Search};

/// The menu beside the libraries' names.
fn more_commands() -> [CommandSpec; 8] {
    [
        LoadSpaceships.into(),
        LoadLibrary.into(),
        LoadFolder.into(),
        SaveLibrary.into(),
        ADD_TO_LIBRARY,
        DELETE_SHAPE,
        LoadShape.into(),
        LINE_SHAPE,
    ]
}

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    context.with_state(|picker: &mut Picker, context| picker.show(ui, context));
}

/// The search box's text, and what it last found.
#[derive(Default)]
struct Picker {
    search: String,
    found: Option<Found>,
    animation: Option<animation::ShapeAnimation>,
}

impl Picker {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let library = context.library;
        widgets::row_from_right(ui, |ui| {
            context.act_on_click(widgets::icon_button(ui, icons::X, "Close"), Intent::CloseSidePanel);
            more(ui, context);
            widgets::rest_of_row(ui, |ui| libraries(ui, context));
        });
        // An old search would hide a library that has just been loaded.
        if self.found.take_if(|found| found.search.revision != library.revision()).is_some() {
            self.search.clear();
        }
        let count = readable(library.shapes().len());
        let hint = format!("{}  Search {} ({count})", icons::MAGNIFYING_GLASS, library.title());
        let search = TextEdit::singleline(&mut self.search).hint_text(hint);
        ui.add(search.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
        if let Some(shape) = library.shape() {
            let frame = Frame::new().inner_margin(Margin { top: 8, ..Default::default() });
            let room = ui.available_height();
            let rule = &context.tab.world().rule;
            self.animation.take_if(|animation| !animation.is_of(shape, rule));
            let animation = self
                .animation
                .get_or_insert_with(|| animation::ShapeAnimation::new(shape, rule, ui.input(|input| input.time)));
            Panel::bottom("preview").frame(frame).show(ui, |ui| preview::show(ui, context, shape, animation, room));
        }
        self.list(ui, context);
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let library = context.library;
        let search = Search::new(library, &self.search);
        self.found.take_if(|found| found.search != search);
        let found = self.found.get_or_insert_with(|| Found::new(search, library, context.described_patterns()));
        if found.places.is_empty() && library.shapes().is_empty() {
            ui.weak("Select some cells and choose Select > Add to library. They are kept here.");
        } else if found.places.is_empty() {
            ui.weak("No shape matches.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let scroll = ScrollArea::vertical().id_salt(&found.search).auto_shrink(false).min_scrolled_height(0.0);
        scroll.show_rows(ui, ROW_HEIGHT, found.places.len(), |ui, rows| {
            for &place in &found.places[rows] {
                let Some(shape) = place.document(library) else { continue };
                let row = Row {
                    subject: (&shape.world).into(),
                    name: &shape.about.name,
                    detail: place.detail(shape),
                    is_chosen: place.is_picked(library),
                };
                let row = context.thumbnails.row(ui, row, context.options.board_palette());
                context.act_on_click(row.on_hover_ui(|ui| story::show(ui, &shape.about)), place.intent());
            }
        });
    }
}

fn more(ui: &mut Ui, context: &mut PanelContext) {
    let (button, _) = MenuButton::new(icons::DOTS_THREE_OUTLINE).ui(ui, |ui| {
        for command in more_commands() {
            menus::command_item(ui, context, command);
        }
    });
    widgets::labelled(button, "Other libraries and shapes");
}

fn libraries(ui: &mut Ui, context: &mut PanelContext) {
    let shown = context.library;
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (title, command) in [(builtin::LIFE.title, Command::LoadClassics), (CATALOGUE, Command::LoadCatalogue)] {
        let button = Button::selectable(shown.title() == title, title);
        context.act_on_click(ui.add_enabled(context.allows(command), button), command);
    }
    let mine = ui.add(Button::selectable(shown.is_mine(), "Mine"));
    context.act_on_click(mine.on_hover_text(CommandSpec::from(Command::LoadMine).label), Command::LoadMine);
}
