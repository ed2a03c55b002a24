//! Painting labels and arrows, and the dialog for a label's words.

use egui::{FontId, Mesh, Rect, Ui, Vec2, vec2};

use super::tool::{self, LABEL_TOOL, NotePlace};
use crate::format::script::{MAX_LABEL_CHARS, NoteKind};
use crate::picture::notes::{MAX_SHOWN, NoteShape, placed, trapezoids};
use crate::picture::{Rgb, distance};
use crate::shell::{Canvas, Dialog, Intent, MainField, PanelContext, colour, form, paint_arrow};

const PADDING: Vec2 = vec2(6.0, 3.0);
const TEXT_SIZE: f32 = 14.0;

pub fn paint(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    let painter = ui.painter_at(canvas.rect);
    let ink = context.ink();
    let width = (canvas.rect.width() - 40.0).max(40.0);
    let galley_of = |text: &str| painter.layout(text.into(), FontId::proportional(TEXT_SIZE), ink, width);
    let size_of = |text: &str| ((galley_of(text).size() + 2.0 * PADDING) * ui.pixels_per_point()).into();
    for note in placed(&context.tab.script().notes, canvas.view, &context.tab.world().generation, MAX_SHOWN, size_of) {
        let at = canvas.point_of(note.at);
        // An author's colour was chosen for a background that may not be this one.
        let is_legible = |&own: &Rgb| distance(own, context.palette().background) > 150;
        let ink = note.colour.filter(is_legible).map_or(ink, colour);
        match note.shape {
            NoteShape::Polygon { corners, is_filled: false } => {
                painter.line(corners.into_iter().map(|corner| canvas.point_of(corner)).collect(), (2.0, ink));
            }
            NoteShape::Polygon { corners, is_filled: true } => {
                let mut mesh = Mesh::default();
                for trapezoid in trapezoids(&corners) {
                    let first = mesh.vertices.len() as u32;
                    // The cells beneath must still be seen.
                    trapezoid
                        .into_iter()
                        .for_each(|corner| mesh.colored_vertex(canvas.point_of(corner), ink.gamma_multiply(0.4)));
                    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
                }
                painter.add(mesh);
            }
            NoteShape::ArrowTo(to) => paint_arrow(&painter, [at, canvas.point_of(to)], ink),
            NoteShape::Label(text, _) => {
                let galley = galley_of(text);
                let words = Rect::from_center_size(at, galley.size());
                painter.rect_filled(
                    words.expand2(PADDING),
                    5.0,
                    colour(context.palette().background).gamma_multiply(0.8),
                );
                painter.galley_with_override_text_color(words.min, galley, ink);
            }
        }
    }
    if let Some(ends) =
        context.tab.gesture.ends().filter(|[start, last]| start != last && context.tools.tool() == LABEL_TOOL)
    {
        paint_arrow(&painter, ends.map(|cell| canvas.middle_of(cell)), ink);
    }
}

/// Asks for a label's words. An arrow has none, and can only be removed.
pub fn dialog(place: NotePlace) -> Dialog {
    let mut words = match &place {
        NotePlace::Free(_) => Some(MainField::default()),
        NotePlace::Of(note) => match &note.kind {
            NoteKind::Label(text) => Some(MainField::with_text(text)),
            NoteKind::ArrowTo(_) | NoteKind::Polygon { .. } => None,
        },
    };
    Dialog::form("Label or arrow", 380.0, move |ui, context| {
        let setting = |kind| {
            let place = place.clone();
            Intent::call(move |shell| tool::set(shell.tab_mut(), place, kind))
        };
        let Some(words) = &mut words else {
            ui.label("Remove this arrow?");
            return form::buttons(ui, context, "Remove", Some(setting(None)));
        };
        words.show(ui, "Words to show here", "");
        ui.weak("Drag on the board to draw an arrow.");
        let text = form::within(words.text.trim(), MAX_LABEL_CHARS).inspect_err(|error| form::complain(ui, error));
        let label = text.ok().filter(|text| !text.is_empty()).map(|text| NoteKind::Label(text.into()));
        form::buttons_and_more(ui, context, "Set", label.map(|label| setting(Some(label))), |ui, context| {
            if matches!(place, NotePlace::Of(_)) && ui.button("Remove").clicked() {
                context.close_dialog_and(setting(None));
            }
        });
    })
}
