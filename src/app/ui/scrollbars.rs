//! Scroll bars whose range follows the population.

use bevy_egui::egui::{Rect, Sense, Ui, vec2};
use dashu_int::{IBig, UBig};

use super::widgets::Player;
use crate::number::{ratio, share_of};
use crate::pattern::{self, Pattern, Point};
use crate::sandbox::Action;

const THICKNESS: f32 = 11.0;
const SHORTEST_THUMB: f32 = 30.0;

#[derive(Default)]
pub struct Memory {
    bounds: (Pattern, Option<pattern::Rect>),
    /// While a thumb is held: the range, which then stays put, and where on the thumb the pointer is.
    grip: Option<(pattern::Rect, f32)>,
}

/// Gives the canvas without them.
pub fn show(ui: &Ui, player: &mut Player, canvas: Rect, memory: &mut Memory) -> Rect {
    let (world, visible) = (player.sandbox.world(), player.sandbox.desk.view.visible());
    if !memory.bounds.0.is(&world.cells) {
        memory.bounds = (world.cells.clone(), world.cells.bounds());
    }
    memory.grip.take_if(|_| ui.input(|input| !input.pointer.any_down()));
    let content = world.rule.topology.area().or(memory.bounds.1.clone()).unwrap_or(visible.clone());
    let margin = Point::new(visible.size().x * 3 / 4, visible.size().y * 3 / 4);
    let free_range = pattern::Rect { min: &content.min - &margin, max: &content.max + &margin }.union(&visible);
    let board = Rect::from_min_max(canvas.min, canvas.max - vec2(THICKNESS, THICKNESS));
    let tracks = [
        canvas.with_min_y(board.bottom()).with_max_x(board.right()),
        canvas.with_min_x(board.right()).with_max_y(board.bottom()),
    ];
    for (axis, track) in
        tracks.into_iter().enumerate().filter(|(axis, track)| track.size()[*axis] > 2.0 * SHORTEST_THUMB)
    {
        let range = memory.grip.as_ref().map_or(free_range.clone(), |grip| grip.0.clone());
        let along = |point: &Point| [&point.x, &point.y][axis].clone();
        let count = |cells: IBig| UBig::try_from(cells).unwrap_or_default();
        let (span, shown) = (count(along(&range.size())), count(along(&visible.size())));
        let slack = count(along(&range.size()) - along(&visible.size()));
        let length = (track.size()[axis] * ratio(&shown, &span).min(1.0) as f32).max(SHORTEST_THUMB);
        let travel = (track.size()[axis] - length).max(1.0);
        let mut thumb = track.shrink(3.0);
        thumb.min[axis] =
            track.min[axis] + travel * ratio(&count(along(&(&visible.min - &range.min))), &slack).min(1.0) as f32;
        thumb.max[axis] = thumb.min[axis] + length;
        let response = ui.interact(track, ui.id().with(("scroll bar", axis)), Sense::DRAG);
        if let Some(pointer) = response.interact_pointer_pos() {
            let held_at = Some(pointer[axis] - thumb.min[axis]).filter(|at| (0.0..length).contains(at));
            let (_, held_at) = memory.grip.get_or_insert((range.clone(), held_at.unwrap_or(length / 2.0)));
            let share = (pointer[axis] - *held_at - track.min[axis]) / travel;
            let mut centre = player.sandbox.desk.view.centre();
            let target = along(&range.min) + share_of(&slack, share.into()) + (shown >> 1usize);
            *[&mut centre.x, &mut centre.y][axis] = target;
            player.act(Action::LookAt(centre));
        }
        let strength = if response.hovered() || response.dragged() { 0.9 } else { 0.35 };
        ui.painter().rect_filled(thumb, 3.0, ui.visuals().weak_text_color().gamma_multiply(strength));
    }
    board
}
