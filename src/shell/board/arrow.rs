//! An arrow at the board's edge that leads to life outside the view.

use dashu_int::{IBig, UBig};
use egui::{Area, Sense, Shape, Stroke, Ui, Vec2, emath::Rot2, vec2};

use crate::number::ratio;
use crate::pattern::{Point, Rect};
use crate::sandbox::Action;
use crate::shell::{Canvas, PanelContext, colour, widgets};

/// From the board's edge to the arrow's middle, in points.
const INSET: f32 = 34.0;
const HEAD: [Vec2; 3] = [vec2(9.0, 0.0), vec2(-5.0, 7.0), vec2(-5.0, -7.0)];

/// With life beyond opposite edges, it keeps to the one that it has been pointing at, and so does not flicker.
#[derive(Default)]
pub struct Arrow {
    points_backward: [bool; 2],
}

impl Arrow {
    /// `life` is where all the cells are.
    pub fn show(&mut self, ui: &Ui, context: &mut PanelContext, canvas: &Canvas, life: Option<&Rect>) {
        let view = context.tab.view();
        let is_wanted =
            !context.tab.is_following() && !context.tab.gesture.is_dragging() && context.tab.guide.is_none();
        let Some(life) = life.filter(|life| is_wanted && !view.shows(life)) else { return };
        let direction = self.direction(&view.visible(), life);
        let reach = (canvas.rect.size() / 2.0 - Vec2::splat(INSET)).max(Vec2::ZERO);
        let middle = canvas.rect.center() + direction * (reach / direction.abs().max(Vec2::splat(1e-6))).min_elem();
        let size = Vec2::splat(widgets::control_side(ui));
        Area::new("arrow".into()).fixed_pos(middle - size / 2.0).fade_in(false).show(ui.ctx(), |ui| {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            let fill = ui.style().interact(&response).weak_bg_fill.gamma_multiply(0.9);
            ui.painter().circle(rect.center(), 16.0, fill, ui.visuals().window_stroke);
            let head = HEAD.map(|corner| rect.center() + Rot2::from_angle(direction.angle()) * corner);
            let ink = colour(context.options.palette.born).gamma_multiply(0.9);
            ui.painter().add(Shape::convex_polygon(head.into(), ink, Stroke::NONE));
            context.act_on_click(widgets::labelled(response, "Show the life outside the view"), Action::ShowAll);
        });
    }

    /// From the middle of the view toward the farthest life. Its longer side is 1.
    fn direction(&mut self, visible: &Rect, life: &Rect) -> Vec2 {
        let middle = visible.centre();
        let offsets = [0, 1].map(|axis| {
            let along = |point: &Point| [&point.x, &point.y][axis] - [&middle.x, &middle.y][axis];
            let start = along(&life.min);
            let end = along(&life.max);
            let backward = &mut self.points_backward[axis];
            match (start < along(&visible.min), end > along(&visible.max)) {
                (false, false) => return (start + end) / 2,
                (true, true) => {}
                (is_before, _) => *backward = is_before,
            }
            if *backward { start } else { end }
        });
        let length = |offset: &IBig| -> UBig { offset.clone().into_parts().1 };
        let longest = length(&offsets[0]).max(length(&offsets[1])).max(UBig::ONE);
        Vec2::from(
            offsets
                .map(|offset| ratio(&length(&offset), &longest) as f32 * if offset < IBig::ZERO { -1.0 } else { 1.0 }),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_points_at_the_life_however_far_and_does_not_flip_between_two_edges() {
        let visible = Rect::sized(Point::new(-10, -10), 21, 21);
        let mut arrow = Arrow::default();
        let far = Point::new(-(IBig::ONE << 300), IBig::ONE << 299);
        assert_eq!(arrow.direction(&visible, &Rect::spanning(&far, &far)), vec2(-1.0, 0.5));
        let both_sides = Rect::spanning(&Point::new(-20, 0), &Point::new(90, 0));
        assert_eq!(arrow.direction(&visible, &both_sides), vec2(-1.0, 0.0));
    }
}
