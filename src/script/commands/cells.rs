//! Golly's cell lists. One of even length has x and y; one of odd length has states too, and perhaps a 0 at its end.

use rustc_hash::FxHashMap;

use super::{CommandError, Outcome};
use crate::api::{Area, Universe};
use crate::script::call::Mode;

/// x0, y0, axx, axy, ayx and ayy.
pub const UNCHANGED: [i64; 6] = [0, 0, 1, 0, 0, 1];

pub fn list(universe: &Universe) -> Outcome<Vec<i64>> {
    if universe.state_count() == 2 {
        return Ok(universe.cells()?.into_iter().flat_map(<[i64; 2]>::from).collect());
    }
    let mut list: Vec<i64> = universe.states()?.into_iter().flat_map(|(x, y, state)| [x, y, state.into()]).collect();
    list.extend((!list.is_empty() && list.len().is_multiple_of(2)).then_some(0));
    Ok(list)
}

fn state(number: i64) -> Outcome<u8> {
    number.try_into().map_err(|_| CommandError::Refused("a state is from 0 to 255"))
}

/// Takes triples without padding.
pub fn set(universe: &mut Universe, triples: &[i64]) -> Outcome {
    let states = triples.chunks_exact(3).map(|cell| Ok((cell[0], cell[1], state(cell[2])?)));
    Ok(universe.set_states(states.collect::<Outcome<Vec<_>>>()?)?)
}

pub fn put(universe: &mut Universe, list: &[i64], [x0, y0, axx, axy, ayx, ayy]: [i64; 6], mode: Mode) -> Outcome {
    let has_states = list.len() % 2 == 1;
    let placed = |cell: &[i64]| {
        let along = |start: i64, by_x: i64, by_y: i64| {
            start.saturating_add(cell[0].saturating_mul(by_x)).saturating_add(cell[1].saturating_mul(by_y))
        };
        Ok((along(x0, axx, axy), along(y0, ayx, ayy), state(if has_states { cell[2] } else { 1 })?))
    };
    let mut cells = list.chunks_exact(2 + usize::from(has_states)).map(placed).collect::<Outcome<Vec<_>>>()?;
    let highest = (universe.state_count() - 1) as u8;
    match mode {
        Mode::Copy => {}
        Mode::Or => cells.retain(|&(.., state)| state != 0),
        Mode::Not => {
            cells.iter_mut().for_each(|(.., state)| *state = if has_states { highest.wrapping_sub(*state) } else { 0 })
        }
        Mode::And | Mode::Xor => {
            // A cell may be in the list twice.
            let mut changed = FxHashMap::default();
            for (x, y, state) in &mut cells {
                let old = changed.entry((*x, *y)).or_insert_with(|| universe.state(*x, *y));
                *old = match mode {
                    Mode::And if *old == *state => *old,
                    Mode::And => 0,
                    _ => Some(*old ^ *state).filter(|&state| state <= highest).unwrap_or(*old),
                };
                *state = *old;
            }
        }
    }
    Ok(universe.set_states(cells)?)
}

/// Two hexadecimal digits for each cell, or nothing if all are empty.
pub fn tile(universe: &Universe, area: Area) -> Outcome<String> {
    let states = universe.crop(area).states()?;
    let mut digits = vec![b'0'; if states.is_empty() { 0 } else { 2 * (area.width * area.height) as usize }];
    for (x, y, state) in states {
        let index = 2 * ((y - area.y) * area.width as i64 + x - area.x) as usize;
        digits[index..index + 2]
            .copy_from_slice(&[state >> 4, state & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]));
    }
    Ok(String::from_utf8_lossy(&digits).into())
}

/// As strings, since a pattern may be further across than any integer here.
pub fn bounds(universe: &Universe) -> Vec<String> {
    let numbers = universe.world().cells.bounds().map(|bounds| [bounds.size(), bounds.min]);
    numbers
        .map(|[size, min]| [min.x, min.y, size.x, size.y].map(|number| number.to_string()).into())
        .unwrap_or_default()
}

/// Golly's recurrence in 64 bits, so that long searches meet fewer collisions. The low 32 bits are Golly's number.
pub fn hash(universe: &Universe, area: Area) -> Outcome<u64> {
    let numbers = universe.crop(area).states()?.into_iter().flat_map(|(x, y, state)| {
        [y - area.y, x - area.x].into_iter().chain((universe.state_count() > 2).then_some(state.into()))
    });
    Ok(numbers.fold(31_415_962u64, |hash, number| hash.wrapping_mul(1_000_003) ^ number as u64))
}
