//! `.gol`: a walled world as its width, its height and rows of 0 and 1. It is read as a [grid](super::grid).

use super::Document;
use super::about::About;
use super::drawing::{Outline, Symbols, draw};
use super::error::WriteError;
use super::spec::{Losses, Spec, ToWrite};
use crate::job::Pace;
use crate::pattern::{Point, Rect};
use crate::rule::Topology;

pub const SPEC: Spec = Spec {
    extensions: &["gol"],
    description: "A walled world, as a grid of 0 and 1.",
    is_text: true,
    holds_many: false,
    holds_generation: false,
    holds_states: false,
    losses,
};

const SYMBOLS: Symbols = Symbols { dead: b'0', alive: b'1' };

/// A file is always Life within four walls, with no name or comments.
fn losses(document: &Document) -> Losses {
    let rule = &document.world.rule;
    let topology = rule.topology;
    let [width, height] = topology.size;
    let is_finite = topology.area().is_some();
    let has_walls = is_finite && topology == Topology::walled(width, height);
    Losses {
        rule: !rule.is_life() || (topology.is_bounded() && !has_walls),
        position: !is_finite && Losses::of_drawing(document).position,
        about: document.about != About::default(),
        remark: if has_walls { None } else { Some("a .gol file is a world with walls, so it will open with them") },
    }
}

pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let world = &what.first.world;
    let area = world.rule.topology.area().or_else(|| world.cells.bounds());
    let area = area.unwrap_or_else(|| Rect::sized(Point::ORIGIN, 1, 1));
    let (width, height) = area.size().small().ok_or(WriteError::TooLarge)?;
    out.extend(format!("{width}\n{height}\n").bytes());
    let cells = world.cells.translated(&-&area.min);
    draw(&cells, SYMBOLS, Outline::Padded { width, height }, out, pace).await
}
