//! The Why lens: a ring where a cell will be born, a cross where one will die, and neighbour counts.

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Rect, Stroke, Ui, Vec2, vec2};

use super::canvas::Canvas;
use super::style::colour;
use crate::analysis::why::{self, Verdict};
use crate::pattern;
use crate::sandbox::Sandbox;
use crate::world::World;

/// Cells this many logical pixels wide have room for a number. Smaller ones get plain dots.
const ROOM_FOR_COUNTS: f32 = 14.0;
const ROOM_FOR_DOTS: f32 = 4.0;
const DOOM: Color32 = Color32::from_rgb(235, 60, 70);

#[derive(Default)]
pub struct Memory(Option<(World, pattern::Rect, Option<Vec<Verdict>>)>);

pub fn show(ui: &Ui, sandbox: &Sandbox, canvas: &Canvas, Memory(known): &mut Memory) {
    if !sandbox.shows_why {
        *known = None;
        return;
    }
    let (world, area) = (sandbox.world(), canvas.view.visible());
    let first = canvas.rect_of(&pattern::Rect::spanning(&area.min, &area.min));
    let (side, scale) = (first.width(), ui.ctx().zoom_factor());
    let has_counts = side * scale >= ROOM_FOR_COUNTS;
    known.take_if(|known| !known.0.is(world) || known.1 != area);
    let survey = || (side * scale >= ROOM_FOR_DOTS).then(|| why::survey(world, &area)).flatten();
    let Some(verdicts) = &known.get_or_insert_with(|| (world.clone(), area.clone(), survey())).2 else {
        return canvas.caption(ui, canvas.rect.center_bottom(), "Zoom in to see what happens to each cell.");
    };
    let (painter, palette, mut dots) = (ui.painter_at(canvas.rect), sandbox.palette(), Mesh::default());
    let birth = colour(sandbox.options.palette.born);
    let ink_on = |fill| if colour(fill).intensity() < 0.5 { Color32::from_gray(225) } else { Color32::from_gray(15) };
    for &Verdict { place: (x, y), is_alive, lives, neighbours } in verdicts {
        let middle = first.center() + vec2(x as f32, y as f32) * side - Vec2::splat(0.5);
        if !has_counts {
            let square = |share: f32| Rect::from_center_size(middle, Vec2::splat(side * share));
            if is_alive != lives {
                // A dot could be lost against the cell's own colour.
                dots.add_colored_rect(square(0.65), colour(palette.background));
                dots.add_colored_rect(square(0.45), if lives { birth } else { DOOM });
            }
            continue;
        }
        if lives && !is_alive {
            painter.circle_stroke(middle, side * 0.4, Stroke::new(1.5, birth));
        } else if is_alive && !lives {
            for arm in [vec2(side, side) * 0.42, vec2(side, -side) * 0.42] {
                for end in [arm, -arm] {
                    painter.line_segment([middle + end * 0.45, middle + end], Stroke::new(side / 9.0, DOOM));
                }
            }
        }
        let ink = if is_alive { ink_on(palette.survived) } else { ink_on(palette.background).gamma_multiply(0.7) };
        painter.text(middle, Align2::CENTER_CENTER, neighbours, FontId::proportional((side * 0.6).round()), ink);
    }
    painter.add(dots);
    if !has_counts {
        canvas.caption(
            ui,
            canvas.rect.center_bottom(),
            "Dots mark the next births and deaths. Zoom in for the counts.",
        );
    }
    if let Some(cell) = &sandbox.pointer {
        let place = canvas.rect_of(&pattern::Rect::spanning(cell, cell)).center_bottom() + vec2(0.0, side.max(12.0));
        canvas.caption(ui, place, &why::reason(world, cell));
    }
}
