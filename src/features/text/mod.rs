//! Words as live cells, to be placed like any shape.

use crate::font;
use crate::pattern::{Cell, Pattern};
use crate::sandbox::{Action, Placing};
use crate::shell::{CommandSpec, Dialog, Feature, Intent, MainField, PanelContext, Place, Shell, form, icons};

pub const FEATURE: Feature = Feature { commands: &[TEXT], ..Feature::NONE };

const TEXT: CommandSpec = CommandSpec::dialog("Text", "Text in cells…", dialog)
    .at(&[Place::InsertMenu, Place::BrushBar])
    .button(icons::TEXT_AA, "Text");

const MAX_CHARS: usize = 500;
/// Each with its font, and the side of the square of cells that a dot becomes.
const SIZES: [(&str, font::Font, i64); 4] =
    [("Small", font::SMALL, 1), ("Medium", font::LARGE, 1), ("Large", font::LARGE, 2), ("Huge", font::LARGE, 4)];

/// The text and its size are kept from one time to the next.
#[derive(Default)]
struct TextForm {
    words: MainField,
    size: usize,
}

fn dialog(shell: &mut Shell) -> Dialog {
    let form = shell.state.entry::<TextForm>().or_default();
    form.words = MainField::with_text(&form.words.text);
    Dialog::form("Text in cells", 380.0, |ui, context| {
        context.with_state(|form: &mut TextForm, context| form.show(ui, context))
    })
}

impl TextForm {
    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        self.words.show(ui, "Words to place as live cells", "Your name");
        ui.horizontal_wrapped(|ui| {
            for (size, (name, ..)) in SIZES.iter().enumerate() {
                ui.selectable_value(&mut self.size, size, *name);
            }
        });
        match self.words.text.trim() {
            "" => form::idle_buttons(ui, context, "Place it"),
            text => form::conclude(ui, context, "Place it", holding(text, self.size)),
        }
    }
}

fn holding(text: &str, size: usize) -> form::Checked<Intent> {
    font::SMALL.check(text)?;
    let text = form::within(text, MAX_CHARS)?.to_owned();
    Ok(Intent::call(move |shell| shell.apply(Action::Hold(cells(&text, size), Placing::Or))))
}

fn cells(text: &str, size: usize) -> Pattern {
    let (_, font, side) = SIZES[size];
    let square = |dot: Cell| (0..side * side).map(move |at| (dot.x * side + at % side, dot.y * side + at / side));
    Pattern::from_cells(font.dots(text).into_iter().flat_map(square))
}

#[cfg(test)]
mod tests;
