//! The board's systems on their resources alone, with no sandbox and no GPU.

use super::*;
use crate::pattern::Pattern;
use crate::picture::{View, Zoom};

/// How many sprites the last frame touched.
#[derive(Resource, Default)]
struct Touched(usize);

type IsTouched = Or<(Changed<Sprite>, Changed<Transform>)>;

fn count_touched(sprites: Query<(), IsTouched>, mut touched: ResMut<Touched>) {
    touched.0 = sprites.iter().count();
}

/// The sprites touched and the tiles painted in one frame.
fn frame(app: &mut App) -> (usize, usize) {
    app.update();
    (app.world().resource::<Touched>().0, app.world_mut().resource_mut::<atlas::Atlas>().take_painted())
}

#[test]
fn only_the_tiles_that_changed_are_painted_and_only_new_or_moved_sprites_are_touched() {
    let mut app = App::new();
    app.add_plugins(sprites_plugin).add_systems(Last, count_touched);
    app.init_resource::<Touched>().init_resource::<Population>().init_resource::<Timings>();
    app.init_resource::<ClearColor>().init_resource::<Assets<Image>>().init_resource::<Time<Real>>();
    let mut view = View::new([1000, 1000]);
    view.look_at(&crate::pattern::Point::ORIGIN, Zoom::at_stop(0));
    app.world_mut().resource_mut::<Viewport>().view = view;
    let show = |app: &mut App, cells: &[(i64, i64)]| {
        let cells = Pattern::from_cells(cells.iter().copied()).recentred(&crate::pattern::Point::ORIGIN);
        app.world_mut().resource_mut::<Population>().cells = cells;
    };
    show(&mut app, &[(5, 5), (300, 5)]);
    assert_eq!(frame(&mut app), (2, 2));
    assert_eq!(frame(&mut app), (0, 0));
    show(&mut app, &[(6, 5), (300, 5)]);
    assert_eq!(frame(&mut app), (0, 1));
    show(&mut app, &[(6, 5), (300, 5), (5, 300)]);
    assert_eq!(frame(&mut app), (1, 1));
    app.world_mut().resource_mut::<Viewport>().view.pan([3, 0]);
    assert_eq!(frame(&mut app), (3, 0));
}
