//! Pictures of the ways in which neighbours can lie around a cell. A click on one switches it on or off.

use egui::{Label, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::rule::{ALL_ALIVE, Arrangement, CENTRE, Table, TwoState, isotropic};

/// Births or survivals.
#[derive(Clone, Copy)]
pub struct Half {
    pub name: &'static str,
    centre: Arrangement,
}

pub const HALVES: [Half; 2] = [Half { name: "Birth", centre: 0 }, Half { name: "Survival", centre: CENTRE }];

/// Some arrangements that are switched together: all those of one count, or those that have one letter.
#[derive(Clone, Copy)]
pub struct Class {
    pub half: Half,
    pub count: u32,
    pub letter: Option<char>,
}

impl Class {
    fn has(self, arrangement: Arrangement, rule: &TwoState) -> bool {
        arrangement & CENTRE == self.half.centre
            && rule.neighbourhood.count(arrangement) == self.count
            && self.letter.is_none_or(|letter| letter == isotropic::letter(arrangement))
    }

    /// Whether a cell lives in these arrangements. There is no answer if it does in only some.
    pub fn holds_in(self, rule: &TwoState) -> Option<bool> {
        let mut outcomes = (0..=ALL_ALIVE).filter(|&each| self.has(each, rule)).map(|each| rule.table.lives(each));
        let first = outcomes.next()?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }

    /// Switches all of them on, or off if they all are on. The rest of the rule stays.
    pub fn toggle_in(self, rule: &mut TwoState) {
        let lives = self.holds_in(rule) != Some(true);
        rule.table = Table::from_fn(|each| if self.has(each, rule) { lives } else { rule.table.lives(each) });
    }
}

pub fn show(ui: &mut Ui, rule: &mut TwoState) {
    let id = ui.id().with("half");
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal(|ui| {
        for (index, words) in ["An empty cell is born amid", "A live one survives amid"].into_iter().enumerate() {
            ui.selectable_value(&mut shown, index, RichText::new(words).small());
        }
    });
    ui.data_mut(|data| data.insert_temp(id, shown));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
        for count in 1..8 {
            ui.add_sized([22.0, ui.spacing().interact_size.y], Label::new(count.to_string()));
            for example in isotropic::examples(count) {
                let class = Class { half: HALVES[shown], count, letter: Some(isotropic::letter(example)) };
                if picture(ui, example, class, class.holds_in(rule) == Some(true)) {
                    class.toggle_in(rule);
                }
            }
        }
    });
}

/// Says whether it was clicked.
fn picture(ui: &mut Ui, example: Arrangement, class: Class, is_on: bool) -> bool {
    let side = ui.spacing().interact_size.y.max(32.0);
    let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    let words = format!("{} {}{}", class.half.name, class.count, isotropic::letter(example));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, &words));
    let visuals = ui.style().interact_selectable(&response, is_on);
    ui.painter().rect_filled(square, 4.0, visuals.weak_bg_fill);
    let pitch = ((side - 6.0) / 3.0).floor();
    for index in 0..9u8 {
        let is_alive = (example | class.half.centre) >> (8 - index) & 1 == 1;
        let middle = square.center() + (vec2(f32::from(index % 3), f32::from(index / 3)) - Vec2::splat(1.0)) * pitch;
        let cell = Rect::from_center_size(middle, Vec2::splat(pitch - 1.0));
        ui.painter().rect_filled(cell, 1.0, visuals.text_color().gamma_multiply(if is_alive { 1.0 } else { 0.12 }));
    }
    response.on_hover_text(words).clicked()
}
