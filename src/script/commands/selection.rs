//! The selection and the clipboard.

use std::hash::{BuildHasher, RandomState};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{CommandError, Outcome, cells, files};
use crate::api::{Area, Blend, Count, Turn, Universe};
use crate::script::Session;
use crate::script::call::Mode;
use crate::script::layer::Content;

const MAX_RANDOM_CELLS: u64 = 1 << 26;

/// Cells in a box whose corner is the origin.
#[derive(Clone)]
pub struct Clip {
    text: String,
    cells: Universe,
    size: [u64; 2],
}

fn selected(content: &Content) -> Outcome<Area> {
    content.selection.ok_or(CommandError::NoSelection)
}

pub fn select(content: &mut Content, area: Option<Area>) {
    let within = area.and_then(Area::rect).and_then(|area| content.universe.world().rule.topology.clip(&area));
    content.selection = within.and_then(|area| Area::of(&area).ok());
}

pub fn shrink(content: &mut Content, removes_if_empty: bool) -> Outcome {
    let bounds = content.universe.crop(selected(content)?).bounds()?;
    content.selection = bounds.or(content.selection.filter(|_| !removes_if_empty));
    Ok(())
}

pub fn clear(content: &mut Content, is_outside: bool) -> Outcome {
    let area = selected(content)?;
    if is_outside {
        let inside = content.universe.crop(area);
        content.universe.paste(&inside, Blend::And);
    } else {
        content.universe.erase(area);
    }
    Ok(())
}

pub fn advance(content: &mut Content, is_outside: bool, generations: &str) -> Outcome {
    let area = selected(content)?;
    let mut parts = [content.universe.clone(), content.universe.clone()];
    parts[0].paste(&content.universe.crop(area), Blend::And);
    parts[1].erase(area);
    parts[usize::from(is_outside)].advance(generations.parse::<Count>()?)?;
    if is_outside {
        parts[1].erase(area);
    }
    content.universe.clear();
    parts.iter().rev().for_each(|part| content.universe.paste(part, Blend::Or));
    Ok(())
}

pub fn flip(content: &mut Content, is_top_bottom: bool) -> Outcome {
    turn(content, if is_top_bottom { Turn::MirrorTopBottom } else { Turn::MirrorLeftRight }, selected(content)?)
}

/// About the selection's middle cell, or the one above and left of its middle.
pub fn rotate(content: &mut Content, is_anticlockwise: bool) -> Outcome {
    let Area { x, y, width, height } = selected(content)?;
    let way = ((width - 1) / 2) as i64 - ((height - 1) / 2) as i64;
    let to = Area { x: x.saturating_add(way), y: y.saturating_sub(way), width: height, height: width };
    turn(content, if is_anticlockwise { Turn::Anticlockwise } else { Turn::Clockwise }, to)
}

fn turn(content: &mut Content, turn: Turn, to: Area) -> Outcome {
    if to.rect().and_then(|area| content.universe.world().rule.topology.clip(&area)) != to.rect() {
        return Err(CommandError::Refused("the selection would leave the grid"));
    }
    let from = selected(content)?;
    let mut piece = taken(&content.universe, from);
    piece.turn(turn);
    let is_leftward = matches!(turn, Turn::Clockwise | Turn::MirrorLeftRight);
    let [dx, dy] = if is_leftward { [to.width - 1, 0] } else { [0, to.height - 1] };
    piece.shift(dx as i64, dy as i64);
    piece.shift(to.x, to.y);
    content.universe.erase(from);
    content.universe.erase(to);
    content.universe.paste(&piece, Blend::Or);
    content.selection = Some(to);
    Ok(())
}

/// The cells of an area, counted from its corner.
fn taken(universe: &Universe, area: Area) -> Universe {
    let mut piece = universe.crop(area);
    piece.shift(area.x.saturating_neg(), area.y.saturating_neg());
    piece
}

pub fn fill_at_random(content: &mut Content, percentage: u8) -> Outcome {
    let area = selected(content)?;
    if !(1..=100).contains(&percentage) {
        return Err(CommandError::Refused("the percentage is from 1 to 100"));
    }
    if area.width.saturating_mul(area.height) > MAX_RANDOM_CELLS {
        return Err(CommandError::Refused("the selection has more than 2^26 cells"));
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(RandomState::new().hash_one(0));
    let highest = (content.universe.state_count() - 1) as u8;
    let places = (0..area.height as i64).flat_map(|y| (0..area.width as i64).map(move |x| (x, y)));
    let alive = places.filter_map(|(x, y)| {
        let state = random.random_ratio(percentage.into(), 100).then(|| random.random_range(1..=highest))?;
        Some((area.x.saturating_add(x), area.y.saturating_add(y), state))
    });
    content.universe.erase(area);
    Ok(content.universe.set_states(alive)?)
}

pub fn copy(session: &mut Session) -> Outcome {
    let area = selected(session.content())?;
    let cells = taken(session.universe(), area);
    let text = String::from_utf8_lossy(&cells.write("clipboard.rle")?).into_owned();
    session.frontend.set_clipboard(text.clone());
    session.clip = Some(Clip { text, cells, size: [area.width, area.height] });
    Ok(())
}

fn clip(session: &mut Session) -> Outcome<Clip> {
    let text = session.frontend.clipboard();
    if let Some(clip) = session.clip.clone().filter(|clip| clip.text.lines().eq(text.lines())) {
        return Ok(clip);
    }
    let read = files::first(files::reader(session).read(text.as_bytes())?)?;
    let stated = stated_size(&text).unwrap_or_default();
    let Some(bounds) = read.bounds()? else { return Ok(Clip { text, cells: read, size: stated }) };
    // RLE counts its empty borders, unless it has been placed elsewhere.
    let fits = |start: i64, length: u64, side: u64| u64::try_from(start).is_ok_and(|start| start + length <= side);
    let has_borders = fits(bounds.x, bounds.width, stated[0]) && fits(bounds.y, bounds.height, stated[1]);
    let area = if has_borders { Area { x: 0, y: 0, width: stated[0], height: stated[1] } } else { bounds };
    Ok(Clip { text, cells: taken(&read, area), size: [area.width, area.height] })
}

/// The size in the header of RLE, which the reader takes only for a hint.
fn stated_size(text: &str) -> Option<[u64; 2]> {
    let header = text.lines().find(|line| line.trim_start().starts_with('x'))?;
    let mut values = header.split(',').map(|field| field.split_once('=')?.1.trim().parse().ok());
    Some([values.next()??, values.next()??])
}

pub fn clip_list(session: &mut Session) -> Outcome<Vec<i64>> {
    let Clip { cells, size, .. } = clip(session)?;
    Ok(size.map(|side| side as i64).into_iter().chain(cells::list(&cells)?).collect())
}

pub fn paste(session: &mut Session, x: i64, y: i64, mode: Mode) -> Outcome {
    let Clip { mut cells, size: [width, height], .. } = clip(session)?;
    cells.shift(x, y);
    let area = Area { x, y, width, height };
    let universe = session.universe();
    match mode {
        Mode::Or => universe.paste(&cells, Blend::Or),
        Mode::Xor => universe.paste(&cells, Blend::Xor),
        Mode::And => {
            let mut lost = universe.crop(area);
            lost.paste(&cells, Blend::Subtract);
            universe.paste(&lost, Blend::Subtract);
        }
        Mode::Copy => {
            universe.erase(area);
            universe.paste(&cells, Blend::Or);
        }
        Mode::Not => return Err(CommandError::Refused("the modes are and, copy, or and xor")),
    }
    Ok(())
}
