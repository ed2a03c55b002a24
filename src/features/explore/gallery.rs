//! The gallery of wonders as cards with moving pictures, and below it Golly's collection where that is installed.

use std::path::{Path, PathBuf};

use egui::{
    Align, Button, CollapsingHeader, Layout, Rect, Response, Sense, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo,
    WidgetText, WidgetType, vec2,
};
use rustc_hash::FxHashMap;

use super::tour;
use super::wonder::{Stop, Wonder, wonders};
use crate::builtin::{Query, catalogue};
use crate::format::About;
use crate::sandbox::{Action, OpenAs, Source};
use crate::shell::widgets::fitted_to_button;
use crate::shell::{Animation, AnimationClock, Dialog, Intent, PanelContext, Shell, form, icons};

const LEAST_CARD_WIDTH: f32 = 240.0;
const MAX_COLUMNS: f32 = 3.0;
const WORDS_HEIGHT: f32 = 62.0;
const GAP: f32 = 8.0;
const MAX_OBJECTS: usize = 8;

/// The search, and the animations of the cards that have been in view.
#[derive(Default)]
pub struct Gallery {
    search: String,
    animations: FxHashMap<usize, Animation>,
    clock: AnimationClock,
    collection: Vec<PathBuf>,
    /// For each file, its name and its folder.
    listings: Vec<About>,
}

pub fn dialog(shell: &mut Shell) -> Dialog {
    let collection = (shell.host.list_collection)();
    let listings = collection.iter().map(|path| listing_of(path)).collect();
    let mut gallery = Gallery { listings, collection, ..Gallery::default() };
    Dialog::page("Explore", 980.0, move |ui, context| gallery.show(ui, context))
}

fn listing_of(path: &Path) -> About {
    let words = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
    let folder = words(path.parent().and_then(Path::file_name));
    About { comments: vec![folder], ..About::named(&words(path.file_name())) }
}

impl Gallery {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.add(
            form::text_box(&mut self.search)
                .hint_text(format!("{}  Breeder, computer, spiral…", icons::MAGNIFYING_GLASS)),
        );
        let query = Query::new(&self.search);
        let all: Vec<(usize, &Wonder)> = wonders().collect();
        let found = query.find(all.iter().map(|(_, wonder)| &wonder.listing));
        if all.is_empty() {
            ui.weak("The gallery has not arrived yet.");
        } else if found.is_empty() {
            ui.weak("No wonder matches.");
        }
        let moves_on = self.clock.keep_time(ui, context);
        let columns = ((ui.available_width() + GAP) / (LEAST_CARD_WIDTH + GAP)).floor().clamp(1.0, MAX_COLUMNS);
        let width = ((ui.available_width() + GAP) / columns).floor() - GAP;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for (index, wonder) in found.into_iter().map(|place| all[place]) {
                let (card, picture) = card(ui, wonder, width);
                if ui.is_rect_visible(picture) {
                    let animation = self.animations.entry(index).or_insert_with(|| {
                        let Stop { shot, at, track, .. } = &wonder.card;
                        Animation::of_area(&wonder.document.world, at.unwrap_or(0), shot.area(), *track, shot.speed)
                    });
                    animation.show(ui, picture, &context.options.board_palette(), moves_on);
                }
                if card.clicked() {
                    context.close_dialog_and(Intent::call(move |shell| tour::open(shell, index)));
                }
            }
        });
        if !query.is_empty() {
            objects(ui, context, &query);
        }
        self.show_collection(ui, context, &query);
    }

    fn show_collection(&self, ui: &mut Ui, context: &mut PanelContext, query: &Query) {
        let found = query.find(&self.listings);
        if found.is_empty() {
            return;
        }
        let header = CollapsingHeader::new(format!("Golly's collection ({})", found.len())).id_salt("golly");
        header.open((!query.is_empty()).then_some(true)).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for index in found {
                    let About { name, comments, .. } = &self.listings[index];
                    if ui.add(line(ui, name, &comments[0])).clicked() {
                        context.close_dialog_and(Action::Open(
                            Source::Path(self.collection[index].clone()),
                            OpenAs::World,
                        ));
                    }
                }
            });
        });
    }
}

fn line<'a>(ui: &Ui, name: &str, note: &'a str) -> Button<'a> {
    Button::new(fitted_to_button(ui, name, note)).shortcut_text(note).frame_when_inactive(false).truncate()
}

/// The catalogue's matches, to take up as shapes.
fn objects(ui: &mut Ui, context: &mut PanelContext, query: &Query) {
    let found = query.find(catalogue::documents().iter().map(|object| &object.about));
    if !found.is_empty() {
        ui.weak("Shapes from the catalogue");
    }
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for index in found.into_iter().take(MAX_OBJECTS) {
            let entry = &catalogue::entries()[index];
            if ui.add(line(ui, entry.name, entry.kind)).clicked() {
                context.close_dialog_and(Action::PickObject(index));
            }
        }
    });
}

/// Also returns the rectangle for the card's picture.
fn card(ui: &mut Ui, wonder: &Wonder, width: f32) -> (Response, Rect) {
    let picture_height = (width * 0.62).round();

    let (rect, response) = ui.allocate_exact_size(vec2(width, picture_height + WORDS_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, wonder.title()));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let visuals = ui.style().interact(&response);
    let is_lit = response.hovered() || response.has_focus();
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 8.0, visuals.weak_bg_fill.gamma_multiply(if is_lit { 1.0 } else { 0.5 }));
    for (text, style, wrap, ink, top) in [
        (wonder.title(), TextStyle::Body, TextWrapMode::Truncate, visuals.text_color(), 2.0),
        (wonder.description(), TextStyle::Small, TextWrapMode::Wrap, ui.visuals().weak_text_color(), 23.0),
    ] {
        let galley = WidgetText::from(text).into_galley(ui, Some(wrap), width - 16.0, style);
        painter.galley(rect.min + vec2(8.0, picture_height + top), galley, ink);
    }
    (response, Rect::from_min_size(rect.min, vec2(width, picture_height)).shrink(4.0))
}
