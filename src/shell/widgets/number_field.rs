//! A number that can be typed or dragged. What is typed is read as Go to generation reads it, or refused with the reason.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Area, DragValue, Frame, Id, Key, Label, Order, Response, RichText, Slider, SliderClamping, Ui};

use crate::number::{NumberError, parse_count, parse_decimal, readable};
use crate::shell::widgets::capitalised;

const COMPLAINT_WIDTH: f32 = 280.0;
/// What a slider leaves for the field beside it.
const FIELD_WIDTH: f32 = 80.0;

/// egui's `DragValue` alone would read "1,000" as 1, and change what is out of range without a word.
pub struct NumberField<'a, T> {
    value: &'a mut T,
    range: RangeInclusive<T>,
    unit: &'a str,
    speed: f64,
    waits_for_enter: bool,
}

/// How the values lie along a slider.
#[derive(PartialEq)]
pub enum Scale {
    Linear,
    Logarithmic,
}

/// Why typed text is not taken.
#[derive(Clone, Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    Unreadable(#[from] NumberError),
    #[error("this must be from {} to {}", spelled(*.0), spelled(*.1))]
    OutOfRange(f64, f64),
}

/// What a field remembers while it is typed in, and for as long as its text is refused.
#[derive(Clone)]
struct Typing {
    text: String,
    reading: Result<f64, Refusal>,
    /// The value before the typing began. It stands while the text is refused.
    before: f64,
    /// The value as the field last left it, and as `DragValue` did. Any other has come from elsewhere.
    left: f64,
    dragged: f64,
    last_pass: u64,
}

impl<'a, T: Numeric> NumberField<'a, T> {
    pub fn new(value: &'a mut T, range: RangeInclusive<T>) -> Self {
        Self { value, range, unit: "", speed: 0.1, waits_for_enter: false }
    }

    /// It follows the number, so it has any space that it needs before it.
    pub fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    /// How much a drag of one point changes it.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// For a value that takes effect at once, and must not pass through 1 and 10 on its way to 100.
    pub fn waiting_for_enter(self) -> Self {
        Self { waits_for_enter: true, ..self }
    }

    /// A row across the whole width, in which a slider comes before the field.
    pub fn show_with_slider(self, ui: &mut Ui, label: &str, scale: Scale) {
        let label = ui.label(label);
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = ui.available_width() - FIELD_WIDTH;
            let slider = Slider::new(self.value, self.range.clone()).clamping(SliderClamping::Edits);
            ui.add(slider.logarithmic(scale == Scale::Logarithmic).show_value(false)).labelled_by(label.id);
            self.show(ui).labelled_by(label.id);
        });
    }

    pub fn show_after(self, ui: &mut Ui, label: &str) -> Response {
        let label = ui.label(label);
        self.show(ui).labelled_by(label.id)
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let id = ui.next_auto_id().with("typing");
        let pass = ui.ctx().cumulative_pass_nr();
        let value = self.value.to_f64();
        let kept = ui.data(|data| data.get_temp::<Typing>(id));
        let mut typing = kept.filter(|typing| typing.left == value && typing.last_pass + 1 >= pass);
        let start = typing.as_ref().map_or(value, |typing| typing.dragged);
        let mut dragged = start;
        let (response, typed) = self.add_drag_value(ui, &mut dragged, typing.as_ref());

        let mut wanted = value;
        if let Some((text, reading)) = typed {
            let before = typing.as_ref().map_or(value, |typing| typing.before);
            typing = Some(Typing { text, reading, before, left: value, dragged, last_pass: pass });
        } else if dragged != start {
            wanted = dragged;
            typing = None;
        }
        if let Some(Typing { reading, before, .. }) = &typing {
            let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
            let is_waiting = self.waits_for_enter && response.has_focus();
            wanted = reading.clone().ok().filter(|_| !is_cancelled && !is_waiting).unwrap_or(*before);
            if is_cancelled || (reading.is_ok() && !response.has_focus()) || !ui.is_enabled() {
                typing = None;
            }
        }
        *self.value = T::from_f64(wanted);
        let left = self.value.to_f64();
        match typing {
            Some(typing) => {
                if let Err(refusal) = &typing.reading {
                    complain(ui, &response, refusal);
                }
                ui.data_mut(|data| _ = data.insert_temp(id, Typing { left, last_pass: pass, ..typing }));
            }
            None => ui.data_mut(|data| data.remove::<Typing>(id)),
        }
        response
    }

    /// Gives the text too, if it has just been typed, with what came of reading it.
    fn add_drag_value(&self, ui: &mut Ui, number: &mut f64, typing: Option<&Typing>) -> (Response, Option<Typed>) {
        let refused = typing.filter(|typing| typing.reading.is_err());
        let typed = Cell::new(None);
        let field = DragValue::new(number)
            .range(self.range.start().to_f64()..=self.range.end().to_f64())
            .clamp_existing_to_range(false)
            .speed(self.speed)
            .max_decimals(usize::from(!T::INTEGRAL))
            .suffix(self.unit)
            .custom_formatter(|number, _| refused.map_or_else(|| spelled(number), |typing| typing.text.clone()))
            .custom_parser(|text| {
                let reading = self.read(text);
                typed.set(Some((text.into(), reading.clone())));
                reading.ok()
            });
        let ink = refused.map(|_| ui.visuals().error_fg_color);
        let usual_ink = std::mem::replace(&mut ui.visuals_mut().override_text_color, ink);
        let response = ui.add(field);
        ui.visuals_mut().override_text_color = usual_ink;
        (response, typed.take())
    }

    fn read(&self, text: &str) -> Result<f64, Refusal> {
        let text = text.trim();
        let text = text.strip_suffix(self.unit.trim()).unwrap_or(text);
        let digits = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        let size = if T::INTEGRAL { parse_count(digits)?.to_f64().value() } else { parse_decimal(digits)? };
        let number = if text.starts_with(['-', '−']) { 0.0 - size } else { size };
        let (least, most) = (self.range.start().to_f64(), self.range.end().to_f64());
        if (least..=most).contains(&number) { Ok(number) } else { Err(Refusal::OutOfRange(least, most)) }
    }
}

type Typed = (String, Result<f64, Refusal>);

/// Whether a field of this panel or dialog holds text that was refused. Its main button must wait then.
pub fn is_any_refused(ui: &Ui) -> bool {
    let last_pass = ui.data(|data| data.get_temp::<u64>(refusal_id(ui)));
    last_pass.is_some_and(|pass| pass + 1 >= ui.ctx().cumulative_pass_nr())
}

fn refusal_id(ui: &Ui) -> Id {
    ui.layer_id().id.with("refused number")
}

fn complain(ui: &Ui, field: &Response, refusal: &Refusal) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| _ = data.insert_temp(refusal_id(ui), pass));
    if !ui.is_rect_visible(field.rect) {
        return;
    }
    let words = RichText::new(capitalised(&format!("{refusal}."))).color(ui.visuals().error_fg_color);
    let area = Area::new(field.id.with("complaint")).order(Order::Foreground).interactable(false).fade_in(false);
    area.fixed_pos(field.rect.expand(3.0).left_bottom()).show(ui.ctx(), |ui| {
        ui.set_max_width(COMPLAINT_WIDTH);
        Frame::popup(ui.style()).show(ui, |ui| ui.add(Label::new(words).wrap()));
    });
}

/// Single precision hides the last digits that a drag leaves.
fn spelled(number: f64) -> String {
    if number.fract() == 0.0 { readable(number) } else { (number as f32).to_string() }
}
