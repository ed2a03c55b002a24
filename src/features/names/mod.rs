//! The name of whatever the pointer is on.

use egui::{Stroke, StrokeKind, Ui};

use crate::analysis::{self, POINTER_REACH};
use crate::number::shortened;
use crate::pattern::Rect;
use crate::sandbox::{OpenTab, Preference, Sandbox, Task, Tools};
use crate::shell::{Canvas, CommandSpec, Feature, PanelContext, Place};

pub const FEATURE: Feature =
    Feature { commands: &[SHOW_NAMES], update: |shell| update(shell), overlay, ..Feature::NONE };

const NAMES: Preference = Preference { key: "names_on_hover", default: true };
const SHOW_NAMES: CommandSpec =
    CommandSpec::call("NamesOnHover", "Name what the pointer is on", |shell| NAMES.toggle(&mut shell.options))
        .at(&[Place::Options])
        .on_if(|shell| NAMES.get(&shell.options));

/// A large object's apgcode is cut short here. Identify gives all of it.
const MAX_CHARS: usize = 90;

/// An object in words, and its bounds.
struct Named(Option<(String, Rect)>);

fn update(sandbox: &mut Sandbox) {
    let tab = sandbox.tabs.shown_mut();
    let is_free = sandbox.library.held().is_none() && !tab.gesture.is_dragging();
    let is_wanted = NAMES.get(&sandbox.options) && is_free && tab.view().zoom().shift() == 0;
    let world = tab.world().clone();
    let pointer = sandbox.tools.pointer().filter(|_| is_wanted);
    let Some(cell) = pointer.and_then(|pointer| analysis::nearest_live_cell(&world, pointer)) else {
        return tab.unwatch::<Named>();
    };
    let question = (tab.version(), cell.clone());
    tab.watch(question, Task::new("Naming", async move |pace| Named(analysis::describe_at(&world, &cell, pace).await)));
}

/// The latest answer, unless the pointer has left that object.
fn hovered<'a>(tab: &'a OpenTab, tools: &Tools) -> Option<&'a (String, Rect)> {
    let pointer = tools.pointer()?;
    tab.answer::<Named>()?.0.as_ref().filter(|(_, bounds)| bounds.grown(POINTER_REACH).contains(pointer))
}

fn overlay(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    let Some((description, bounds)) = hovered(context.tab, context.tools).filter(|_| !context.has_captions) else {
        return;
    };
    let rect = canvas.outline_of(bounds).expand(4.0);
    let stroke = Stroke::new(1.0, context.ink().gamma_multiply(0.6));
    ui.painter_at(canvas.rect).rect_stroke(rect, 5.0, stroke, StrokeKind::Outside);
    canvas.caption(ui, rect.center_bottom(), &shortened(description, MAX_CHARS));
}

#[cfg(test)]
mod tests;
