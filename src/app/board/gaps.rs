//! The gaps between cells, as sprites one pixel wide.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::resources::{Palette, Viewport, colour};
use crate::picture::{Pixels, raster};

const DEPTH: f32 = 2.0;

/// Marks a line's sprite.
#[derive(Component)]
pub struct Gap;

/// A line on the screen.
struct Line {
    corner: Pixels,
    size: Pixels,
}

pub fn sync_gaps(
    mut commands: Commands,
    viewport: Res<Viewport>,
    palette: Res<Palette>,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<Gap>>,
) {
    let [min, max] = viewport.view.canvas();
    let [columns, rows] = raster::gaps(&viewport.view, [min, max]);
    let columns = columns.into_iter().map(|x| Line { corner: [x, min[1]], size: [1, max[1] - min[1]] });
    let rows = rows.into_iter().map(|y| Line { corner: [min[0], y], size: [max[0] - min[0], 1] });
    let color = colour(palette.board.grid);
    let mut pool = pool.iter_mut();
    for line in columns.chain(rows) {
        let custom_size = Some(viewport.size(line.size));
        let place = viewport.place(line.corner, DEPTH);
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
