//! Picks a colour by its hue and shade, or by its numbers. egui's own picker has number fields that misread.

use egui::ecolor::HsvaGamma;
use egui::{Color32, Mesh, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::picture::Rgb;
use crate::shell::{NumberField, colour};

/// A pad is shaded in so many steps each way.
const STEPS: u32 = 12;

/// The hue is remembered, since a grey has none.
#[derive(Default)]
pub struct ColourPicker {
    picked: HsvaGamma,
}

impl ColourPicker {
    pub fn show(&mut self, ui: &mut Ui, rgb: &mut Rgb) {
        if Color32::from(self.picked) != colour(*rgb) {
            self.picked = colour(*rgb).into();
        }
        ui.horizontal(|ui| {
            for (name, channel) in ["Red", "Green", "Blue"].into_iter().zip(rgb.iter_mut()) {
                NumberField::new(channel, 0..=u8::MAX).speed(0.5).show_after(ui, name);
            }
        });
        let old = self.picked;
        let width = ui.available_width().min(300.0);
        let height = (ui.ctx().content_rect().height() * 0.25).clamp(80.0, 150.0);
        let shade_at = |place: Vec2| HsvaGamma { s: place.x, v: 1.0 - place.y, ..old };
        if let Some(place) = pad(ui, "Shade", vec2(width, height), vec2(old.s, 1.0 - old.v), shade_at) {
            self.picked = shade_at(place);
        }
        let hue_at = |place: Vec2| HsvaGamma { h: place.x, s: 1.0, v: 1.0, a: 1.0 };
        if let Some(place) = pad(ui, "Hue", vec2(width, ui.spacing().interact_size.y), vec2(old.h, 0.5), hue_at) {
            self.picked.h = place.x;
        }
        if self.picked != old {
            let picked = Color32::from(self.picked);
            *rgb = [picked.r(), picked.g(), picked.b()];
        }
    }
}

/// A field of colours with a ring at the chosen place. Gives the place that is pressed. Places go from 0 to 1.
fn pad(ui: &mut Ui, name: &str, size: Vec2, chosen: Vec2, colour_at: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, true, name));
    let mut mesh = Mesh::default();
    for row in 0..=STEPS {
        for column in 0..=STEPS {
            let place = vec2(column as f32, row as f32) / STEPS as f32;
            mesh.colored_vertex(rect.lerp_inside(place), colour_at(place).into());
            if row > 0 && column > 0 {
                let here = row * (STEPS + 1) + column;
                let above = here - STEPS - 1;
                mesh.add_triangle(above - 1, above, here);
                mesh.add_triangle(above - 1, here, here - 1);
            }
        }
    }
    ui.painter().add(mesh);
    for (radius, ink) in [(6.0, Color32::WHITE), (7.5, Color32::BLACK)] {
        ui.painter().circle_stroke(rect.lerp_inside(chosen), radius, Stroke::new(1.5, ink));
    }
    response.interact_pointer_pos().map(|pointer| (rect.clamp(pointer) - rect.min) / rect.size())
}
