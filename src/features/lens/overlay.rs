//! A ring where a cell will be born, a cross where one will die, and neighbour counts.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use crate::analysis::why::{self, Verdict};
use crate::pattern;
use crate::picture::{Rgb, state_colours};
use crate::rule::TransitionFunction;
use crate::shell::{Canvas, PanelContext, colour};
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

/// What is drawn on a cell that is about to change.
#[derive(Clone, Copy)]
enum Mark {
    Ring(Color32),
    Cross,
}

/// Draws verdicts on their cells.
struct Pen<'a> {
    painter: Painter,
    canvas: &'a Canvas<'a>,
    /// The middle of the top-left cell.
    first: Pos2,
    side: f32,
    transition: &'a dyn TransitionFunction,
    /// Of each state.
    fills: Vec<Rgb>,
    birth: Color32,
}

impl Lens {
    pub fn show(&mut self, ui: &Ui, context: &PanelContext, canvas: &Canvas) {
        let world = context.tab.world();
        let area = canvas.view.visible();
        let first = canvas.middle_of(&area.min);
        let side = canvas.cell_side();
        let logical_side = side * ui.ctx().zoom_factor();
        self.survey.take_if(|survey| !survey.world.is(world) || survey.area != area);
        let survey = self.survey.get_or_insert_with(|| {
            let verdicts = if logical_side >= ROOM_FOR_DOTS { why::survey(world, &area) } else { None };
            Survey { world: world.clone(), area, verdicts }
        });
        if let Some(cell) = context.tools.pointer().filter(|_| logical_side >= ROOM_FOR_DOTS) {
            let below = canvas.square_of(cell).center_bottom();
            canvas.caption(ui, below + vec2(0.0, side.max(12.0)), &why::reason(world, cell));
        }
        let foot = canvas.rect.center_bottom();
        let Some(verdicts) = &survey.verdicts else {
            return canvas.caption(ui, foot, "Zoom in to see what happens to each cell.");
        };
        let palette = context.palette();
        let has_states = world.rule.states() > 2;
        let fills =
            if has_states { state_colours(&world.rule, &palette) } else { vec![palette.background, palette.survived] };
        let birth = colour(context.options.palette.born);
        let pen = Pen {
            painter: ui.painter_at(canvas.rect),
            canvas,
            first,
            side,
            transition: world.rule.transition(),
            fills,
            birth,
        };
        if logical_side >= ROOM_FOR_COUNTS {
            pen.counts(verdicts);
        } else {
            pen.dots(verdicts);
            canvas.caption(ui, foot, "Dots mark the next births and deaths. Zoom in for the counts.");
        }
    }
}

impl Pen<'_> {
    fn middle_of(&self, verdict: &Verdict) -> Pos2 {
        let (x, y) = verdict.place;
        self.first + self.canvas.way(pattern::Cell::new(x, y)) - Vec2::splat(0.5)
    }

    /// A change that is neither a birth nor a death has the colour of the new state.
    fn mark_of(&self, &Verdict { state, next, .. }: &Verdict) -> Option<Mark> {
        match [state, next].map(|state| self.transition.is_alive(state)) {
            [true, false] => Some(Mark::Cross),
            [false, true] if self.fills.len() == 2 => Some(Mark::Ring(self.birth)),
            [_, true] if state != next => Some(Mark::Ring(colour(self.fills[usize::from(next)]))),
            _ => None,
        }
    }

    fn dots(&self, verdicts: &[Verdict]) {
        let mut dots = Mesh::default();
        for verdict in verdicts {
            let Some(mark) = self.mark_of(verdict) else { continue };
            let middle = self.middle_of(verdict);
            let square = |share: f32| Rect::from_center_size(middle, Vec2::splat(self.side * share));
            // A dot could be lost against the cell's own colour.
            dots.add_colored_rect(square(0.65), colour(self.fills[0]));
            dots.add_colored_rect(square(0.45), if let Mark::Ring(ink) = mark { ink } else { DEATH });
        }
        self.painter.add(dots);
    }

    fn counts(&self, verdicts: &[Verdict]) {
        let side = self.side;
        for verdict in verdicts {
            let middle = self.middle_of(verdict);
            match self.mark_of(verdict) {
                Some(Mark::Ring(ink)) => {
                    self.painter.circle_stroke(middle, side * 0.41, Stroke::new((side / 11.0).max(1.5), ink));
                }
                Some(Mark::Cross) => {
                    for corner in [vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
                        let arm = corner * side * 0.44;
                        self.painter.line_segment([middle + arm * 0.5, middle + arm], Stroke::new(side / 7.0, DEATH));
                    }
                }
                None => {}
            }
            if !self.transition.counts_neighbours() {
                continue;
            }
            let ink = ink_on(self.fills[usize::from(verdict.state)]).gamma_multiply(if verdict.state == 0 {
                0.85
            } else {
                1.0
            });
            let count = verdict.neighbours.to_string();
            let font = FontId::proportional((side * (1.25 / count.len() as f32).min(0.66)).round().max(1.0));
            // The font has no bold, and its thin strokes would wash out on a clock.
            for offset in [-side / 50.0, side / 50.0] {
                self.painter.text(middle + vec2(offset, 0.0), Align2::CENTER_CENTER, &count, font.clone(), ink);
            }
        }
    }
}

fn ink_on(fill: Rgb) -> Color32 {
    if colour(fill).intensity() < 0.5 { Color32::from_gray(225) } else { Color32::from_gray(15) }
}
