//! The moment of a win: a banner, and a burst of gliders from the middle of the board.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Ui, Vec2, vec2};

use super::attempt::{Attempt, Standing};
use crate::shell::{Canvas, PanelContext, colour, icons, success};

const SECONDS: f32 = 2.5;
const GLIDERS: u8 = 28;
const GLIDER: [[f32; 2]; 5] = [[0.0, -1.0], [1.0, 0.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]];

pub fn paint(ui: &Ui, context: &mut PanelContext, canvas: &Canvas, attempt: &Attempt) {
    let is_won = attempt.standing() == Standing::Solved && attempt.puzzle().zone.is_some() && context.tab.is_edited();
    let Some(won_at) = attempt.judged_at().filter(|_| is_won) else { return };
    let painter = ui.painter_at(canvas.rect);
    let seconds =
        if context.options.calm { SECONDS } else { (context.host.clock)().saturating_sub(won_at).as_secs_f32() };
    if seconds < SECONDS {
        context.is_animated = true;
        let palette = context.palette();
        let hues = [colour(palette.born), colour(palette.survived), success(ui)];
        for index in 0..GLIDERS {
            let share = seconds / SECONDS;
            // The golden angle spreads any number of them evenly.
            let way = Vec2::angled(2.4 * f32::from(index)) * (0.3 + 0.1 * f32::from(index % 5));
            let place = canvas.rect.center() + way * canvas.rect.size().min_elem() * (1.0 - (1.0 - share).powi(3));
            glider(&painter, place, way, hues[usize::from(index % 3)].gamma_multiply(1.0 - share.powi(3)));
        }
    }
    let is_best = attempt.score().zip(attempt.puzzle().par).is_some_and(|(score, par)| score <= par);
    let words = format!("{}  Solved!", if is_best { icons::STAR } else { icons::CHECK_CIRCLE });
    let galley = painter.layout_no_wrap(words, FontId::proportional(32.0), ui.visuals().panel_fill);
    let banner = Align2::CENTER_TOP.anchor_size(canvas.rect.center_top() + vec2(0.0, 16.0), galley.size());
    painter.rect_filled(banner.expand2(vec2(22.0, 8.0)), 26.0, success(ui));
    painter.galley(banner.min, galley, Color32::PLACEHOLDER);
}

/// It faces the way that it flies.
fn glider(painter: &Painter, place: Pos2, way: Vec2, hue: Color32) {
    const CELL: f32 = 6.0;
    for [x, y] in GLIDER {
        let middle = place + CELL * vec2(x * way.x.signum(), y * way.y.signum());
        painter.rect_filled(Rect::from_center_size(middle, Vec2::splat(CELL - 1.0)), 0.0, hue);
    }
}
