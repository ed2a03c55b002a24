//! The small dialogs of the shape picker: a line's length, a new shape's name, and deleting one.

use crate::number::readable;
use crate::pattern::{Pattern, Point, Rect};
use crate::sandbox::{Action, Placing};
use crate::shell::{Dialog, MainField, Shell, form};

/// The most cells in a line that is taken up as a shape.
const MAX_LINE: u64 = 1_000_000_000;

pub fn line(_: &mut Shell) -> Dialog {
    let mut length = MainField::with_text("10");
    Dialog::form("Line", 300.0, move |ui, context| {
        length.show(ui, "Length in cells", "");
        form::conclude(ui, context, "OK", holding_a_line(&length.text));
    })
}

fn holding_a_line(length: &str) -> form::Checked<Action> {
    let length @ 1..=MAX_LINE = form::small_count(length)? else {
        return Err(format!("a line is 1 to {} cells long", readable(MAX_LINE)).into());
    };
    let row = Rect::sized(Point::ORIGIN, length as i64, 1);
    Ok(Action::Hold(Pattern::default().filled_like(&row), Placing::Xor))
}

/// The name under which the selection joins My shapes.
pub fn name(_: &mut Shell) -> Dialog {
    let mut field = MainField::default();
    Dialog::form("Add to library", 340.0, move |ui, context| {
        field.show(ui, "A name for the selection", "");
        let name = Some(field.text.trim()).filter(|name| !name.is_empty());
        form::buttons(ui, context, "Add", name.map(|name| Action::AddToLibrary(name.into())));
    })
}

pub fn delete(_: &mut Shell) -> Dialog {
    Dialog::form("Delete from My shapes", 340.0, |ui, context| {
        if let Some(picked) = context.library.picked().filter(|_| context.library.is_mine()) {
            ui.label(format!("Delete \"{}\"? This cannot be undone.", context.library.shapes()[picked].about.name));
            form::buttons(ui, context, "Delete", Some(Action::DeleteShape));
        }
    })
}
