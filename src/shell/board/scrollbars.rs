//! Scroll bars whose range follows the population.

use dashu_int::{IBig, UBig};
use egui::{Rect, Sense, Ui, vec2};

use crate::number::{ratio, share_of};
use crate::pattern::{self, Pattern, Point};
use crate::sandbox::Action;
use crate::shell::PanelContext;

const THICKNESS: f32 = 11.0;
const SHORTEST_THUMB: f32 = 30.0;

/// Both of the board's scroll bars.
#[derive(Default)]
pub struct Scrollbars {
    /// The cells that `bounds` was worked out for.
    cells: Pattern,
    bounds: Option<pattern::Rect>,
    grip: Option<Grip>,
}

/// A thumb that is held.
struct Grip {
    /// It stays put meanwhile.
    range: pattern::Rect,
    /// How far along the thumb the pointer is.
    held_at: f32,
}

impl Scrollbars {
    /// Where the cells were when the bars were last shown.
    pub fn bounds(&self) -> Option<&pattern::Rect> {
        self.bounds.as_ref()
    }

    /// Gives the canvas without them.
    pub fn show(&mut self, ui: &Ui, context: &mut PanelContext, canvas: Rect) -> Rect {
        let world = context.tab.world();
        if !self.cells.is(&world.cells) {
            self.cells = world.cells.clone();
            self.bounds = world.cells.bounds();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.grip = None;
        }
        let visible = context.tab.view().visible();
        let content = world.rule.topology.area().or(self.bounds.clone()).unwrap_or(visible.clone());
        let margin = Point::new(visible.size().x * 3 / 4, visible.size().y * 3 / 4);
        let free_range = pattern::Rect { min: &content.min - &margin, max: &content.max + &margin }.union(&visible);
        let range = self.grip.as_ref().map_or(free_range, |grip| grip.range.clone());

        let board = Rect::from_min_max(canvas.min, canvas.max - vec2(THICKNESS, THICKNESS));
        let across = canvas.with_min_y(board.bottom()).with_max_x(board.right());
        let down = canvas.with_min_x(board.right()).with_max_y(board.bottom());
        for (axis, track) in [across, down].into_iter().enumerate() {
            if track.size()[axis] > 2.0 * SHORTEST_THUMB {
                self.show_one(ui, context, axis, track, &range);
            }
        }
        board
    }

    fn show_one(&mut self, ui: &Ui, context: &mut PanelContext, axis: usize, track: Rect, range: &pattern::Rect) {
        let view = context.tab.view();
        let visible = view.visible();
        let along = |point: &Point| [&point.x, &point.y][axis].clone();
        let count = |cells: IBig| UBig::try_from(cells).unwrap_or_default();
        let span = count(along(&range.size()));
        let shown = count(along(&visible.size()));
        let slack = count(along(&range.size()) - along(&visible.size()));
        let scrolled = count(along(&visible.min) - along(&range.min));

        let length = (track.size()[axis] * ratio(&shown, &span).min(1.0) as f32).max(SHORTEST_THUMB);
        let travel = (track.size()[axis] - length).max(1.0);
        let mut thumb = track.shrink(3.0);
        thumb.min[axis] = track.min[axis] + travel * ratio(&scrolled, &slack).min(1.0) as f32;
        thumb.max[axis] = thumb.min[axis] + length;

        // They are too thin to be meant by a finger, which is more likely half of a pinch.
        let sense = context.by_pointer(Sense::DRAG, Sense::hover());
        let response = ui.interact(track, ui.id().with(("scroll bar", axis)), sense);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| !context.device.is_touched) {
            let on_thumb = pointer[axis] - thumb.min[axis];
            let held_at = if (0.0..length).contains(&on_thumb) { on_thumb } else { length / 2.0 };
            let grip = self.grip.get_or_insert(Grip { range: range.clone(), held_at });
            let share = (pointer[axis] - grip.held_at - track.min[axis]) / travel;
            let mut centre = view.centre();
            let coordinate = if axis == 0 { &mut centre.x } else { &mut centre.y };
            *coordinate = along(&range.min) + share_of(&slack, share.into()) + (shown >> 1usize);
            context.act(Action::LookAt(centre));
        }
        let strength = if response.hovered() || response.dragged() { 0.9 } else { 0.35 };
        ui.painter().rect_filled(thumb, 3.0, ui.visuals().weak_text_color().gamma_multiply(strength));
    }
}
