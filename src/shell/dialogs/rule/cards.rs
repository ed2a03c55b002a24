//! The gallery of rules as cards with moving pictures, below the rules that were used lately.

use egui::{
    Button, Rect, Response, ScrollArea, Sense, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, WidgetType,
    vec2,
};

use crate::number::shortened;
use crate::rule::{Rule, RuleBook};
use crate::sandbox::rules::GALLERY;
use crate::sandbox::{Options, rules};
use crate::shell::widgets::rule_name;
use crate::shell::{Animation, AnimationClock, PanelContext};

const CARD_HEIGHT: f32 = 96.0;
const LEAST_CARD_WIDTH: f32 = 290.0;
const MOST_RECENT: usize = 6;
const MAX_RECENT_CHARS: usize = 20;

/// The cards, and where their animations have got to.
#[derive(Default)]
pub struct Cards {
    gallery: Vec<Card>,
    /// For a chosen rule that the gallery lacks.
    other: Option<Card>,
    recent: Vec<Rule>,
    clock: AnimationClock,
}

/// One rule on the unbounded plane.
struct Card {
    rule: Rule,
    name: String,
    description: String,
    /// Made when it first comes into view.
    animation: Option<Animation>,
}

impl Cards {
    pub fn new(options: &Options, book: &RuleBook) -> Self {
        let card = |card: &rules::Card| {
            Some(Card {
                rule: card.name.parse().ok()?,
                name: card.name.into(),
                description: card.description.into(),
                animation: None,
            })
        };
        let recent = options.recent_rules.iter().filter_map(|text| book.rule(text).ok());
        Self {
            gallery: GALLERY.iter().filter_map(card).collect(),
            recent: recent.take(MOST_RECENT).collect(),
            ..Self::default()
        }
    }

    /// Gives the rule string of the one that was clicked, in the world of the chosen rule.
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, chosen: &Rule, room: f32) -> Option<String> {
        let mut clicked = self.show_recent(ui);
        let plain = chosen.unbounded();
        let is_chosen = |card: &Card| card.rule.transition().spelling() == plain.transition().spelling();
        self.other.take_if(|card| card.rule != plain);
        let is_new = self.other.is_none() && !self.gallery.iter().any(is_chosen);
        if is_new {
            let description = format!("From a random start, with {} states.", plain.states());
            self.other = Some(Card { name: rule_name(&plain), rule: plain.clone(), description, animation: None });
        }
        let moves_on = self.clock.keep_time(ui, context);
        let height = room.min(5.4 * CARD_HEIGHT);
        let scroll = ScrollArea::vertical().id_salt("cards").max_height(height).min_scrolled_height(height);
        let scroll = if is_new { scroll.vertical_scroll_offset(0.0) } else { scroll };
        scroll.auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            let columns = (ui.available_width() / LEAST_CARD_WIDTH).floor().max(1.0);
            let size = vec2(((ui.available_width() + 4.0) / columns).floor() - 4.0, CARD_HEIGHT);
            ui.horizontal_wrapped(|ui| {
                for card in self.other.iter_mut().chain(&mut self.gallery) {
                    if card.show(ui, context, size, is_chosen(card), moves_on).clicked() {
                        clicked = Some(card.rule.clone());
                    }
                }
            });
        });
        Some(clicked?.in_world(chosen.topology).to_string())
    }

    fn show_recent(&self, ui: &mut Ui) -> Option<Rule> {
        let mut clicked = None;
        if !self.recent.is_empty() {
            ScrollArea::horizontal().id_salt("recent").show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.weak("Recent");
                    for rule in &self.recent {
                        let short = shortened(&rule_name(rule), MAX_RECENT_CHARS);
                        if ui.add(Button::new(short).small()).on_hover_text(rule.to_string()).clicked() {
                            clicked = Some(rule.clone());
                        }
                    }
                });
            });
        }
        clicked
    }
}

impl Card {
    fn show(&mut self, ui: &mut Ui, context: &PanelContext, size: Vec2, is_chosen: bool, moves_on: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, &self.name));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let visuals = ui.style().interact_selectable(&response, is_chosen);
        let is_lit = is_chosen || response.hovered() || response.has_focus();
        ui.painter().rect_filled(rect, 8.0, visuals.weak_bg_fill.gamma_multiply(if is_lit { 1.0 } else { 0.35 }));
        let square = Rect::from_min_size(rect.min, Vec2::splat(CARD_HEIGHT)).shrink(4.0);
        let animation = self.animation.get_or_insert_with(|| Animation::of_rule(&self.rule));
        animation.show(ui, square, &context.options.board_palette(), moves_on);
        let faint = if is_chosen { visuals.text_color() } else { ui.visuals().weak_text_color() };
        for (text, style, wrap, ink, top) in [
            (&self.name, TextStyle::Body, TextWrapMode::Truncate, visuals.text_color(), 10.0),
            (&self.description, TextStyle::Small, TextWrapMode::Wrap, faint, 33.0),
        ] {
            let galley = WidgetText::from(text).into_galley(ui, Some(wrap), rect.width() - CARD_HEIGHT - 14.0, style);
            ui.painter().galley(rect.min + vec2(CARD_HEIGHT + 6.0, top), galley, ink);
        }
        response
    }
}
