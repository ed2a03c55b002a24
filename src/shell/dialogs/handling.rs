//! What is done to the selection by typed numbers: shifting, tiling and rewinding.

use crate::pattern::Point;
use crate::sandbox::{Action, Handling};
use crate::shell::{Dialog, MainField, Shell, form};

pub fn shift(_: &mut Shell) -> Dialog {
    let mut right = MainField::with_text("0");
    let mut down = String::from("0");
    Dialog::form("Shift the selection", 340.0, move |ui, context| {
        right.show(ui, "Cells to the right (or minus, to the left)", "");
        form::field(ui, "Cells down (or minus, up)", &mut down);
        let way = form::signed_count(&right.text).and_then(|x| Ok(Point::new(x, form::signed_count(&down)?)));
        form::conclude(ui, context, "Shift", way.map(|way| Action::Handle(Handling::Shift(way))));
    })
}

pub fn tile(_: &mut Shell) -> Dialog {
    let mut across = MainField::with_text("3");
    let mut down = String::from("3");
    let mut gap = String::from("3");
    Dialog::form("Tile the selection", 340.0, move |ui, context| {
        across.show(ui, "Copies across", "");
        form::field(ui, "Copies down", &mut down);
        form::field(ui, "Cells between them", &mut gap);
        form::conclude(ui, context, "Tile", tiling(&across.text, &down, &gap));
    })
}

fn tiling(across: &str, down: &str, gap: &str) -> form::Checked<Action> {
    let copies = [form::small_count(across)?, form::small_count(down)?];
    if copies.contains(&0) {
        return Err("there must be at least one copy each way".into());
    }
    Ok(Action::Handle(Handling::Tile { copies, gap: form::small_count(gap)? }))
}

pub fn rewind(_: &mut Shell) -> Dialog {
    let mut field = MainField::with_text("40");
    Dialog::form("Rewind the gliders", 340.0, move |ui, context| {
        let place = if context.tab.selection().is_some() { "selection" } else { "world" };
        ui.weak(format!("Every ship in the {place} goes back along its lane, and oscillators keep in step."));
        field.show(ui, "Generations", "");
        let action = form::small_count(&field.text).map(|generations| Action::Handle(Handling::Rewind(generations)));
        form::conclude(ui, context, "Rewind", action);
    })
}
