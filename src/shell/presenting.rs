//! Presentation mode: the board alone, with the caption if there is one.

use egui::{Align2, Area, Button, Frame, Label, Panel, RichText, TextWrapMode, Ui, vec2};

use crate::sandbox::AutosaveError;
use crate::shell::bars::danger;
use crate::shell::{PRESENT, PanelContext, icons, widgets};

/// The exit button shows for this many seconds after the pointer has moved.
const EXIT_BUTTON_SECONDS: f64 = 3.0;
/// The caption's size, as a share of the screen's shorter side.
const CAPTION_SHARE: f32 = 0.06;

/// When the pointer last moved, while presenting.
#[derive(Default)]
pub struct Presenter {
    last_moved: Option<f64>,
}

impl Presenter {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, danger: Option<&AutosaveError>) {
        if !context.is_on(PRESENT) {
            self.last_moved = None;
            return;
        }
        let screen = ui.max_rect();
        danger::show(ui, context, danger);
        let caption = context.options.caption.trim();
        if !caption.is_empty() {
            let size = (screen.size().min_elem() * CAPTION_SHARE).round();
            let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(size / 2.0);
            Panel::bottom("caption").frame(frame).show_separator_line(false).show(ui, |ui| {
                ui.vertical_centered(|ui| ui.add(Label::new(RichText::new(caption).size(size).strong()).wrap()));
            });
        }
        self.exit_button(ui, context);
    }

    /// A touch screen has no Esc key and no hover, so there a small exit button is always shown.
    fn exit_button(&mut self, ui: &Ui, context: &mut PanelContext) {
        let (now, has_moved) = ui.input(|input| (input.time, input.pointer.delta() != vec2(0.0, 0.0)));
        self.last_moved.take_if(|_| has_moved);
        let is_recent = now < *self.last_moved.get_or_insert(now) + EXIT_BUTTON_SECONDS;
        context.is_animated |= is_recent;
        if !is_recent && !context.device.is_touched {
            return;
        }
        let area = Area::new("way out".into()).anchor(Align2::RIGHT_TOP, vec2(-10.0, 10.0)).fade_in(false);
        area.show(ui.ctx(), |ui| {
            let button = if context.device.is_touched {
                widgets::icon_button(ui, icons::X, "Stop presenting")
            } else {
                ui.add(Button::new("Stop presenting (Esc)").wrap_mode(TextWrapMode::Extend))
            };
            context.act_on_click(button, PRESENT);
        });
    }
}
