//! Turns a photograph or a logo into cells, with a preview.

use egui::Ui;

use crate::format::Tracing;
use crate::job::at_once;
use crate::number::readable;
use crate::sandbox::{Action, NamedPhoto, OpenAs, Source};
use crate::shell::{Dialog, NumberField, PanelContext, Scale, form};
use crate::world::World;

/// The preview is made within a frame, which a larger one would hold up.
const MAX_SIDE: u32 = 1000;
const LEAST_WIDTH: u32 = 8;
const PREVIEW_SIDE: f32 = 300.0;

pub fn dialog(picture: NamedPhoto, purpose: OpenAs) -> Dialog {
    let mut form = TraceForm::with(&picture, picture.photo.usual_tracing());
    Dialog::form("Bring a picture to life", 380.0, move |ui, context| form.show(ui, context, &picture, purpose))
}

struct TraceForm {
    tracing: Tracing,
    preview: World,
}

impl TraceForm {
    fn with(picture: &NamedPhoto, tracing: Tracing) -> Self {
        Self { tracing, preview: at_once(async |pace| picture.photo.trace(tracing, pace).await).world }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, picture: &NamedPhoto, purpose: OpenAs) {
        let mut tracing = self.tracing;
        let [width, height] = picture.photo.size(tracing);
        // In a low window the controls must still be in view.
        let side = PREVIEW_SIDE.min(ui.available_width()).min(ui.ctx().content_rect().height() * 0.35);
        ui.vertical_centered(|ui| {
            context.thumbnails.picture(ui, side, (&self.preview).into(), context.palette(), "Preview");
            let alive = readable(self.preview.cells.population());
            ui.weak(format!("{} × {} cells, {alive} alive", readable(width), readable(height)));
        });

        let [most_width, most_height] = picture.photo.size(Tracing { width: u32::MAX, ..tracing });
        let most = (most_width * MAX_SIDE / most_width.max(most_height)).clamp(1, most_width);
        let across = NumberField::new(&mut tracing.width, LEAST_WIDTH.min(most)..=most).speed(1.0);
        across.show_with_slider(ui, "Cells across", Scale::Logarithmic);
        let threshold = NumberField::new(&mut tracing.threshold, 0..=u8::MAX).speed(1.0);
        threshold.show_with_slider(ui, "Where dark ends and light begins (threshold)", Scale::Linear);
        ui.horizontal(|ui| {
            ui.radio_value(&mut tracing.is_inverted, false, "Dark is alive");
            ui.radio_value(&mut tracing.is_inverted, true, "Light is alive");
        });
        if tracing != self.tracing {
            *self = Self::with(picture, tracing);
            ui.ctx().request_repaint();
        }
        form::buttons(ui, context, "Open", Some(Action::Open(Source::Photo(picture.clone(), tracing), purpose)));
    }
}
