//! The view, which both the script and the user may move.

use dashu_int::IBig;

use super::{CommandError, Outcome};
use crate::pattern::{MAX_LEVEL, Point, Rect};
use crate::picture::{View, Zoom};
use crate::script::Session;

/// Golly's closest view has cells of 2^5 pixels.
const MAX_MAGNIFICATION: i32 = 5;

fn zoom_of(magnification: i32) -> Zoom {
    match magnification.clamp(-(MAX_LEVEL as i32), MAX_MAGNIFICATION) {
        out @ ..=0 => Zoom::at_stop(out),
        close => Zoom::at_stop(0).doubled(close.into()),
    }
}

/// As the user has it, unless the script has moved it since the last update.
pub fn view<'a>(session: &'a mut Session) -> &'a View {
    let layer = &mut session.layers.all[session.layers.current];
    if layer.moves == layer.shown_moves
        && let Some(view) = session.frontend.view(layer.id)
    {
        layer.view = view;
    }
    &layer.view
}

fn moved<'a>(session: &'a mut Session) -> &'a mut View {
    view(session);
    let layer = &mut session.layers.all[session.layers.current];
    layer.moves += 1;
    &mut layer.view
}

pub fn set_position(session: &mut Session, x: &str, y: &str) -> Outcome {
    let number = |text: &str| text.parse::<IBig>().ok().filter(|_| text.len() < MAX_LEVEL / 4);
    let (x, y) = number(x).zip(number(y)).ok_or(CommandError::Refused("the position is too far away"))?;
    let view = moved(session);
    view.look_at(&Point { x, y }, view.zoom());
    Ok(())
}

pub fn magnify(session: &mut Session, magnification: i32) {
    let view = moved(session);
    view.look_at(&view.centre(), zoom_of(magnification));
}

/// Without an area, it looks closely at the origin.
pub fn fit(session: &mut Session, area: Option<Rect>) {
    match area {
        Some(area) => moved(session).fit(&area, zoom_of(MAX_MAGNIFICATION)),
        None => moved(session).look_at(&Point::ORIGIN, Zoom::USUAL),
    }
}

pub fn update(session: &mut Session) {
    session.layers.all.iter_mut().for_each(|layer| layer.shown_moves = layer.moves);
    session.frontend.update(session.layers);
}
