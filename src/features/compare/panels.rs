//! Where this tab differs from another: marks on the board, and their counts.

use egui::{Color32, Label, RichText, Stroke, StrokeKind, Ui, Vec2};

use super::comparison::{self, Differences, Other};
use crate::number::readable;
use crate::pattern::Point;
use crate::sandbox::Action;
use crate::shell::{Canvas, Dialog, Intent, PanelContext, Row, Shell, icons, widgets};

/// A mark is at least this many points wide, however far out the view is.
const LEAST_SIDE: f32 = 6.0;

pub fn choose_tab(shell: &mut Shell) -> Dialog {
    let others = shell.tabs.all().iter().filter(|tab| tab.id() != shell.tab().id());
    let others: Vec<_> = others.map(|tab| (tab.id(), tab.title(), tab.world().clone())).collect();
    Dialog::page("Compare with another tab", 420.0, move |ui, context| {
        ui.weak("Its cells are moved to agree best with these, and the differences are marked.");
        for &(id, ref name, ref world) in &others {
            let detail = format!(
                "generation {}, population {}",
                readable(&world.generation),
                readable(world.cells.population())
            );
            let row = Row { subject: world.into(), name, detail: &detail, is_chosen: false };
            if context.thumbnails.row(ui, row, context.options.board_palette()).clicked() {
                context.close_dialog_and(Intent::call(move |shell| comparison::begin(shell.tab_mut(), id)));
            }
        }
    })
}

pub fn overlay(ui: &Ui, context: &mut PanelContext, canvas: &Canvas) {
    mark(ui, context, canvas);
    if let Some(other) = context.tab.state.get().filter(|_| !context.has_dialog) {
        let width = canvas.cards.room_beside(80.0).min(240.0);
        canvas.cards.add(ui, "differences", |ui| summary(ui, context, other, width));
    }
}

/// For what only this tab has, and only the other.
fn hues(ui: &Ui) -> [Color32; 2] {
    [ui.visuals().warn_fg_color, ui.visuals().error_fg_color]
}

/// A cell that only this tab has is framed, and one that it lacks is crossed.
fn mark(ui: &Ui, context: &PanelContext, canvas: &Canvas) {
    let Some(Differences { only_here, only_there, .. }) = context.tab.answer::<Differences>() else { return };
    let painter = ui.painter_at(canvas.rect);
    let visible = canvas.view.visible();
    let square = |cell: &Point| {
        let square = canvas.square_of(cell);
        square.expand2((Vec2::splat(LEAST_SIDE) - square.size()).max(Vec2::ZERO) / 2.0)
    };
    let [here, there] = hues(ui).map(|hue| Stroke::new(2.0, hue));
    for cell in only_here.first.iter().filter(|cell| visible.contains(cell)) {
        painter.rect_stroke(square(cell), 2.0, here, StrokeKind::Middle);
    }
    for cell in only_there.first.iter().filter(|cell| visible.contains(cell)) {
        let cross = square(cell).shrink(canvas.cell_side() * 0.15);
        painter.line_segment([cross.left_top(), cross.right_bottom()], there);
        painter.line_segment([cross.right_top(), cross.left_bottom()], there);
    }
}

/// The contents of a card, whose words are at most so wide.
fn summary(ui: &mut Ui, context: &mut PanelContext, other: &Other, width: f32) {
    let differences = context.tab.answer::<Differences>();
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::one_line(ui, &format!("Compared with {}", other.title));
        let Some(Differences { shift, only_here, only_there }) = differences else {
            ui.weak("Aligning…");
            return;
        };
        if only_here.count.is_zero() && only_there.count.is_zero() {
            ui.label("The cells are the same.");
        } else {
            let [here, there] = hues(ui);
            ui.colored_label(here, format!("{} {} only here", icons::SQUARE, readable(&only_here.count)));
            ui.colored_label(there, format!("{} {} only there", icons::X, readable(&only_there.count)));
        }
        if *shift != Point::ORIGIN {
            let moved = format!("after moving its cells by ({}, {})", readable(&shift.x), readable(&shift.y));
            ui.add(Label::new(RichText::new(moved).small().weak()).wrap());
        }
    });
    let places: Vec<&Point> =
        differences.iter().flat_map(|all| all.only_here.first.iter().chain(&all.only_there.first)).collect();
    if !places.is_empty() && widgets::icon_button(ui, icons::CROSSHAIR, "Go to the next difference").clicked() {
        let centre = context.tab.view().centre();
        let next = places.iter().rposition(|&place| *place == centre).map_or(0, |index| (index + 1) % places.len());
        context.act(Action::Visit(places[next].clone()));
    }
    context
        .call_on_click(widgets::icon_button(ui, icons::X, "Stop comparing"), |shell| comparison::end(shell.tab_mut()));
}
