//! The gaps between cells, and the margins that leave a dot of each dead one, as long thin sprites.

use std::ops::Range;

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::resources::{Depth, Palette, Viewport, colour};
use crate::picture::{Pixels, Rgb, raster};

/// Marks a line's sprite.
#[derive(Component)]
pub struct Gap;

/// A line on the screen.
struct Line {
    corner: Pixels,
    size: Pixels,
    colour: Rgb,
    depth: Depth,
}

fn lines([columns, rows]: [Vec<Range<i64>>; 2], canvas: [Pixels; 2], colour: Rgb, depth: Depth) -> Vec<Line> {
    let [min, max] = canvas;
    let line = |x: Range<i64>, y: Range<i64>| Line {
        corner: [x.start, y.start],
        size: [x.end - x.start, y.end - y.start],
        colour,
        depth,
    };
    let columns = columns.into_iter().map(|x| line(x, min[1]..max[1]));
    columns.chain(rows.into_iter().map(|y| line(min[0]..max[0], y))).collect()
}

pub fn sync_gaps(
    mut commands: Commands,
    viewport: Res<Viewport>,
    palette: Res<Palette>,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<Gap>>,
) {
    let view = &viewport.view;
    let canvas = view.canvas();
    let gaps = lines(raster::gaps(view, canvas), canvas, palette.board.grid, Depth::Gaps);
    let margins = lines(raster::margins(view, canvas), canvas, palette.board.background, Depth::Margins);
    let mut pool = pool.iter_mut();
    for line in gaps.into_iter().chain(margins) {
        let color = colour(line.colour);
        let custom_size = Some(viewport.size(line.size));
        let place = viewport.place(line.corner, line.depth.z());
        let Some((_, mut sprite, mut transform)) = pool.next() else {
            commands.spawn((Gap, Sprite { color, custom_size, ..default() }, place, Anchor::TOP_LEFT));
            continue;
        };
        transform.set_if_neq(place);
        if sprite.color != color || sprite.custom_size != custom_size {
            *sprite = Sprite { color, custom_size, ..default() };
        }
    }
    for (spare, ..) in pool {
        commands.entity(spare).despawn();
    }
}
