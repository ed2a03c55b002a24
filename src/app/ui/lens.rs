//! The Why lens: a ring where a cell will be born, a cross where one will die, and neighbour counts.

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::canvas::Canvas;
use super::context::PanelContext;
use super::style::colour;
use crate::analysis::why::{self, Verdict};
use crate::pattern;
use crate::picture::{Palette, Rgb};
use crate::world::World;

/// Cells this many logical pixels wide have room for a number. Smaller ones get plain dots.
const ROOM_FOR_COUNTS: f32 = 14.0;
const ROOM_FOR_DOTS: f32 = 4.0;
const DEATH: Color32 = Color32::from_rgb(235, 60, 70);

/// It keeps its last survey until the world or the view changes.
#[derive(Default)]
pub struct Lens {
    survey: Option<Survey>,
}

/// What happens next to the cells in view.
struct Survey {
    world: World,
    area: pattern::Rect,
    /// Absent if the cells are too small or too many.
    verdicts: Option<Vec<Verdict>>,
}

/// Draws verdicts on their cells.
struct Pen {
    painter: Painter,
    /// The top-left cell.
    first: Rect,
    palette: Palette,
    birth: Color32,
}

impl Lens {
    pub fn show(&mut self, ui: &Ui, context: &PanelContext, canvas: &Canvas) {
        let sandbox = context.sandbox;
        if !context.panels.shows_why(sandbox) {
            self.survey = None;
            return;
        }
        let world = sandbox.world();
        let area = canvas.view.visible();
        let first = canvas.rect_of(&pattern::Rect::spanning(&area.min, &area.min));
        let first = Rect::from_min_size(first.min, Vec2::splat(canvas.cell_side()));
        let logical_side = first.width() * ui.ctx().zoom_factor();
        self.survey.take_if(|survey| !survey.world.is(world) || survey.area != area);
        let survey = self.survey.get_or_insert_with(|| {
            let verdicts = if logical_side >= ROOM_FOR_DOTS { why::survey(world, &area) } else { None };
            Survey { world: world.clone(), area, verdicts }
        });
        let foot = canvas.rect.center_bottom();
        let Some(verdicts) = &survey.verdicts else {
            return canvas.caption(ui, foot, "Zoom in to see what happens to each cell.");
        };
        let birth = colour(sandbox.options().palette.born);
        let pen = Pen { painter: ui.painter_at(canvas.rect), first, palette: sandbox.palette(), birth };
        if logical_side >= ROOM_FOR_COUNTS {
            pen.counts(verdicts);
        } else {
            pen.dots(verdicts);
            canvas.caption(ui, foot, "Dots mark the next births and deaths. Zoom in for the counts.");
        }
        if let Some(cell) = sandbox.tools().pointer() {
            let below = canvas.rect_of(&pattern::Rect::spanning(cell, cell)).center_bottom();
            canvas.caption(ui, below + vec2(0.0, first.width().max(12.0)), &why::reason(world, cell));
        }
    }
}

impl Pen {
    fn middle_of(&self, verdict: &Verdict) -> Pos2 {
        let (x, y) = verdict.place;
        self.first.center() + vec2(x as f32, y as f32) * self.first.width() - Vec2::splat(0.5)
    }

    fn dots(&self, verdicts: &[Verdict]) {
        let mut dots = Mesh::default();
        for verdict in verdicts.iter().filter(|verdict| verdict.is_alive != verdict.lives) {
            let middle = self.middle_of(verdict);
            let square = |share: f32| Rect::from_center_size(middle, Vec2::splat(self.first.width() * share));
            // A dot could be lost against the cell's own colour.
            dots.add_colored_rect(square(0.65), colour(self.palette.background));
            dots.add_colored_rect(square(0.45), if verdict.lives { self.birth } else { DEATH });
        }
        self.painter.add(dots);
    }

    fn counts(&self, verdicts: &[Verdict]) {
        let side = self.first.width();
        let font = FontId::proportional((side * 0.66).round());
        let live_ink = ink_on(self.palette.survived);
        let dead_ink = ink_on(self.palette.background).gamma_multiply(0.85);
        for verdict in verdicts {
            let middle = self.middle_of(verdict);
            if verdict.lives && !verdict.is_alive {
                self.painter.circle_stroke(middle, side * 0.41, Stroke::new((side / 11.0).max(1.5), self.birth));
            } else if verdict.is_alive && !verdict.lives {
                for corner in [vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
                    let arm = corner * side * 0.44;
                    self.painter.line_segment([middle + arm * 0.5, middle + arm], Stroke::new(side / 7.0, DEATH));
                }
            }
            let ink = if verdict.is_alive { live_ink } else { dead_ink };
            // The font has no bold, and its thin strokes would wash out on a projector.
            for offset in [-side / 50.0, side / 50.0] {
                self.painter.text(
                    middle + vec2(offset, 0.0),
                    Align2::CENTER_CENTER,
                    verdict.neighbours,
                    font.clone(),
                    ink,
                );
            }
        }
    }
}

fn ink_on(fill: Rgb) -> Color32 {
    if colour(fill).intensity() < 0.5 { Color32::from_gray(225) } else { Color32::from_gray(15) }
}
